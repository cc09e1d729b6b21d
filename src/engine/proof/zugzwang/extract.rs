//! Turns what the search has proved into a strategy. Where the table has lost or skipped a part, it searches again.

use std::collections::BTreeMap;

use super::{Reply, Step, Strategy};
use crate::board::{Cell, Position, Side};
use crate::engine::proof::error::{MOST_BYTES, ProofError};
use crate::engine::search::bits::Set;
use crate::engine::search::budget::Spent;
use crate::engine::search::keys::Key;
use crate::engine::search::team::Team;
use crate::engine::search::width::Width;
use crate::engine::zugzwang::follow_up;
use crate::engine::zugzwang::game::{Board, Game};

/// `first` is the winning move, if the winner is to move.
pub fn extract<W: Width>(
    team: Team,
    position: &Position,
    winner: Side,
    first: Option<Cell>,
) -> Result<Strategy, ProofError> {
    let first = first.filter(|_| position.to_move() == winner);
    let start = first.map_or(position.clone(), |cell| position.after(cell));
    let (memory, name_bytes) = (team.memory, 2 * position.shape().dimensions());
    let mut extractor = Extractor { game: Game::<W>::of(position), team, waiting: BTreeMap::new(), places: Vec::new() };
    if start.outcome().is_none() {
        extractor.ticket(extractor.game.board(&start));
    }
    let (mut steps, mut text_bytes) = (Vec::new(), 0);
    // The fullest boards go last, so a step comes after all that lead to it.
    while let Some((_, (ticket, board))) = extractor.waiting.pop_last() {
        extractor.places[ticket] = steps.len();
        let step = extractor.answer(&board).map_err(|Spent| ProofError::OutOfBudget)?;
        // This counts no less than the text takes, and about what the step takes in memory.
        text_bytes += 36
            + match &step {
                Step::Replies(replies) => replies.len() * (24 + 2 * name_bytes),
                Step::Concede(pairs, _) | Step::Follow(pairs) => pairs.len() * 2 * name_bytes,
            };
        if text_bytes > MOST_BYTES - (1 << 20) {
            return Err(ProofError::TooLarge);
        }
        extractor.share_memory(memory, 2 * text_bytes)?;
        steps.push(step);
    }
    for step in &mut steps {
        match step {
            Step::Replies(replies) => replies.iter_mut().for_each(|reply| reply.step = extractor.places[reply.step]),
            Step::Concede(_, next) => *next = extractor.places[*next],
            Step::Follow(_) => {}
        }
    }
    Ok(Strategy { position: position.clone(), winner, first, steps })
}

struct Extractor<'a, W: Width> {
    game: Game<W>,
    team: Team<'a>,
    /// The positions that need a step, by their free cells. Each has a ticket, which stands for its step until the end.
    waiting: BTreeMap<(u32, Key), (usize, Board<W>)>,
    /// The place of each ticket's step.
    places: Vec<usize>,
}

impl<W: Width> Extractor<'_, W> {
    /// The table gets what the proof leaves of `memory`, and at least a quarter.
    fn share_memory(&mut self, memory: usize, step_bytes: usize) -> Result<(), ProofError> {
        // A tree's nodes may be half empty.
        let waiting_bytes = 2 * size_of::<(u32, Key, usize, Board<W>)>() * self.waiting.len();
        self.team.set_memory::<W::Cells>(memory.saturating_sub(step_bytes + waiting_bytes));
        if self.team.memory < memory / 4 { Err(ProofError::OutOfMemory) } else { Ok(()) }
    }

    fn ticket(&mut self, board: Board<W>) -> usize {
        let (ticket, _) = self.waiting.entry((board.state.free.count(), board.key())).or_insert_with(|| {
            self.places.push(0);
            (self.places.len() - 1, board)
        });
        *ticket
    }

    fn answer(&mut self, board: &Board<W>) -> Result<Step, Spent> {
        self.team.account.meter(u64::MAX).tick()?;
        let (game, named) =
            (self.game, |pairs: Vec<[usize; 2]>| pairs.into_iter().map(|pair| pair.map(Cell::new)).collect());
        let mut defences = board.legal - board.mover_completes;
        if game.rules.is_race() {
            defences = game.safe_moves(board);
            if !defences.is_empty() && !board.waiter_completes.meets(board.legal) {
                if let Some(pairs) = follow_up::winning_pairs(&game, board) {
                    return Ok(Step::Follow(named(pairs)));
                } else if let Some((pairs, smaller)) = game.refuting_concession(&mut self.team, board)? {
                    return Ok(Step::Concede(named(pairs), self.ticket(smaller)));
                }
            }
        }
        let reply = |defence| {
            let next = game.play(board, defence);
            let play = game.winning_move(&mut self.team, &next)?;
            Ok(Reply { defence: Cell::new(defence), play: Cell::new(play), step: self.ticket(game.play(&next, play)) })
        };
        defences.iter().map(reply).collect::<Result<_, _>>().map(Step::Replies)
    }
}
