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

impl FromStr for Cube {
    type Err = StateError;

    /// Face letters or colour letters, in any case. Other colours may stand in if there are six in all.
    fn from_str(text: &str) -> Result<Cube, StateError> {
        let is_gap = |c: char| c.is_whitespace() || ",;/|\u{feff}".contains(c);
        let letters: Vec<char> = text.chars().filter(|&c| !is_gap(c)).map(|c| c.to_ascii_uppercase()).collect();
        let count = |letter: char| letters.iter().filter(|&&other| other == letter).count();
        let known = |alphabet: &[char; 6]| alphabet.iter().map(|&letter| count(letter)).sum::<usize>();
        let mut alphabet = [['W', 'R', 'G', 'Y', 'O', 'B'], Face::ALL.map(Face::letter)]
            .into_iter()
            .max_by_key(known)
            .unwrap_or_default();
        // A stand-in fills a whole face's worth, which no slip of the finger does.
        let mut strangers = ('A'..='Z')
            .filter(|letter| !alphabet.contains(letter) && 6 * count(*letter) == letters.len())
            .collect::<Vec<_>>();
        for missing in alphabet.iter_mut().filter(|letter| count(**letter) == 0) {
            *missing = strangers.pop().unwrap_or(*missing);
        }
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
