//! Each visitor's twisty cube. As with a game, a change names the revision that it was made on, and every watcher is
//! then sent the whole cube.

mod find;
mod guide;
mod kit;
mod reading;
mod scan;
mod shortest;
mod snapshot;
mod work;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{anyhow, bail, ensure};
pub use find::{Findings, Query};
use guide::Course;
pub use guide::Method;
pub use kit::CubeKit;
use rand::Rng;
pub use reading::{Painting, Reading, stickers_in};
pub use scan::{Frame, ScanWork, Scanned, Sighting};
use serde::{Deserialize, Serialize};
pub use shortest::{Shortest, TableNews};
pub use snapshot::CubeSitting;
#[cfg(test)]
pub use snapshot::CubeSnapshot;
pub use work::CubeWork;

use super::clients::reason;
use super::requests::Plan;
use super::{ClientId, FrontEnd, Output, Reply, Service, ToClient, Work};
use crate::cube::{Algorithm, Cube, Size, Topic};
use crate::play::{CubeAction, Finish, Mat, Moment, PageId, Practice, Times, Visitor};
use crate::store::{Change, StoreError};

/// No turn has a longer name.
const MOST_TURN_BYTES: usize = 8;
/// Every game waits while a batch is made. A seek may be thousands of turns, so a batch holds at most one.
const MOST_IN_A_BATCH: usize = 100;

/// Who makes a change, and the revision that it was looking at.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seen {
    pub page: PageId,
    pub revision: u32,
}

/// What is done by hand, and when.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CubeAct {
    pub action: Handling,
    pub at: Moment,
}

/// A [`CubeAction`], as it is sent.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Handling {
    Turn { turn: String },
    Undo,
    Redo,
    Seek { made: usize },
    CloseGuide,
    GiveUp,
}

impl Handling {
    fn read(self, size: Size) -> anyhow::Result<CubeAction> {
        Ok(match self {
            Handling::Turn { turn } => {
                ensure!(turn.len() <= MOST_TURN_BYTES, "that is not one turn");
                match Algorithm::parse(&turn, size).map_err(|error| anyhow!(error.cause))?.0[..] {
                    [turn] => CubeAction::Turn(turn),
                    _ => bail!("that is not one turn"),
                }
            }
            Handling::Undo => CubeAction::Undo,
            Handling::Redo => CubeAction::Redo,
            Handling::Seek { made } => CubeAction::Seek(made),
            Handling::CloseGuide => CubeAction::CloseGuide,
            Handling::GiveUp => CubeAction::GiveUp,
        })
    }
}

/// A new cube, or a guide for this one.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Errand {
    Reset {
        size: Size,
    },
    Scramble,
    /// A cube that needs one stage of a lesson.
    Exercise {
        topic: Topic,
    },
    Open {
        link: String,
    },
    Paint {
        stickers: String,
    },
    Guide {
        method: Method,
    },
    /// Any cube at all, from a front end in the same program.
    #[serde(skip)]
    SetUp(Box<Practice>),
}

/// What an errand has made ready.
#[derive(Serialize, Deserialize)]
pub enum Prepared {
    Cube(Practice),
    Guide(Course),
}

#[derive(Default)]
pub struct Cubes {
    watchers: HashMap<Visitor, Vec<ClientId>>,
    /// The watchers who are owed a snapshot.
    behind: HashSet<ClientId>,
    /// The watched cubes, since reading one from the store replays all its turns.
    watched: HashMap<Visitor, Mat>,
    /// The terminal's cube lasts for one run, and leaves the page's alone.
    terminals: Mat,
}

impl Cubes {
    pub fn watch(&mut self, visitor: Visitor, client: ClientId) {
        self.unwatch(visitor, client);
        self.watchers.entry(visitor).or_default().push(client);
        self.behind.insert(client);
    }

    pub fn unwatch(&mut self, visitor: Visitor, client: ClientId) {
        let mut watchers = self.watchers.remove(&visitor).unwrap_or_default();
        watchers.retain(|&other| other != client);
        if watchers.is_empty() {
            self.watched.remove(&visitor);
        }
        self.watchers.extend((!watchers.is_empty()).then_some((visitor, watchers)));
        self.behind.remove(&client);
    }

    /// For when another program has written to the store.
    pub fn reload(&mut self) {
        self.watched.clear();
        self.note_change(Visitor::Owner);
    }

    fn remember(&mut self, visitor: Visitor, mat: &Mat) {
        if self.watchers.contains_key(&visitor) {
            self.watched.insert(visitor, mat.clone());
        }
    }

    pub fn note_change(&mut self, visitor: Visitor) {
        self.behind.extend(self.watchers.get(&visitor).into_iter().flatten());
    }
}

impl Service {
    /// Makes all of the batch or none.
    pub(super) fn act_on_cube(&mut self, visitor: Visitor, seen: Seen, batch: Vec<CubeAct>) -> anyhow::Result<()> {
        let seeks = batch.iter().filter(|act| matches!(act.action, Handling::Seek { .. })).count();
        ensure!(batch.len() <= MOST_IN_A_BATCH && seeks <= 1, "that is too many turns at once");
        let (mut mat, mut changes) = (unchanged(self.mat(visitor)?, seen)?, Vec::new());
        // A cube under way goes on however full the disk is, but the first turn of all adds one.
        if mat.revision == 0 {
            self.check_space(visitor, 0)?;
        }
        for CubeAct { action, at } in batch {
            match mat.step(action.read(mat.practice.size())?, at, self.now.wall)? {
                Some(_) if self.check_space(visitor, 0).is_err() => mat.practice.finish = Some(Finish::NoSpace),
                Some(time) => changes.push(Change::CubeTime(visitor, Arc::new(mat.practice.clone()), time)),
                None => {}
            }
        }
        changes.into_iter().for_each(|change| self.ledger.add(change));
        self.keep_mat(visitor, mat, seen.page);
        Ok(())
    }

    pub(super) fn plan_errand(&mut self, visitor: Visitor, seen: Seen, errand: Errand) -> anyhow::Result<Plan> {
        let practice = unchanged(self.mat_or_new(visitor)?, seen)?.practice;
        let mut begin = |practice| self.end_errand(visitor, seen, Prepared::Cube(practice)).map(Plan::Reply);
        Ok(Plan::Work(Work::Cube(match errand {
            Errand::Reset { size } => return begin(Practice::of(Cube::solved(size))),
            Errand::SetUp(practice) => return begin(*practice),
            Errand::Scramble => CubeWork::Scramble { seen, size: practice.size(), seed: self.seeds.next_u64() },
            Errand::Exercise { topic } => {
                CubeWork::Exercise { seen, size: practice.size(), topic, seed: self.seeds.next_u64() }
            }
            Errand::Open { link } => {
                return Ok(set_up(seen, move || Practice::from_link(&link).map_err(anyhow::Error::msg)));
            }
            Errand::Paint { stickers } => return Ok(set_up(seen, move || reading::painted(&stickers))),
            Errand::Guide { method } => {
                CubeWork::Guide { seen, practice: Box::new(practice), method, is_owners: visitor == Visitor::Owner }
            }
        })))
    }

    pub(super) fn end_errand(&mut self, visitor: Visitor, seen: Seen, prepared: Prepared) -> anyhow::Result<Reply> {
        self.check_space(visitor, 0)?;
        let mut mat;
        match prepared {
            Prepared::Cube(practice) => {
                mat = unchanged(self.mat_or_new(visitor)?, seen)?;
                mat.begin(practice);
            }
            Prepared::Guide(Course { guide, turns }) => {
                mat = unchanged(self.mat(visitor)?, seen)?;
                mat.follow(guide, &turns)?;
            }
        }
        self.keep_mat(visitor, mat, seen.page);
        Ok(Reply::CubeErrand(()))
    }

    pub(super) fn plan_algorithm_link(&self, visitor: Visitor, text: String) -> anyhow::Result<Plan> {
        let practice = self.mat(visitor)?.practice;
        Ok(Plan::soon(move || practice.link_to(&text).map(Reply::AlgorithmLink).map_err(|error| anyhow!("{error}"))))
    }

    pub(super) fn plan_shortest(&self, visitor: Visitor, without_table: bool) -> anyhow::Result<CubeWork> {
        let cube = self.mat(visitor)?.practice.cube().clone();
        ensure!(!cube.is_solved(), "the cube is already solved");
        Ok(CubeWork::Shortest { cube, is_owners: visitor == Visitor::Owner, without_table })
    }

    pub(super) fn delete_time(&mut self, visitor: Visitor, size: Size, millis: u32) -> Result<(), StoreError> {
        self.flush();
        self.cubes.note_change(visitor);
        self.ledger.store.delete_time(visitor, size, millis)
    }

    /// A whole snapshot for each watcher who is owed one.
    pub(super) fn show_cubes(&mut self) -> Vec<Output> {
        let mut sittings = HashMap::new();
        let behind = std::mem::take(&mut self.cubes.behind);
        let show = |id| {
            let visitor = self.clients.get(&id)?.visitor;
            let sitting = sittings.entry(visitor).or_insert_with(|| Arc::new(self.cube_sitting(visitor)));
            Some(Output::Tell(id, ToClient::Cube { snapshot: Arc::clone(sitting) }))
        };
        behind.into_iter().filter_map(show).collect()
    }

    fn cube_sitting(&mut self, visitor: Visitor) -> CubeSitting {
        let (mat, unreadable) = match self.mat(visitor).inspect(|mat| self.cubes.remember(visitor, mat)) {
            Ok(mat) => (mat, None),
            Err(error) => (Mat::default(), Some(reason(visitor, &error.into()))),
        };
        let times = self.ledger.store.times(visitor, mat.practice.size());
        let times = times.unwrap_or_else(|_| Times::new(0, None, Vec::new()));
        CubeSitting { mat, times, unreadable, unsaved: self.trouble_for(visitor), date: self.now.wall }
    }

    /// A page's lives in the store, or in the ledger until it can be written.
    fn mat(&self, visitor: Visitor) -> Result<Mat, StoreError> {
        match (self.options.front_end, self.ledger.waiting_cube(visitor).or(self.cubes.watched.get(&visitor))) {
            (FrontEnd::Terminal, _) => Ok(self.cubes.terminals.clone()),
            (FrontEnd::Page, Some(mat)) => Ok(mat.clone()),
            (FrontEnd::Page, None) => Ok(self.ledger.store.mat(visitor)?.unwrap_or_default()),
        }
    }

    /// Beginning again is the way out of a row that cannot be read.
    fn mat_or_new(&self, visitor: Visitor) -> Result<Mat, StoreError> {
        match self.mat(visitor) {
            Err(StoreError::Unreadable(_)) => Ok(Mat::default()),
            mat => mat,
        }
    }

    fn keep_mat(&mut self, visitor: Visitor, mut mat: Mat, author: PageId) {
        mat.sign(author);
        self.cubes.remember(visitor, &mat);
        match self.options.front_end {
            FrontEnd::Terminal => self.cubes.terminals = mat,
            FrontEnd::Page => self.ledger.add(Change::Cube(visitor, Arc::new(mat))),
        }
        self.cubes.note_change(visitor);
    }
}

fn set_up(seen: Seen, read: impl FnOnce() -> anyhow::Result<Practice> + Send + 'static) -> Plan {
    Plan::Work(Work::chore(move || Ok(work::begun(seen, read()?))))
}

fn unchanged(mat: Mat, seen: Seen) -> anyhow::Result<Mat> {
    ensure!(mat.revision == seen.revision, "the cube was changed meanwhile");
    Ok(mat)
}
