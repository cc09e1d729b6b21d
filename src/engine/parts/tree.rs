//! The top of a long proof: a proof-number search whose leaves are parts.
//!
//! It holds nothing but what follows from the findings, so a run goes on by handing it the old ones.

use std::collections::HashMap;
use std::sync::Arc;

use super::image::least_image;
use super::node::{Edge, Node, Standing, distinct};
use super::part::{Finding, Lead, Part, Question, Wanted};
use crate::board::{BySide, Cell, Placement, Position, Rules, Side};
use crate::engine::proof::Claim;
use crate::engine::search::keys::Symmetries;
use crate::engine::solver::Value;

/// The range of an unsettled proof number.
const LEAST: f32 = 1e-30;
const MOST: f32 = 1e30;

pub struct Tree {
    pub(super) symmetries: Arc<Symmetries>,
    pub(super) nodes: Vec<Node>,
    /// For each attacker, the place of the question about the whole.
    pub(super) roots: BySide<usize>,
    /// Each question has its position's least image, but for the roots, which keep the user's own.
    pub(super) places: HashMap<Question, usize>,
    /// Findings of questions that no split has led to yet.
    unplaced: HashMap<Question, Finding>,
    /// For each attacker, how many parts ended with it held, with it winning, and unsettled.
    pub(super) ends: BySide<[u32; 3]>,
    pub(super) is_writing: bool,
}

impl Tree {
    /// The game must end at a line. `findings` are those of earlier runs.
    pub fn new(position: &Position, findings: HashMap<Question, Finding>) -> Tree {
        let mut tree = Tree {
            symmetries: Symmetries::of(position.shape(), position.rules().placement),
            nodes: Vec::new(),
            roots: BySide::default(),
            places: HashMap::new(),
            unplaced: findings,
            ends: BySide::default(),
            is_writing: false,
        };
        for attacker in Side::BOTH {
            let question = Question { position: position.clone(), attacker };
            tree.roots[attacker] = tree.nodes.len();
            tree.places.insert(question.clone(), tree.nodes.len());
            tree.add(question, Lead::UNKNOWN, false);
        }
        tree.place_findings(0);
        tree
    }

    pub fn position(&self) -> &Position {
        &self.nodes[0].question.position
    }

    /// Asks for a written proof too, from now on.
    pub fn set_writing(&mut self) {
        self.is_writing = true;
    }

    /// How the game ends with best play, once the findings settle that.
    pub fn claim(&self) -> Option<Claim> {
        let wins = |attacker| self.nodes[self.roots[attacker]].standing.wins;
        let winner = Side::BOTH.into_iter().find(|&side| wins(side) == Some(true));
        winner.map(Claim::Wins).or(wins(Side::X).and(wins(Side::O)).map(|_| Claim::Draw))
    }

    /// The value for the side to move, and a move that keeps it.
    pub fn solution(&self) -> Option<(Value, Option<Cell>)> {
        let mover = self.position().to_move();
        let (value, attacker) = match self.claim()? {
            Claim::Wins(side) if side == mover => (Value::Win, mover),
            Claim::Wins(side) => (Value::Loss, side),
            Claim::Draw | Claim::CannotWin(_) => (Value::Draw, !mover),
        };
        let root = &self.nodes[self.roots[attacker]];
        let hardest =
            || root.edges.iter().filter(|_| value == Value::Loss).max_by_key(|edge| self.resistance(edge.node));
        let found = root.finding.best.filter(|&cell| self.position().legal_moves().any(|legal| legal == cell));
        Some((value, self.deciding(root).map(|edge| edge.cell).or(found).or_else(|| Some(hardest()?.cell))))
    }

    fn resistance(&self, place: usize) -> (bool, bool, u64) {
        let node = &self.nodes[place];
        (!node.is_evident, !node.edges.is_empty(), node.finding.nodes)
    }

    /// False once the position is known to be a draw, under rules for which draws have no proofs.
    pub fn can_be_proved(&self) -> bool {
        match self.position().rules() {
            Rules::FIRST_LINE => true,
            Rules::MOST_LINES | Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => {
                self.claim() != Some(Claim::Draw)
            }
        }
    }

    /// Whether a written proof of the claim is whole.
    pub fn is_proved(&self) -> bool {
        self.claim().is_some() && self.goals().all(|(root, _)| self.nodes[root].standing.is_proved)
    }

    /// The roots that matter, each with the answer that needs a written proof.
    ///
    /// Until the claim is known that is a win. Most holds are not needed in the end, and they are dear to write.
    pub(super) fn goals(&self) -> impl Iterator<Item = (usize, Wanted)> {
        let claim = self.claim();
        let attackers = [self.position().to_move(), !self.position().to_move()];
        let attackers = attackers.into_iter().filter(move |&side| claim != Some(Claim::Wins(!side)));
        attackers.map(move |side| (self.roots[side], self.is_writing.then_some(claim != Some(Claim::Draw))))
    }

    /// A move that gets the mover what it wants. One with a proof is preferred, and then one that has had work.
    fn deciding<'a>(&self, node: &'a Node) -> Option<&'a Edge> {
        let good =
            node.edges.iter().filter(|edge| self.nodes[edge.node].standing.wins == Some(node.question.is_attack()));
        good.max_by_key(|edge| (self.nodes[edge.node].standing.is_proved, self.nodes[edge.node].finding.nodes))
    }

    /// The moves on which a node's answer rests, or may yet.
    pub(super) fn needed<'a>(&self, node: &'a Node) -> &'a [Edge] {
        self.deciding(node).map_or(&node.edges, std::slice::from_ref)
    }

    /// Takes in what came of a part that was out. Gives the finding as it should be kept.
    pub fn record(&mut self, part: &Part, mut finding: Finding) -> Finding {
        let (place, first_new) = (self.places[&part.question], self.nodes.len());
        let node = &mut self.nodes[place];
        node.is_out = false;
        // With an emptier table than last time, a part may not even settle what is known.
        if finding.wins.is_none() {
            (finding.wins, finding.best) = (node.standing.wins, node.finding.best);
        }
        finding.nodes = finding.nodes.saturating_add(node.finding.nodes);
        // The same part is never given out again, whatever a worker has made of it.
        if finding.wins.is_none() || (finding.wins == part.wanted && !finding.has_proof) {
            finding.leads.get_or_insert_default();
        }
        self.apply(place, finding.clone());
        self.place_findings(first_new);
        finding
    }

    /// Forgets a part whose proof is lost or wrong, so that it is done again.
    pub fn discard(&mut self, question: &Question) {
        let place = self.places[question];
        let node = &mut self.nodes[place];
        node.finding = Finding { wins: node.finding.wins, best: node.finding.best, ..Finding::default() };
        self.refresh(place);
    }

    /// Gives the nodes from this one on their old findings, and so too the nodes that those add.
    fn place_findings(&mut self, mut place: usize) {
        while let Some(node) = self.nodes.get(place) {
            if let Some(finding) = self.unplaced.remove(&node.question).filter(|_| !node.is_evident) {
                self.apply(place, finding);
            }
            place += 1;
        }
    }

    fn apply(&mut self, place: usize, mut finding: Finding) {
        let Question { position, attacker } = self.nodes[place].question.clone();
        self.ends[attacker][finding.wins.map_or(2, usize::from)] += 1;
        if let Some(leads) = finding.leads.take() {
            let leads: HashMap<Cell, Lead> = leads.into_iter().collect();
            let edge = |cell| {
                let (position, symmetry) = least_image(&position.after(cell), &self.symmetries.maps);
                let lead = leads.get(&cell).copied().unwrap_or(Lead::UNKNOWN);
                Edge { cell, symmetry, node: self.reach(Question { position, attacker }, lead, place) }
            };
            self.nodes[place].edges = position.legal_moves().map(edge).collect();
        }
        self.nodes[place].finding = finding;
        self.refresh(place);
    }

    fn reach(&mut self, question: Question, lead: Lead, parent: usize) -> usize {
        let place = *self.places.entry(question.clone()).or_insert(self.nodes.len());
        if place == self.nodes.len() {
            let evident = question.evident_answer();
            self.add(question, evident.map_or(lead, Lead::Wins), evident.is_some());
        } else if let (Lead::Open(..), Lead::Wins(_)) = (self.nodes[place].lead, lead) {
            self.nodes[place].lead = lead;
            self.refresh(place);
        }
        if self.nodes[place].parents.last() != Some(&parent) {
            self.nodes[place].parents.push(parent);
        }
        place
    }

    fn add(&mut self, question: Question, lead: Lead, is_evident: bool) {
        let (finding, edges, parents, standing) = Default::default();
        self.nodes.push(Node { question, finding, lead, is_evident, edges, parents, is_out: false, standing });
        self.refresh(self.nodes.len() - 1);
    }

    /// Works out a node's standing afresh, and then those of the nodes that rest on it.
    pub(super) fn refresh(&mut self, place: usize) {
        let mut waiting = vec![place];
        // Every way to a position is equally long, so each pass is one move nearer the root.
        while !waiting.is_empty() {
            let mut parents = Vec::new();
            for place in waiting {
                let standing = self.standing(&self.nodes[place]);
                if std::mem::replace(&mut self.nodes[place].standing, standing) != standing {
                    parents.extend(&self.nodes[place].parents);
                }
            }
            parents.sort_unstable();
            parents.dedup();
            waiting = parents;
        }
    }

    fn standing(&self, node: &Node) -> Standing {
        let (led, work) = match node.lead {
            Lead::Wins(wins) => (Some(wins), [1.0; 2]),
            Lead::Open(win, hold) => (None, [hold, win]),
        };
        let wins = node.finding.wins.or(led);
        let is_proved = node.is_evident || node.finding.has_proof;
        let mut standing = Standing { wins, is_proved, work, out: node.is_out.into() };
        if !node.edges.is_empty() {
            // `good` is the answer that the mover wants. One move can give it that, but all must give the other.
            let good = node.question.is_attack();
            let (mut least, mut sum, mut are_all_bad) = (MOST, 0.0, true);
            standing.is_proved = true;
            for child in distinct(self.needed(node)).map(|place| &self.nodes[place].standing) {
                if child.wins != Some(!good) {
                    (least, sum) = (least.min(child.work[usize::from(good)]), sum + child.work[usize::from(!good)]);
                    are_all_bad = false;
                }
                standing.is_proved &= child.is_proved;
                standing.out = standing.out.saturating_add(child.out);
            }
            standing.work = if good { [sum, least] } else { [least, sum] };
            standing.wins = self.deciding(node).map(|_| good).or(are_all_bad.then_some(!good)).or(wins);
        }
        // What is settled has at most to be written, which can wait until it is known to be needed.
        if let Some(wins) = standing.wins {
            standing.work = if wins { [MOST, 1.0] } else { [1.0, MOST] };
        }
        Standing { work: standing.work.map(|work| work.clamp(LEAST, MOST)), ..standing }
    }
}
