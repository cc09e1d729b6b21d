//! A phase as data, and the same made ready to search.

use std::collections::BTreeSet;

use super::coordinate::Coordinate;
use super::estimate::Estimate;
use super::sight::{EQUATOR, EdgeSet, Sight};
use crate::cube::orbit::Arrangement;
use crate::cube::{Algorithm, Size, Turn};

pub struct Outline {
    /// A quarter turn stands for all three amounts.
    pub turns: &'static str,
    /// The goal is whatever these turns make of a solved cube, as far as the sights can tell.
    pub later_turns: &'static str,
    /// The ways to hold a cube at the start: a turn of the whole cube, and one by which its colours are renamed.
    pub holds: &'static [(&'static str, &'static str)],
    pub sights: Vec<Sight>,
    /// Together they rank cubes, and all are 0 only at the goal. They name sights by their places.
    pub terms: Vec<Term>,
    /// The bytes of its [`Perimeter`](super::perimeter::Perimeter), if it has one.
    pub perimeter: usize,
    /// How widely it is searched at the usual effort.
    pub breadth: Breadth,
}

#[derive(Clone, Debug, Hash)]
pub enum Term {
    /// An [`Estimate`] for some sights together, which is built outwards until it covers so many in a hundred.
    Table(Vec<usize>, usize),
    /// The slots at which two sights of colours differ.
    Differences(usize, usize),
}

#[derive(Clone, Copy)]
pub struct Breadth {
    /// The nodes that are kept at each length.
    pub nodes: usize,
    /// The ways that are wanted.
    pub ways: usize,
}

pub struct Phase {
    pub outline: Outline,
    pub size: Size,
    pub turns: Vec<Turn>,
    /// For each turn, a bit for those that may follow it. Turns about one axis come in only one order.
    pub followers: Vec<u64>,
    pub coordinates: Vec<Coordinate>,
    pub estimates: Vec<Estimate>,
    /// The sets of edges that a search may choose among. Which it takes is free, so it starts from all.
    pub choices: Vec<EdgeSet>,
}

pub fn parsed(text: &str, size: Size) -> Vec<Turn> {
    Algorithm::parse(text, size).expect("a phase's turns are well written").0
}

fn turns(text: &str, size: Size) -> Vec<Turn> {
    let amounts = |turn: Turn| {
        [2, 1, -1].map(|quarters| Turn { quarters, ..turn }).into_iter().take(if turn.quarters == 2 { 1 } else { 3 })
    };
    parsed(text, size).into_iter().filter(|turn| !turn.has_twin()).flat_map(amounts).collect()
}

fn undoings(turns: &[Turn]) -> Vec<Arrangement> {
    turns.iter().map(|turn| Arrangement::of_turn(turn.inverse())).collect()
}

/// An even cube has no middles to say which way round it is, so these leave it at any goal.
pub fn half_rotations(size: Size) -> Vec<Turn> {
    parsed(if size.is_odd() { "" } else { "x2 y2 z2" }, size)
}

fn later(outline: &Outline, size: Size) -> Vec<Arrangement> {
    undoings(&[turns(outline.later_turns, size), half_rotations(size)].concat())
}

/// The words of some sights together that are at the goal.
fn goals(sights: &[Sight], later: &[Arrangement]) -> Vec<Vec<u64>> {
    let solved = Arrangement::solved(later[0].size);
    let word = |sight: &Sight| sight.word(&solved, if matches!(sight, Sight::Sides(_)) { 0 } else { EQUATOR });
    let turnings: Vec<Vec<_>> = later.iter().map(|undo| sights.iter().map(|it| it.turning(undo)).collect()).collect();
    let (mut open, mut found) = (vec![sights.iter().map(word).collect::<Vec<u64>>()], BTreeSet::new());
    while let Some(words) = open.pop() {
        if found.insert(words.clone()) {
            open.extend(turnings.iter().map(|each| each.iter().zip(&words).map(|(turn, &word)| turn(word)).collect()));
        }
    }
    found.into_iter().collect()
}

impl Phase {
    pub fn new(outline: Outline, size: Size) -> Phase {
        let turns = turns(outline.turns, size);
        let (undoings, later) = (undoings(&turns), later(&outline, size));
        let coordinate = |&sight: &Sight| {
            let is_compared = matches!(sight, Sight::Colours { of: [_, _], on: "URFDLB" });
            Coordinate::new(sight, &undoings, &if is_compared { Vec::new() } else { goals(&[sight], &later).concat() })
        };
        let coordinates: Vec<Coordinate> = outline.sights.iter().map(coordinate).collect();
        let estimate = |term: &Term| {
            let Term::Table(seen, cover) = term else { return None };
            let sights: Vec<Sight> = seen.iter().map(|&at| outline.sights[at]).collect();
            Some(Estimate::new(seen.clone(), *cover, &coordinates, &goals(&sights, &later)))
        };
        let may_follow = |first: &Turn, next: &Turn| {
            first.face.axis() != next.face.axis() || (first.face, first.last) < (next.face, next.last)
        };
        let followers = |first| turns.iter().rev().fold(0, |set, next| set << 1 | u64::from(may_follow(first, next)));
        let is_choice = |edges: &EdgeSet| match outline.sights.iter().find(|sight| sight.depends_on_choice()) {
            // An odd number would leave one edge flipped.
            Some(Sight::Sides(_)) => edges.count_ones().is_multiple_of(2),
            Some(_) => edges.count_ones() == 4,
            None => *edges == 0,
        };
        Phase {
            followers: turns.iter().map(followers).collect(),
            estimates: outline.terms.iter().filter_map(estimate).collect(),
            choices: (0..1 << 12).filter(is_choice).collect(),
            outline,
            size,
            turns,
            coordinates,
        }
    }

    pub fn bytes(&self) -> usize {
        self.estimates.iter().map(|estimate| estimate.count).sum::<usize>() + self.outline.perimeter
    }

    /// The values that are at the goal.
    pub fn goals(&self) -> Vec<Vec<u64>> {
        let values = |words: Vec<u64>| self.coordinates.iter().zip(words).map(|(it, word)| it.value(word)).collect();
        goals(&self.outline.sights, &later(&self.outline, self.size)).into_iter().map(values).collect()
    }
}
