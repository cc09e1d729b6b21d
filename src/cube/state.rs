//! Reads the stickers of a cube as people and programs write them.

use std::str::FromStr;

use super::layout::{self, Layout};
use super::{Cube, Face};
use crate::text::{is_blank, lines};

/// No state is shorter, even with a few stickers missing.
pub(super) const LEAST_STICKERS: usize = 20;

/// A cube, and how it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub cube: Cube,
    /// What stood for each colour.
    pub letters: [char; 6],
    pub layout: Layout,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    #[error(
        "wrong length: there are {0} stickers, but 3x3x3 has 54, 2x2x2 has 24, and larger cubes 96, 150, 216 or 294"
    )]
    Length(usize),
    #[error("sticker {number} is {}: use the faces U R F D L B, or the colours W R G Y O B", quote(*letter))]
    Letter { letter: char, number: usize },
    #[error("sticker {number} is {digit}: number the colours from 0 to 5, or from 1 to 6")]
    Digit { digit: char, number: usize },
    #[error("this is a real cube {0}: give its faces in the order U R F D L B, or as a net over several lines")]
    Layouts(String),
    #[error("a list of cubies has twelve edges and then eight corners, as in {}", layout::CUBIES)]
    Cubies,
}

/// A character of the user's, safe to print.
pub fn quote(letter: char) -> String {
    if letter == '\'' { "\"'\"".into() } else { format!("{letter:?}") }
}

impl State {
    /// In whichever known layout makes it a real cube. Our own goes first.
    pub fn read(text: &str) -> Result<State, StateError> {
        if let Some(cube) = layout::read_cubies(&without_comments(text)) {
            return Ok(State { cube, letters: Face::ALL.map(Face::letter), layout: Layout::Cubies });
        }
        let written = as_written(text).map_err(|error| if lists_pieces(text) { StateError::Cubies } else { error })?;
        if written.layout == Layout::Net {
            return Ok(written);
        }
        let (layout, cube) = layout::choose(&written.cube, !written.has_digits()).map_err(StateError::Layouts)?;
        Ok(State { cube, layout, ..written })
    }

    /// Whether text is meant as a state and not as an algorithm: 20 or more bare letters, or bare digits.
    ///
    /// Among letters that are run together, a slip or two, such as a digit, does not make it an algorithm. Nor do dots
    /// or brackets between the faces, or a comment.
    pub fn is_meant_by(text: &str) -> bool {
        let bare = without_comments(text);
        let count = |is_counted: fn(char) -> bool| bare.chars().filter(|&c| is_counted(c)).count();
        let (letters, digits) = (count(char::is_alphabetic), count(|c| c.is_ascii_digit()));
        let marks = count(|c| !c.is_alphabetic() && !is_gap(c));
        let dividers = count(|c| ".()[]".contains(c));
        let runs = || bare.split(|c: char| !c.is_alphabetic());
        let is_run_together = runs().any(|run| run.len() > 2);
        let has_suffix = runs().any(|run| matches!(run.as_bytes(), [b'A'..=b'Z', b'w' | b'i'] | [_, b'w', b'i']));
        let is_bare = !has_suffix && (marks == 0 || (marks - dividers <= 2 && is_run_together));
        (letters >= LEAST_STICKERS && is_bare) || (digits >= LEAST_STICKERS && letters <= 2) || as_written(text).is_ok()
    }

    /// Whether text looks like a state with a few slips: it has at least 44 letters, and six of them about equally
    /// often, as no algorithm has.
    pub fn is_nearly(text: &str) -> bool {
        let letters = letters_of(&without_comments(text)).0;
        let is_even =
            |letter: char| letters.iter().filter(|&&it| it == letter).count().abs_diff(letters.len() / 6) <= 2;
        letters.len() >= 44 && alphabet_of(&letters).into_iter().all(is_even)
    }

    /// How it was read, if that was not as our own states are.
    pub fn note(&self) -> Option<String> {
        let digits = self.has_digits().then(|| {
            let colours = Face::ALL.map(|face| format!("{} {}", self.letters[face as usize], face.colour()));
            format!(", and the digits as {}", colours.join(", "))
        });
        let is_ours = matches!(self.layout, Layout::OURS | Layout::Net) && digits.is_none();
        (!is_ours).then(|| format!("the state was read {}{}", self.layout, digits.unwrap_or_default()))
    }

    fn has_digits(&self) -> bool {
        self.letters[0].is_ascii_digit()
    }
}

/// What may stand between the letters of a state.
pub fn is_gap(c: char) -> bool {
    is_blank(c) || ",;/|\"“”".contains(c)
}

pub(super) fn without_comments(text: &str) -> String {
    lines(text).map(|line| line.split_once("//").map_or(line, |(before, _)| before)).collect::<Vec<_>>().join("\n")
}

fn lists_pieces(text: &str) -> bool {
    let count = |letters: usize| text.split(is_gap).filter(|word| word.len() == letters).count();
    (10..=14).contains(&count(2)) && (6..=10).contains(&count(3))
}

/// The letters in the order of the stickers, if the rows are those of the usual net.
fn unfold(rows: &[Vec<char>]) -> Option<Vec<char>> {
    let (n, letters) = (rows.len() / 3, rows.concat());
    let widths = [n, 4 * n, n].into_iter().flat_map(|width| std::iter::repeat_n(width, n));
    let sticker = |at| letters[Layout::NetRows.place(n, at)];
    rows.iter().map(Vec::len).eq(widths).then(|| (0..letters.len()).map(sticker).collect())
}

/// The letters in the order of the stickers, from text that lists them so, or that is laid out as the usual net.
pub(super) fn letters_of(text: &str) -> (Vec<char>, Layout) {
    // Programs print their arrays of digits in brackets.
    let has_letters = text.contains(char::is_alphabetic);
    let is_sticker = |&c: &char| !is_gap(c) && (has_letters || !"[]()".contains(c));
    let letters = |line: &str| line.chars().filter(is_sticker).map(|c| c.to_ascii_uppercase()).collect();
    let mut rows: Vec<Vec<char>> = lines(text).map(letters).filter(|row: &Vec<char>| !row.is_empty()).collect();
    // On a terminal, `apply` follows the net with the same state on one line, and perhaps with a word.
    rows.pop_if(|row| row.iter().copied().eq("SOLVED.".chars()));
    let repeated = rows.split_last().and_then(|(line, net)| unfold(net).filter(|letters| letters == line));
    repeated.or_else(|| unfold(&rows)).map_or_else(|| (rows.concat(), Layout::OURS), |letters| (letters, Layout::Net))
}

/// The letter of each colour: faces, colours or digits, whichever fits most, with stand-ins for any that never appear.
pub(super) fn alphabet_of(letters: &[char]) -> [char; 6] {
    let count = |letter: char| letters.iter().filter(|&&other| other == letter).count();
    let known = |alphabet: &[char; 6]| alphabet.map(count).iter().sum::<usize>();
    let alphabets = [*b"123456", *b"012345", *b"WRGYOB", *b"URFDLB"].map(|alphabet| alphabet.map(char::from));
    let mut alphabet = alphabets.into_iter().max_by_key(known).unwrap_or_default();
    // A stand-in fills a whole face's worth, which no slip of the finger does.
    let is_stand_in = |&letter: &char| !alphabet.contains(&letter) && 6 * count(letter) == letters.len();
    let mut stand_ins: Vec<char> = ('A'..='Z').filter(is_stand_in).collect();
    for missing in alphabet.iter_mut().filter(|letter| count(**letter) == 0) {
        *missing = stand_ins.pop().unwrap_or(*missing);
    }
    alphabet
}

/// Two slashes begin a comment, unless they only part the stickers.
fn as_written(text: &str) -> Result<State, StateError> {
    let read = |text: &str| {
        let (written, layout) = letters_of(text);
        let letters = alphabet_of(&written);
        let read = |(&letter, number): (&char, _)| match letters.iter().position(|&known| known == letter) {
            Some(at) => Ok(Face::ALL[at]),
            None if letter.is_ascii_digit() && letters[0].is_ascii_digit() => {
                Err(StateError::Digit { digit: letter, number })
            }
            None => Err(StateError::Letter { letter, number }),
        };
        let cube = Cube::from_stickers(written.iter().zip(1..).map(read).collect::<Result<_, _>>()?)?;
        Ok(State { cube, letters, layout })
    };
    read(&without_comments(text)).or_else(|error| read(text).map_err(|_| error))
}

impl FromStr for Cube {
    type Err = StateError;

    /// In our own layout or as a net, whether or not that makes a real cube.
    fn from_str(text: &str) -> Result<Cube, StateError> {
        Ok(as_written(text)?.cube)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, property_config};

    const FACES: [&str; 6] = ["UUFUUFUUF", "RRRRRRRRR", "FFDFFDFFD", "DDBDDBDDB", "LLLLLLLLL", "UBBUBBUBB"];

    #[test]
    fn a_state_is_never_taken_for_turns() {
        let state = FACES.concat();
        for text in [format!("{state} // my cube"), FACES.join("//"), FACES.join("\u{2060},\r")] {
            assert!(State::is_meant_by(&text), "{text}");
            assert_eq!(text.parse::<Cube>().unwrap().to_string(), state);
        }
        for text in [FACES.join("."), format!("({})", FACES.join(")("))] {
            assert!(State::is_meant_by(&text) && text.parse::<Cube>().is_err(), "{text}");
        }
        assert!(!State::is_meant_by("R U // the first two turns of the lesson"));
    }

    proptest! {
        #![proptest_config(property_config())]

        #[test]
        fn any_stickers_are_read_back(size in 2..=7usize, colours in prop::collection::vec(0..6usize, 294)) {
            let cube = Cube::from_stickers(colours[..6 * size * size].iter().map(|&at| Face::ALL[at]).collect())?;
            prop_assert!(State::is_meant_by(&cube.to_string()));
            prop_assert_eq!(cube.to_string().parse(), Ok(cube));
        }

        #[test]
        fn a_damaged_state_is_refused_or_has_its_fault_placed(text in damaged(&FACES.join(" "))) {
            if let Ok(cube) = text.parse::<Cube>() && let Err(fault) = cube.check() {
                prop_assert!(fault.stickers.iter().all(|&at| at < cube.stickers().len()));
            }
        }
    }
}
