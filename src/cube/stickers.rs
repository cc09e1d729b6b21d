use std::fmt;

use serde::{Deserialize, Serialize};

use super::state::StateError;
use super::{Algorithm, Face, Size, Turn};

/// The colour of every sticker. They need not make a cube that can be solved.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cube {
    size: Size,
    stickers: Vec<Face>,
}

impl Cube {
    pub fn solved(size: Size) -> Cube {
        Cube { size, stickers: (0..size.stickers()).map(|at| Face::ALL[at / size.per_face()]).collect() }
    }

    pub fn from_stickers(stickers: Vec<Face>) -> Result<Cube, StateError> {
        Ok(Cube { size: Size::with_stickers(stickers.len()).ok_or(StateError::Length(stickers.len()))?, stickers })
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

    /// With other colours on the same stickers.
    pub(super) fn recoloured(&self, colour: impl Fn(usize) -> Face) -> Cube {
        Cube { stickers: (0..self.stickers.len()).map(colour).collect(), ..*self }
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

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.stickers.iter().map(|face| face.letter()).collect::<String>())
    }
}
