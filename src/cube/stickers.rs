use std::fmt;
use std::str::FromStr;

use super::{Algorithm, Face, Size, Turn};

/// The colour of every sticker. They need not make a cube that can be solved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    size: Size,
    stickers: Vec<Face>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StateError {
    #[error(
        "wrong length: there are {0} stickers, but 3x3x3 has 54, 2x2x2 has 24, and larger cubes 96, 150, 216 or 294"
    )]
    Length(usize),
    #[error("sticker {number} is {}: use the faces U R F D L B, or the colours W R G Y O B", quote(*letter))]
    Letter { letter: char, number: usize },
}

/// A character of the user's, safe to print.
pub(super) fn quote(letter: char) -> String {
    if letter == '\'' { "\"'\"".into() } else { format!("{letter:?}") }
}

impl Cube {
    pub fn solved(size: Size) -> Cube {
        Cube { size, stickers: (0..size.stickers()).map(|at| Face::ALL[at / size.per_face()]).collect() }
    }

    pub fn from_stickers(stickers: Vec<Face>) -> Result<Cube, StateError> {
        let size = Size::all().find(|size| size.stickers() == stickers.len());
        Ok(Cube { size: size.ok_or(StateError::Length(stickers.len()))?, stickers })
    }

    /// Whether text is meant as a state and not as an algorithm: 20 or more bare letters.
    ///
    /// Among letters that are run together, a slip or two, such as a digit, does not make it an algorithm.
    pub fn is_meant_by(text: &str) -> bool {
        let letters = text.chars().filter(|c| c.is_alphabetic()).count();
        let marks = text.chars().filter(|&c| !c.is_alphabetic() && !is_gap(c)).count();
        let is_run_together = text.split(|c: char| !c.is_alphabetic()).any(|run| run.len() > 2);
        letters >= 20 && !text.contains("//") && (marks == 0 || (marks <= 2 && is_run_together))
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn stickers(&self) -> &[Face] {
        &self.stickers
    }

    /// Whether each face is one colour, however it is held.
    pub fn is_solved(&self) -> bool {
        self.stickers.chunks(self.size.per_face()).all(|face| face.iter().all(|&colour| colour == face[0]))
    }

    pub fn turn(&mut self, turn: Turn) {
        assert_eq!(turn.size, self.size, "a turn is for one size of cube");
        *self = self.moved(|at| turn.destination(at));
    }

    pub fn after(&self, algorithm: &Algorithm) -> Cube {
        assert!(algorithm.0.iter().all(|turn| turn.size == self.size), "a turn is for one size of cube");
        let places = algorithm.permutation(self.size);
        self.moved(|at| places[at])
    }

    pub(super) fn moved(&self, destination: impl Fn(usize) -> usize) -> Cube {
        let mut stickers = self.stickers.clone();
        self.stickers.iter().enumerate().for_each(|(at, &colour)| stickers[destination(at)] = colour);
        Cube { stickers, ..*self }
    }

    /// With the stickers of one face alone turned clockwise, as when it was entered the wrong way up.
    pub fn with_face_turned(&self, face: Face, quarters: i8) -> Cube {
        let turn = Turn::outer(self.size, face, quarters);
        self.moved(|at| if self.size.place(at).0 == face { turn.destination(at) } else { at })
    }
}

/// What may stand between the letters of a state.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;/|\"“”\u{feff}\u{200b}".contains(c)
}

/// The letters in the order of the stickers, from text that lists them so, or that is laid out as the usual net.
fn letters_of(text: &str) -> Vec<char> {
    let letters = |line: &str| line.chars().filter(|&c| !is_gap(c)).map(|c| c.to_ascii_uppercase()).collect();
    let rows: Vec<Vec<char>> = text.lines().map(letters).filter(|row: &Vec<char>| !row.is_empty()).collect();
    let n = rows.len() / 3;
    let net_widths = [n, 4 * n, n].into_iter().flat_map(|width| std::iter::repeat_n(width, n));
    if !rows.iter().map(Vec::len).eq(net_widths) {
        return rows.concat();
    }
    let face = |face: Face| {
        let (row, column) = face.place_in_net();
        let skipped = if row == 1 { column * n } else { 0 };
        rows[row * n..][..n].iter().flat_map(move |letters| &letters[skipped..][..n])
    };
    Face::ALL.into_iter().flat_map(face).copied().collect()
}

/// The letter of each colour: faces or colours, whichever fits more, with stand-ins for any that never appear.
fn alphabet_of(letters: &[char]) -> [char; 6] {
    let count = |letter: char| letters.iter().filter(|&&other| other == letter).count();
    let known = |alphabet: [char; 6]| alphabet.map(count).iter().sum::<usize>();
    let (faces, colours) = (Face::ALL.map(Face::letter), ['W', 'R', 'G', 'Y', 'O', 'B']);
    let mut alphabet = if known(colours) > known(faces) { colours } else { faces };
    // A stand-in fills a whole face's worth, which no slip of the finger does.
    let is_stand_in = |&letter: &char| !alphabet.contains(&letter) && 6 * count(letter) == letters.len();
    let mut stand_ins: Vec<char> = ('A'..='Z').filter(is_stand_in).collect();
    for missing in alphabet.iter_mut().filter(|letter| count(**letter) == 0) {
        *missing = stand_ins.pop().unwrap_or(*missing);
    }
    alphabet
}

impl FromStr for Cube {
    type Err = StateError;

    /// Face letters or colour letters, in any case. Other colours may stand in if there are six in all.
    fn from_str(text: &str) -> Result<Cube, StateError> {
        let letters = letters_of(text);
        let alphabet = alphabet_of(&letters);
        let read = |(&letter, number)| {
            let at = alphabet.iter().position(|&known| known == letter);
            at.map(|at| Face::ALL[at]).ok_or(StateError::Letter { letter, number })
        };
        Cube::from_stickers(letters.iter().zip(1..).map(read).collect::<Result<_, _>>()?)
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.stickers.iter().map(|face| face.letter()).collect::<String>())
    }
}
