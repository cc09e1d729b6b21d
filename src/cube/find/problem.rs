//! From a question about stickers to one about pieces: where each may end, and which need not be told apart.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::track::{Links, Slots, Track, moved};
use super::{Blocks, FindError, Goal, Pattern, Question, TurnSet};
use crate::cube::mask::bits;
use crate::cube::{Face, Size, Turn};

/// A bit for each way to meet the goal: up to 24 ways to hold the cube, each with 4 turns of the top.
pub type Ends = u128;
/// The colour that belongs on each face.
type Frame = [Face; 6];

/// Pieces that may all end in the same slots. A piece is followed by one of its stickers, or by all of them if it may
/// end any way round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub track: usize,
    pub count: u32,
    /// For each end, the slots in which its pieces may lie.
    pub homes: Vec<Slots>,
}

impl Class {
    pub fn ends_met(&self, slots: Slots) -> Ends {
        self.homes.iter().enumerate().fold(0, |ends, (end, homes)| ends | Ends::from(slots & !homes == 0) << end)
    }
}

pub struct Start {
    /// The free turn that leads to it.
    pub before: Option<Turn>,
    /// For each class, the slots that its pieces are in.
    pub slots: Vec<Slots>,
}

struct End {
    frame: usize,
    /// The free turn that leads from it to the goal.
    after: Option<Turn>,
    /// For each track, where the piece in each slot of the start may be.
    homes: Vec<Links>,
}

/// It is solved when each class is within its homes for the same end.
pub struct Problem<'a> {
    pub turns: &'a TurnSet,
    pub adjusts: bool,
    pub classes: Vec<Class>,
    pub starts: Vec<Start>,
    /// For each end, the free turn that then leads to the goal.
    pub afters: Vec<Option<Turn>>,
}

impl<'a> Problem<'a> {
    /// Leaves out the ends that `reachable_ends` rules out. It breaks if that did.
    pub fn new(
        question: &Question<'a>,
        reachable_ends: impl FnOnce(&Problem) -> ControlFlow<(), Ends>,
    ) -> Result<ControlFlow<(), Problem<'a>>, FindError> {
        let ends = ends(question)?;
        let problem = Problem::of(question, &ends);
        let Continue(reachable) = reachable_ends(&problem) else { return Ok(Break(())) };
        let mut ends: Vec<End> = (0..).zip(ends).filter(|(at, _)| reachable >> at & 1 == 1).map(|it| it.1).collect();
        let first = ends.first().ok_or_else(|| FindError::Unreachable(question.turns.to_string()))?.frame;
        match question.goal {
            // Blocks keep the colours of the centres. A later frame is used only if slices have put the first out of
            // reach.
            Goal::Blocks(_) => ends.retain(|end| end.frame == first),
            Goal::Solved | Goal::Target(_) => {}
        }
        Ok(Continue(if ends.len() == problem.afters.len() { problem } else { Problem::of(question, &ends) }))
    }

    fn of(question: &Question<'a>, ends: &[End]) -> Problem<'a> {
        let tracks = Track::all(question.start.size());
        let (classes, slots): (Vec<Class>, Vec<Slots>) =
            tracks.iter().enumerate().flat_map(|(at, track)| classes(at, track, ends)).unzip();
        let mut starts: Vec<Start> = Vec::new();
        for before in free_turns(question) {
            let turned = |(class, &slots): (&Class, &Slots)| turned(slots, &tracks[class.track], before);
            let slots = classes.iter().zip(&slots).map(turned).collect();
            if starts.iter().all(|start| start.slots != slots) {
                starts.push(Start { before, slots });
            }
        }
        let afters = ends.iter().map(|end| end.after).collect();
        Problem { turns: question.turns, adjusts: question.adjusts, classes, starts, afters }
    }

    pub fn all_ends(&self) -> Ends {
        (1 << self.afters.len()) - 1
    }

    pub fn turned(&self, class: usize, slots: Slots, turn: u8) -> Slots {
        moved(slots, &self.turns.destinations[self.classes[class].track][usize::from(turn)])
    }

    /// The ends that are met after these turns from a start.
    pub fn ends_met(&self, start: &Start, path: &[u8]) -> Ends {
        let narrow = |ends: Ends, (at, class): (usize, &Class)| {
            let slots = path.iter().fold(start.slots[at], |slots, &turn| self.turned(at, slots, turn));
            Some(ends & class.ends_met(slots)).filter(|&ends| ends != 0)
        };
        self.classes.iter().enumerate().try_fold(self.all_ends(), narrow).unwrap_or(0)
    }
}

fn turned(slots: Slots, track: &Track, turn: Option<Turn>) -> Slots {
    turn.map_or(slots, |turn| moved(slots, &track.destinations(turn)))
}

fn free_turns(question: &Question) -> impl Iterator<Item = Option<Turn>> {
    let top = Turn::outer(question.start.size(), Face::U, 1);
    [0, 1, -1, 2].into_iter().take(if question.adjusts { 4 } else { 1 }).map(move |times| top.times(times))
}

/// One track's classes and their slots, in an order that does not depend on the start.
fn classes(at: usize, track: &Track, ends: &[End]) -> Vec<(Class, Slots)> {
    let homes: Vec<Vec<Slots>> =
        (0..track.pieces.len()).map(|slot| ends.iter().map(|end| end.homes[at][slot]).collect()).collect();
    let mut alike: BTreeMap<&[Slots], Slots> = BTreeMap::new();
    for slot in bits(track.slots(|slot| bits(track.mates[slot]).all(|mate| homes[slot] <= homes[mate]))) {
        *alike.entry(&homes[slot]).or_default() |= 1 << slot;
    }
    // A class need not be followed if the others leave it no place but its homes.
    let is_implied = |own: &[Slots]| {
        own.iter().enumerate().all(|(end, &own)| {
            let elsewhere = track.slots(|slot| homes[slot][end] & own == 0).count_ones();
            own == track.whole(own) && (own.count_ones() + elsewhere) as usize == homes.len()
        })
    };
    let implied = alike.iter().filter(|(homes, _)| is_implied(homes)).max_by_key(|(_, slots)| slots.count_ones());
    if let Some((&homes, _)) = implied {
        alike.remove(homes);
    }
    let class = |(homes, slots): (&[Slots], Slots)| {
        (Class { track: at, count: slots.count_ones(), homes: homes.to_vec() }, slots)
    };
    alike.into_iter().map(class).collect()
}

/// A piece may end wherever the goal allows a piece that its stickers say it could be.
fn ends(question: &Question) -> Result<Vec<End>, FindError> {
    let (size, tracks) = (question.start.size(), Track::all(question.start.size()));
    assert_eq!(question.turns.size, size, "a set of turns is for one size of cube");
    match &question.goal {
        goal if goal.fits(size) => {}
        Goal::Target(target) => return Err(FindError::Sizes { cube: size, target: target.size() }),
        Goal::Solved | Goal::Blocks(_) => return Err(FindError::GoalSize(size)),
    }
    let (scheme, identities) = identify(&question.start)?;
    let solved = painted(size, scheme, |_| true);
    let frames = match &question.goal {
        Goal::Target(_) => vec![scheme],
        Goal::Solved | Goal::Blocks(_) if size.is_odd() => frames(scheme, &question.turns.generators),
        Goal::Solved => every_way_up(scheme),
        Goal::Blocks(_) => by_centres(every_way_up(scheme), &question.start),
    };
    let mut ends: Vec<End> = Vec::new();
    for (at, frame) in frames.into_iter().enumerate() {
        let (target, orients) = match &question.goal {
            Goal::Solved => (painted(size, frame, |_| true), false),
            Goal::Blocks(blocks) => (painted(size, frame, |at| blocks.hold(size, at)), blocks.has(Blocks::EO)),
            Goal::Target(target) => (target.clone(), false),
        };
        let homes = |(track, identities): (&Track, &Links)| {
            let mut wanted = track.alike(solved.stickers(), target.stickers());
            if orients && track.name == "edges" {
                keep_oriented(&mut wanted, track, &solved, frame);
            }
            let wanted = track.matched(wanted).ok_or(FindError::NoSuchTarget(track.name))?;
            let homes = identities.map(|pieces| bits(pieces).fold(0, |homes, piece| homes | wanted[piece]));
            track.matched(homes).ok_or(FindError::NoSuchTarget(track.name))
        };
        let homes: Vec<Links> = tracks.iter().zip(&identities).map(homes).collect::<Result<_, _>>()?;
        for after in free_turns(question) {
            let undone = |(track, homes): (&Track, &Links)| match after {
                Some(turn) => {
                    let destinations = track.destinations(turn.inverse());
                    homes.map(|homes| moved(homes, &destinations))
                }
                None => *homes,
            };
            let homes = tracks.iter().zip(&homes).map(undone).collect();
            if ends.iter().all(|end| end.homes != homes) {
                ends.push(End { frame: at, after, homes });
            }
        }
    }
    Ok(ends)
}

fn painted(size: Size, frame: Frame, is_kept: impl Fn(usize) -> bool) -> Pattern {
    Pattern::new(size, |at| is_kept(at).then(|| frame[at / size.per_face()]))
}

/// The cube's colours, and for each of its pieces, the slots of a solved cube that it could be from.
fn identify(start: &Pattern) -> Result<(Frame, Vec<Links>), FindError> {
    let size = start.size();
    let by_scheme = |scheme: Frame| {
        let solved = painted(size, scheme, |_| true);
        let identities = |track: &Track| {
            track.matched(track.alike(start.stickers(), solved.stickers())).ok_or(FindError::NoSuchCube(track.name))
        };
        Ok((scheme, Track::all(size).iter().map(identities).collect::<Result<_, _>>()?))
    };
    if !size.is_odd() {
        return by_scheme(Face::ALL).or_else(|error| {
            let (homes, mut scheme) = (start.cube().ok_or(error)?.homes_by_corners(), Face::ALL);
            Face::ALL.into_iter().for_each(|colour| scheme[homes[colour as usize] as usize] = colour);
            by_scheme(scheme)
        });
    }
    let middles = size.middles().map(|at| start.stickers()[at]);
    let scheme = if Face::ALL.iter().all(|&colour| middles.contains(&Some(colour))) {
        Some(middles.map(|colour| colour.unwrap_or(Face::U)))
    } else {
        let fits = |frame: &Frame| middles.iter().zip(frame).all(|(middle, &own)| middle.is_none_or(|it| it == own));
        every_way_up(Face::ALL).into_iter().find(fits)
    };
    by_scheme(scheme.ok_or(FindError::NoSuchCube("centres"))?)
}

/// The 24 frames that come of holding a cube another way.
fn every_way_up(first: Frame) -> Vec<Frame> {
    frames(first, &[Face::R, Face::U].map(|face| Turn { last: 2, ..Turn::outer(Size::THREE, face, 1) }))
}

/// An even cube has no middles to say how it is held, so the frame that most of its centres show comes first.
fn by_centres(mut frames: Vec<Frame>, start: &Pattern) -> Vec<Frame> {
    let n = start.size().get();
    let centres =
        (0..start.stickers().len()).filter(|at| [at % n, at / n % n].iter().all(|it| (1..n - 1).contains(it)));
    let shown = |frame: &Frame| centres.clone().filter(|&at| start.stickers()[at] == Some(frame[at / (n * n)])).count();
    frames.sort_by_cached_key(|frame| Reverse(shown(frame)));
    frames
}

/// The frames that these turns of an odd cube can make of its middles, beginning with `first`.
fn frames(first: Frame, turns: &[Turn]) -> Vec<Frame> {
    let (mut frames, mut done) = (vec![first], 0);
    while let Some(&frame) = frames.get(done) {
        for turn in turns {
            let sources = turn.inverse().destinations();
            let next = turn.size.middles().map(|at| frame[sources[at] / turn.size.per_face()]);
            if !frames.contains(&next) {
                frames.push(next);
            }
        }
        done += 1;
    }
    frames
}

/// An edge is oriented if it can come home with no quarter turn of the front or back.
fn keep_oriented(wanted: &mut Links, edges: &Track, solved: &Pattern, frame: Frame) {
    let rank = |face: usize| [2, 0, 1][face % 3];
    let leading = |face_of: &dyn Fn(usize) -> usize| {
        edges.slots(|slot| rank(face_of(edges.pieces[slot][0])) > rank(face_of(edges.pieces[slot][1])))
    };
    let places = leading(&|at| at / Size::THREE.per_face());
    let pieces = leading(&|at| frame.iter().take_while(|&&colour| Some(colour) != solved.stickers()[at]).count());
    for (piece, wanted) in wanted.iter_mut().enumerate() {
        *wanted &= if pieces >> piece & 1 == 1 { places } else { !places };
    }
}
