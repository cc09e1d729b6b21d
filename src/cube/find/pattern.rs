use std::fmt;
use std::str::FromStr;

use crate::cube::state::{LEAST_STICKERS, alphabet_of, letters_of, without_comments};
use crate::cube::{Cube, Face, Size, StateError};

const IGNORED: char = '?';

/// A cube's stickers, some of which may be ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    size: Size,
    stickers: Vec<Option<Face>>,
}

impl Pattern {
    pub fn new(size: Size, colour: impl Fn(usize) -> Option<Face>) -> Pattern {
        Pattern { size, stickers: (0..size.stickers()).map(colour).collect() }
    }

    /// Whether text is meant as a state with ignored stickers. A comment or a link may have the same mark.
    pub fn is_meant_by(text: &str) -> bool {
        let bare = without_comments(text);
        bare.contains(IGNORED) && !bare.contains([':', '=', '*', '\'']) && letters_of(&bare).0.len() >= LEAST_STICKERS
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn stickers(&self) -> &[Option<Face>] {
        &self.stickers
    }

    /// The whole cube, if no sticker is ignored.
    pub fn cube(&self) -> Option<Cube> {
        Cube::from_stickers(self.stickers.iter().copied().collect::<Option<_>>()?).ok()
    }
}

impl From<&Cube> for Pattern {
    fn from(cube: &Cube) -> Pattern {
        Pattern::new(cube.size(), |at| Some(cube.stickers()[at]))
    }
}

impl FromStr for Pattern {
    type Err = StateError;

    /// In our own layout or as a net. Another layout could not be told from so few stickers.
    fn from_str(text: &str) -> Result<Pattern, StateError> {
        let written = letters_of(&without_comments(text)).0;
        let alphabet = alphabet_of(&written);
        let read = |(&letter, number): (&char, _)| match alphabet.iter().position(|&known| known == letter) {
            // Digits may count from 0 or from 1, which a few of them do not show.
            Some(at) if !letter.is_ascii_digit() => Ok(Some(Face::ALL[at])),
            _ if letter == IGNORED => Ok(None),
            _ => Err(StateError::Letter { letter, number }),
        };
        let stickers: Vec<_> = written.iter().zip(1..).map(read).collect::<Result<_, _>>()?;
        Ok(Pattern { size: Size::with_stickers(stickers.len()).ok_or(StateError::Length(stickers.len()))?, stickers })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.stickers.iter().map(|colour| colour.map_or(IGNORED, Face::letter)).collect::<String>())
    }
}
