//! Turns what the search has proved into holds. Where blocking alone is enough it says how, and elsewhere it asks the
//! proof search for the defender's move.

use std::collections::BTreeMap;

use super::writer::{Numbers, Source, Split, Writer, Written};
use crate::board::{Cell, Outcome, Position, Side};
use crate::engine::first_line::breaker::Breaker;
use crate::engine::first_line::chains::Chains;
use crate::engine::first_line::paving::{self, Patch};
use crate::engine::first_line::race::Race;
use crate::engine::first_line::siege::Siege;
use crate::engine::first_line::value::narrow_fully;
use crate::engine::proof::claim::Claim;
use crate::engine::proof::error::ProofError;
use crate::engine::proof::threats::chain_wins;
use crate::engine::search::bits::Set;
use crate::engine::search::bounds::Bounds;
use crate::engine::search::budget::Spent;
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::keys::{Frame, Key, Keys, Topic};
use crate::engine::search::team::Team;
use crate::engine::search::width::Width;

/// A hold that takes longer is written more briefly with the defender's own threats.
const HOLD_NODES: u64 = 2000;
/// The most for the table of those holds.
const MOST_TABLE_BYTES: usize = 64 << 20;

pub fn extract<W: Width>(team: Team, position: &Position, claim: Claim) -> Result<Written, ProofError> {
    let (shape, memory) = (position.shape(), team.memory);
    let (grid, table_bytes) = (Grid::<W>::of(shape), (memory / 8).min(MOST_TABLE_BYTES));
    let (cells, lines): (Vec<_>, Vec<_>) = ((0..shape.cell_count()).collect(), (0..shape.lines().len()).collect());
    let breaker = Breaker::new(lines.iter().map(|&line| grid.line(line)).collect(), cells.len());
    let mut extractor = Extractor {
        grid,
        team,
        memory: memory - table_bytes,
        table_bytes,
        keys: Keys::new(grid),
        chains: Chains::new(grid),
        source: Source { breaker, cells, lines, numbers: Numbers::new() },
        writer: Writer::new(position, claim, memory / 4 * 3 - table_bytes),
        positions: BTreeMap::new(),
        paved: None,
    };
    for attacker in Side::BOTH.into_iter().filter(|&side| claim.holds(side)) {
        let start = format!("against {attacker} ");
        let line = match position.outcome() {
            Some(outcome) if outcome == Outcome::Win(attacker) => return Err(ProofError::NotHeld),
            Some(_) => extractor.writer.split(&start, &Split::default()),
            None => extractor.against(&start, &grid.state(position), position.to_move() == attacker)?,
        };
        extractor.writer.written.text += &line;
    }
    Ok(extractor.writer.written)
}

struct Extractor<'a, W: Width> {
    grid: &'static Grid<W>,
    team: Team<'a>,
    /// For the proof and the search's table together.
    memory: usize,
    table_bytes: usize,
    keys: Keys<W>,
    chains: Chains<W>,
    source: Source<W>,
    writer: Writer,
    /// The steps in which the defender's lines count, each with the symmetry that gave its key.
    positions: BTreeMap<Key, (u32, Frame)>,
    /// The last paving, which may serve against both sides.
    paved: Option<(Key, Split)>,
}

impl<W: Width> Extractor<'_, W> {
    /// The line that holds one side in the proof's own position.
    fn against(&mut self, start: &str, state: &State<W>, is_to_move: bool) -> Result<String, ProofError> {
        let best = self.settle(state, Bounds::between(i32::from(is_to_move) - 1, is_to_move.into()))?;
        let (play, siege) = match is_to_move {
            true => (None, Siege::of(state)),
            false => paving::defence(self.grid, state),
        };
        let split = if let Some(split) = self.paving(siege)? {
            Split { play, ..split }
        } else if is_to_move {
            self.hold(state)?.0
        } else if let Some(chain) = self.chain(state) {
            return Ok(self.writer.threats(start, &chain));
        } else {
            let cell = best.expect("the defender has a move");
            Split { play: Some(cell), ..self.hold(&self.grid.play(state, cell))?.0 }
        };
        Ok(self.writer.split(start, &split))
    }

    /// Proves that the mover's score is 0, if it is within these bounds. Gives its move, if that was in question.
    fn settle(&mut self, state: &State<W>, mut bounds: Bounds) -> Result<Option<usize>, ProofError> {
        narrow_fully(&mut bounds, &mut self.team, self.grid, state);
        match (bounds.low, bounds.high) {
            (0, 0) => Ok(bounds.best),
            (low, high) if low == high => Err(ProofError::NotHeld),
            _ => Err(ProofError::OutOfBudget),
        }
    }

    /// Writes the paving that the search has found for a siege, if it has found one.
    fn paving(&mut self, siege: Siege<W>) -> Result<Option<Split>, ProofError> {
        if self.paved.as_ref().is_none_or(|(key, _)| *key != siege.key(Topic::Pavings)) {
            let Some(patches) = paving::recall(&self.team, self.grid, siege) else { return Ok(None) };
            let (mut split, mut meter) = (Split::default(), self.team.account.meter(u64::MAX));
            for Patch { cells, lines, breaker, plan } in patches {
                let source = &mut Source { breaker, cells, lines, numbers: Numbers::new() };
                self.writer.add_plan(&mut split, plan, source, &mut meter)?;
            }
            self.paved = Some((siege.key(Topic::Pavings), split));
        }
        Ok(self.paved.clone().map(|(_, split)| split))
    }

    /// The threats by which the mover wins, if they are easily found.
    fn chain(&mut self, state: &State<W>) -> Option<Vec<usize>> {
        if !state.mover.needing(1).is_empty() {
            return Some(Vec::new());
        }
        self.chains.wins(state, &mut self.team.account.meter(u64::MAX)).then(|| self.chains.moves().collect())
    }

    /// Writes how the mover is held, which it must be. Gives the answer that rests on that, and the cells that it uses.
    fn hold(&mut self, state: &State<W>) -> Result<(Split, W::Cells), ProofError> {
        let (grid, mut split) = (self.grid, Split::default());
        let zone = grid.cells_on(state.mover.live | state.waiter.live) & state.free;
        let (key, frame) = self.keys.key(state, Topic::MoverWins);
        if let Some(&(number, written)) = self.positions.get(&key) {
            split.steps.push((number, (written != frame).then(|| self.symmetry(written, frame))));
            return Ok((split, zone));
        }
        let mut meter = self.team.account.meter(u64::MAX);
        meter.tick().map_err(|Spent| ProofError::OutOfBudget)?;
        if let Some(plan) = self.source.breaker.plan(Siege::of(state), HOLD_NODES, self.table_bytes, &mut meter) {
            let used = plan.core.as_ref().map_or(plan.pairs, |core| plan.pairs | core.held.cells);
            self.writer.add_plan(&mut split, plan, &mut self.source, &mut meter)?;
            return Ok((split, used));
        }
        drop(meter);
        let answers = self.answer_all(state, zone)?;
        let own = format!(" {}", self.writer.lines(state.waiter.live.iter()));
        let number = self.writer.step(zone.iter(), state.mover.live.iter(), &own, &answers)?;
        self.positions.insert(key, (number, frame));
        // The search's table gets what the proof leaves.
        self.team.set_memory::<W::Cells>(self.memory.saturating_sub(self.writer.bytes()));
        split.steps.push((number, None));
        Ok((split, zone))
    }

    fn answer_all(&mut self, state: &State<W>, zone: W::Cells) -> Result<String, ProofError> {
        let (grid, mut answers) = (self.grid, String::new());
        let mut open = grid.undominated(state);
        for attack in open.iter() {
            if open.has(attack)
                && let Some(chain) = self.chain(&grid.play(state, attack))
            {
                open = open.iter().filter(|&other| !chain_wins(grid, grid.play(state, other), &chain)).collect();
                answers += &self.writer.threats("  ", &chain);
            }
        }
        // What holds the strongest attack is the likeliest to hold others.
        let strength = |&cell: &usize| {
            let on = |needed| (grid.through(cell) & state.mover.needing(needed)).count();
            (grid.through(cell) & state.mover.live).count() + on(3) + 3 * on(2)
        };
        while let Some(attack) = open.iter().max_by_key(strength) {
            let after = grid.play(state, attack);
            let reply = self.defence(&after)?;
            let (split, used) = self.hold(&grid.play(&after, reply))?;
            // Outside the zone a piece is on no line that matters.
            answers += &self.writer.split("  ", &Split { play: zone.has(reply).then_some(reply), ..split });
            open &= used | W::Cells::only(reply);
        }
        Ok(answers)
    }

    /// A move by which the mover holds the other side.
    fn defence(&mut self, state: &State<W>) -> Result<usize, ProofError> {
        if let Some(block) = self.grid.completing(&state.waiter).first() {
            return Ok(block);
        }
        let (mut race, mut bounds, grid) = (Race::default(), Bounds::between(-1, 0), self.grid);
        // Most of these are in the table, and would not repay a second thread.
        self.team.afresh(|team| {
            while bounds.low < bounds.high && !team.account.is_spent() {
                race.narrow(&mut bounds, team, grid, state);
            }
        });
        assert_eq!(bounds.high, 0, "every attack in a held position is held");
        bounds.best.ok_or(ProofError::OutOfBudget)
    }

    /// The number of the symmetry that takes one position to another with the same key.
    fn symmetry(&mut self, from: Frame, to: Frame) -> usize {
        let [from, to] = [from, to].map(|frame| &self.keys.symmetries.maps[usize::from(frame.0)]);
        let mut back = to.clone();
        to.iter().enumerate().for_each(|(cell, image)| back[image.index()] = Cell::new(cell));
        self.writer.symmetry(from.iter().map(|image| back[image.index()]).collect())
    }
}
