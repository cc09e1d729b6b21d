//! Which part to give out next, and which of those that are out still matter.

use std::collections::HashSet;

use super::node::Edge;
use super::part::{Part, Question, Wanted};
use super::tree::Tree;
use crate::board::Cell;

/// A move that has been split is followed until it looks this many times as costly as one that has not.
const PATIENCE: f32 = 4.0;
/// How much costlier a move looks for each part that is out below it, if one move is enough and if all are needed.
const CROWDING: [f32; 2] = [0.05, 16.0];
/// The question that looks less likely to end in a win gets at least one part for so many of the other's.
const MOST_ODDS: f32 = 24.0;

/// A part that is out.
pub struct Task {
    pub part: Part,
    /// The moves that lead to it, or to an image of it.
    pub moves: Vec<Cell>,
}

impl Tree {
    /// The part that is most worth doing next, if any is not already out. `nodes` is its limit.
    pub fn next(&mut self, nodes: u64) -> Option<Task> {
        let work = |root: usize| self.nodes[root].standing.work[1];
        let urgency = |&(root, _): &(usize, Wanted)| {
            let (node, attacker) = (&self.nodes[root], self.nodes[root].question.attacker);
            let odds = (work(root) / work(self.roots[!attacker])).clamp(1.0, MOST_ODDS);
            (self.ends[attacker].iter().sum::<u32>() + node.standing.out) as f32 * odds
        };
        let mut goals: Vec<_> = self.goals().collect();
        goals.sort_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        let mut path = Vec::new();
        let pick = |(root, wanted)| Some((self.pick(root, wanted, &mut path, &mut HashSet::new())?, wanted));
        let (place, wanted) = goals.into_iter().find_map(pick)?;
        self.set_out(place, true);
        let part = Part { question: self.nodes[place].question.clone(), nodes, wanted };
        Some(Task { part, moves: self.as_played(&path) })
    }

    fn pick(&self, place: usize, wanted: Wanted, path: &mut Vec<Edge>, seen: &mut HashSet<usize>) -> Option<usize> {
        let node = &self.nodes[place];
        if node.standing.is_done(wanted) || !seen.insert(place) {
            return None;
        } else if node.edges.is_empty() {
            return (!node.is_out).then_some(place);
        }
        let (is_attack, [held, won, _]) = (node.question.is_attack(), self.ends[node.question.attacker]);
        let looks_won = node.standing.wins.unwrap_or(self.claim().is_none() && won >= held);
        let cost = |edge: &Edge| {
            let child = &self.nodes[edge.node];
            let crowding = 1.0 + child.standing.out as f32 * CROWDING[usize::from(looks_won != is_attack)];
            child.standing.work[usize::from(is_attack)] * crowding / if child.edges.is_empty() { 1.0 } else { PATIENCE }
        };
        let mut edges = self.needed(node).to_vec();
        edges.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        edges.into_iter().find_map(|edge| {
            path.push(edge);
            self.pick(edge.node, wanted, path, seen).or_else(|| path.pop().and(None))
        })
    }

    /// The moves of a path, with the symmetries between them undone.
    fn as_played(&self, path: &[Edge]) -> Vec<Cell> {
        let undo = |cell: Cell, edge: &Edge| {
            Cell::new(self.symmetries.maps[edge.symmetry].iter().take_while(|&&image| image != cell).count())
        };
        path.iter().enumerate().map(|(ply, edge)| path[..ply].iter().rev().fold(edge.cell, undo)).collect()
    }

    /// Whether a part that is out can still make a difference.
    pub fn needs(&self, question: &Question) -> bool {
        let root = self.roots[question.attacker];
        let Some((_, wanted)) = self.goals().find(|&(goal, _)| goal == root) else { return false };
        let (mut waiting, mut seen) = (vec![self.places[question]], HashSet::new());
        while let Some(place) = waiting.pop() {
            if self.nodes[place].standing.is_done(wanted) || !seen.insert(place) {
                continue;
            } else if place == root {
                return true;
            }
            let leads_here = |&&parent: &&usize| self.needed(&self.nodes[parent]).iter().any(|edge| edge.node == place);
            waiting.extend(self.nodes[place].parents.iter().filter(leads_here));
        }
        false
    }

    /// Takes back a part that is out.
    pub fn withdraw(&mut self, question: &Question) {
        self.set_out(self.places[question], false);
    }

    fn set_out(&mut self, place: usize, is_out: bool) {
        self.nodes[place].is_out = is_out;
        self.refresh(place);
    }
}
