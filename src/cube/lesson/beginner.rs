//! The layer-by-layer method. It follows the rules that it states, so that a learner who keeps to them gets the same
//! turns.

use super::Named;
use super::held::{Faces, Held, SIDES, WHITE, faces, facing, piece_name, place_name};
use super::syllabus::{CORNER_CYCLE, EDGE_FLIP, LEFT_CYCLE, LEFT_TRIGGER, RIGHT_CYCLE, RIGHT_TRIGGER, SUNE};
use super::teacher::{NOWHERE, Teacher};
use crate::cube::Face::{self, B, D, F, L, R, U};
use crate::cube::pieces::{CORNERS, EDGES};

/// No case of the top layer takes its algorithm more often.
const MOST_REPEATS: usize = 3;

fn title(piece: &[Face]) -> String {
    format!("The {}", piece_name(piece))
}

fn trigger(side: Face) -> Named {
    if side == R { RIGHT_TRIGGER } else { LEFT_TRIGGER }
}

pub fn cross(teacher: &mut Teacher) -> Option<()> {
    let edges = |held: &Held| held.astray(&EDGES[4..8]);
    teacher.easiest_first(&|held| edges(held).into_iter().filter(|edge| held.find(edge)[0] != U).collect(), lift)?;
    teacher.easiest_first(&edges, turn_down)
}

/// Where a white edge will come up as a petal.
fn petal_place(held: &Held, edge: &[Face]) -> Faces {
    let place = held.find(edge);
    let to_the_right = |side| SIDES.into_iter().cycle().skip_while(|&it| it != side).nth(1).unwrap_or(side);
    faces(&[U, if SIDES.contains(&place[1]) { place[1] } else { to_the_right(place[0]) }])
}

fn lift(teacher: &mut Teacher, edge: &Faces) -> Option<()> {
    let make_room = |teacher: &mut Teacher, side: Face| {
        teacher.turn_top(&format!("no petal is at the top {}", side.name()), &|held| held.colour(&[U, side]) != WHITE)
    };
    let petal = "Then it is a petal: at the top, with white up.";
    teacher.begin(format!("{}, up to the daisy", title(edge)), std::slice::from_ref(edge), petal_place);
    if teacher.held.find(edge)[0] == D {
        teacher.hold("it is at the bottom front", &|held| held.is_at(edge, &[D, F]))?;
        make_room(teacher, F)?;
        teacher.say(format!("Its white side faces down. Turn the front face twice. {petal}"), "F2");
        return Some(());
    }
    teacher.hold("its white side faces you", &|held| held.find(edge)[0] == F)?;
    if let layer @ (U | D) = teacher.held.find(edge)[1] {
        make_room(teacher, F)?;
        let words = format!("It is at the {} front, and its white side faces you.", layer.name());
        teacher.say(
            format!("{words} Turn the front face. Then it is in the middle layer."),
            ["F", "F'"][usize::from(layer == D)],
        );
    }
    let side = teacher.held.find(edge)[1];
    make_room(teacher, side)?;
    let words = format!("It is at the front {0}, and its white side faces you. Turn the {0} face up.", side.name());
    teacher.say(format!("{words} {petal}"), if side == R { "R" } else { "L'" });
    Some(())
}

/// Holds the centre of an edge's colour in front, and brings the edge to it.
fn match_centre(teacher: &mut Teacher, edge: &Faces, colour: Face) -> Option<String> {
    teacher.hold(&format!("the {} centre faces you", colour.colour()), &|held| held.centre(F) == colour)?;
    let claim = format!("its {0} side is above the {0} centre", colour.colour());
    teacher.turn_top(&claim, &|held| held.is_at(edge, &[U, F])).map(|()| claim.replacen('i', "I", 1))
}

fn turn_down(teacher: &mut Teacher, edge: &Faces) -> Option<()> {
    teacher.begin(format!("{}, down to the cross", title(edge)), std::slice::from_ref(edge), Held::home);
    let matched = match_centre(teacher, edge, edge[1])?;
    teacher.shows_bottom = true;
    teacher.say(format!("{matched}. Turn the front face twice. Then it is home."), "F2");
    Some(())
}

pub fn corners(teacher: &mut Teacher) -> Option<()> {
    teacher.easiest_first(&|held| held.astray(&CORNERS[4..]), drop_corner)
}

fn hold_home(teacher: &mut Teacher, piece: &Faces, place: &[Face]) -> Option<()> {
    teacher.hold(&format!("its home is at the {}", place_name(place)), &|held| held.has_home_at(piece, place))
}

/// Whether a corner's white is on the face that follows the top or the bottom, going clockwise round it.
fn is_white_clockwise(place: &[Face]) -> bool {
    CORNERS.iter().any(|it| it[1] == place[0] && it.iter().all(|face| place.contains(face)))
}

fn drop_corner(teacher: &mut Teacher, corner: &Faces) -> Option<()> {
    let is_above = |held: &Held| held.is_above_home(corner);
    let bring_above = |teacher: &mut Teacher, side| {
        hold_home(teacher, corner, &[D, F, side])?;
        teacher.turn_top("it is above its home", &is_above)
    };
    teacher.begin(title(corner), std::slice::from_ref(corner), Held::home);
    if teacher.held.find(corner).contains(&D) {
        // With white facing you, a trigger would leave it facing up.
        let side = if is_white_clockwise(&teacher.held.find(corner)) { L } else { R };
        let place = [D, F, side];
        teacher.hold(&format!("it is at the {}", place_name(&place)), &|held| held.is_at(corner, &place))?;
        let stuck = format!("It is at the {}, and it is not solved.", place_name(&place));
        teacher.perform(&stuck, trigger(side), "Then it is in the top layer.");
    }
    if teacher.held.find(corner)[0] == U {
        bring_above(teacher, R)?;
        let words = "It is above its home, and its white side faces up. Do the right trigger twice: R U R' R U R'.";
        teacher.say(format!("{words} Then its white side faces sideways."), "(R U R')2");
    }
    let side = if is_white_clockwise(&teacher.held.find(corner)) { R } else { L };
    bring_above(teacher, side)?;
    let case = format!("It is above its home, and its white side faces {}.", facing(side));
    teacher.perform(&case, trigger(side), "Then it is home.");
    Some(())
}

pub fn middle(teacher: &mut Teacher) -> Option<()> {
    teacher.easiest_first(&|held| held.astray(&EDGES[8..]), send_down)
}

fn send_down(teacher: &mut Teacher, edge: &Faces) -> Option<()> {
    teacher.begin(title(edge), std::slice::from_ref(edge), Held::home);
    if !teacher.held.find(edge).contains(&U) {
        teacher.hold("it is at the front right", &|held| held.is_at(edge, &[F, R]))?;
        both_triggers(teacher, "It is at the front right, and it is not solved.", R, "the edge is in the top layer")?;
    }
    let up = usize::from(teacher.held.find(edge)[1] == U);
    let matched = match_centre(teacher, edge, edge[1 - up])?;
    let side = teacher.held.home(edge)[up];
    let (name, far) = (side.name(), side.opposite().name());
    let case = format!("{matched}, and its home is at the front {name}. Turn the top until it is at the top {far}.");
    teacher.say(case, if side == R { "U" } else { "U'" });
    both_triggers(teacher, &format!("Its home is at the front {name}."), side, "the edge is home")
}

/// Takes out the corner under a middle place and puts it back from the other side, which changes the edge there.
fn both_triggers(teacher: &mut Teacher, case: &str, side: Face, outcome: &str) -> Option<()> {
    let (corner, other) = (teacher.held.piece_at(&[D, F, side]), side.opposite());
    let name = piece_name(&corner);
    teacher.perform(case, trigger(side), &format!("Then the {name} is in the top layer."));
    teacher.pieces.push(corner.clone());
    teacher.turn_top("the corner is above its home", &|held| held.is_above_home(&corner))?;
    let claim = format!("the corner is at the top front {}", other.name());
    teacher.hold(&claim, &|held| held.is_at(&corner, &[U, F, other]))?;
    let case = format!("The corner is above its home, and its white side faces {}.", facing(other));
    teacher.perform(&case, trigger(other), &format!("Then the corner is home, and {outcome}."));
    teacher.pieces.pop();
    Some(())
}

pub fn top_cross(teacher: &mut Teacher) -> Option<()> {
    let top = teacher.held.centre(U).colour();
    let shown = |held: &Held| Vec::from_iter(SIDES.into_iter().filter(|&side| held.shows_top(&[U, side])));
    for _ in 0..=MOST_REPEATS {
        let sides = shown(&teacher.held);
        let (case, wanted, shape, next): (_, &[Face], _, _) = match sides[..] {
            [] => ("The dot", &[], "a dot", "an L"),
            [a, b] if a == b.opposite() => ("The line", &[R, L], "a line from left to right", "a cross"),
            [_, _] => ("The L", &[B, L], "an L that points back and left", "a line"),
            _ => return Some(()),
        };
        let edges = Vec::from_iter(sides.iter().map(|&side| teacher.held.piece_at(&[U, side])));
        teacher.begin(case.into(), &edges, NOWHERE);
        teacher.turn_top(&format!("{top} makes {shape}"), &|held| shown(held) == wanted)?;
        teacher.perform(&format!("On top, {top} makes {shape}."), EDGE_FLIP, &format!("Then {top} makes {next}."));
    }
    None
}

pub fn top_face(teacher: &mut Teacher) -> Option<()> {
    let top = teacher.held.centre(U).colour();
    for _ in 0..=MOST_REPEATS {
        let (case, count, place) = match CORNERS[..4].iter().filter(|place| teacher.held.shows_top(*place)).count() {
            0 => ("No corner up", "No corner has", [L, U, F]),
            1 => ("One corner up", "One corner has", [U, F, L]),
            2 => ("Two corners up", "Two corners have", [F, L, U]),
            _ => return Some(()),
        };
        let is_ready = |held: &Held| held.shows_top(&place);
        let corner = teacher.tops().find(is_ready)?.piece_at(&place);
        let claim = format!("the top front left corner has {top} facing {}", facing(place[0]));
        teacher.begin(case.into(), &[corner], NOWHERE);
        teacher.turn_top(&claim, &is_ready)?;
        teacher.perform(&format!("{count} {top} up, and {claim}."), SUNE, "");
    }
    None
}

pub fn top_corners(teacher: &mut Teacher) -> Option<()> {
    for _ in 0..MOST_REPEATS {
        match SIDES.into_iter().filter(|&side| teacher.held.has_headlights(side)).count() {
            0 => {
                teacher.begin("No headlights".into(), &[], NOWHERE);
                teacher.perform("No side has headlights.", CORNER_CYCLE, "Then one side has headlights.");
            }
            1 => {
                let is_ready = |held: &Held| held.has_headlights(B);
                let ready = teacher.tops().find(is_ready)?;
                teacher.begin("Headlights".into(), &[ready.piece_at(&[U, B, L]), ready.piece_at(&[U, B, R])], NOWHERE);
                teacher.turn_top("the headlights are at the back", &is_ready)?;
                let case = "One side has headlights, and the headlights are at the back.";
                teacher.perform(case, CORNER_CYCLE, "Then every side has headlights.");
            }
            _ => {
                teacher.begin("Line up the top".into(), &[teacher.held.piece_for(&[U, F, R])], Held::home);
                return teacher.turn_top("every corner is home", &|held| held.is_done(&[U, F, R]));
            }
        }
    }
    None
}

pub fn top_edges(teacher: &mut Teacher) -> Option<()> {
    for _ in 0..MOST_REPEATS {
        match SIDES.into_iter().filter(|&side| teacher.held.is_done(&[U, side])).count() {
            0 => {
                teacher.begin("No finished side".into(), &[], NOWHERE);
                teacher.perform("No side is finished.", LEFT_CYCLE, "Then one side is finished.");
            }
            1 => {
                let finished = SIDES.into_iter().find(|&side| teacher.held.is_done(&[U, side]))?;
                let edge = teacher.held.piece_at(&[U, finished.opposite()]);
                teacher.begin("One finished side".into(), std::slice::from_ref(&edge), Held::home);
                teacher.hold("the finished side is at the back", &|held| held.is_done(&[U, B]))?;
                let side = teacher.held.home(&edge)[1];
                let case =
                    format!("The finished side is at the back, and the top front edge belongs on the {}.", side.name());
                teacher.perform(&case, if side == L { LEFT_CYCLE } else { RIGHT_CYCLE }, "Then the cube is solved.");
            }
            _ => return Some(()),
        }
    }
    None
}
