//! How much of a long proof is done.

use std::collections::HashMap;

use super::node::distinct;
use super::part::{Lead, Wanted};
use super::tree::Tree;
use crate::board::Side;
use crate::engine::proof::Claim;

impl Tree {
    /// The claim that is nearest to being settled, or written, and what share of it is.
    ///
    /// Each move that must be answered counts alike, so it measures the tree and not the time.
    pub fn progress(&self) -> (Claim, f32) {
        let claim = self.claim();
        let share = |side, wins| {
            let wanted = (claim.is_some() && self.is_writing).then_some(wins);
            self.share(self.roots[side], wins, wanted, &mut HashMap::new())
        };
        let share_of = |claim| match claim {
            Claim::Wins(side) => (claim, share(side, true)),
            _ => (claim, (share(Side::X, false) + share(Side::O, false)) / 2.0),
        };
        let mover = self.position().to_move();
        let nearer = |a: (Claim, f32), b: (Claim, f32)| if b.1 > a.1 { b } else { a };
        let others = [Claim::Wins(!mover), Claim::Draw].into_iter().filter(|_| claim.is_none());
        others.map(share_of).fold(share_of(claim.unwrap_or(Claim::Wins(mover))), nearer)
    }

    fn share(&self, place: usize, wins: bool, wanted: Wanted, known: &mut HashMap<usize, f32>) -> f32 {
        let node = &self.nodes[place];
        if node.standing.wins == Some(!wins) || node.standing.is_done(wanted) || node.edges.is_empty() {
            return f32::from(u8::from(node.standing.wins == Some(wins) && node.standing.is_done(wanted)));
        } else if let Some(&share) = known.get(&place) {
            return share;
        }
        // The moves that a split refutes at a glance are most of them, and next to none of the work.
        let counts = |&child: &usize| {
            let child = &self.nodes[child];
            child.lead != Lead::Wins(wins) || child.finding.nodes > 0 || !child.standing.is_done(wanted)
        };
        let children = distinct(self.needed(node)).filter(counts);
        let shares: Vec<f32> = children.map(|child| self.share(child, wins, wanted, known)).collect();
        let share = match node.question.is_attack() == wins {
            true => shares.into_iter().fold(0.0, f32::max),
            false => shares.iter().sum::<f32>() / shares.len().max(1) as f32,
        };
        *known.entry(place).or_insert(share)
    }
}
