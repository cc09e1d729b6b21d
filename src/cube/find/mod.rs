//! Finds the shortest turns of any set that bring a cube to any goal, when any of its stickers may be ignored.
//!
//! A question becomes a [`Problem`]: classes of alike pieces, and the slots where each may end. The turns' group says
//! whether it can be met at all. Iterative deepening then lists the answers, with pruning tables that are made for
//! the problem and are as large as the search has so far paid for.
//!
//! | Word | Means |
//! |---|---|
//! | Track | An orbit of pieces, such as the corners, or the six middles of an odd cube |
//! | Slot | One of a track's stickers. So a corner's slot says both where it is and which way round |
//! | Class | Pieces of one track that the goal does not tell apart, held as a mask of their slots |
//! | End | One way to meet the goal: a way to hold the cube, with a free last turn of the top |
//! | Home | A slot in which a piece may lie at an end |

mod coordinate;
mod goal;
mod group;
mod pattern;
mod problem;
mod pruning;
mod table;
#[cfg(test)]
mod tests;
mod track;
mod turns;
mod walk;

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};

pub use goal::{Blocks, Goal};
pub use pattern::Pattern;
use problem::Problem;
use pruning::Pruning;
pub use turns::TurnSet;

use super::{Algorithm, Fault, Size, Turn};

/// No search looks for a longer answer.
pub const MOST_TURNS: usize = 60;

#[derive(Clone)]
pub struct Question<'a> {
    pub start: Pattern,
    pub goal: Goal,
    pub turns: &'a TurnSet,
    /// Whether a turn of the top face is free, before the answer and after it.
    pub adjusts: bool,
    pub most_turns: usize,
}

impl Question<'_> {
    pub fn new(start: impl Into<Pattern>, goal: Goal, turns: &TurnSet) -> Question<'_> {
        Question { start: start.into(), goal, turns, adjusts: false, most_turns: MOST_TURNS }
    }
}

/// Turns that meet the goal, between the free ones that adjust the top face.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub before: Option<Turn>,
    pub turns: Algorithm,
    pub after: Option<Turn>,
}

impl Answer {
    pub fn whole(&self) -> Algorithm {
        Algorithm(self.before.iter().chain(&self.turns.0).chain(&self.after).copied().collect())
    }
}

/// The free turns are in brackets, as cubers write them.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let free = |turn: Option<Turn>| turn.map(|turn| format!("({turn})"));
        let turns = self.turns.0.iter().map(Turn::to_string);
        f.write_str(&free(self.before).into_iter().chain(turns).chain(free(self.after)).collect::<Vec<_>>().join(" "))
    }
}

/// There is news about a thousand times a second, so that the search can be stopped at any time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// It is finding out whether the turns can reach the goal.
    Checking,
    /// It is building pruning tables.
    Building,
    /// It is trying this length, and every shorter answer has been given.
    Searching(usize),
    Answer(Answer),
}

impl News {
    /// What the search is busy with, as a headline.
    pub fn doing(&self) -> String {
        match self {
            News::Checking => "Checking that the turns can reach the goal".into(),
            News::Building => "Building tables".into(),
            News::Searching(length) => format!("Trying length {length}"),
            News::Answer(answer) => News::Searching(answer.turns.0.len()).doing(),
        }
    }
}

/// Breaks to stop the search.
pub type Watch<'a> = &'a mut dyn FnMut(News) -> ControlFlow<()>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FindError {
    #[error("the goal cannot be reached with the turns {0}")]
    Unreachable(String),
    #[error("the goal cannot be reached, and this cube cannot be solved: {0}")]
    Impossible(Fault),
    #[error("no cube has these stickers: the {0} cannot all exist together")]
    NoSuchCube(&'static str),
    #[error("no cube of these colours looks like the target: its {0} cannot all exist together")]
    NoSuchTarget(&'static str),
    #[error("the cube is a {cube}, but the target is a {target}")]
    Sizes { cube: Size, target: Size },
    #[error("this goal is for 3x3x3: a {0} has solved, first-layer, f2l and oll")]
    GoalSize(Size),
}

/// Keeps the tables of the last questions, which serve any cube that is asked the same.
pub struct Finder {
    bytes: usize,
    /// The one that was used last is last.
    kept: Vec<Pruning>,
}

impl Finder {
    const MOST_KEPT: usize = 256;

    /// Its tables take at most so many bytes together.
    pub fn new(bytes: usize) -> Finder {
        Finder { bytes, kept: Vec::new() }
    }

    /// Tells the answers, shortest first, in an order that does not depend on the tables. It breaks if `watch` did, and
    /// otherwise there are no more within the question's length.
    ///
    /// Trivial repeats are left out: parallel turns in another order, and answers with a turn or a loop that could be
    /// dropped, or that pass the goal on their way.
    pub fn find(&mut self, question: &Question, watch: Watch) -> Result<ControlFlow<()>, FindError> {
        // A cube that no turns solve may still have a cross, so its fault is only told as a cause.
        let blame = |error| match (error, question.start.cube().and_then(|cube| cube.check().err())) {
            (FindError::Unreachable(_) | FindError::NoSuchCube(_), Some(fault)) => FindError::Impossible(fault),
            (error, _) => error,
        };
        let problem = Problem::new(question, |problem| group::reachable_ends(problem, watch));
        let Continue(problem) = problem.map_err(blame)? else { return Ok(Break(())) };
        let known = self.kept.iter().position(|pruning| pruning.is_for(&problem));
        let mut pruning = known.map_or_else(|| Pruning::new(&problem), |at| self.kept.remove(at));
        let mut grow = |pruning: &mut Pruning, watch: Watch| {
            pruning.grow(&problem, self.bytes, &mut |needed| make_room(&mut self.kept, self.bytes - needed), watch)
        };
        let flow = walk::search(&problem, question.most_turns.min(MOST_TURNS), &mut pruning, &mut grow, watch);
        self.kept.push(pruning);
        self.kept.drain(..self.kept.len().saturating_sub(Finder::MOST_KEPT));
        Ok(flow)
    }

    /// `None` if it is stopped, or there is none within the question's length.
    pub fn shortest(&mut self, question: &Question, stop: &dyn Fn() -> bool) -> Result<Option<Algorithm>, FindError> {
        let mut first = None;
        let _ = self.find(question, &mut |news| {
            if let News::Answer(answer) = news {
                first = Some(answer.whole());
            }
            if first.is_some() || stop() { Break(()) } else { Continue(()) }
        })?;
        Ok(first)
    }
}

/// Drops the oldest tables until the others fit.
fn make_room(kept: &mut Vec<Pruning>, bytes: usize) {
    while kept.iter().map(Pruning::bytes).sum::<usize>() > bytes {
        kept.remove(0);
    }
}
