use super::*;

fn parse(text: &str) -> Algorithm {
    Algorithm::parse(text, Size::THREE).unwrap()
}

fn at(millis: u64) -> Moment {
    Moment { clock: PageId(1), millis }
}

fn turn(practice: &mut Practice, text: &str, millis: u64) -> Option<SolveTime> {
    practice.step(CubeAction::Turn(parse(text).0[0]), at(millis), 0).unwrap()
}

fn follow(practice: &mut Practice, turns: Algorithm) -> Result<(), CubeRefusal> {
    practice.follow(Guide::of_algorithm(&turns.to_string(), &turns, practice.size()), &turns.0)
}

#[test]
fn the_timer_runs_from_the_first_turn_to_the_last_and_a_time_is_earned_once() {
    let mut practice = Practice::scrambled(Size::THREE, parse("R U"));
    turn(&mut practice, "y", 100);
    assert_eq!(practice.timer, Timer::Ready);
    assert_eq!((turn(&mut practice, "U'", 1000), practice.finish), (None, None));
    assert_eq!(turn(&mut practice, "F'", 3500), Some(SolveTime { millis: 2500, moves: 2 }));
    practice.step(CubeAction::Undo, at(4000), 0).unwrap();
    assert_eq!((practice.cube(), practice.finish), (&Cube::solved(Size::THREE).after(&parse("R y")), None));
    assert_eq!(practice.step(CubeAction::Redo, at(5000), 0), Ok(None));
    assert_eq!((practice.finish, practice.timer.read(at(9000))), (Some(Finish::Unranked), Some(2500)));
}

#[test]
fn a_last_turn_on_another_clock_or_before_the_first_earns_no_time() {
    for last in [Moment { clock: PageId(2), millis: 9000 }, at(999)] {
        let mut practice = Practice::scrambled(Size::THREE, parse("R U"));
        turn(&mut practice, "U'", 1000);
        assert_eq!(practice.step(CubeAction::Turn(parse("R'").0[0]), last, 0), Ok(None));
        assert_eq!((practice.finish, practice.timer), (Some(Finish::OtherClock), Timer::Stopped(None)));
    }
}

#[test]
fn turns_that_were_lined_up_earn_no_time_even_if_they_are_then_made_by_hand() {
    let mut practice = Practice::scrambled(Size::THREE, parse("R"));
    follow(&mut practice, parse("R'")).unwrap();
    assert_eq!((turn(&mut practice, "R'", 10), practice.finish), (None, Some(Finish::Unranked)));
}

#[test]
fn the_guides_next_turn_follows_it_and_any_other_is_to_be_taken_back() {
    let mut practice = Practice::of(Cube::solved(Size::THREE));
    follow(&mut practice, parse("R U2 F D")).unwrap();
    turn(&mut practice, "R", 0);
    turn(&mut practice, "U2'", 0);
    assert_eq!((practice.guide.is_some(), practice.ahead()), (true, &*parse("F D").0));
    let place = practice.clone();
    let astray = |turns: &str| {
        let mut practice = place.clone();
        turns.split(' ').for_each(|name| _ = turn(&mut practice, name, 0));
        practice
    };
    assert_eq!((astray("F' y").strays(), astray("F' y").asked()), (2, parse("y'").0.pop()));
    for there_and_back in ["F' F", "L y y' L'", "B2 B B", "B2 B' B'", "M2 M2'"] {
        assert_eq!(astray(there_and_back), place, "{there_and_back}");
    }
    assert_eq!(astray("F2 F'"), astray("F"));
    for actions in [&[CubeAction::Undo, CubeAction::Redo][..], &[CubeAction::Seek(2)]] {
        let mut practice = astray("L B");
        actions.iter().for_each(|&action| _ = practice.step(action, at(0), 0));
        assert_eq!(practice, place);
    }
    let mut closed = astray("L");
    closed.step(CubeAction::CloseGuide, at(0), 0).unwrap();
    assert_eq!(closed.turns(), parse("R U2 L").0);
}

#[test]
fn a_solution_is_closed_by_solving_the_cube_another_way() {
    let mut practice = Practice::scrambled(Size::THREE, parse("R L"));
    let guide = Guide { kind: GuideKind::Solution, ..Guide::of_algorithm("L' R'", &parse("L' R'"), Size::THREE) };
    practice.follow(guide, &parse("L' R'").0).unwrap();
    ["R'", "L'"].into_iter().for_each(|name| _ = turn(&mut practice, name, 0));
    assert_eq!((&practice.guide, practice.ahead(), practice.finish), (&None, &[][..], Some(Finish::Unranked)));
}

#[test]
fn each_form_in_which_a_guide_was_stored_is_still_read() {
    let first = r#"{"kind":"play-back","base":1,"stages":[{"name":"a","aim":"b","runs":[2,3]}]}"#;
    let stage = GuideStage { name: "a".into(), aim: "b".into(), runs: vec![2, 3], notes: Vec::new() };
    let expected = Guide { base: 1, ..Guide::new(GuideKind::PlayBack, vec![stage]) };
    assert_eq!(serde_json::from_str::<Guide>(first).unwrap(), expected);
    let sight = serde_json::json!({ "marks": "*.-", "homes": [4], "from_left": true, "from_below": false });
    let notes = serde_json::json!([{ "title": "c", "words": "d", "sight": sight }]);
    let second = serde_json::json!({
        "kind": "lesson", "base": 1, "stages": [{ "name": "a", "aim": "b", "runs": [2], "notes": notes }],
        "strays": 1, "syllabus": "beginner", "exercise": "top-cross", "text": "R",
    });
    let read_back = |stored: &serde_json::Value| {
        serde_json::to_value(serde_json::from_value::<Guide>(stored.clone()).unwrap()).unwrap()
    };
    let mut third = second.clone();
    third["second_quarters"] = serde_json::json!([]);
    assert_eq!(read_back(&second), third);
    third["second_quarters"] = serde_json::json!([1]);
    assert_eq!(read_back(&third), third);
}

#[test]
fn an_algorithms_lines_are_its_runs_and_its_comments_their_notes() {
    let stage = |text: &str| Guide::of_algorithm(text, &parse(text), Size::THREE).stages.remove(0);
    let lines = stage("// Mine\r\nR U // cross\n\n[R, U]\nF // last");
    assert_eq!(lines.runs, [2, 4, 1]);
    assert_eq!(Vec::from_iter(lines.notes.iter().map(|note| &note.words)), ["Mine · cross", "", "last"]);
    for whole in ["[R,\nU] // a", "R U /*\nF\n*/ R' U'"] {
        assert_eq!((stage(whole).runs, stage(whole).notes), (vec![4], Vec::new()));
    }
}

#[test]
fn a_link_keeps_an_algorithm_as_it_was_written_and_the_cube_that_it_is_played_from() {
    let text = "[R, U]2 // one_two-three ~ 100% ’é\n2-3Rw' /* x */";
    let size = Size::try_from(4).unwrap();
    let (turns, mut practice) = (Algorithm::parse(text, size).unwrap(), Practice::of(Cube::solved(size)));
    practice.step(CubeAction::Turn(turns.0[0]), at(0), 0).unwrap();
    let (link, set_up) = (practice.link_to(text).unwrap(), practice.cube().clone());
    practice.follow(Guide::of_algorithm(text, &turns, size), &turns.0).unwrap();
    practice.step(CubeAction::Seek(5), at(0), 0).unwrap();
    assert_eq!(practice.link_to(text).unwrap(), link);
    assert_eq!(practice.link_to("F' // other").unwrap(), "#cube=2~4~~R_R_U_Ri_Ui~F-_%2F%2F_other~6");
    let fragment = &link["#cube=".len()..];
    let opened = Practice::from_link(fragment).unwrap();
    assert_eq!((opened.cube(), opened.ahead(), &opened.guide), (&set_up, &*turns.0, &practice.guide));
    assert!((0..fragment.len()).all(|end| Practice::from_link(&fragment[..end]).is_err()));
    let pasted = Pasted::read(&link, Size::THREE, Expected::Turns).unwrap();
    assert_eq!((pasted.start().unwrap().cube(), &*pasted.written), (&set_up, text));
    let other_site = "https://alg.cubing.net/?puzzle=2x2x2&setup=F&alg=R-%2F%2Fa";
    assert_eq!(practice.link_to(other_site).unwrap(), "#cube=2~2~F~~R-%2F%2Fa~2");
    let long = format!("R //{}", "a".repeat(Guide::MOST_TEXT_BYTES));
    assert!(practice.link_to(&long).unwrap_err().to_string().contains("at most 20000 bytes"));
}

#[test]
fn a_guides_half_turn_is_followed_by_two_quarter_turns_either_way() {
    for quarter in ["U", "U'"] {
        let mut practice = Practice::of(Cube::solved(Size::THREE));
        turn(&mut practice, "D", 0);
        let stage = |runs| GuideStage { name: String::new(), aim: String::new(), runs, notes: Vec::new() };
        let guide = Guide::new(GuideKind::Lesson, vec![stage(vec![1]), stage(vec![1, 1])]);
        practice.follow(guide, &parse("R U2 F2").0).unwrap();
        ["R", quarter, quarter].into_iter().for_each(|name| _ = turn(&mut practice, name, 0));
        assert_eq!(practice.turns(), parse(&format!("D R {quarter} {quarter} F2")).0);
        assert_eq!(practice.guide.as_ref().unwrap().stages, [stage(vec![1]), stage(vec![2, 1])]);
        assert_eq!(practice.guide.as_ref().unwrap().second_quarters, [2]);
        ["F2", "B"].into_iter().for_each(|name| _ = turn(&mut practice, name, 0));
        assert_eq!(practice.guide, None);
    }
    let mut full = Practice::of(Cube::solved(Size::THREE));
    follow(&mut full, parse("(R2 U)2500")).unwrap();
    turn(&mut full, "R", 0);
    assert_eq!(full.turns(), parse("R").0);
}

#[test]
fn only_a_cube_that_began_mixed_is_finished() {
    for (scramble, finish) in [("R R'", None), ("R", Some(Finish::Unranked))] {
        let mut practice = Practice::new(Cube::solved(Size::THREE), parse(scramble), parse("R'"), 1);
        turn(&mut practice, "R", 0);
        assert_eq!(practice.cube().is_solved(), finish.is_none());
        turn(&mut practice, "R'", 0);
        assert_eq!(practice.finish, finish);
    }
}

#[test]
fn the_turns_of_a_cube_that_undo_left_can_be_redone_after_something_new() {
    let mut mat = Mat::default();
    let press = |mat: &mut Mat, action, times| (0..times).for_each(|_| _ = mat.step(action, at(0), 0).unwrap());
    let front = CubeAction::Turn(parse("F").0[0]);
    press(&mut mat, front, 1);
    mat.begin(Practice::scrambled(Size::THREE, parse("R U")));
    press(&mut mat, front, 10);
    press(&mut mat, CubeAction::Undo, 11);
    press(&mut mat, front, 1);
    press(&mut mat, CubeAction::Undo, 3);
    press(&mut mat, CubeAction::Redo, 10);
    assert_eq!((mat.practice.scramble(), mat.practice.made()), (&parse("R U"), 10));
    press(&mut mat, CubeAction::Redo, 3);
    assert_eq!(mat.practice.path(), parse("F F"));
}

#[test]
fn a_refusal_changes_nothing() {
    let mut practice = Practice::of(Cube::solved(Size::TWO));
    let long = Algorithm::parse("(R U)2501", Size::TWO).unwrap();
    assert_eq!(follow(&mut practice, long), Err(CubeRefusal::TooManyTurns));
    assert_eq!(practice.step(CubeAction::Turn(parse("R").0[0]), at(0), 0), Err(CubeRefusal::OtherSize));
    assert_eq!(practice, Practice::of(Cube::solved(Size::TWO)));
}

#[test]
fn an_unfinished_cube_outlasts_any_number_of_scrambles_and_an_undo_too_many_loses_nothing() {
    let mut mat = Mat::default();
    turn(&mut mat.practice, "F", 0);
    let mine = Practice { left_at: 1, ..mat.practice.clone() };
    (1..20).for_each(|length| mat.begin(Practice::scrambled(Size::THREE, parse(&"R U ".repeat(length)))));
    let newest = mat.practice.clone();
    let press = |mat: &mut Mat, action, times| (0..times).for_each(|_| _ = mat.step(action, at(0), 0).unwrap());
    press(&mut mat, CubeAction::Undo, 5);
    assert_eq!((&mat.practice, mat.earlier.len()), (&mine, 0));
    press(&mut mat, CubeAction::Undo, 3);
    press(&mut mat, CubeAction::Redo, 9);
    assert_eq!(mat.practice, newest);
    press(&mut mat, CubeAction::Undo, 1);
    press(&mut mat, CubeAction::Turn(parse("D").0[0]), 1);
    press(&mut mat, CubeAction::Undo, 2);
    assert_eq!(mat.practice, newest);
}

#[test]
fn long_cubes_are_set_aside_only_as_far_as_their_turns_allow() {
    let mut mat = Mat::default();
    (0..5).for_each(|_| mat.begin(Practice::new(Cube::solved(Size::THREE), parse("F"), parse("(R U)1500"), 0)));
    assert_eq!(mat.earlier.len(), 2);
}

#[test]
fn a_link_keeps_the_cube_and_no_shorter_part_of_it_opens() {
    let size = Size::try_from(5).unwrap();
    let large = Practice::scrambled(size, Algorithm::parse("2-3Rw' M2 x' 2U", size).unwrap());
    let mut painted = Practice::of(Cube::solved(Size::THREE).after(&parse("R U")));
    turn(&mut painted, "F'", 0);
    assert_eq!(large.link(), "#cube=1~5~2-3Rwi_M2_xi_2U~~4");
    for practice in [large, painted] {
        let fragment = &practice.link()["#cube=".len()..];
        let opened = Practice::from_link(fragment).unwrap();
        assert_eq!((opened.cube(), opened.ranked), (practice.cube(), false));
        assert!((0..fragment.len()).all(|end| Practice::from_link(&fragment[..end]).is_err()));
    }
    assert!(Practice::from_link("3~3").unwrap_err().contains("newer qubik"));
}

#[test]
fn an_average_of_five_drops_the_fastest_and_the_slowest() {
    let average = |millis: &[u32]| {
        Times::new(0, None, millis.iter().map(|&millis| SolveTime { millis, moves: 1 }).collect()).average_of_five
    };
    assert_eq!(average(&[10, 900, 30, 1, 20, 5000]), Some(20));
    assert_eq!(average(&[10, 900, 30, 1]), None);
    assert_eq!(average(&[1, 10_000, 10_010, 10_010, 99_000]), Some(10_010));
    assert_eq!(average(&[1, 10_009, 10_009, 10_019, 99_000]), Some(10_000));
    assert_eq!(average(&[1, 600_000, 600_000, 601_500, 999_000]), Some(601_000));
}
