//! What the answers of `solve`, `analyze`, `review` and `puzzle` have in common.

use std::fmt;
use std::time::Duration;

use indicatif::HumanCount;
use serde::Serialize;

use super::options::Limits;
use super::progress;
use crate::board::{Cell, Shape};
use crate::engine::Solver;
use crate::engine::study::{Effort, Task, Worth};

#[derive(Serialize)]
pub struct Named {
    pub cell: String,
    pub index: usize,
}

impl Named {
    pub fn new(shape: Shape, cell: Cell) -> Named {
        Named { cell: shape.cell_name(cell), index: cell.index() }
    }
}

#[derive(Serialize)]
pub struct Valued {
    value: String,
    within: Option<u32>,
    margin: Option<i32>,
    estimate: Option<f64>,
    #[serde(skip)]
    pub worth: Worth,
}

impl Valued {
    pub fn new(worth: Worth) -> Valued {
        let value = worth.value().map_or("unknown".into(), |value| value.to_string());
        Valued { value, within: worth.within, margin: worth.margin(), estimate: worth.estimate(), worth }
    }
}

#[derive(Serialize)]
pub struct Work {
    nodes: u64,
    seconds: f64,
}

impl Work {
    pub fn new(nodes: u64, time: Duration) -> Work {
        Work { nodes, seconds: progress::seconds(time) }
    }

    /// Takes a task as far as the user's limits allow.
    pub fn on<T: Task>(task: T, solver: &mut Solver, limits: &Limits, doing: &str) -> (T, Work) {
        let ((task, nodes), time) = progress::search(limits, doing, |budget| {
            let mut effort = Effort::new(solver, budget);
            (effort.finish(task), effort.nodes())
        });
        (task, Work::new(nodes, time))
    }
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.nodes == 1 { "" } else { "s" };
        write!(f, "({} node{plural}, {:.3} s)", HumanCount(self.nodes), self.seconds)
    }
}
