//! Turns what the search has proved into a strategy. Where the table has lost or skipped a part, it searches again.

use std::collections::BTreeMap;

use super::{Link, Step, Strategy};
use crate::board::{Cell, Goal, Mark, Position, Side};
use crate::engine::first_line::chains::{Chains, Threats};
use crate::engine::first_line::proof_numbers::ProofNumbers;
use crate::engine::first_line::prover::ask;
use crate::engine::first_line::role::Role;
use crate::engine::proof::error::{MOST_BYTES, ProofError};
use crate::engine::search::bits::Set;
use crate::engine::search::budget::Spent;
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::keys::{Frame, Keys};
use crate::engine::search::team::Team;
use crate::engine::search::width::Width;

/// `first` is the winning move, if the winner is to move.
pub fn extract<W: Width>(
    team: Team,
    position: &Position,
    winner: Side,
    first: Option<Cell>,
) -> Result<Strategy, ProofError> {
    let grid = Grid::<W>::of(position.shape());
    let mut extractor = Extractor {
        grid,
        team,
        keys: Keys::new(grid),
        chains: Chains::new(grid),
        loser: !winner,
        steps: Vec::new(),
        places: BTreeMap::new(),
        frames: Vec::new(),
    };
    let first = first.filter(|_| position.to_move() == winner).map(Cell::index);
    let start = extractor.link(&grid.state(position), first);
    // These count no less than the text takes. The mebibyte kept back is for the heading and the symmetries.
    let (step_bytes, name_bytes) = (2 * position.marks().len() + 64, (2 * position.shape().dimensions() - 2).max(3));
    let (mut done, mut answer_bytes, mut held_answers, memory) = (0, 0, 0, extractor.team.memory);
    while let Some(step) = extractor.steps.get(done) {
        let (chains, replies) = extractor.answer_all(&step.position.clone())?;
        answer_bytes += (40 + 2 * name_bytes) * replies.len();
        answer_bytes += chains.iter().map(|chain| 10 + name_bytes * chain.len()).sum::<usize>();
        // Steps that await their answers count too: on a large board they take most of the memory.
        if answer_bytes + step_bytes * extractor.steps.len() > MOST_BYTES - (1 << 20) {
            return Err(ProofError::TooLarge);
        }
        held_answers += block(&chains) + block(&replies) + chains.iter().map(block).sum::<usize>();
        extractor.share_memory(memory, held_answers)?;
        (extractor.steps[done].chains, extractor.steps[done].replies) = (chains, replies);
        done += 1;
    }
    let Extractor { keys, steps, frames, .. } = extractor;
    let symmetries = frames.iter().map(|frame| keys.symmetries.maps[usize::from(frame.0)].clone()).collect();
    Ok(Strategy { position: position.clone(), winner, symmetries, start, steps })
}

struct Extractor<'a, W: Width> {
    grid: &'static Grid<W>,
    team: Team<'a>,
    keys: Keys<W>,
    chains: Chains<W>,
    loser: Side,
    steps: Vec<Step>,
    /// Where each position is in `steps`.
    places: BTreeMap<[W::Cells; 3], usize>,
    /// The symmetries used so far.
    frames: Vec<Frame>,
}

type Answers = (Vec<Vec<Cell>>, Vec<(Cell, Link)>);

/// What an allocator takes for a list.
fn block<T>(list: &Vec<T>) -> usize {
    (list.capacity() * size_of::<T>() + 16).next_multiple_of(16)
}

impl<W: Width> Extractor<'_, W> {
    /// The table gets what the proof leaves of `memory`, and at least a quarter.
    fn share_memory(&mut self, memory: usize, answer_bytes: usize) -> Result<(), ProofError> {
        // A tree's nodes may be half empty.
        let place_bytes = 2 * size_of::<([W::Cells; 3], usize)>();
        let step_bytes = size_of::<Step>() + self.grid.shape.cell_count() * size_of::<Mark>() + 32 + place_bytes;
        self.team.set_memory::<W::Cells>(memory.saturating_sub(answer_bytes + step_bytes * self.steps.len()));
        if self.team.memory < memory / 4 { Err(ProofError::OutOfMemory) } else { Ok(()) }
    }

    /// Finds or adds the step that a move leads to.
    fn link(&mut self, state: &State<W>, play: Option<usize>) -> Link {
        let (image, frame) = self.keys.least_image(&play.map_or(*state, |cell| self.grid.play(state, cell)));
        let step = *self.places.entry(image).or_insert_with(|| {
            let (shape, colours) =
                (self.grid.shape, [Mark::Piece(self.loser), Mark::Piece(!self.loser), Mark::Blocked]);
            let mark =
                |cell: Cell| image.iter().position(|set| set.has(cell.index())).map_or(Mark::Free, |at| colours[at]);
            let position = Position::from_marks(shape, Goal::FirstLine, shape.cells().map(mark).collect(), self.loser);
            let position = position.expect("the image of a legal position is legal");
            self.steps.push(Step { position, chains: Vec::new(), replies: Vec::new() });
            self.steps.len() - 1
        });
        if !self.frames.contains(&frame) {
            self.frames.push(frame);
        }
        let symmetry = self.frames.iter().take_while(|&&used| used != frame).count();
        Link { play: play.map(Cell::new), step, symmetry }
    }

    fn answer_all(&mut self, position: &Position) -> Result<Answers, ProofError> {
        let (grid, state) = (self.grid, self.grid.state(position));
        let (mut chains, mut open) = (Vec::new(), state.free);
        if position.outcome().is_some() {
            return Ok((chains, Vec::new()));
        }
        let mut meter = self.team.account.meter(u64::MAX);
        meter.tick().map_err(|Spent| ProofError::OutOfBudget)?;
        for defence in state.free.iter() {
            if !open.has(defence) {
                continue;
            }
            let after = grid.play(&state, defence);
            let chain: Vec<usize> = if !after.mover.needing(1).is_empty() {
                Vec::new()
            } else if self.chains.wins(&after, &mut meter) {
                self.chains.moves().collect()
            } else {
                // On a large board, thousands of these failed searches take seconds.
                meter.check().map_err(|Spent| ProofError::OutOfBudget)?;
                continue;
            };
            // On a wide board most defences are nowhere near a chain that wins after a pass, and need no test.
            let passed = state.passed();
            if !chain.is_empty() && state.mover.needing(1).is_empty() && chain_wins(grid, passed, &chain) {
                open &= self.chains.defences(&passed);
            }
            open = open.iter().filter(|&other| !chain_wins(grid, grid.play(&state, other), &chain)).collect();
            chains.push(chain.into_iter().map(Cell::new).collect());
        }
        drop(meter);
        let mut replies = Vec::new();
        for defence in open.iter() {
            let after = grid.play(&state, defence);
            let reply = self.winning_move(&after)?;
            replies.push((Cell::new(defence), self.link(&after, Some(reply))));
        }
        Ok((chains, replies))
    }

    fn winning_move(&mut self, state: &State<W>) -> Result<usize, ProofError> {
        let (grid, mut best) = (self.grid, None);
        // Most answers are in the table, and are not worth starting a thread for.
        self.team.afresh(|team| {
            while best.is_none() && !team.account.is_spent() {
                let numbers;
                (numbers, best) = ask(team, grid, state, Role::Attacker);
                assert_ne!(numbers, ProofNumbers::FAILURE, "every defence in a won position loses");
            }
        });
        best.ok_or(ProofError::OutOfBudget)
    }
}

/// Whether the mover wins by these threats.
pub fn chain_wins<W: Width>(grid: &Grid<W>, mut state: State<W>, chain: &[usize]) -> bool {
    if !state.mover.needing(1).is_empty() {
        return true;
    }
    for &cell in chain {
        let threats = Threats::of(grid, &state);
        if threats.forks.has(cell) || !threats.cells.has(cell) {
            return threats.forks.has(cell);
        }
        state = grid.play(&grid.play(&state, cell), threats.block(grid, &state, cell));
    }
    false
}
