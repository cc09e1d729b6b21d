//! The ways into these searches: a round at a time for a score, and to the end for the parts of a proof.

use super::alpha_beta::AlphaBeta;
use super::concessions::Pair;
use super::game::{Board, Game};
use super::network::Network;
use super::outlook::Outlook;
use super::prover::{PAIRS, Prover};
use super::standing::Standing;
use crate::engine::first_line::proof_numbers::ProofNumbers;
use crate::engine::search::bits::Set;
use crate::engine::search::bounds::Bounds;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::team::Team;
use crate::engine::search::transposition::TranspositionTable;
use crate::engine::search::width::Width;

/// The pairs that were set aside, and the position that is left.
pub type Conceded<W> = (Vec<Pair>, Board<W>);

impl<W: Width> Game<W> {
    /// What is known of an unfinished position before any search, with a legal move.
    pub fn bounds(&self, board: &Board<W>) -> Bounds {
        if self.rules.is_race() {
            return Bounds { best: self.plain_move(board), guess: 1, ..Bounds::between(-1, 1) };
        }
        // The lower bound is one that every move makes sure of.
        let low = if self.rules.ends_at_a_line() { -1 } else { -(board.state.waiter.live.count() as i32) };
        Bounds { best: self.plain_move(board), ..Bounds::between(low, Outlook::new(self, board).bounds()[1]) }
    }

    /// One that does not lose at once, if there is one.
    fn plain_move(&self, board: &Board<W>) -> Option<usize> {
        let mut moves = Vec::new();
        if self.rules.is_race() {
            moves.extend(self.safe_moves(board).iter().map(|cell| (1, cell)));
            moves.extend((board.waiter_completes & board.legal).iter().map(|cell| (0, cell)));
        } else {
            Outlook::new(self, board).list_moves(&mut moves);
        }
        moves.into_iter().max().map(|(_, cell)| cell).or(board.legal.first())
    }

    fn prover<'a>(&'a self, table: &'a TranspositionTable) -> Prover<'a, W> {
        Prover::new(self, table, self.is_score_four().then(Network::built_in).flatten())
    }

    /// Searches for a round. Under most-lines, `lead` is the mover's lines so far less the other side's.
    pub fn narrow(&self, bounds: &mut Bounds, team: &mut Team, board: &Board<W>, lead: i32) {
        let target = bounds.target(lead);
        let (standing, best) = if self.rules.is_race() {
            let prove = |table: &_, meter: &mut Meter| self.prover(table).prove(board, target as i8, meter);
            team.round(prove, |(standing, _)| standing.towards(target as i8).is_settled())
        } else {
            let search = |table: &_, meter: &mut Meter| AlphaBeta::new(self, table).move_reaching(board, target, meter);
            return bounds.learn(target, team.round(search, Result::is_ok));
        };
        let Standing { low, high, numbers } = standing;
        if i32::from(low) >= bounds.low {
            (bounds.low, bounds.best) = (low.into(), best.or_else(|| self.plain_move(board)));
        }
        bounds.high = bounds.high.min(high.into());
        // A proof that the likelier side wins ends the search, where one that the other does not leaves a question.
        bounds.guess = if numbers.succeed < numbers.fail { 1 } else { -1 };
    }

    /// Searches until the bounds meet, or the budget is spent.
    pub fn narrow_fully(&self, bounds: &mut Bounds, team: &mut Team, board: &Board<W>, lead: i32) {
        while bounds.low < bounds.high && !team.account.is_spent() {
            self.narrow(bounds, team, board, lead);
        }
    }

    /// After a round, the work that seems left in showing whether the mover reaches a score of 0 or 1. Alpha-beta has
    /// no such guess, so it can only say that the question is open.
    pub fn numbers(&self, team: &mut Team, board: &Board<W>, target: i8) -> ProofNumbers {
        if self.rules.is_race() {
            let prove = |table: &_, meter: &mut Meter| self.prover(table).prove(board, target, meter).0.towards(target);
            return team.round(prove, |numbers| numbers.is_settled());
        }
        let search =
            |table: &_, meter: &mut Meter| AlphaBeta::new(self, table).move_reaching(board, target.into(), meter);
        let open = ProofNumbers { succeed: 1.0, fail: 1.0 };
        team.round(search, Result::is_ok).map_or(open, |found| ProofNumbers::SUCCESS.seen_by(found.is_some()))
    }

    /// A winning move, in a position that the mover is known to win, though not at once.
    pub fn winning_move(&self, team: &mut Team, board: &Board<W>) -> Result<usize, Spent> {
        let bounds = self.settled(team, board, Bounds::between(0, 1))?;
        Ok(bounds.best.filter(|_| bounds.low > 0).expect("a won position has a winning move"))
    }

    /// In a quiet position that the mover is known to lose, the concession by which the search showed that, if any.
    pub fn refuting_concession(&self, team: &mut Team, board: &Board<W>) -> Result<Option<Conceded<W>>, Spent> {
        assert_eq!(self.settled(team, board, Bounds::between(-1, 0))?.high, -1, "a lost position is lost");
        let (mut prover, mut meter) = (self.prover(team.table), team.account.meter(u64::MAX));
        Ok(PAIRS.into_iter().find_map(|most| {
            let mut pairs = Vec::new();
            let smaller = prover.concession(board, most, &mut meter, |pair| pairs.push(pair))?.board;
            let entry = team.table.get::<W::Cells>(smaller.key())?;
            (Standing::unpack(entry.value).high < 0).then_some((pairs, smaller))
        }))
    }

    /// Most parts of a proof are in the table, so each has an account of its own, in which rounds begin short.
    fn settled(&self, team: &mut Team, board: &Board<W>, mut bounds: Bounds) -> Result<Bounds, Spent> {
        team.afresh(|team| self.narrow_fully(&mut bounds, team, board, 0));
        if bounds.low < bounds.high { Err(Spent) } else { Ok(bounds) }
    }
}
