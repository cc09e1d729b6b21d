//! Whatever would keep the other games waiting. It goes to the shell as a value, becomes a [`Task`] wherever the shell
//! runs it, and comes back as a value.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::Reply;
use super::cube::{CubeWork, Prepared, ScanWork, Seen, TableNews};
use super::study::{Attempt, Study};
use crate::board::Cell;
use crate::cube::{Bytes, Recipe};
use crate::engine::study::{Effort, Task};
use crate::engine::{Bot, Budget, Player, Solver, Weights};
use crate::play::study::Puzzle;
use crate::play::{Computer, GameId, Record, Visitor};

pub const FAILED: &str = "the search failed, which is a fault in qubik";
pub const NO_TIME: &str = "there was no time to search";
const THINKING_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct JobId(pub u64);

pub struct Order {
    pub id: JobId,
    /// Whose share of the cores it counts towards.
    pub visitor: Visitor,
    pub work: Work,
}

/// It can be sent to a worker that shares no memory, unless it is a chore.
#[derive(Serialize, Deserialize)]
pub enum Work {
    Move(Box<MoveWork>),
    Study(Study),
    Cube(CubeWork),
    Scan(ScanWork),
    /// It is done wherever the service runs, so whatever it calls is in the site's first download. It must not search.
    #[serde(skip)]
    Chore(Box<dyn FnOnce() -> anyhow::Result<Found> + Send>),
}

/// What a computer is asked, in a game where it is to move.
#[derive(Serialize, Deserialize)]
pub struct MoveWork {
    pub game: GameId,
    pub so_far: Record,
    pub computer: Computer,
    pub weights: Weights,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Found {
    /// It needs nothing more from the service.
    Reply(Reply),
    /// With a notice, if it is not the opponent's own.
    Move(Cell, Option<String>),
    Import(Vec<Record>),
    /// With the moves that have been made in it.
    Puzzle(Puzzle, Vec<Cell>),
    Attempt(Box<Attempt>),
    Cube(Seen, Box<Prepared>),
}

pub enum Report {
    SoFar(Reply),
    /// An error's text is for the player.
    Done(anyhow::Result<Found>),
}

/// What a job waits behind, and what it is lent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// A bot's move.
    Move,
    /// It waits for someone's program, and needs no core.
    Entrant,
    /// Reading or writing text, which is soon done.
    Chore,
    Cube,
    /// A camera's frame, which must not wait behind a solver.
    Scan,
    /// It gains from the solver of the visitor's last study, and gives way to the kinds above.
    Study,
    /// The cube's shortest solution or shortest ways to a goal, which may take hours. It gives way too.
    Shortest,
}

pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// What a job needs from outside.
pub trait Shell: Send + Sync {
    /// The move of someone's program, or why it gave none.
    fn ask_entrant(&self, work: &MoveWork, stop: Stop) -> Result<Cell, String>;
    /// One of the cube's large tables. `watch` says whether to give up.
    fn table(&self, recipe: Recipe, may_build: bool, watch: &(dyn Fn(TableNews) -> bool + Sync)) -> Option<Bytes>;
    /// How many a search may use at once.
    fn threads(&self) -> usize;
}

/// A task, with the terms that it runs on and the way to read it.
pub struct Job {
    pub lane: Lane,
    /// It gains from the solver that made the last move in this game.
    pub game: Option<GameId>,
    /// After this it gives what it has.
    pub time: Duration,
    pub task: Box<dyn Readable>,
}

pub trait Readable: Task + Send {
    /// What there is to show between two steps.
    fn so_far(&self) -> Option<Reply>;
    fn finish(self: Box<Self>) -> anyhow::Result<Found>;
}

impl Work {
    pub(super) fn chore(work: impl FnOnce() -> anyhow::Result<Found> + Send + 'static) -> Work {
        Work::Chore(Box::new(work))
    }

    /// A shell that only passes work on asks this and not its job, and so links no search.
    pub fn lane(&self) -> Lane {
        match self {
            Work::Move(work) if matches!(work.computer, Computer::Entrant(_)) => Lane::Entrant,
            Work::Move(_) => Lane::Move,
            Work::Study(_) => Lane::Study,
            Work::Cube(work) => work.lane(),
            Work::Scan(_) => Lane::Scan,
            Work::Chore(_) => Lane::Chore,
        }
    }

    /// `tell` takes the news from within a step that is long, and is told whether it must not be skipped.
    pub fn into_job(self, shell: Arc<dyn Shell>, tell: impl Fn(Reply, bool) + Send + Sync + 'static) -> Job {
        let lane = self.lane();
        match self {
            Work::Move(work) => work.into_job(lane, shell),
            Work::Study(study) => study.into_job(),
            Work::Cube(work) => work.into_job(shell, tell),
            Work::Scan(work) => Job::of_one_step(lane, Duration::MAX, |_| work.reply().map(Found::Reply)),
            Work::Chore(chore) => Job::of_one_step(lane, Duration::MAX, |_| chore()),
        }
    }

    /// Quick work that gives something to show, in case this is slow to report.
    pub(super) fn stand_in(&self) -> Option<Work> {
        if let Work::Study(study) = self { study.stand_in() } else { None }
    }
}

impl MoveWork {
    fn into_job(self, lane: Lane, shell: Arc<dyn Shell>) -> Job {
        // The shell holds a program to its time.
        let time = if lane == Lane::Entrant { Duration::MAX } else { THINKING_TIME };
        let game = (self.computer == Computer::STRONGEST).then_some(self.game);
        let job = Job::of_one_step(lane, time, move |effort| {
            let (bot, notice) = match self.computer {
                Computer::Bot(bot) => (bot, None),
                Computer::Entrant(name) => match shell.ask_entrant(&self, &|| effort.is_spent()) {
                    Ok(cell) => return Ok(Found::Move(cell, None)),
                    Err(cause) => (Bot::RULES, Some(format!("The rules bot moved for {name} ({cause})."))),
                },
            };
            let player = Player::new(bot).weights(self.weights);
            Ok(Found::Move(effort.choose(player, &self.so_far.end(), self.seed)?, notice))
        });
        Job { game, ..job }
    }
}

type WholeSearch = Box<dyn FnOnce(&mut Effort) -> anyhow::Result<Found> + Send>;

struct OneStep {
    search: Option<WholeSearch>,
    found: Option<anyhow::Result<Found>>,
}

impl Task for OneStep {
    fn step(&mut self, effort: &mut Effort) {
        self.found = self.search.take().map(|search| search(effort));
    }

    fn is_done(&self) -> bool {
        self.search.is_none()
    }
}

impl Readable for OneStep {
    fn so_far(&self) -> Option<Reply> {
        None
    }

    fn finish(self: Box<Self>) -> anyhow::Result<Found> {
        self.found.context(NO_TIME)?
    }
}

/// How a task becomes a result.
pub enum Reader<T> {
    /// It is shown as it goes.
    Always(fn(&T) -> Reply),
    AtTheEnd(fn(T) -> anyhow::Result<Found>),
}

/// Even to set a task up may be slow, so that is its first step.
struct Stepped<T> {
    begin: Option<Box<dyn FnOnce() -> T + Send>>,
    task: Option<T>,
    reader: Reader<T>,
}

impl<T: Task> Task for Stepped<T> {
    fn step(&mut self, effort: &mut Effort) {
        match &mut self.task {
            Some(task) => task.step(effort),
            None => self.task = self.begin.take().map(|begin| begin()),
        }
    }

    fn is_done(&self) -> bool {
        self.task.as_ref().is_some_and(Task::is_done)
    }
}

impl<T: Task + Send> Readable for Stepped<T> {
    fn so_far(&self) -> Option<Reply> {
        if let Reader::Always(read) = self.reader { self.task.as_ref().map(read) } else { None }
    }

    fn finish(self: Box<Self>) -> anyhow::Result<Found> {
        let task = self.task.context(NO_TIME)?;
        match self.reader {
            Reader::Always(read) => Ok(Found::Reply(read(&task))),
            Reader::AtTheEnd(read) => read(task),
        }
    }
}

impl Job {
    /// Takes steps until it has had a slice, by the time `used`. Says whether it has ended: by itself, by its time, or
    /// because `stop` said so, which is asked thousands of times a second.
    pub fn advance(
        &mut self,
        solver: &mut Solver,
        used: &(dyn Fn() -> Duration + Sync),
        stop: Stop,
        slice: Duration,
    ) -> bool {
        let time = self.time;
        let is_over = |_| stop() || used() >= time;
        let effort = &mut Effort::new(solver, Budget::UNLIMITED.stop_when(&is_over));
        loop {
            self.task.step(effort);
            if self.task.is_done() || effort.is_spent() {
                return true;
            }
            if used() >= slice {
                self.time = time.saturating_sub(used());
                return false;
            }
        }
    }

    /// For a search that cannot be read half way. It must look often at whether the effort is spent.
    pub fn of_one_step(
        lane: Lane,
        time: Duration,
        search: impl FnOnce(&mut Effort) -> anyhow::Result<Found> + Send + 'static,
    ) -> Job {
        Job { lane, game: None, time, task: Box::new(OneStep { search: Some(Box::new(search)), found: None }) }
    }

    pub fn study<T: Task + Send + 'static>(
        time: Duration,
        begin: impl FnOnce() -> T + Send + 'static,
        reader: Reader<T>,
    ) -> Job {
        let task = Box::new(Stepped { begin: Some(Box::new(begin)), task: None, reader });
        Job { lane: Lane::Study, game: None, time, task }
    }
}
