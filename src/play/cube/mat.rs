//! The cube in hand and those that were set aside for it. Undo and redo go on from one to the next.

use super::{CubeAction, CubeRefusal, Guide, Moment, PageId, Practice, SolveTime};
use crate::cube::{Cube, Size, Turn};

const MOST_ASIDE: usize = 5;
const MOST_AUTHORS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mat {
    pub practice: Practice,
    /// What undo brings back once no turn stands. The nearest is last.
    pub earlier: Vec<Practice>,
    /// What undo has left, and redo goes on to. The nearest is last.
    pub later: Vec<Practice>,
    pub revision: u32,
    /// The last few pages that changed it, each with the revision that it last made. A page that has lost an answer
    /// reads here whether its change was made.
    pub authors: Vec<(PageId, u32)>,
}

impl Default for Mat {
    fn default() -> Mat {
        let practice = Practice::of(Cube::solved(Size::THREE));
        Mat { practice, earlier: Vec::new(), later: Vec::new(), revision: 0, authors: Vec::new() }
    }
}

impl Mat {
    /// As [`Practice::step`].
    pub fn step(&mut self, action: CubeAction, at: Moment, date: i64) -> Result<Option<SolveTime>, CubeRefusal> {
        let (made, was_astray) = (self.practice.made, self.practice.strays() > 0);
        match action {
            CubeAction::Undo if made == 0 => {
                self.later.extend(self.earlier.pop().map(|next| swap(&mut self.practice, next)));
            }
            CubeAction::Redo if self.later_at() == Some(made) => {
                self.earlier.extend(self.later.pop().map(|next| swap(&mut self.practice, next)));
            }
            _ => {
                let time = self.practice.step(action, at, date)?;
                let is_new = was_astray || matches!(action, CubeAction::Turn(_));
                if is_new || self.later_at().is_some_and(|at| self.practice.made > at) {
                    self.tidy();
                }
                return Ok(time);
            }
        }
        Ok(None)
    }

    /// How many turns stand where redo goes on to a later cube, if there is one.
    pub fn later_at(&self) -> Option<usize> {
        (!self.later.is_empty()).then_some(self.practice.left_at)
    }

    pub fn follow(&mut self, guide: Guide, turns: &[Turn]) -> Result<(), CubeRefusal> {
        self.practice.follow(guide, turns).map(|()| self.tidy())
    }

    pub fn begin(&mut self, practice: Practice) {
        self.tidy();
        self.practice.left_at = self.practice.made;
        self.earlier.push(swap(&mut self.practice, practice));
        self.tidy();
    }

    /// Ends one change, which may have been many steps.
    pub fn sign(&mut self, page: PageId) {
        self.revision = self.revision.wrapping_add(1);
        self.authors.retain(|&(other, _)| other != page);
        self.authors.insert(0, (page, self.revision));
        self.authors.truncate(MOST_AUTHORS);
    }

    /// After something new there is nothing to redo, so the later cubes join the earlier. Of too many, the oldest go,
    /// and an unfinished one only after all others. The nearest always stays.
    fn tidy(&mut self) {
        // Undo took back all of their turns, so redo must make them all before it goes on.
        self.later.iter_mut().for_each(|it| it.left_at = it.turns.len());
        self.earlier.append(&mut self.later);
        self.earlier.retain(|it| !it.turns.is_empty() || !it.cube.is_solved());
        while let Some((_, older)) = self.earlier.split_last() {
            let turns: usize = older.iter().map(|it| it.scramble.0.len() + it.turns.len()).sum();
            if older.len() < MOST_ASIDE && turns <= Practice::MOST_TURNS {
                break;
            }
            self.earlier.remove(older.iter().position(|it| !it.is_unfinished()).unwrap_or(0));
        }
    }
}

/// That a cube was solved is news only once.
fn swap(in_hand: &mut Practice, next: Practice) -> Practice {
    Practice { finish: None, ..std::mem::replace(in_hand, next) }
}
