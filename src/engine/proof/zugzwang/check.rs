//! The checker of version 2. It uses the rules in `board` and nothing of the search.
//!
//! It works out each step's position from the first way that leads there, and holds every other way to the same.

use std::collections::BTreeMap;

use super::remains::Remains;
use super::text::read_steps;
use super::{Pair, Reply, Step, Strategy};
use crate::board::{Cell, Outcome, Side};
use crate::engine::proof::error::{MOST_HELD_BYTES, ProofError, wrong_at, wrong_at_step};
use crate::engine::proof::reading::{Heading, Lines, Reading};

type Checked<T = ()> = Result<T, String>;

impl Strategy {
    pub fn verify(&self) -> Result<(), ProofError> {
        let mut checker = Checker::new(self)?;
        self.steps.iter().try_for_each(|step| checker.take(step))?;
        checker.finish().map(drop)
    }
}

/// Checks a proof as it is read, and counts its steps.
pub fn verify(heading: Heading, lines: Lines) -> Reading<usize> {
    let start = Strategy::read_start(heading, lines)?;
    let mut checker = Checker::new(&start)?;
    read_steps(start.position.shape(), lines, |step| Ok(checker.take(&step)?))?;
    Ok(checker.finish()?)
}

struct Checker<'a> {
    proof: &'a Strategy,
    loser: Side,
    reached: BTreeMap<usize, Remains>,
    /// How many steps have been begun. None of them may be reached again.
    done: usize,
}

impl<'a> Checker<'a> {
    fn new(proof: &'a Strategy) -> Result<Self, ProofError> {
        let mut checker = Checker { proof, loser: !proof.winner, reached: BTreeMap::new(), done: 0 };
        checker.start().map_err(wrong_at("the start"))?;
        Ok(checker)
    }

    fn take(&mut self, step: &Step) -> Result<(), ProofError> {
        self.done += 1;
        self.step(self.done - 1, step).map_err(wrong_at_step(self.done - 1))
    }

    fn finish(self) -> Result<usize, ProofError> {
        match self.reached.keys().next() {
            Some(place) => Err(wrong_at("the end")(format!("there is no later step {}", place + 1))),
            None => Ok(self.done),
        }
    }

    fn name(&self, cell: Cell) -> String {
        self.proof.position.shape().cell_name(cell)
    }

    fn start(&mut self) -> Checked {
        let (mut position, winner) = (self.proof.position.clone(), self.proof.winner);
        let rules = position.rules();
        let is_covered = rules.shuns_lines() || (rules.is_race() && position.has_gravity());
        if !is_covered {
            return Err(format!("a version 2 proof is for avoid-line, or first-line with gravity, not for {rules}"));
        }
        // Under avoid-line, a move chosen for the loser could hand over the game.
        if self.proof.first.is_some() != (position.outcome().is_none() && position.to_move() == winner) {
            return Err("it needs a first move exactly when the winner is to move".into());
        }
        if let Some(cell) = self.proof.first {
            position.play(cell).map_err(|error| error.to_string())?;
        }
        match position.outcome() {
            Some(outcome) if outcome == Outcome::Win(winner) => Ok(()),
            Some(outcome) => Err(format!("it is over: {outcome}")),
            None => self.reach(0, Remains::of(&position)),
        }
    }

    fn reach(&mut self, place: usize, remains: Remains) -> Checked {
        if place < self.done {
            return Err(format!("there is no later step {}", place + 1));
        }
        if self.reached.len() > MOST_HELD_BYTES / remains.bytes() {
            return Err(format!("the steps that wait to be checked take more than {} MiB", MOST_HELD_BYTES >> 20));
        }
        match self.reached.get(&place) {
            Some(known) if *known != remains => Err(format!("the position reached is not that of step {}", place + 1)),
            _ => {
                self.reached.insert(place, remains);
                Ok(())
            }
        }
    }

    fn step(&mut self, place: usize, step: &Step) -> Checked {
        let remains = self.reached.remove(&place).ok_or("no earlier step leads here")?;
        match step {
            Step::Replies(replies) => self.replies(&remains, replies),
            _ if self.proof.position.rules().shuns_lines() => {
                Err("under avoid-line a step can only list replies".into())
            }
            Step::Concede(pairs, next) => {
                let smaller = pairs.iter().try_fold(remains, |remains, &pair| self.concede(remains, pair))?;
                self.reach(*next, smaller)
            }
            Step::Follow(pairs) => self.follow(&remains, pairs),
        }
    }

    fn replies(&mut self, remains: &Remains, replies: &[Reply]) -> Checked {
        remains.legal_moves().next().ok_or("the board is full, and nobody has won")?;
        let (winner, lines_lose) = (self.proof.winner, self.proof.position.rules().shuns_lines());
        for defence in remains.legal_moves() {
            match (remains.completes(self.loser, defence), lines_lose) {
                (true, true) => continue,
                (true, false) => return Err(format!("the defence {} completes a line", self.name(defence))),
                (false, _) => {}
            }
            let mut next = remains.clone();
            next.fill(defence, Some(self.loser));
            if let Some(reply) = replies.iter().find(|reply| reply.defence == defence) {
                self.reply(next, reply).map_err(|cause| format!("after {}, {cause}", self.name(defence)))?;
            } else if lines_lose || !next.legal_moves().any(|cell| next.completes(winner, cell)) {
                return Err(format!("nothing answers the defence {}", self.name(defence)));
            }
        }
        Ok(())
    }

    fn reply(&mut self, mut remains: Remains, &Reply { play, step, .. }: &Reply) -> Checked {
        if !remains.is_legal(play) {
            return Err(format!("{} cannot be played", self.name(play)));
        } else if remains.completes(self.proof.winner, play) {
            return Err(format!("{} completes a line, so no step follows it", self.name(play)));
        }
        remains.fill(play, Some(self.proof.winner));
        self.reach(step, remains)
    }

    /// Whether the second is on top of the first. If not, both can be played.
    fn is_upright(&self, remains: &Remains, [first, second]: Pair) -> Checked<bool> {
        let is_upright = remains.is_free(first) && remains.above(first) == Some(second);
        if is_upright || (first != second && remains.is_legal(first) && remains.is_legal(second)) {
            return Ok(is_upright);
        }
        Err(format!("{} and {} are not a pair", self.name(first), self.name(second)))
    }

    /// The winner never opens the pair, and answers a move there at once, so the loser gets no more than it is given here.
    /// Nothing is above the pair, so the rest of the game goes as it would without it.
    fn concede(&self, mut remains: Remains, pair @ [first, second]: Pair) -> Checked<Remains> {
        let is_upright = self.is_upright(&remains, pair)?;
        if remains.above(second).is_some() || (!is_upright && remains.above(first).is_some()) {
            return Err(format!("there is a free cell above the pair {} {}", self.name(first), self.name(second)));
        }
        remains.part(self.loser, pair);
        for (cell, owner) in [(first, Some(self.loser)), (second, (!is_upright).then_some(self.loser))] {
            if owner.is_some() && remains.completes(self.loser, cell) {
                return Err(format!("{} would complete a line of the loser", self.name(cell)));
            }
            remains.fill(cell, owner);
        }
        Ok(remains)
    }

    /// The loser opens every pair. Then it must play under a winning cell, or the winner has made a line of upper cells.
    fn follow(&self, remains: &Remains, pairs: &[Pair]) -> Checked {
        let mut rest = remains.clone();
        // The loser never gets these cells, nor both of any pair.
        let (mut upper, mut beyond) = (Vec::new(), Vec::new());
        for &pair @ [first, second] in pairs {
            if !rest.is_free(first) || !rest.is_free(second) {
                return Err(format!("{} or {} is taken, or in two pairs", self.name(first), self.name(second)));
            }
            upper.extend(self.is_upright(remains, pair)?.then_some(second));
            pair.into_iter().for_each(|cell| rest.fill(cell, None));
        }
        for lowest in rest.legal_moves() {
            let column: Vec<Cell> = remains.column(lowest).skip_while(|&cell| cell != lowest).collect();
            let is_closed = column.get(1).is_some_and(|&cell| remains.completes(self.proof.winner, cell));
            if !is_closed || column.iter().any(|&cell| !rest.is_free(cell)) {
                return Err(format!("{} is in no pair, and does not close its column", self.name(lowest)));
            }
            beyond.extend(&column[1..]);
        }
        let is_stopped = |needs: &Vec<Cell>| {
            needs.iter().any(|cell| upper.contains(cell) || beyond.contains(cell))
                || pairs.iter().any(|pair| pair.iter().all(|cell| needs.contains(cell)))
        };
        if let Some(needs) = remains.needs(self.loser).find(|needs| !is_stopped(needs)) {
            return Err(format!("nothing stops the loser from taking {}", remains.shape.cell_names(&needs)));
        }
        let makes_a_line = remains.needs(self.proof.winner).any(|needs| needs.iter().all(|cell| upper.contains(cell)));
        if makes_a_line || !beyond.is_empty() { Ok(()) } else { Err("following the pairs makes no line".into()) }
    }
}
