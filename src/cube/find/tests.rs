use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::cube::{Cube, Face};
use crate::testing::{damaged_among, few_cases, rng};

const U_PERMUTATION: &str = "R U' R U R U R U' R' U' R2";
const MEMORY: usize = 16 << 20;

fn cube(n: usize, turns: &str) -> Cube {
    let size = n.try_into().unwrap();
    Cube::solved(size).after(&Algorithm::parse(turns, size).unwrap())
}

fn scrambled(turns: &TurnSet, length: usize, random: &mut ChaCha8Rng) -> Cube {
    let turn = |_| turns.turns[random.random_range(0..turns.turns.len())];
    Cube::solved(turns.size).after(&Algorithm((0..length).map(turn).collect()))
}

fn answers(finder: &mut Finder, question: &Question, count: usize) -> Result<Vec<Answer>, FindError> {
    let mut answers = Vec::new();
    let _ = finder.find(question, &mut |news| {
        if let News::Answer(answer) = news {
            answers.push(answer);
        }
        if answers.len() == count { Break(()) } else { Continue(()) }
    })?;
    Ok(answers)
}

fn ask(
    start: impl Into<Pattern>,
    goal: &str,
    turns: &str,
    adjusts: bool,
    count: usize,
) -> Result<Vec<String>, FindError> {
    let start: Pattern = start.into();
    let turns = TurnSet::parse(turns, start.size()).unwrap();
    let question = Question { adjusts, ..Question::new(start, goal.parse().unwrap(), &turns) };
    Ok(answers(&mut Finder::new(MEMORY), &question, count)?.iter().map(Answer::to_string).collect())
}

fn is_unreachable(start: impl Into<Pattern>, goal: &str, turns: &str) -> bool {
    let start: Pattern = start.into();
    let turns = TurnSet::parse(turns, start.size()).unwrap();
    let question = Question { most_turns: 0, ..Question::new(start, goal.parse().unwrap(), &turns) };
    matches!(
        Finder::new(MEMORY).shortest(&question, &|| false),
        Err(FindError::Unreachable(_) | FindError::Impossible(_))
    )
}

/// Moves the sticker at each place to the next.
fn cycled(cube: &Cube, places: &[usize]) -> Cube {
    cube.moved(|at| places.iter().position(|&it| it == at).map_or(at, |it| places[(it + 1) % places.len()]))
}

#[test]
fn a_u_permutation_takes_11_turns_in_r_and_u_and_7_in_m_and_u() {
    for (turns, length) in [("R U", 11), ("<M, U>", 7)] {
        let (start, turns) = (cube(3, U_PERMUTATION), TurnSet::parse(turns, Size::THREE).unwrap());
        let found = Finder::new(MEMORY).shortest(&Question::new(&start, Goal::Solved, &turns), &|| false);
        let found = found.unwrap().unwrap();
        assert!(found.0.len() == length && start.after(&found).is_solved(), "{found}");
    }
}

#[test]
fn the_crosses_at_each_distance_are_as_many_as_is_known() {
    let (turns, go_on) = (TurnSet::usual(Size::THREE), &mut |_| Continue(()));
    let question = Question::new(&cube(3, ""), Goal::Blocks(Blocks::CROSS), &turns);
    let problem = Problem::new(&question, |problem| Continue(problem.all_ends())).unwrap().continue_value().unwrap();
    let mut pruning = Pruning::new(&problem);
    pruning.nodes = 1 << 20;
    assert!(pruning.grow(&problem, 256 << 20, &mut |_| {}, go_on).is_continue());
    let [table] = &pruning.tables[..] else { panic!("a cross needs one table") };
    let columns = || 0..table.columns.count() as u32;
    let within = |turns| {
        let in_row = |row| columns().filter(|&column| table.is_within(row, column, turns)).count();
        (0..table.rows.count() as u32).map(in_row).sum::<usize>()
    };
    let totals: Vec<usize> = [0].into_iter().chain((0..=8).map(within)).collect();
    let counts: Vec<usize> = totals.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // They average 5.81 turns.
    assert_eq!(counts, [1, 15, 158, 1394, 9809, 46_381, 97_254, 34_966, 102]);
}

/// By listing every cube that the turns can make.
fn fewest(cube: &Cube, turns: &TurnSet, is_met: &dyn Fn(&Cube) -> bool) -> Option<usize> {
    let (mut queue, mut seen) = (VecDeque::from([(cube.clone(), 0)]), HashSet::new());
    while let Some((cube, length)) = queue.pop_front() {
        if is_met(&cube) {
            return Some(length);
        }
        let turned = turns.turns.iter().map(|turn| turn.destinations()).map(|moved| cube.moved(|at| moved[at]));
        queue.extend(turned.filter(|next| seen.insert(next.clone())).map(|next| (next, length + 1)));
    }
    None
}

#[test]
fn any_target_is_met_as_soon_as_by_trying_every_turn_or_is_never_met() {
    let mut random = rng(1);
    let (mut met, mut never) = (0, 0);
    // These groups are small enough to list, and half of the scrambles use other turns.
    let sets = [
        (2, "R2 U2 F2", "R2 U"),
        (3, "M E2", "M R2 E2"),
        (3, "R2 U2 L2", "R2 U2 F2"),
        (3, "R r M L", "R M U2"),
        (4, "Rw2 U2", "R2 2R2 U2"),
        (5, "Rw2 2U2", "Rw2 2U"),
    ];
    for (n, turns, wider) in sets.into_iter().cycle().take(150) {
        let [turns, wider] = [turns, wider].map(|turns| TurnSet::parse(turns, n.try_into().unwrap()).unwrap());
        let start = scrambled([&turns, &wider][random.random_range(0..2)], 7, &mut random);
        let goal = scrambled(&turns, 4, &mut random);
        let odds = random.random_range(0.05..0.9);
        let kept: Vec<bool> = goal.stickers().iter().map(|_| random.random_bool(odds)).collect();
        let target = Pattern::new(turns.size, |at| kept[at].then(|| goal.stickers()[at]));
        let is_met = |cube: &Cube| (0..kept.len()).all(|at| !kept[at] || cube.stickers()[at] == goal.stickers()[at]);
        let question = Question::new(&start, Goal::Target(target), &turns);
        match (Finder::new(MEMORY).shortest(&question, &|| false), fewest(&start, &turns, &is_met)) {
            (Ok(Some(found)), Some(length)) if found.0.len() == length && is_met(&start.after(&found)) => met += 1,
            (Err(FindError::Unreachable(_)), None) => never += 1,
            other => panic!("{start} in {turns}: {other:?}"),
        }
    }
    assert!(met > 60 && never > 30, "{met} and {never}");
}

#[test]
fn named_goals_follow_the_centres_however_the_cube_is_held() {
    let (turns, mut finder) = (TurnSet::usual(Size::THREE), Finder::new(MEMORY));
    let start = cube(3, "x y F R' B U2 L");
    for (name, _) in Goal::NAMES {
        let goal: Goal = name.parse().unwrap();
        let end =
            start.after(&finder.shortest(&Question::new(&start, goal.clone(), &turns), &|| false).unwrap().unwrap());
        let is_home = |at: usize| end.stickers()[at] == end.stickers()[at / 9 * 9 + 4];
        let held = (0..54).filter(|&at| if let Goal::Blocks(it) = goal { it.hold(Size::THREE, at) } else { true });
        let count = match name {
            "solved" => 54,
            "cross" => 14,
            "first-layer" => 26,
            "f2l" => 34,
            "oll" => 42,
            "first-block" => 13,
            "second-block" => 26,
            "eo" => 6,
            _ => 19,
        };
        assert_eq!(held.map(|at| assert!(is_home(at), "{name}")).count(), count, "{name}");
    }
    assert_eq!(ask(&cube(3, "R U L D F2 B2 R'"), "eo", "U R F D L B", false, 1).unwrap(), [""]);
    assert_eq!(ask(&cube(3, "z R U L F"), "eo", "U R F D L B", false, 2).unwrap(), ["F", "F'"]);
    assert_eq!(ask(&cube(3, "L' U L"), "pair-fr+pair-bl", "U R L", false, 1).unwrap(), [""]);
    assert_eq!(ask(&cube(3, "L' U L"), "pair-fl", "U R L", false, 1).unwrap(), ["L' U' L"]);
}

#[test]
fn named_goals_follow_an_even_cubes_centres_too() {
    let turns = "U R F D L B Uw Rw Fw";
    assert_eq!(ask(&cube(4, "z2"), "first-layer", turns, false, 1).unwrap(), [""]);
    assert_eq!(ask(&cube(4, "z2 R"), "f2l", turns, false, 1).unwrap(), ["R'"]);
    assert_eq!(ask(&cube(6, "x Rw"), "f2l", turns, false, 1).unwrap(), ["Rw'"]);
}

#[test]
fn ignored_stickers_may_end_anywhere() {
    let sune = cube(3, "R U2 R' U' R U' R'");
    let is_kept = |at: usize| sune.stickers()[at] == Face::U || Size::THREE.place(at).1.y < 2;
    let masked = Pattern::new(Size::THREE, |at| is_kept(at).then(|| sune.stickers()[at]));
    assert_eq!(masked.to_string().parse(), Ok(masked.clone()));
    let expected = ask(&sune, "oll", "R U", false, 5).unwrap();
    assert_eq!(expected[0], "R U R' U R U2 R'");
    assert_eq!(ask(masked.clone(), "solved", "R U", false, 5).unwrap(), expected);
    assert_eq!(ask(masked, "oll", "R U", false, 5).unwrap(), expected);
    // One sticker of the top's colour may end in any of four places.
    let one = Pattern::new(Size::THREE, |at| (at == 23).then_some(Face::U));
    assert_eq!(ask(one, "solved", "R U", false, 1).unwrap(), ["R"]);
    assert_eq!(ask(Pattern::new(Size::THREE, |_| None), "solved", "R U", false, 3).unwrap(), [""]);
}

#[test]
fn slices_may_leave_the_cube_any_way_up() {
    assert_eq!(ask(&cube(3, "M U"), "solved", "M U", false, 1).unwrap(), ["U' M'"]);
    assert_eq!(ask(&cube(3, "R L'"), "solved", "M U", false, 1).unwrap(), ["M'"]);
    assert_eq!(ask(&cube(3, "M U"), "f2l", "M U", false, 1).unwrap(), ["U' M'"]);
    assert_eq!(ask(&cube(2, "L D"), "solved", "R U F", false, 1).unwrap().len(), 1);
    assert_eq!(ask(&cube(4, "Lw U"), "solved", "Rw U", false, 1).unwrap(), ["U' Rw'"]);
    assert_eq!(ask(&cube(7, "3Rw U 2F"), "solved", "3Rw U 2F", false, 1).unwrap(), ["2F' U' 3Rw'"]);
}

#[test]
fn the_adjusting_turns_are_free() {
    assert_eq!(ask(&cube(3, "U"), "solved", "R U", true, 1).unwrap(), ["(U')"]);
    assert_eq!(ask(&cube(3, "U2 R U R' U"), "solved", "R U", true, 1).unwrap(), ["(U') R U' R' (U2)"]);
    assert_eq!(ask(&cube(3, "U R U"), "solved", "R", true, 9).unwrap(), ["(U') R' (U')"]);
    let found = ask(&cube(3, "M2 U M2 U2 M2 U M2"), "solved", "M U", true, 9).unwrap();
    let bare = |text: &String| text.split(' ').filter(|turn| !turn.starts_with('(')).collect::<String>();
    assert_eq!(found.iter().map(bare).collect::<HashSet<_>>().len(), 9);
}

#[test]
fn answers_come_shortest_first_without_trivial_repeats_whatever_the_tables() {
    let (start, turns) = (cube(3, "R L' F2 D B U R"), TurnSet::usual(Size::THREE));
    let question = Question::new(&start, Goal::Blocks(Blocks::CROSS), &turns);
    let found = answers(&mut Finder::new(MEMORY), &question, 60).unwrap();
    assert_eq!(answers(&mut Finder::new(1_200_000), &question, 60).unwrap(), found);
    assert!(found.is_sorted_by_key(|answer| answer.turns.0.len()));
    let has_cross = |turns: &[Turn]| {
        let end = start.after(&Algorithm(turns.into()));
        (0..54).all(|at| !Blocks::CROSS.hold(Size::THREE, at) || end.stickers()[at] as usize == at / 9)
    };
    for (at, Answer { turns, .. }) in found.iter().enumerate() {
        assert!(has_cross(&turns.0) && turns.simplified() == *turns);
        assert!((0..turns.0.len()).all(|at| !has_cross(&[&turns.0[..at], &turns.0[at + 1..]].concat())), "{turns}");
        assert!(found[..at].iter().all(|other| start.after(&other.turns) != start.after(turns)));
    }
    assert_eq!(ask(&cube(3, "R L"), "solved", "R L", false, 9).unwrap(), ["R' L'"]);
    assert_eq!(ask(&cube(3, "R2 U2"), "solved", "R2 U2", false, 9).unwrap().len(), 2);
}

#[test]
fn what_the_turns_cannot_reach_is_refused() {
    let solved = cube(3, "");
    let (flipped, twisted) = (cycled(&solved, &[7, 19]), cycled(&solved, &[8, 9, 20]));
    let faces = "U R F D L B";
    assert!(is_unreachable(&cube(3, "F"), "solved", "R U") && is_unreachable(&cube(3, "F"), "eo", "R U L D F2"));
    // R and U keep the corners' order in step, though each corner can go anywhere.
    let a_permutation = cube(3, "R' F R' B2 R F' R' B2 R2");
    assert!(is_unreachable(&a_permutation, "solved", "R U") && !is_unreachable(&a_permutation, "oll", "R U"));
    assert!(is_unreachable(&flipped, "eo", faces) && !is_unreachable(&flipped, "f2l", faces));
    assert!(is_unreachable(&twisted, "oll", faces) && !is_unreachable(&twisted, "f2l+eo", faces));
    // Neither the corners alone nor the edges alone show a swap.
    let swapped = cycled(&cycled(&solved, &[7, 5]), &[19, 10]);
    assert!(is_unreachable(&swapped, "solved", faces) && !is_unreachable(&swapped, "oll", faces));
    let hidden = Pattern::new(Size::THREE, |at| (at != 19 && at != 10).then(|| swapped.stickers()[at]));
    assert!(!is_unreachable(hidden, "solved", faces));
    assert!(is_unreachable(&cube(4, "2R"), "solved", faces) && !is_unreachable(&cube(4, "2R U"), "solved", "Rw R U"));
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    let twice = Pattern::new(Size::THREE, |at| (at < 9 || at == 19).then_some(Face::U));
    assert_eq!(ask(twice.clone(), "solved", "R U", false, 1), Err(FindError::NoSuchCube("edges")));
    assert_eq!(ask(&cube(4, ""), "cross", "R U", false, 1), Err(FindError::GoalSize(4.try_into().unwrap())));
    let turns = TurnSet::usual(Size::THREE);
    let question = Question::new(&cube(3, "R"), Goal::Target(twice), &turns);
    assert_eq!(answers(&mut Finder::new(MEMORY), &question, 1), Err(FindError::NoSuchTarget("edges")));
    assert!(["", "Q", "M"].iter().all(|turns| TurnSet::parse(turns, Size::TWO).is_err()));
    assert!("cross+".parse::<Goal>().is_err());
}

#[test]
fn tables_are_kept_within_the_memory_and_a_stop_spoils_nothing() {
    let (turns, mut random) = (TurnSet::usual(Size::THREE), rng(2));
    let (mut finder, mut fresh) = (Finder::new(1 << 20), Finder::new(MEMORY));
    for (round, goal) in ["cross", "first-block", "eo", "x-cross"].into_iter().cycle().take(24).enumerate() {
        let question = Question::new(&scrambled(&turns, 7, &mut random), goal.parse().unwrap(), &turns);
        let asked = std::cell::Cell::new(0);
        finder.shortest(&question, &|| asked.replace(asked.get() + 1) > round).unwrap();
        assert_eq!(finder.shortest(&question, &|| false), fresh.shortest(&question, &|| false));
        assert!(finder.kept.iter().map(Pruning::bytes).sum::<usize>() <= 1 << 20);
    }
    assert_eq!(fresh.kept.len(), 4);
}

#[test]
fn a_large_cubes_centres_leave_room_for_tables() {
    let (turns, go_on) =
        (TurnSet::parse("Rw Uw Fw 3Rw 3Uw 3Fw", 7.try_into().unwrap()).unwrap(), &mut |_| Continue(()));
    let question = Question::new(&cube(7, "Rw"), Goal::Solved, &turns);
    let problem = Problem::new(&question, |_| Continue(1)).unwrap().continue_value().unwrap();
    let mut pruning = Pruning::new(&problem);
    for nodes in [0, 1 << 20] {
        pruning.nodes = nodes;
        assert!(pruning.grow(&problem, 8 << 20, &mut |_| {}, go_on).is_continue());
        assert!(!pruning.tables.is_empty() && pruning.bytes() <= 8 << 20);
    }
    assert!(pruning.tables[0].count() > 100_000);
}

/// Nearly solved cubes of three sizes, with every third sticker ignored.
fn patterns() -> [String; 3] {
    [2, 3, 4].map(|n| cube(n, "R U")).map(|it| {
        Pattern::new(it.size(), |at| Some(it.stickers()[at]).filter(|_| at % 3 != 0)).to_string() + " // two turns"
    })
}

proptest! {
    #![proptest_config(few_cases(128))]

    #[test]
    fn a_damaged_question_is_refused_or_answered_with_turns_that_reach_its_goal(
        pattern in damaged_among(&patterns()),
        turns in prop_oneof![Just("R U".into()), damaged_among(&["<R, U, M2>", "R U 2R Fw x"])],
        goal in damaged_among(&["eo+cross", "pair-fr, first-block", "oll", "f2l+solved"]),
        is_target: bool,
    ) {
        let Ok(pattern) = pattern.parse::<Pattern>() else { return Ok(()) };
        prop_assert_eq!(&pattern.to_string().parse(), &Ok(pattern.clone()));
        let Ok(turns) = TurnSet::parse(&turns, pattern.size()) else { return Ok(()) };
        let solved = Cube::solved(pattern.size());
        let effects = |set: &TurnSet| -> HashSet<String> {
            set.turns.iter().map(|&turn| solved.after(&Algorithm(vec![turn])).to_string()).collect()
        };
        prop_assert_eq!(effects(&TurnSet::parse(&turns.to_string(), pattern.size()).unwrap()), effects(&turns));
        let question = match is_target {
            true => Question::new(&solved, Goal::Target(pattern.clone()), &turns),
            false => Question::new(pattern.clone(), goal.parse().unwrap_or(Goal::Solved), &turns),
        };
        let found = Finder::new(MEMORY).shortest(&Question { most_turns: 2, ..question }, &|| false);
        if let Ok(Some(answer)) = found && is_target {
            let reached = solved.after(&answer);
            let mut pairs = pattern.stickers().iter().zip(reached.stickers());
            prop_assert!(pairs.all(|(wanted, &found)| wanted.is_none_or(|it| it == found)));
        }
    }
}
