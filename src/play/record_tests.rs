use proptest::prelude::*;
use rand::seq::IteratorRandom;

use super::Record;
use crate::board::Goal;
use crate::testing::{property_config, random_position, rng};

const TEXT: &str = "[Format \"qubik 1\"]\n[X \"Ada \\\"A\\\" L\"]\n[O \"rules\"]\n[Position \"3x3 first-line x\"]\n\
                    [Result \"1-0\"]\n\n1. a1 a2 2. b1 b2 3. c1 1-0\n";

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
    ] {
        assert_eq!(read(&text), TEXT, "{text}");
    }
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
        (TEXT, " ", "line 1: there is no game here"),
    ] {
        let found = read(&TEXT.replacen(good, bad, 1));
        assert!(found.starts_with(message), "{found}");
    }
}

#[test]
fn a_link_holds_the_game_and_is_refused_wherever_it_is_cut() {
    let link = Record::read_all(TEXT).unwrap()[0].link();
    assert_eq!(link, "#game=1~3x3~first-line~~x~~rules~a1-a2-b1-b2-c1~5");
    assert_eq!(read(&format!("https://qubik.example/{link}\n")), TEXT.replace("[X \"Ada \\\"A\\\" L\"]\n", ""));
    assert!((0..link.len()).all(|end| Record::read_all(&link[..end]).is_err()));
    assert!(read(&link.replace("=1", "=2")).contains("needs a newer qubik"));
}

proptest! {
    #![proptest_config(property_config())]

    #[test]
    fn text_and_links_are_read_back(seed: u64, shape in "[2-4]\\^[2-4]", blocks in 0..3usize, length in 0..30usize, name in "[ -~é“”]{0,12}") {
        let rng = &mut rng(seed);
        let start = random_position(rng, shape.parse().unwrap(), Goal::MostLines, blocks, blocks);
        let moves = start.free_cells().sample(rng, length);
        let record = Record { tags: vec![("Event".into(), name)], start, moves };
        prop_assert_eq!(Record::read_all(&record.to_string()), Ok(vec![record.clone()]));
        prop_assert_eq!(Record::read_all(&record.link()), Ok(vec![Record { tags: Vec::new(), ..record }]));
    }

    #[test]
    fn damaged_text_never_panics(at in 0..TEXT.len(), cut in 0..8usize, extra in "[\\[\\]{};\"\\\\ \n.1a“é]{0,4}|#game=[1~x3-]{0,20}") {
        let text = format!("{}{extra}{}", &TEXT[..at], &TEXT[(at + cut).min(TEXT.len())..]);
        if let Ok(records) = Record::read_all(&text) {
            prop_assert_eq!(Record::read_all(&read(&text)), Ok(records));
        }
    }
}
