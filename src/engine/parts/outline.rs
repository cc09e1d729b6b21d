//! Joins the parts' proofs into one, of version 4.

use std::collections::HashMap;
use std::fmt::Write;

use super::part::Question;
use super::tree::Tree;
use crate::engine::proof::Claim;

/// A stretch of the whole proof's text.
pub enum Piece<'a> {
    Text(String),
    /// Text that counts as one step.
    Split(String),
    /// The proof that came with this question's finding, which makes this claim.
    Part(&'a Question, Claim),
}

impl Tree {
    /// The whole proof, if [`Tree::is_proved`].
    pub fn outline(&self) -> Vec<Piece<'_>> {
        let claim = self.claim().filter(|_| self.is_proved()).expect("the proof is whole");
        let (roots, wins): (Vec<_>, _) = (self.goals().map(|(root, _)| root).collect(), claim != Claim::Draw);
        // A win that needed no split keeps its own version, which older releases read.
        if wins && self.nodes[roots[0]].edges.is_empty() {
            return vec![Piece::Part(&self.nodes[roots[0]].question, claim)];
        }
        let heading = format!("qubik proof 4\nposition {}\nwinner {}\n", self.position(), claim.winner());
        let (pieces, numbers, symmetries) = (vec![Piece::Text(heading)], HashMap::new(), HashMap::new());
        let mut outline = Outline { tree: self, wins, pieces, numbers, symmetries };
        for root in roots {
            outline.number(root);
        }
        outline.pieces
    }
}

struct Outline<'a> {
    tree: &'a Tree,
    /// The answer to every question in it.
    wins: bool,
    pieces: Vec<Piece<'a>>,
    /// The numbers in the text of the nodes and of the symmetries that have been written.
    numbers: HashMap<usize, usize>,
    symmetries: HashMap<usize, usize>,
}

impl Outline<'_> {
    /// Writes a node, after all that it rests on, unless it has been written.
    fn number(&mut self, place: usize) -> usize {
        if let Some(&number) = self.numbers.get(&place) {
            return number;
        }
        let (tree, node) = (self.tree, &self.tree.nodes[place]);
        let (position, claim, mut moves) = (&node.question.position, node.question.claim(self.wins), String::new());
        let is_choice = node.question.is_attack() == self.wins;
        for edge in tree.needed(node) {
            let name = position.shape().cell_name(edge.cell);
            if !tree.nodes[edge.node].is_evident {
                let (part, symmetry) = (self.number(edge.node), self.symmetry(edge.symmetry));
                let _ = writeln!(moves, "  move {name} symmetry {symmetry} part {part}");
            } else if is_choice {
                let _ = writeln!(moves, "  move {name}");
            }
        }
        let number = self.numbers.len() + 1;
        self.numbers.insert(place, number);
        if node.edges.is_empty() {
            let [before, after] = [format!("part {number}\n"), "end\n".into()].map(Piece::Text);
            self.pieces.extend([before, Piece::Part(&node.question, claim), after]);
        } else {
            let text = format!("part {number} split\nposition {position}\nwinner {}\n{moves}end\n", claim.winner());
            self.pieces.push(Piece::Split(text));
        }
        number
    }

    fn symmetry(&mut self, place: usize) -> usize {
        let next = self.symmetries.len() + 1;
        *self.symmetries.entry(place).or_insert_with(|| {
            let cells = self.tree.position().shape().cell_names(&self.tree.symmetries.maps[place]);
            self.pieces.push(Piece::Text(format!("symmetry {next} {cells}\n")));
            next
        })
    }
}
