//! The turns that a search may use, and the orders in which it need try them.

use std::collections::HashMap;
use std::fmt;

use super::track::{Destinations, Track};
use crate::cube::{Algorithm, Size, Turn};

/// Each has up to three turns, and a mask of 64 bits must hold them all.
const MOST_LAYERS: usize = 21;

/// Each named layer or block may be turned by any amount, unless it is named by a half turn, as in `R2`.
#[derive(Clone)]
pub struct TurnSet {
    pub(super) size: Size,
    /// The layers as the user named them, each as a quarter turn or, if only that is allowed, a half turn.
    pub(super) generators: Vec<Turn>,
    pub(super) turns: Vec<Turn>,
    /// By track, and then by turn.
    pub(super) destinations: Vec<Vec<Destinations>>,
    /// The first is the empty one, with which a search begins.
    pub(super) runs: Vec<Run>,
}

/// What the last turns about one axis come to. Only the first of the shortest ways to make each is searched.
#[derive(Clone)]
pub struct Run {
    /// A bit for each turn that may follow.
    pub sequels: u64,
    /// The run after each of those.
    pub next: Vec<u16>,
}

/// An axis, and the quarter turns of each layer along it, in four bits each.
type Effect = (usize, u32);

fn effect(turn: Turn) -> Effect {
    let turn = if (turn.face as usize) < 3 { turn } else { turn.mirrored() };
    (turn.face.axis(), (turn.first..=turn.last).map(|layer| (turn.quarters.rem_euclid(4) as u32) << (4 * layer)).sum())
}

impl TurnSet {
    /// Face turns, and on a large cube wide turns too. One corner of an even cube would only turn with the whole.
    pub fn usual(size: Size) -> TurnSet {
        TurnSet::new(size, Turn::blocks(size).collect())
    }

    /// As in `R U`, `RUF`, `<M, U>` or `U D R2 L2`.
    pub fn parse(text: &str, size: Size) -> Result<TurnSet, String> {
        let named =
            Algorithm::parse(&text.replace(['<', '>', '⟨', '⟩', ','], " "), size).map_err(|error| error.cause)?;
        let mut generators: Vec<Turn> = Vec::new();
        for turn in named.0 {
            let turn = Turn { quarters: 2 - turn.quarters.abs() % 2, ..turn };
            if !generators.iter().any(|&known| [turn, turn.inverse()].map(effect).contains(&effect(known))) {
                generators.push(turn);
            }
        }
        match generators.len() {
            0 => Err("name at least one turn, as in \"R U\"".into()),
            1..=MOST_LAYERS => Ok(TurnSet::new(size, generators)),
            _ => Err(format!("a search can use {MOST_LAYERS} kinds of turn at most")),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    fn new(size: Size, generators: Vec<Turn>) -> TurnSet {
        let mut turns: Vec<Turn> = Vec::new();
        for turn in generators.iter().flat_map(|turn| [1, 2, -1].map(|times| turn.times(times))).flatten() {
            if !turns.iter().any(|&known| effect(known) == effect(turn)) {
                turns.push(turn);
            }
        }
        let on = |track: &Track| turns.iter().map(|&turn| track.destinations(turn)).collect();
        TurnSet { size, generators, destinations: Track::all(size).iter().map(on).collect(), runs: runs(&turns), turns }
    }
}

/// Breadth first, so that the first way found to each effect is a shortest.
fn runs(turns: &[Turn]) -> Vec<Run> {
    let singles: Vec<Effect> = turns.iter().map(|&turn| effect(turn)).collect();
    let (mut effects, mut runs) = (vec![(usize::MAX, 0)], Vec::<Run>::new());
    let mut known = HashMap::new();
    while let Some(&(axis, layers)) = effects.get(runs.len()) {
        let mut run = Run { sequels: 0, next: vec![0; turns.len()] };
        for (at, &single) in singles.iter().enumerate() {
            let joined = if single.0 == axis { (axis, (layers + single.1) & 0x3333_3333) } else { single };
            if single.0 == axis && (joined.1 == 0 || known.contains_key(&joined)) {
                continue;
            }
            run.sequels |= 1 << at;
            run.next[at] = *known.entry(joined).or_insert_with(|| {
                effects.push(joined);
                effects.len() as u16 - 1
            });
        }
        runs.push(run);
    }
    runs
}

impl fmt::Display for TurnSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Algorithm(self.generators.clone()).fmt(f)
    }
}
