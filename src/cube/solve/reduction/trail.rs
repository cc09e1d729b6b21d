//! The nodes that a beam has kept, and every way into each.

use crate::cube::orbit::Arrangement;
use crate::cube::solve::plans::coordinate::WordMap;
use crate::cube::solve::plans::phase::Phase;
use crate::cube::solve::plans::sight::EdgeSet;

const NONE: u32 = u32::MAX;

/// A cube to start from, and the turns that it has taken.
pub struct Start {
    pub cube: Arrangement,
    pub length: usize,
}

/// From one of the starts to the goal.
pub struct Way {
    pub start: usize,
    pub turns: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum Source {
    Start(u32, EdgeSet),
    /// A node, and a turn of it.
    Turn(u32, u8),
}

impl Source {
    /// 27 bits for the start or the node, one to tell which, and twelve for the choice or the turn.
    pub const BITS: u32 = 40;

    pub fn bits(self) -> u64 {
        match self {
            Source::Start(start, choice) => u64::from(start) << 13 | 1 << 12 | u64::from(choice),
            Source::Turn(node, turn) => u64::from(node) << 13 | u64::from(turn),
        }
    }

    pub fn of(bits: u64) -> Source {
        let which = ((bits % (1 << Source::BITS)) >> 13) as u32;
        if bits >> 12 & 1 == 1 { Source::Start(which, bits as u16 & 0xfff) } else { Source::Turn(which, bits as u8) }
    }
}

struct Node {
    /// The length at which it was first reached.
    length: u16,
    /// The latest of its links.
    link: u32,
}

/// One way into a node, and the one before it.
struct Link(Source, u32);

#[derive(Default)]
pub struct Trail {
    known: WordMap<u32>,
    nodes: Vec<Node>,
    links: Vec<Link>,
    goals: Vec<u32>,
}

impl Trail {
    pub fn nodes(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub fn reserve(&mut self, nodes: usize) {
        self.known.reserve(nodes);
    }

    /// Says whether it is a new node.
    #[inline]
    pub fn add(&mut self, key: u64, source: Source, length: usize, is_goal: bool) -> bool {
        let fresh = self.nodes();
        let node = *self.known.entry(key).or_insert(fresh);
        if node == fresh {
            self.nodes.push(Node { length: length as u16, link: NONE });
            self.goals.extend(is_goal.then_some(node));
        }
        self.link(node, source);
        node == fresh
    }

    #[inline]
    pub fn link_if_known(&mut self, key: u64, source: Source) -> bool {
        self.known.get(&key).copied().map(|node| self.link(node, source)).is_some()
    }

    fn link(&mut self, node: u32, source: Source) {
        let earlier = std::mem::replace(&mut self.nodes[node as usize].link, self.links.len() as u32);
        self.links.push(Link(source, earlier));
    }

    /// Adds the ways that arrive at just this length, until there are `most`.
    pub fn trace(&self, phase: &Phase, starts: &[Start], length: usize, most: usize, ways: &mut Vec<Way>) {
        let mut tracer = Tracer { trail: self, phase, starts, after: Vec::new(), most, ways };
        self.goals.iter().for_each(|&goal| tracer.back_from(goal, length));
    }
}

struct Tracer<'a> {
    trail: &'a Trail,
    phase: &'a Phase,
    starts: &'a [Start],
    /// The turns from the node in hand to the goal, last first.
    after: Vec<u8>,
    most: usize,
    ways: &'a mut Vec<Way>,
}

impl Tracer<'_> {
    fn back_from(&mut self, node: u32, length: usize) {
        let Trail { nodes, links, .. } = self.trail;
        let mut link = nodes[node as usize].link;
        while let Some(&Link(source, earlier)) = links.get(link as usize).filter(|_| self.ways.len() < self.most) {
            match source {
                Source::Start(start, _) if self.starts[start as usize].length == length => {
                    self.ways.push(Way { start: start as usize, turns: self.after.iter().rev().copied().collect() });
                }
                Source::Turn(parent, turn)
                    if usize::from(nodes[parent as usize].length) < length
                        && self
                            .after
                            .last()
                            .is_none_or(|next| self.phase.followers[usize::from(turn)] >> next & 1 == 1) =>
                {
                    self.after.push(turn);
                    self.back_from(parent, length - 1);
                    self.after.pop();
                }
                _ => {}
            }
            link = earlier;
        }
    }
}
