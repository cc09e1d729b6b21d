//! A sitting with the twisty cube: its turns, undo and redo, the guide and the timer. It is handed the time.

mod guide;
mod link;
mod mat;
mod paste;
#[cfg(test)]
mod tests;
mod timer;
mod times;

pub use guide::{Guide, GuideKind, GuideNote, GuideStage};
pub use mat::Mat;
pub use paste::{Expected, PasteError, Pasted, is_heading};
pub use timer::{Finish, Moment, PageId, Timer};
pub use times::{SolveTime, Times};

use serde::{Deserialize, Serialize};

use crate::cube::{Algorithm, Cube, Size, Turn};

/// One cube, from its scramble on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Practice {
    /// A solved cube, or one that was painted.
    origin: Cube,
    scramble: Algorithm,
    /// Whether those two come to an unsolved cube. A scramble may be too long to replay at every solve.
    began_mixed: bool,
    /// With those that were undone, or are lined up.
    turns: Vec<Turn>,
    /// How many of them stand.
    made: usize,
    /// What those come to. It is kept so that a turn costs the same however many came before.
    cube: Cube,
    pub guide: Option<Guide>,
    pub timer: Timer,
    /// Whether solving it earns a saved time: it was scrambled here, and has only been turned by hand.
    pub ranked: bool,
    /// What came of the last turn, if it solved a cube that began mixed.
    pub finish: Option<Finish>,
    /// How many turns stood when it was last set aside for a later cube.
    pub left_at: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum CubeAction {
    Turn(Turn),
    /// Both of these first take back a turn that strayed from the guide.
    Undo,
    Redo,
    /// Takes back all stray turns, and then undoes or redoes until this many stand.
    Seek(usize),
    /// Its turns stay where redo finds them, unless the cube has strayed.
    CloseGuide,
    /// For help that lines up no turns: the cube earns no time from now on.
    GiveUp,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CubeRefusal {
    #[error("a cube keeps at most {} turns: scramble or reset it, or play fewer", Practice::MOST_TURNS)]
    TooManyTurns,
    #[error("those turns are for another size of cube")]
    OtherSize,
}

impl Practice {
    pub const MOST_TURNS: usize = 5000;

    /// With the first `made` of the turns standing.
    pub fn new(origin: Cube, scramble: Algorithm, Algorithm(turns): Algorithm, made: usize) -> Practice {
        let start = origin.after(&scramble);
        let cube = start.after(&Algorithm(turns[..made].to_vec()));
        Practice {
            origin,
            scramble,
            began_mixed: !start.is_solved(),
            turns,
            made,
            cube,
            guide: None,
            timer: Timer::Ready,
            ranked: false,
            finish: None,
            left_at: 0,
        }
    }

    pub fn of(origin: Cube) -> Practice {
        Practice::new(origin, Algorithm::default(), Algorithm::default(), 0)
    }

    pub fn scrambled(size: Size, scramble: Algorithm) -> Practice {
        Practice { ranked: true, ..Practice::new(Cube::solved(size), scramble, Algorithm::default(), 0) }
    }

    pub fn size(&self) -> Size {
        self.origin.size()
    }

    pub fn origin(&self) -> &Cube {
        &self.origin
    }

    pub fn scramble(&self) -> &Algorithm {
        &self.scramble
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn made(&self) -> usize {
        self.made
    }

    /// The turns that redo would make.
    pub fn ahead(&self) -> &[Turn] {
        &self.turns[self.made..]
    }

    pub fn cube(&self) -> &Cube {
        &self.cube
    }

    /// Every turn that led from the origin to the cube as it is.
    pub fn path(&self) -> Algorithm {
        Algorithm([&self.scramble.0, &self.turns[..self.made]].concat())
    }

    /// Turning the whole cube is no move.
    pub fn moves(&self) -> usize {
        self.turns[..self.made].iter().filter(|turn| !turn.is_rotation()).count()
    }

    /// Whether a solve that would earn a time is under way.
    pub fn is_on_the_clock(&self) -> bool {
        self.ranked && matches!(self.timer, Timer::Running { .. })
    }

    /// Whether it is unsolved, and somebody has turned it or set it up.
    pub fn is_unfinished(&self) -> bool {
        !self.cube.is_solved() && (!self.ranked || !self.turns.is_empty())
    }

    /// `at` is when the action was made, and `date` when it is heard of. Gives a time to be saved, if one was earned.
    pub fn step(&mut self, action: CubeAction, at: Moment, date: i64) -> Result<Option<SolveTime>, CubeRefusal> {
        let was_solved = self.cube.is_solved();
        match action {
            CubeAction::Turn(turn) if self.follows_guide(turn) => {}
            CubeAction::Turn(turn) => {
                self.line_up(&[turn])?;
                if self.timer == Timer::Ready && !turn.is_rotation() {
                    self.timer = Timer::Running { first: Some(at), date };
                }
                self.seek(self.made + 1);
            }
            CubeAction::Undo | CubeAction::Redo if self.strays() > 0 => self.take_back(1),
            CubeAction::Undo => self.seek(self.made.saturating_sub(1)),
            CubeAction::Redo => self.seek(self.made + 1),
            CubeAction::Seek(made) => {
                self.take_back(self.strays());
                self.seek(made);
            }
            CubeAction::CloseGuide => self.close_guide(),
            CubeAction::GiveUp => self.ranked = false,
        }
        Ok(if self.cube.is_solved() && !was_solved { self.end_solve(at) } else { None })
    }

    /// Puts the guide's turns where redo will play them.
    pub fn follow(&mut self, guide: Guide, turns: &[Turn]) -> Result<(), CubeRefusal> {
        self.line_up(turns)?;
        (self.guide, self.ranked) = (Some(Guide { base: self.made, ..guide }), false);
        Ok(())
    }

    /// How many of the last turns that stand the guide did not ask for.
    pub fn strays(&self) -> usize {
        self.guide.as_ref().map_or(0, |guide| guide.strays)
    }

    /// The turn that the guide asks for: its next, or the one that takes back a stray.
    pub fn asked(&self) -> Option<Turn> {
        match self.guide.as_ref().filter(|guide| guide.base <= self.made)?.strays {
            0 => self.ahead().first().copied(),
            _ => Algorithm(vec![self.turns[self.made - 1]]).inverse().0.pop(),
        }
    }

    /// Makes a turn without losing the guide's place, if there is one. `web/core/cube-forecast.js` foresees the same.
    fn follows_guide(&mut self, turn: Turn) -> bool {
        let Some(asked) = self.asked().filter(|_| turn.size == self.size()) else { return false };
        // A half turn may be made either way round, and as two quarters, which are all that the keys have.
        let is_asked = |turn: Turn| turn.destinations() == asked.destinations();
        let (is_half_way, is_astray) = (turn.times(2).is_some_and(is_asked), self.strays() > 0);
        match () {
            _ if is_asked(turn) && is_astray => self.take_back(1),
            _ if is_asked(turn) => self.seek(self.made + 1),
            _ if is_half_way && is_astray => {
                self.take_back(1);
                return self.follows_guide(turn.inverse());
            }
            _ if self.turns.len() >= Practice::MOST_TURNS => return false,
            _ if is_half_way => {
                self.turns.splice(self.made..=self.made, [turn; 2]);
                self.guide.iter_mut().for_each(|guide| guide.split_at(self.made));
                self.seek(self.made + 1);
            }
            _ => self.stray(turn),
        }
        true
    }

    fn stray(&mut self, turn: Turn) {
        self.turns.insert(self.made, turn);
        self.seek(self.made + 1);
        let Some(guide) = &mut self.guide else { return };
        guide.strays += 1;
        // Whoever has solved it their own way has made no mistake.
        if guide.kind != GuideKind::Algorithm && self.cube.is_solved() && !turn.is_rotation() {
            self.close_guide();
        }
    }

    fn take_back(&mut self, strays: usize) {
        self.seek(self.made - strays);
        self.turns.drain(self.made..self.made + strays);
        self.guide.iter_mut().for_each(|guide| guide.strays -= strays);
    }

    fn close_guide(&mut self) {
        if self.guide.take().is_some_and(|guide| guide.strays > 0) {
            self.turns.truncate(self.made);
        }
    }

    fn line_up(&mut self, turns: &[Turn]) -> Result<(), CubeRefusal> {
        if turns.iter().any(|turn| turn.size != self.size()) {
            return Err(CubeRefusal::OtherSize);
        }
        if self.made + turns.len() > Practice::MOST_TURNS {
            return Err(CubeRefusal::TooManyTurns);
        }
        self.turns.truncate(self.made);
        self.turns.extend(turns);
        self.guide = None;
        Ok(())
    }

    fn seek(&mut self, made: usize) {
        let made = made.min(self.turns.len());
        if made != self.made {
            let between = Algorithm(self.turns[made.min(self.made)..made.max(self.made)].to_vec());
            self.cube = self.cube.after(&if made < self.made { between.inverse() } else { between });
            (self.made, self.finish) = (made, None);
        }
    }

    fn end_solve(&mut self, at: Moment) -> Option<SolveTime> {
        if !self.began_mixed {
            // Idle turns of a solved cube are timed afresh each time.
            self.timer = Timer::Ready;
            return None;
        }
        self.timer = self.timer.stopped(at);
        let (finish, millis) = match (std::mem::take(&mut self.ranked), self.timer) {
            (false, _) => (Finish::Unranked, None),
            (true, Timer::Stopped(Some(millis))) => (Finish::Timed, Some(millis)),
            (true, _) => (Finish::OtherClock, None),
        };
        self.finish = Some(finish);
        millis.map(|millis| SolveTime { millis, moves: self.moves() as u32 })
    }
}
