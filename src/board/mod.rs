//! The rules of noughts and crosses on an n^d board, and how positions are written.

mod cell;
mod count;
mod goal;
mod grids;
mod lines;
mod moves;
mod notation;
mod pasted;
mod placement;
mod position;
mod rules;
mod shape;
mod side;
mod spelling;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use cell::column_letter;
pub use cell::{Cell, CellError};
pub(crate) use count::LineCount;
pub use goal::{Goal, GoalError, Outcome};
pub use lines::Line;
pub(crate) use moves::Aim;
pub(crate) use notation::Draft;
pub(crate) use pasted::PasteError;
pub(crate) use placement::{NamedShape, Placement};
pub use position::{Mark, MoveError, Position, PositionError};
pub(crate) use rules::Rules;
pub(crate) use shape::Extent;
pub use shape::{Shape, ShapeError};
pub(crate) use side::BySide;
pub use side::Side;
pub(crate) use symmetry::Symmetry;

/// The start of a user's text, short and printable enough to quote in an error.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST: usize = 24;
    let printable = |c: char| if crate::text::is_hidden(c) { char::REPLACEMENT_CHARACTER } else { c };
    let mut start: String = text.chars().take(MOST).map(printable).collect();
    if text.chars().nth(MOST).is_some() {
        start.push('…');
    }
    start
}

/// A count with its noun, as in `1 move` and `2 moves`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Serialises a type as the text that people read and type, so that there is one spelling of it.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
