use proptest::prelude::*;
use rand::seq::IteratorRandom;

use super::Record;
use crate::board::{Goal, Rules};
use crate::cube::{Algorithm, Size};
use crate::play::study::Puzzle;
use crate::play::{GameId, Letter, Practice, Visitor};
use crate::testing::{damaged, damaged_among, property_config, random_position, rng};

const TEXT: &str = "[Format \"qubik 1\"]\n[X \"Ada \\\"A\\\" L\"]\n[O \"rules\"]\n[Position \"3x3 first-line x\"]\n\
                    [Result \"1-0\"]\n\n1. a1 a2 2. b1 b2 3. c1 1-0\n";
const LINK: &str = "#game=1~3x3~first-line~300000000~o~level2~~b2-a2~x-resigned~2";

fn read(text: &str) -> String {
    Record::read_all(text).map_or_else(|error| error.to_string(), |all| all.iter().map(Record::to_string).collect())
}

#[test]
fn a_record_is_read_however_it_was_saved() {
    for text in [
        TEXT.into(),
        format!("\u{feff}{}", TEXT.replace('\n', "\r\n\r\n")),
        TEXT.replace("1. a1 a2 2. b1", "1.A1,\u{a0}A2 {a\nremark} 2...\tb1!? ; more\n"),
        TEXT.replace("1. a1 a2 2. b1 b2 3. c1 1-0", "a1;a2;b1;b2;c1"),
        TEXT.replace("[O \"rules\"]", "[ O “rules” ]").replace("Position", "POSITION"),
        format!("# My games\r{}", TEXT.replace('\n', "\r").replace("b1", "b\u{200b}1").replace("k 1", "k\u{a0}1")),
        TEXT.lines().map(|line| format!("\"{}\";;\n", line.replace('"', "\"\""))).collect(),
        TEXT.replace("1. a1 a2 2. b1 b2 3. c1", "\"a1\";;\"a2\",\"b1\" ; b3 was better\n{\n# }b2 c1"),
        TEXT.replace("1. a1 a2 2. b1 b2 3. c1", "7. a1 8. a2 9. b1 9... b2 10.c1"),
        TEXT.replace("rules", "rules\u{200b}"),
    ] {
        assert_eq!(read(&text), TEXT, "{text}");
    }
    assert!(read("[Format \" qubik  1\"] [termination \"O\u{a0} resigned\"] 1a1").ends_with("1a1 1-0\n"));
    assert_eq!(read(&TEXT.repeat(3)), TEXT.repeat(3));
    assert!(read("1a1 2b2").ends_with("[Position \"4x4x4 first-line x\"]\n[Result \"*\"]\n\n1. 1a1 2b2 *\n"));
}

#[test]
fn each_fault_names_its_line_and_cause() {
    for (good, bad, message) in [
        ("qubik 1", "qubik 2", "line 1: the format is 'qubik 2'"),
        ("[O \"rules\"]", "[O rules]", "line 3: '[O rules]' is not a tag"),
        ("[O ", "[x ", "line 3: the tag x is given twice"),
        ("[Position", "[FEN", "line 4: give the board in a Position tag"),
        ("3x3 ", "3x4 ", "line 4: '3x4' has sides"),
        ("b2", "b1", "line 7: move 2 cannot be played: b1 is taken"),
        ("b2", "b9", "line 7: 'b9' is not a cell"),
        ("3. c1", "", "line 7: the result is 1-0, but the moves stop before the end"),
        ("c1 1-0", "c1 0-1", "line 7: the result is 0-1, but the moves give 1-0"),
        ("3. c1", "{ 3. c1", "line 7: a comment that begins with { is never closed"),
        ("[Format", "Games of May\n[Format", "line 1: 'Games' is not a move: put # before a title"),
        ("[Position", "[Postion", "line 7: give the board in a Position tag, not Postion"),
        ("a2 2.", "a2 ; 2.", "line 7: moves follow a ; which begins a comment"),
        ("2. b1", "\n1. b1", "line 8: move 1 cannot follow move 1"),
        ("3. c1", "9. c1", "line 7: move 9 cannot follow move 2"),
        ("c1 1-0", "c1 1-0\n#game=", "line 8: this is no record"),
        ("[X ", "\n\n{ [X ", "line 4: a comment that begins with { is never closed"),
        (TEXT, " ", "line 1: there is no game here"),
    ] {
        let found = read(&TEXT.replacen(good, bad, 1));
        assert!(found.starts_with(message), "{found}");
    }
}

#[test]
fn a_forgotten_brace_is_not_closed_by_a_later_comment() {
    let (tag, unclosed) =
        ("[Position \"3x3\"]\n", "line 2: a comment that begins with { is not closed before the next {");
    for (moves, next) in [
        (format!("1. a1 {{good start b1 *\n\n{tag}1. b2 {{centre}} c3 *"), 5),
        ("1. a1 {good start b1 2. c1 {nice} c2".into(), 2),
        (format!("1. a1 {{good start\n{tag}{{centre}} b2"), 4),
    ] {
        assert_eq!(read(&format!("{tag}{moves}")), format!("{unclosed}, on line {next}"));
    }
    assert!(read(&format!("{tag}a1 {{sad :-{{ as b2 won}} {{ [X \"old\"]\nb3 }} c1")).ends_with("1. a1 c1 *\n"));
}

#[test]
fn moves_may_be_three_digits_from_1() {
    for text in ["1. 111 213 2.434", "111, 213, 434"] {
        assert!(Record::read_any(text).unwrap().to_string().ends_with("1. 1a1 2c1 2. 4d3 *\n"), "{text}");
    }
    assert!(read("[Position \"5^3\"] 111").contains("the index of 5b3, or layer, row and column for 1a1"));
    assert!(read("1 1a1 2b2").contains("'1' is not a cell"));
    assert!(read("111 ; 213 434").contains("moves follow a ;"));
}

#[test]
fn a_paste_that_is_no_game_is_told_what_it_is_not() {
    assert_eq!(Record::read_any("hello").unwrap_err(), "'hello' is not a position, a game's record or a link");
    assert!(Record::read_any("{\"league\":{\"version\":1}}").unwrap_err().contains("a league's file of games"));
}

#[test]
fn a_link_holds_the_game_and_is_refused_wherever_it_is_cut() {
    let link = Record::read_all(TEXT).unwrap()[0].link();
    assert_eq!(link, "#game=1~3x3~first-line~~x~~rules~a1-a2-b1-b2-c1~5");
    assert_eq!(read(&format!("https://qubik.example/{link}\n")), TEXT.replace("[X \"Ada \\\"A\\\" L\"]\n", ""));
    assert!((0..link.len()).all(|end| Record::read_all(&link[..end]).is_err()));
    assert!(read(&link.replace("=1", "=2")).contains("needs a newer qubik"));
}

#[test]
fn a_link_is_read_however_it_was_passed_on() {
    let studied = |name| format!("http://a/#{name}={}/1", &LINK["#game=".len()..]);
    for text in [
        format!("# Links\n\n\"http://a/{LINK}\",,\r"),
        format!("<http://a/{}>.", LINK.replace('~', "%7E").replace("b2", "b\u{ad}2")),
        LINK.to_uppercase(),
        studied("analysis"),
        studied("review"),
    ] {
        assert_eq!(Record::read_all(&text).unwrap()[0].link(), LINK, "{text}");
        assert_eq!(Record::read_any(&text).unwrap().link(), LINK, "{text}");
    }
    assert!(read(&format!("{},{LINK}", studied("review"))).contains("cut short or damaged"));
}

#[test]
fn a_game_with_all_the_tags_allowed_is_read_again_once_saved() {
    let tags: String = (0..64).map(|number| format!("[T{number} \"C:\\games\"]")).collect();
    let game = Record::read_all(&format!("{tags} 1a1")).unwrap().remove(0).into_game(GameId(1), Visitor::Owner);
    let saved = Record::of(&game, Some("2026.12.25".into()));
    assert_eq!(saved.tag("T0"), Some("C:\\games"));
    assert_eq!(Record::read_all(&saved.to_string()), Ok(vec![saved]));
    assert!(read(&format!("{tags}[More \"\"] 1a1")).contains("may have 64 tags"));
}

proptest! {
    #![proptest_config(property_config())]

    #[test]
    fn text_and_links_are_read_back(seed: u64, shape in "[2-4]\\^[2-4]", blocks in 0..3usize, rules in 0..6usize, length in 0..30usize, name in "[ -~é“”]{0,12}") {
        let (rng, shape, rules) = (&mut rng(seed), shape.parse().unwrap(), Rules::all().nth(rules).unwrap());
        prop_assume!(rules.placement.check_shape(shape).is_ok());
        let start = random_position(rng, shape, rules, blocks, blocks);
        let mut record = Record { tags: vec![("Event".into(), name)], ..Record::at(start) };
        while let Some(cell) = record.end().legal_moves().choose(rng).filter(|_| record.moves.len() < length) {
            record.moves.push(cell);
        }
        prop_assert_eq!(Record::read_all(&record.to_string()), Ok(vec![record.clone()]));
        prop_assert_eq!(Record::read_all(&record.link()), Ok(vec![Record { tags: Vec::new(), ..record }]));
    }

    #[test]
    fn a_damaged_link_is_refused_or_read_back(text in prop_oneof![damaged(LINK), damaged(&LINK.replace("game", "review"))]) {
        if let Ok(record) = Record::read_any(&text) {
            prop_assert_eq!(Record::read_any(&record.link()), Ok(record));
        }
    }

    #[test]
    fn a_puzzles_link_is_read_back(seed: u64, shape in "[3-4]\\^[2-3]", pieces in 0..6usize, falls: bool, length in Puzzle::LENGTHS) {
        let rules = Rules { goal: Goal::FirstLine, placement: falls.into() };
        let position = random_position(&mut rng(seed), shape.parse().unwrap(), rules, 1, pieces);
        let puzzle = Puzzle { position, length };
        prop_assert_eq!(Record::read_any(&puzzle.link()), Ok(Record::at(puzzle.position.clone())));
        prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }

    #[test]
    fn a_damaged_puzzle_is_refused_or_read_back(text in damaged("1~3x3~120000000~x~3")) {
        if let Ok(puzzle) = text.parse::<Puzzle>() {
            prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
        }
    }

    #[test]
    fn a_cubes_link_is_read_back_even_from_a_damaged_one(
        size in 3..=7usize,
        turns in "(([23]?[RUF]w?|2-3Lw|[mxy])2?'? ){0,9}",
        text in prop_oneof![damaged("1~5~2-3Rwi_M2~xi_2U~4"), damaged("1~UFUFRRRRFDFDDBDBLLLLUBUB~~Ri~1")],
    ) {
        let size = Size::try_from(size).unwrap();
        let scrambled = Practice::scrambled(size, Algorithm::parse(&turns, size).unwrap());
        for practice in Practice::from_link(&text).into_iter().chain([scrambled]) {
            let opened = Practice::from_link(&practice.link()["#cube=".len()..]).unwrap();
            prop_assert_eq!((opened.link(), opened.cube()), (practice.link(), practice.cube()));
        }
    }

    #[test]
    fn damaged_text_never_panics(at in 0..TEXT.len(), cut in 0..8usize, extra in "[\\[\\]{};\"\\\\ \n.1a“é]{0,4}|#game=[1~x3-]{0,20}") {
        let text = format!("{}{extra}{}", &TEXT[..at], &TEXT[(at + cut).min(TEXT.len())..]);
        if let Ok(records) = Record::read_all(&text) {
            prop_assert_eq!(Record::read_all(&read(&text)), Ok(records));
        }
    }

    #[test]
    fn a_damaged_game_under_other_rules_is_refused_or_read_back(text in damaged_among(&[
        "[Position \"score-four\"]\n[Event \"Club\"]\n1. a1 {low} a1 2. 1b2 ; why\nd4 *",
        "[Position \"3x3 avoid-line gravity o\"]\n[Result \"0-1\"]\n1... a 2. b a 0-1",
        "http://a/#game=1~3x3~avoid-line~~x~~rules~a1-a2~2",
        "{\"position\": \"3x3x3 first-line gravity x\", \"value\": \"win\"}",
        "111 222 1a4 4d4",
        TEXT,
    ])) {
        if let Ok(record) = Record::read_any(&text) {
            prop_assert_eq!(Record::read_any(&record.link()).map(|it| it.end()), Ok(record.end()));
            prop_assert_eq!(Record::read_all(&record.to_string()).map(|it| it[0].end()), Ok(record.end()));
        }
    }

    #[test]
    fn a_damaged_letter_is_refused_or_can_be_answered(text in damaged("1~0000000000000abc~o~3x3~first-line~~x~~~b2-a1-c3~3")) {
        if let Ok(letter) = Letter::read(&text) {
            let (end, game) = (letter.record.end(), letter.deliver(Visitor::Owner, None)?.0);
            let reply = Letter::read(&game.letter().unwrap()["#turn=".len()..]);
            prop_assert_eq!(reply.map(|it| it.record.end()), Ok(end));
        }
    }

    #[test]
    fn a_damaged_link_to_an_algorithm_is_refused_or_read_back(text in damaged_among(&[
        "2~3~R_Ui~F~%5BR%2C_U-%5D2_%2F%2F_%C3%A9%0AM~12",
        "2~5~2-3Rw~~x_%2F%2Aheld%2A%2F_%282R_u-%293~8",
    ])) {
        if let Ok(practice) = Practice::from_link(&text) {
            let opened = Practice::from_link(&practice.link()["#cube=".len()..]).unwrap();
            prop_assert_eq!(opened.cube(), practice.cube());
        }
    }

    #[test]
    fn an_algorithm_with_any_comment_survives_its_link(comment in "[ -~é’]{0,12}") {
        let (practice, text) = (Practice::scrambled(Size::THREE, Algorithm::default()), format!("R U' // {comment}\nF2"));
        if let Ok(link) = practice.link_to(&text) {
            let opened = Practice::from_link(&link["#cube=".len()..]).unwrap();
            prop_assert_eq!(opened.link_to(&text).unwrap(), link);
        }
    }
}
