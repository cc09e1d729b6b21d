use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use proptest::prelude::*;
use rand::RngExt;

use super::pieces::{Pieces, turn_of};
use super::*;
use crate::testing::{damaged_among, property_config, rng};

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::default);

fn size(n: usize) -> Size {
    n.try_into().unwrap()
}

fn algorithm(n: usize, text: &str) -> Algorithm {
    Algorithm::parse(text, size(n)).unwrap()
}

fn turned(n: usize, text: &str) -> Cube {
    Cube::solved(size(n)).after(&algorithm(n, text))
}

fn solution(cube: &Cube) -> Solution {
    solve(cube, &TABLES, 20, &|_| false).unwrap()
}

#[test]
fn turns_move_the_stickers_that_the_usual_net_shows() {
    assert_eq!(turned(3, "R").to_string(), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
    assert_eq!(turned(3, "F").to_string(), "UUUUUULLLURRURRURRFFFFFFFFFRRRDDDDDDLLDLLDLLDBBBBBBBBB");
    for (n, text, same) in [
        (3, "M", "R L' x'"),
        (3, "E", "U D' y'"),
        (3, "S", "F' B z"),
        (5, "m", "2-4Lw"),
        (5, "M", "3R'"),
        (4, "r", "R 2R"),
        (7, "3Rw", "x 4Lw"),
    ] {
        assert_eq!(turned(n, text), turned(n, same), "{text}");
    }
    assert!(turned(4, "x y").is_solved() && !turned(4, "2R").is_solved());
}

#[test]
fn algorithms_are_read_as_people_write_and_paste_them() {
    for (text, plain) in [
        ("RUR’U′ F´ B`", "R U R' U' F' B'"),
        ("F'2 R2R R4 R5 U²", "F2' R2 R R U2"),
        ("R\u{200b}2U\u{ad}'\u{a0}F", "R2 U' F"),
        ("[R,U][R:U]", "R U R' U' R U R'"),
        ("[F: R, U]'", "F U R U' R' F'"),
        ("(R U)*2 (F)2' (D) × 2 ()9", "R U R U F' F' D D"),
        ("X Y' Z2 // R U\r\n. r 3Rw 2R", "x y' z2 Rw x M'"),
        ("R1 U1 (2f)", "R U"),
        ("R U (18f*) F (20q)\nD (1f) // found\nL (19f*, 24q) (12 moves)", "R U F D L"),
        ("(2f) R U (2f) U", "Fw R U Fw U"),
        ("(R U) x2 (F) x3' (D) x 2R", "R U x2 F x D x M'"),
        ("R@10 U'@1.5s F/*10*/D /* a\nb */", "R U' F D"),
        ("[y] [x2] F'w R2w Fi RiUwi", "y x2 Fw' Rw2 F' R' Uw'"),
    ] {
        assert_eq!(algorithm(3, text).to_string(), plain);
    }
}

#[test]
fn an_error_points_at_its_place() {
    for (n, text, message) in [
        (3, "R U\n R’ Q", "line 2, column 5: 'Q' is not a turn"),
        (3, "R\rU\r\n\u{200b}Q", "line 3, column 1: 'Q' is not a turn"),
        (3, "Sexy R U R' U'", "line 1, column 1: this reads as a word"),
        (3, "R (U", "line 1, column 3: this bracket is never closed"),
        (3, "R U)", "line 1, column 4: this ) closes nothing"),
        (3, "R, U", "line 1, column 2: ',' belongs inside square brackets"),
        (3, "(R]", "line 1, column 3: expected ) here"),
        (3, "R 2 U", "line 1, column 3: a number goes right before or after its turn"),
        (3, "R 4R", "line 1, column 3: the layers of 3x3x3 run from 1 to 3"),
        (3, "[r]", "line 1, column 3: expected , or : here"),
        (3, "(R U)x2", "line 1, column 6: x here could be a rotation or a count"),
        (3, "(R U)X10F", "line 1, column 6: x here could be a rotation or a count"),
        (3, "R U F (2f)", "line 1, column 7: this could be a length or a turn"),
        (6, "R U F (3f)", "line 1, column 7: this could be a length or a turn"),
        (3, "R /* U", "line 1, column 3: this comment is never closed"),
        (3, "Mix", "line 1, column 2: 'i' is not a turn"),
        (3, "[r // a: b\n]", "line 2, column 1: expected , or : here"),
        (5, "3-2Rw", "line 1, column 1: the nearer layer comes first"),
        (4, "M", "line 1, column 1: 4x4x4 has no middle layer"),
        (3, "((R U)9999)9999", "line 1, column 1: written out, this passes the limit"),
        (3, &"(".repeat(99), "line 1, column 65: brackets may be 64 deep"),
    ] {
        let error = Algorithm::parse(text, size(n)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn known_orders_and_simplifications() {
    for (n, text, order) in
        [(3, "", 1), (3, "R U", 105), (3, "[R, U]", 6), (3, "R U2 D' B D'", 1260), (3, "x", 4), (2, "R U", 15)]
    {
        assert_eq!(algorithm(n, text).order(size(n)), order, "{text}");
    }
    assert_eq!(algorithm(3, "R L R U U' R F F F M 2R").simplified().to_string(), "R' L F'");
}

#[test]
fn a_state_is_read_in_any_letters_and_solved_as_it_is_held() {
    let cube = turned(3, "x M U y' R");
    let lettered = |letters: &str| {
        cube.stickers().iter().map(|&face| letters.chars().nth(face as usize).unwrap()).collect::<String>()
    };
    assert_eq!(lettered("wrgyob").parse(), Ok(cube.clone()));
    // Japanese colours, a mirror image of the usual ones, and black for white.
    for letters in ["WRGBOY", "ULFDRB", "KRGYOB"] {
        assert_eq!(solution(&format!("{} \r\n", lettered(letters)).parse().unwrap()), solution(&cube), "{letters}");
    }
    assert_eq!(solution(&turned(3, "M")).turns.0.len(), 2);
    assert_eq!(solution(&turned(3, "x y")).turns, Algorithm::default());
    assert!(lettered("URFDLB").replacen('U', "W", 1).parse::<Cube>().unwrap_err().to_string().contains("is 'W'"));
    assert_eq!("UUU".parse::<Cube>(), Err(StateError::Length(3)));
}

#[test]
fn each_impossible_cube_has_its_own_cause() {
    let fault = |n: usize, changes: &[(usize, Face)]| {
        let mut stickers = Cube::solved(size(n)).stickers().to_vec();
        changes.iter().for_each(|&(at, colour)| stickers[at] = colour);
        Cube::from_stickers(stickers).unwrap().check().unwrap_err()
    };
    use Face::*;
    for (n, changes, cause, stickers) in [
        (3, &[(9, U)][..], "there are 10 white (U) stickers and 8 red (R)", &[9][..]),
        (3, &[(4, R)], "there are 10 red (R) stickers and 8 white (U)", &[4]),
        (3, &[(4, R), (10, U)], "2 centres are red", &[4, 13]),
        (3, &[(9, F), (20, R)], "the white-green-red corner at the top right front does not exist", &[8, 9, 20]),
        (
            3,
            &[(10, F), (25, R)],
            "the white-green edge at the top right appears twice",
            &[5, 10, 7, 19, 32, 16, 28, 25],
        ),
        (3, &[(8, F), (9, U), (20, R)], "a corner is twisted", &[]),
        (3, &[(5, R), (10, U)], "an edge is flipped", &[]),
        (3, &[(10, F), (19, R)], "two pieces are swapped", &[]),
        (2, &[(3, F), (4, U), (9, R)], "a corner is twisted", &[]),
        (2, &[(15, L), (18, D)], "does not exist", &[15, 7, 22, 14, 23, 18]),
    ] {
        let found = fault(n, changes);
        assert!(found.cause.contains(cause) && found.stickers == stickers, "{found:?}");
    }
}

#[test]
fn faces_that_were_held_another_way_are_mended() {
    use Face::*;
    let cube = Cube::solved(size(3)).after(&scramble(size(3), 1, &TABLES));
    let mend = |swapped, turned: &[(Face, i8)]| vec![Mend { swapped, turned: turned.into(), cube: cube.clone() }];
    assert_eq!(cube.mends(), []);
    assert_eq!(cube.with_face_turned(B, 1).mends(), mend(None, &[(B, -1)]));
    assert_eq!(cube.with_face_turned(U, 1).with_face_turned(D, 2).mends(), mend(None, &[(U, -1), (D, 2)]));
    let other_way_round = cube.recoloured(|at| cube.stickers()[if at / 9 % 3 == 1 { (at + 27) % 54 } else { at }]);
    assert_eq!(other_way_round.mends(), mend(Some(R), &[]));
    let flipped: Cube = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB".parse().unwrap();
    assert_eq!(flipped.mends(), []);
}

#[test]
fn x3_is_a_rotation_only_where_it_can_be_no_count() {
    let typed = |text| Algorithm::parse_typed(text, size(3)).map(|turns| turns.to_string()).ok();
    assert_eq!(["x3 R", "R1 x3", "R x3'"].map(typed), ["x' R", "R x'", "R x"].map(|it| Some(it.into())));
    assert_eq!(["R U x3", "(R U)2 x6 F"].map(typed), [None, None]);
    // Release 0.1.0 stored it so.
    assert_eq!(typed("F (R U) x3 F' (D)x3 (L) x 2").as_deref(), Some("F R U R U R U F' D D D L L"));
    assert_eq!(typed("(R1 U1) x3 F1").as_deref(), Some("R U x' F"));
    assert_eq!(turned(3, "(R U) x3"), turned(3, "R U x'"), "as the sites mean it in a link");
    assert_eq!(turned(3, "R x3"), turned(3, "R x'"));
}

#[test]
fn random_cubes_and_the_superflip_take_twenty_turns_at_most() {
    for seed in 0..40 {
        assert!(solution(&Cube::solved(size(3)).after(&scramble(size(3), seed, &TABLES))).turns.0.len() <= 20);
    }
    let superflip = turned(3, "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2");
    assert_eq!(solution(&superflip).turns.0.len(), 20);
    let hurried = solve(&superflip, &TABLES, 20, &|_| true).unwrap();
    assert!(hurried.turns.0.len() > 20 && !hurried.is_optimal(), "{}", hurried.turns);
}

#[test]
fn a_bound_that_cannot_be_met_ends_the_search_by_itself() {
    let cube = Cube::solved(size(3)).after(&scramble(size(3), 1, &TABLES));
    for most_turns in [0, 8, 10] {
        let Solution { turns, at_least } = solve(&cube, &TABLES, most_turns, &|_| false).unwrap();
        assert!(most_turns < at_least && (at_least + 1..=20).contains(&turns.0.len()), "{turns}");
    }
}

/// Every cube within some turns of solved, with its distance.
fn distances(n: usize, turns: usize, depth: usize) -> HashMap<Cube, usize> {
    let mut known = HashMap::from([(Cube::solved(size(n)), 0)]);
    for distance in 0..depth {
        for cube in known.iter().filter(|it| *it.1 == distance).map(|it| it.0.clone()).collect::<Vec<_>>() {
            for index in 0..turns {
                let mut next = cube.clone();
                next.turn(turn_of(size(n), index));
                known.entry(next).or_insert(distance + 1);
            }
        }
    }
    known
}

#[test]
fn near_cubes_get_shortest_answers() {
    // The counts are the well-known ones: 1 + 18 + 243 + 3,240, and 1 + 9 + 54 + 321 + 1,847.
    for (n, turns, depth, count) in [(3, 18, 3, 3502), (2, 9, 4, 2232)] {
        let known = distances(n, turns, depth);
        assert_eq!(known.len(), count);
        for (cube, distance) in known {
            let Solution { turns, at_least } = solution(&cube);
            assert_eq!((turns.0.len(), at_least), (distance, distance), "{cube}");
        }
    }
    let rng = &mut rng(1);
    for length in (4..=8).cycle().take(1500) {
        let turns = Algorithm((0..length).map(|_| turn_of(size(3), rng.random_range(0..18))).collect());
        assert!(solution(&Cube::solved(size(3)).after(&turns)).turns.0.len() <= turns.simplified().0.len(), "{turns}");
    }
}

#[test]
fn scrambles_reach_every_piece_about_equally() {
    let mut counts = HashMap::new();
    for seed in 0..480 {
        let cube = Cube::solved(size(3)).after(&scramble(size(3), seed, &TABLES));
        let Pieces { corners, twists, edges, flips } = cube.pieces().unwrap();
        *counts.entry((0, corners[0], twists[0])).or_insert(0.0) += 1.0;
        *counts.entry((1, edges[0], flips[0])).or_insert(0.0) += 1.0;
    }
    // Chi-squared with 46 degrees of freedom passes 82 once in a thousand times.
    assert!(counts.len() == 48 && counts.values().map(|count: &f64| (count - 20.0).powi(2) / 20.0).sum::<f64>() < 82.0);
    assert_eq!((0..50).map(|seed| scramble(size(2), seed, &TABLES).to_string()).collect::<HashSet<_>>().len(), 50);
    for (n, length) in [(5, 60), (6, 80), (7, 100)] {
        assert_eq!(scramble(size(n), 1, &TABLES).simplified().0.len(), length);
    }
}

proptest! {
    #![proptest_config(property_config())]

    #[test]
    fn any_text_is_refused_or_read_back_inverted_and_simplified(
        n in 2..=7usize,
        text in "([2-4]?[RUFLrdMEx][w]?[2']? ?|[\\[\\](),:*9é-]){0,10}",
    ) {
        match Algorithm::parse(&text, size(n)) {
            Err(error) => prop_assert!(text.get(error.span).is_some()),
            Ok(turns) => {
                let cube = Cube::solved(size(n)).after(&turns);
                prop_assert_eq!(&turned(n, &turns.to_string()), &cube);
                prop_assert_eq!(&Cube::solved(size(n)).after(&turns.simplified()), &cube);
                prop_assert_eq!(cube.after(&turns.inverse()), Cube::solved(size(n)));
                prop_assert_eq!((cube.check(), cube.to_string().parse()), (Ok(()), Ok(cube)));
            }
        }
    }

    #[test]
    fn a_damaged_algorithm_with_comments_is_refused_or_read_back(n in 2..=7usize, text in damaged_among(&[
        "R U' // first pair\n[F: [R, U]]2' /* twice */ (R2 U)3 y # held so",
        "2-3Rw' 3r2 M' x2 (Uw 2L’)*4 [2R, u] R@120 U2'",
    ])) {
        match Algorithm::parse_typed(&text, size(n)) {
            Err(error) => prop_assert!(text.get(error.span).is_some()),
            Ok(turns) => prop_assert_eq!(Algorithm::parse(&turns.to_string(), size(n)).unwrap().0.len(), turns.0.len()),
        }
    }

    #[test]
    fn a_damaged_large_state_is_refused_or_has_its_fault_placed(
        text in damaged_among(&[4, 5, 6, 7].map(|n| turned(n, "Rw U 2F' Lw2 D B").to_string())),
        swap: [prop::sample::Index; 2],
    ) {
        if let Ok(cube) = text.parse::<Cube>() {
            // Most damage changes the count of a colour, which is the first thing to be checked.
            let mut stickers = cube.stickers().to_vec();
            stickers.swap(swap[0].index(cube.stickers().len()), swap[1].index(cube.stickers().len()));
            let cube = Cube::from_stickers(stickers)?;
            let places = cube.check().err().map(|fault| fault.stickers).unwrap_or_default();
            prop_assert!(places.iter().all(|&at| at < cube.stickers().len()));
            prop_assert_eq!(cube.to_string().parse(), Ok(cube));
        }
    }
}
