//! Whatever is typed or pasted for the cube: turns, a state, a timer's line or a link. Every front end reads it here.

mod site;
#[cfg(test)]
mod tests;
mod timer;

use std::ops::Range;

pub use timer::is_heading;

use super::Practice;
use crate::cube::{Algorithm, Cube, Fault, NotationError, Size, SolveError, State, StateError};

/// What the text should be. A state in face letters could also be read as turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    OnlyTurns,
    /// Turns, unless it can only be meant as a state.
    Turns,
    /// A state if it looks like one, even with a slip in it.
    Either,
    State,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pasted {
    pub size: Size,
    /// The cube that the text begins with, and the turns that set it up. Plain turns suit any cube, and have neither.
    origin: Option<Cube>,
    setup: Algorithm,
    pub turns: Algorithm,
    /// Those turns as they were written, with their comments.
    pub written: String,
    /// What stood for each colour, in a state.
    letters: Option<[char; 6]>,
    /// How it was read, if there was a choice.
    pub note: Option<String>,
    /// Whether all of the text was turns.
    pub is_bare: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PasteError {
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// It is no state, but it could be read as turns.
    #[error("{0}")]
    Either(String),
    #[error("{0}")]
    Other(String),
}

impl PasteError {
    /// The bytes at fault, if they are known.
    pub fn span(&self) -> Option<Range<usize>> {
        if let PasteError::Notation(error) = self { Some(error.span.clone()) } else { None }
    }

    /// Without its place.
    pub fn cause(&self) -> &str {
        match self {
            PasteError::Notation(NotationError { cause, .. })
            | PasteError::Either(cause)
            | PasteError::Other(cause) => cause,
        }
    }
}

impl Pasted {
    /// `size` is for text that does not say which cube it is for.
    pub fn read(text: &str, size: Size, expected: Expected) -> Result<Pasted, PasteError> {
        if let Some(linked) = site::read(text, size) {
            return linked.map_err(PasteError::Other);
        }
        let bare = Pasted::read_bare(text, size, expected);
        let Err(error) = bare else { return bare };
        let is_scramble = |cell: &str| Pasted::read_bare(cell, size, expected).is_ok();
        let Some(solve) = timer::find(text, is_scramble).map_err(PasteError::Other)? else { return Err(error) };
        let named = solve.size.filter(|&named| named != size);
        match Pasted::read_bare(&text[solve.scramble.clone()], named.unwrap_or(size), expected) {
            Ok(pasted) => Ok(Pasted { origin: pasted.origin.or(named.map(Cube::solved)), is_bare: false, ..pasted }),
            Err(PasteError::Notation(error)) => Err(error.within(text, solve.scramble.start).into()),
            Err(error) => Err(error),
        }
    }

    fn read_bare(text: &str, size: Size, expected: Expected) -> Result<Pasted, PasteError> {
        let turns = || Algorithm::parse_typed(text, size).map(|turns| Pasted::of_turns(size, turns, text));
        if expected == Expected::OnlyTurns || (expected != Expected::State && !State::is_meant_by(text)) {
            return Ok(turns()?);
        }
        let state = State::read(text).map(Pasted::of_state);
        // Single letters with spaces between them, all on one line, are how turns are written.
        let is_spaced = !text.trim().contains(['\n', '\r']) && text.split_whitespace().all(|word| word.len() == 1);
        if expected == Expected::Turns {
            let is_real = state.as_ref().is_ok_and(|state| state.fault().is_none());
            let is_surely_state = !is_spaced && (is_real || State::is_nearly(text));
            match turns() {
                _ if is_surely_state => {}
                Err(_) if state.is_ok() || !text.contains(char::is_alphabetic) => {}
                turns => return Ok(turns?),
            }
        }
        let may_be_turns = || expected == Expected::Either && turns().is_ok();
        match state {
            Ok(state) if is_spaced && may_be_turns() => {
                state.check().map(|()| state).map_err(|error| PasteError::Either(error.to_string()))
            }
            Err(error) if error != StateError::Cubies && may_be_turns() => Err(PasteError::Either(error.to_string())),
            state => state.map_err(|error| PasteError::Other(error.to_string())),
        }
    }

    fn of_turns(size: Size, turns: Algorithm, written: &str) -> Pasted {
        let (setup, written) = (Algorithm::default(), written.into());
        Pasted { size, origin: None, setup, turns, written, letters: None, note: None, is_bare: true }
    }

    fn of_state(state: State) -> Pasted {
        let (note, plain) = (state.note(), Pasted::of_turns(state.cube.size(), Algorithm::default(), ""));
        Pasted { origin: Some(state.cube), letters: Some(state.letters), note, is_bare: false, ..plain }
    }

    /// The cube before its turns, if it says what that is.
    pub fn start(&self) -> Option<Practice> {
        Some(Practice::new(self.origin.clone()?, self.setup.clone(), Algorithm::default(), 0))
    }

    /// All its turns, unless it begins with a state.
    pub fn path(&self) -> Option<Algorithm> {
        let is_plain = self.letters.is_none() && self.origin.iter().all(|origin| *origin == Cube::solved(self.size));
        is_plain.then(|| Algorithm([&self.setup.0[..], &self.turns.0].concat()))
    }

    /// The cube after its turns.
    pub fn cube(&self) -> Cube {
        self.origin.clone().unwrap_or_else(|| Cube::solved(self.size)).after(&self.setup).after(&self.turns)
    }

    /// Why it cannot be solved, in the letters that it was written in.
    pub fn fault(&self) -> Option<Fault> {
        self.origin.as_ref()?.check_in(self.letters).err()
    }

    pub fn check(&self) -> Result<(), PasteError> {
        let Some(fault) = self.fault() else { return Ok(()) };
        let note = self.note.as_ref().map(|note| format!(" ({note})"));
        Err(PasteError::Other(format!("{}{}", SolveError::from(fault), note.unwrap_or_default())))
    }
}
