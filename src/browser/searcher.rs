//! Runs the service's work in a worker, a slice at a time, so that the worker can read its messages between them.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::handover::Sent;
use super::{json, steady_ms};
use crate::board::Cell;
use crate::cube::{Building, Bytes, Recipe};
use crate::engine::{Budget, Solver};
use crate::service::{Job, MoveWork, Reply, Shell, Stop, TableNews, Work};
use crate::threads::lock;

const SLICE: Duration = Duration::from_millis(10);
const REPORT_EVERY_MS: f64 = 100.0;
/// A worker's memory never shrinks, and a table that doubles leaves its last place behind. Phones drop a large tab.
const TABLE_BYTES: usize = 24 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: JsValue);
}

/// Passes on how one job is getting on, at once and then now and then.
struct Reporter {
    id: u32,
    due: Mutex<f64>,
}

impl Reporter {
    fn tell(&self, news: impl FnOnce() -> Option<Reply>, is_urgent: bool) {
        let mut due = lock(&self.due);
        if let Some(reply) = (is_urgent || steady_ms() >= *due).then(news).flatten() {
            self.send(&Sent::SoFar(reply));
            *due = steady_ms() + REPORT_EVERY_MS;
        }
    }

    /// As `[job, whether it has ended, report]`.
    fn send(&self, report: &Sent) {
        let parts: Vec<JsValue> = vec![self.id.into(), matches!(report, Sent::Done(_)).into(), json(report).into()];
        post_message(parts.into());
    }
}

/// Solves a position as `qubik solve --threads 1` does, so that the two can be timed side by side.
#[wasm_bindgen]
pub fn nodes_to_solve(position: &str) -> Result<f64, JsError> {
    Ok(Solver::new().solve(&position.parse()?, Budget::UNLIMITED).nodes as f64)
}

/// One worker's jobs. The newest runs to its end before the others go on, since a table serves one shape at a time.
#[wasm_bindgen]
pub struct Searcher {
    jobs: Vec<(Job, Arc<Reporter>)>,
    solver: Solver,
}

#[wasm_bindgen]
impl Searcher {
    /// With no job yet.
    #[wasm_bindgen(constructor)]
    pub fn empty() -> Searcher {
        Searcher { jobs: Vec::new(), solver: Solver::new().memory(TABLE_BYTES) }
    }

    /// Takes on a job.
    pub fn start(&mut self, id: u32, work: &str) -> Result<(), JsError> {
        let reporter = Arc::new(Reporter { id, due: Mutex::new(0.0) });
        let (work, within): (Work, _) = (serde_json::from_str(work)?, Arc::clone(&reporter));
        let job = work.into_job(Arc::new(Browser), move |reply, is_urgent| within.tell(|| Some(reply), is_urgent));
        self.jobs.push((job, reporter));
        Ok(())
    }

    /// Drops a job.
    pub fn stop(&mut self, id: u32) {
        self.jobs.retain(|(_, reporter)| reporter.id != id);
    }

    /// Runs one slice, and says whether there is more to do.
    pub fn run_slice(&mut self) -> bool {
        let Some((mut job, reporter)) = self.jobs.pop() else { return false };
        let started = steady_ms();
        let used = || Duration::from_secs_f64((steady_ms() - started) / 1000.0);
        if job.advance(&mut self.solver, &used, &|| false, SLICE) {
            reporter.send(&Sent::Done(job.task.finish().map_err(|error| format!("{error:#}"))));
        } else {
            reporter.tell(|| job.task.so_far(), false);
            self.jobs.push((job, reporter));
        }
        !self.jobs.is_empty()
    }
}

struct Browser;

impl Shell for Browser {
    fn ask_entrant(&self, _: &MoveWork, _: Stop) -> Result<Cell, String> {
        Err("a browser cannot run programs".into())
    }

    /// It is kept only in this worker's memory, which is given back when the search ends.
    fn table(&self, recipe: Recipe, may_build: bool, watch: &(dyn Fn(TableNews) -> bool + Sync)) -> Option<Bytes> {
        // The large cubes do well enough with their small tables.
        if matches!(recipe, Recipe::Reduction(_)) {
            return None;
        }
        let hinder = |why: &str| watch(TableNews::Hindrance(why.into()));
        let Some(mut table) = may_build.then(|| recipe.room()).flatten() else {
            hinder(if may_build {
                "there is not enough memory for the table, so this is slow"
            } else {
                "this is slow without the table"
            });
            return None;
        };
        recipe.build(&mut table, Building { threads: 1, stop: &|done| watch(TableNews::Building(done)) }).ok()?;
        Some(Box::new(table))
    }

    fn threads(&self) -> usize {
        1
    }
}
