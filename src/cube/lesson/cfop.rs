//! The speedcubers' method. The cross and each pair are searched for, and the last layer's cases are known by sight.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{LazyLock, Mutex};

use super::Named;
use super::held::{Faces, Held, SIDES, facing, piece_name, place_name, turns};
use super::last_layer::{OLL, PLL};
use super::teacher::{NOWHERE, Teacher};
use crate::cube::Face::{self, B, D, F, L, R, U};
use crate::cube::find::{Blocks, Finder, Goal, Question, TurnSet};
use crate::cube::pieces::EDGES;
use crate::cube::{Algorithm, Cube, Size};
use crate::threads::lock;

const SIZE: Size = Size::THREE;
const MEMORY: usize = 32 << 20;

static FACE_TURNS: LazyLock<TurnSet> = LazyLock::new(|| TurnSet::usual(SIZE));
/// The turns that come easily to the hands, and that reach a piece in any slot.
static PAIR_TURNS: LazyLock<TurnSet> = LazyLock::new(|| TurnSet::parse("R U F L", SIZE).expect("they are turns"));

fn shortest(held: &Held, blocks: Blocks, turns: &TurnSet) -> Option<Algorithm> {
    static FINDER: LazyLock<Mutex<Finder>> = LazyLock::new(|| Mutex::new(Finder::new(MEMORY)));
    lock(&FINDER).shortest(&Question::new(&held.cube, Goal::Blocks(blocks), turns), &|| false).ok()?
}

/// As in `the white-red edge is at the top front, and its white side faces up.`
fn whereabouts(held: &Held, piece: &[Face]) -> String {
    let (name, place, colour) = (piece_name(piece), held.find(piece), piece[0].colour());
    format!("The {name} is at the {}, and its {colour} side faces {}.", place_name(&place), facing(place[0]))
}

pub fn cross(teacher: &mut Teacher) -> Option<()> {
    let (held, edges) = (&teacher.held, teacher.held.astray(&EDGES[4..8]));
    let turns = shortest(held, Blocks::CROSS, &FACE_TURNS)?;
    let place = |edge: &Faces| format!("The {} is at the {}.", piece_name(edge), place_name(&held.find(edge)));
    let places = Vec::from_iter(edges.iter().map(place)).join(" ");
    teacher.begin("The white cross".into(), &edges, Held::home);
    teacher.shows_bottom = true;
    teacher.make(format!("{places} Make the cross: {turns}. Then every white edge is home."), turns);
    Some(())
}

fn is_filled(held: &Held, &[a, b]: &[Face; 2]) -> bool {
    held.is_done(&[a, b]) && held.is_done(&[D, a, b])
}

pub fn pairs(teacher: &mut Teacher) -> Option<()> {
    let open =
        |held: &Held| EDGES[8..].iter().filter(|slot| !is_filled(held, slot)).map(|it| held.piece_for(it)).collect();
    teacher.easiest_first(&open, fill_slot)
}

fn fill_slot(teacher: &mut Teacher, edge: &Faces) -> Option<()> {
    let corner: Faces = [teacher.held.centre(D), edge[0], edge[1]].into();
    let title = format!("The {}-{} pair", edge[0].colour(), edge[1].colour());
    teacher.begin(title, &[corner.clone(), edge.clone()], Held::home);
    teacher.hold("the pair's slot is at the front right", &|held| held.has_home_at(edge, &[F, R]))?;
    let held = &teacher.held;
    let filled = EDGES[8..].iter().filter(|slot| is_filled(held, slot));
    let blocks = filled.fold(Blocks::pair(F, R), |blocks, &[a, b]| blocks | Blocks::pair(a, b));
    let Algorithm(mut joining) = shortest(held, blocks, &PAIR_TURNS)?;
    let is_joined = |&made: &usize| {
        let held = held.after(&Algorithm(joining[..made].to_vec()));
        held.find(&corner)[1..] == held.find(edge)[..]
    };
    // The shortest way in for a pair is three turns. If it is made later than that, it is made as it goes in.
    let joined = (0..joining.len()).rev().take_while(is_joined).last().filter(|made| made + 3 <= joining.len());
    let mut case = format!("{} {}", whereabouts(held, &corner), whereabouts(held, edge));
    let (inserting, joining) = (Algorithm(joining.split_off(joined.unwrap_or(0))), Algorithm(joining));
    if !joining.0.is_empty() {
        teacher.make(format!("{} Join them: {joining}.", std::mem::take(&mut case)), joining);
    }
    let deed = if joined.is_some() { "They are joined. Put them in" } else { "Join them as they go in" };
    teacher.make(format!("{case} {deed}: {inserting}. Then the pair is home.").trim().into(), inserting);
    Some(())
}

/// Each algorithm under the look of the cube that it solves. So the words for a look always tell the cases apart.
fn cases<Look: Hash + Eq>(algorithms: &[Named], look: fn(&Held) -> Look) -> HashMap<Look, Named> {
    let case = |named: &Named| Held::new(Cube::solved(SIZE).after(&turns(named.turns, SIZE).inverse()));
    algorithms.iter().filter_map(|named| Some((look(&case(named)?), *named))).collect()
}

fn solve_case<Look: Hash + Eq>(
    teacher: &mut Teacher,
    cases: &HashMap<Look, Named>,
    look: fn(&Held) -> Look,
    claim: impl Fn(&Look) -> String,
    outcome: &str,
) -> Option<()> {
    let (seen, named) = teacher.tops().find_map(|held| cases.get_key_value(&look(&held)))?;
    let claim = claim(seen);
    teacher.begin(format!("The {}", named.name), &[], NOWHERE);
    teacher.turn_top(&claim, &|held| look(held) == *seen)?;
    teacher.perform(&format!("On top, {claim}."), *named, &format!("Then {outcome}."));
    Some(())
}

/// The sides whose top edges show the top's colour, and the way that it faces on each corner, from the back left on.
type Orientation = (Vec<Face>, [Face; 4]);

fn orientation(held: &Held) -> Orientation {
    let way =
        |[a, b]: [Face; 2]| [[a, b, U], [b, a, U]].into_iter().find(|it| held.shows_top(it)).map_or(U, |it| it[0]);
    let arms = [F, B, L, R].into_iter().filter(|&side| held.shows_top(&[U, side]));
    (arms.collect(), [[B, L], [B, R], [F, R], [F, L]].map(way))
}

pub fn orient(teacher: &mut Teacher) -> Option<()> {
    static CASES: LazyLock<HashMap<Orientation, Named>> = LazyLock::new(|| cases(&OLL, orientation));
    if orientation(&teacher.held) == (vec![F, B, L, R], [U; 4]) {
        return Some(());
    }
    let top = teacher.held.centre(U).colour();
    let claim = |(arms, ways): &Orientation| {
        let shape = match arms[..] {
            [] => "a dot".into(),
            [a, b] if a == b.opposite() => format!("a line from {} to {}", a.name(), b.name()),
            [a, b] => format!("an L that points {} and {}", a.name(), b.name()),
            _ => "a cross".into(),
        };
        let ways = ways.map(facing).join(", ");
        format!("{top} makes {shape}, and on the corners, clockwise from the back left, {top} faces {ways}")
    };
    solve_case(teacher, &CASES, orientation, claim, &format!("the top is all {top}"))
}

/// What the top row of a side shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Row {
    Bar,
    Headlights {
        round_opposite: bool,
    },
    /// Two alike, at the end that is next to this side.
    Block(Face),
    Unmatched,
}

fn rows(held: &Held) -> [Row; 4] {
    SIDES.map(|side| {
        let (edge, corner) = (held.colour(&[side, U]), |end: Face| held.colour(&[side, U, end]));
        let ends = if [F, B].contains(&side) { [L, R] } else { [F, B] };
        match ends.into_iter().find(|&end| corner(end) == edge) {
            Some(_) if held.has_headlights(side) => Row::Bar,
            Some(end) => Row::Block(end),
            None if held.has_headlights(side) => {
                Row::Headlights { round_opposite: held.home(&[edge])[0].opposite() == held.home(&[corner(ends[0])])[0] }
            }
            None => Row::Unmatched,
        }
    })
}

/// The four top rows. The E and Z permutations have the same row on every side, so that the rows cannot say how to hold
/// them. For those it also has whether each front corner shows the front edge's colour.
type Permutation = ([Row; 4], Option<[bool; 2]>);

fn permutation(held: &Held) -> Permutation {
    let rows = rows(held);
    let is_even = [Row::Unmatched, Row::Headlights { round_opposite: false }].iter().any(|&row| rows == [row; 4]);
    (rows, is_even.then(|| [L, R].map(|side| held.colour(&[side, U, F]) == held.colour(&[F, U]))))
}

pub fn permute(teacher: &mut Teacher) -> Option<()> {
    static CASES: LazyLock<HashMap<Permutation, Named>> = LazyLock::new(|| cases(&PLL, permutation));
    let shows = |(side, row): (&Face, &Row)| {
        let what = match row {
            Row::Bar => "a bar".into(),
            Row::Headlights { round_opposite: true } => "headlights round their opposite".into(),
            Row::Headlights { round_opposite: false } => "headlights round a neighbour".into(),
            Row::Block(end) => format!("two alike at its {} end", end.name()),
            Row::Unmatched => "no two alike".into(),
        };
        format!("the {} has {what}", side.name())
    };
    let shared = |corners: [bool; 2]| match corners {
        [true, true] => "both corners",
        [true, false] => "the left corner",
        [false, true] => "the right corner",
        [false, false] => "neither corner",
    };
    let claim = |(rows, corners): &Permutation| {
        let shared = corners.map(|corners| format!("the front edge's colour is on {} beside it", shared(corners)));
        Vec::from_iter(SIDES.iter().zip(rows).map(shows).chain(shared)).join("; ")
    };
    if rows(&teacher.held) != [Row::Bar; 4] {
        solve_case(teacher, &CASES, permutation, claim, "every side has a bar")?;
    }
    teacher.begin("Line up the top".into(), &[], NOWHERE);
    teacher.turn_top("the cube is solved", &|held| held.cube.is_solved())
}
