//! Iterative deepening: all the answers of one length, and then all those of the next.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use super::problem::{Problem, Start};
use super::pruning::{Place, Pruning};
use super::{Answer, News, Watch};
use crate::cube::mask::bits;
use crate::cube::{Algorithm, Face, Turn};

const NODES_PER_NEWS: u64 = 2048;

/// Offers the pruning the chance of larger tables.
pub type Grow<'a> = &'a mut dyn FnMut(&mut Pruning, Watch) -> ControlFlow<()>;

pub fn search(
    problem: &Problem,
    most_turns: usize,
    pruning: &mut Pruning,
    grow: Grow,
    watch: Watch,
) -> ControlFlow<()> {
    let is_free = |turn: &Turn| problem.adjusts && (turn.face, turn.last) == (Face::U, 0);
    let free = problem.turns.turns.iter().enumerate().map(|(at, turn)| u64::from(is_free(turn)) << at).sum();
    for length in 0..=most_turns {
        watch(News::Searching(length))?;
        let mut given = HashSet::new();
        for start in &problem.starts {
            // After a pause for growth, the walk goes on from where it was.
            let mut resume = Vec::new();
            loop {
                if pruning.nodes >= pruning.next_growth && length > 0 {
                    grow(pruning, watch)?;
                }
                let place = pruning.place(&start.slots).expect("the tables were made for this start");
                let (path, nodes, given) = (Vec::new(), pruning.nodes, &mut given);
                let mut walk = Walk { problem, pruning, start, free, length, path, resume, nodes, given, watch };
                let flow = walk.visit(&place, 0);
                (resume, pruning.nodes) = (walk.path, walk.nodes);
                match flow {
                    Continue(()) => break,
                    Break(Halt::Stopped) => return Break(()),
                    Break(Halt::Growth) => {}
                }
            }
        }
    }
    Continue(())
}

enum Halt {
    Stopped,
    Growth,
}

struct Walk<'a, 'w> {
    problem: &'a Problem<'a>,
    pruning: &'a Pruning,
    start: &'a Start,
    /// A bit for each turn that only adjusts the top, where that is free.
    free: u64,
    length: usize,
    path: Vec<u8>,
    /// Whatever comes before this path has been searched.
    resume: Vec<u8>,
    nodes: u64,
    /// The same turns may serve after several free turns.
    given: &'a mut HashSet<Vec<u8>>,
    watch: &'a mut (dyn FnMut(News) -> ControlFlow<()> + 'w),
}

impl Walk<'_, '_> {
    fn visit(&mut self, place: &Place, run: u16) -> ControlFlow<Halt> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_NEWS) {
            self.tell(News::Searching(self.length))?;
        }
        let Some(left) = self.length.checked_sub(self.path.len() + 1) else { return self.arrive() };
        let (tables, run) = (&self.pruning.tables, &self.problem.turns.runs[usize::from(run)]);
        let mut turns = run.sequels & if self.path.is_empty() { !self.free } else { !0 };
        if !self.resume.is_empty() {
            match self.resume.strip_prefix(&self.path[..]) {
                Some([turn, ..]) => turns &= !0 << turn,
                _ => self.resume.clear(),
            }
        } else if self.nodes > self.pruning.next_growth {
            return Break(Halt::Growth);
        }
        // All of a table's entries are read before any is acted on, so that the reads overlap.
        for (table, &(row, column)) in tables.iter().zip(place).filter(|(table, _)| left <= table.depth) {
            let (rows, columns) = (table.rows.row(row), table.columns.row(column));
            let is_near = |turn: usize| u64::from(table.is_within(rows[turn], columns[turn], left)) << turn;
            turns = bits(turns).map(is_near).sum();
            if turns == 0 {
                return Continue(());
            }
        }
        let mut next = *place;
        for turn in bits(turns) {
            for ((table, &(row, column)), next) in tables.iter().zip(place).zip(&mut next) {
                *next = (table.rows.row(row)[turn], table.columns.row(column)[turn]);
            }
            if !(self.pruning.sees_all && next[0] == place[0] && next == *place) {
                self.path.push(turn as u8);
                self.visit(&next, run.next[turn])?;
                self.path.pop();
            }
        }
        Continue(())
    }

    fn tell(&mut self, news: News) -> ControlFlow<Halt> {
        (self.watch)(news).map_break(|()| Halt::Stopped)
    }

    /// The tables may see only some of the pieces, and may each be at a different end.
    fn arrive(&mut self) -> ControlFlow<Halt> {
        let ends = self.problem.ends_met(self.start, &self.path);
        if ends == 0 || self.is_trivial() || !self.given.insert(self.path.clone()) {
            return Continue(());
        }
        let turns = Algorithm(self.path.iter().map(|&turn| self.problem.turns.turns[usize::from(turn)]).collect());
        let after = self.problem.afters[ends.trailing_zeros() as usize];
        self.tell(News::Answer(Answer { before: self.start.before, turns, after }))
    }

    /// Whether a shorter answer lies within this one.
    fn is_trivial(&self) -> bool {
        let (problem, path) = (self.problem, &self.path[..]);
        let is_answer = |path: &[u8]| problem.ends_met(self.start, path) != 0;
        let axis = |&turn: &u8| problem.turns.turns[usize::from(turn)].face.axis();
        let mut opening = path.iter().take_while(|turn| axis(turn) == axis(&path[0]));
        let mut states = vec![self.start.slots.clone()];
        for (at, &turn) in path.iter().enumerate() {
            states.push(states[at].iter().enumerate().map(|(class, &it)| problem.turned(class, it, turn)).collect());
        }
        // From a start that meets the goal, an answer may be one whole loop.
        let has_loop = |states: &[Vec<u32>]| (1..states.len()).any(|at| states[..at].contains(&states[at]));
        opening.any(|turn| self.free >> turn & 1 == 1)
            || (0..path.len()).any(|at| is_answer(&[&path[..at], &path[at + 1..]].concat()))
            || (1..path.len()).any(|at| is_answer(&path[..at]))
            || has_loop(&states[..path.len()])
    }
}
