//! What typed text or a painted cube comes to. Neither changes the visitor's cube.

use serde::Serialize;

use crate::cube::{Cube, Face, Mend, Size};
use crate::play::{CubeRefusal, Expected, PasteError, Pasted, Practice};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Reading {
    Turns {
        count: usize,
        order: String,
        /// The inverse and the simplified form, unless there are too many turns to play.
        rewritten: Option<[String; 2]>,
        /// The link of the cube to begin with, if the text gives one, and the turns to play on it, as written.
        start: Option<String>,
        played: String,
        note: Option<String>,
    },
    State {
        size: Size,
        link: String,
        note: Option<String>,
    },
    /// The span is in UTF-16 units, as the page counts.
    Mistake {
        message: String,
        span: Option<[usize; 2]>,
        /// Whether it is a whole state, of an impossible cube.
        can_be_mended: bool,
    },
}

impl Reading {
    pub fn of(text: &str, size: Size) -> Reading {
        Reading::read(text, size).unwrap_or_else(|error| Reading::Mistake {
            message: error.to_string(),
            span: error.span().map(|span| [span.start, span.end].map(|end| text[..end].encode_utf16().count())),
            can_be_mended: false,
        })
    }

    fn read(text: &str, size: Size) -> Result<Reading, PasteError> {
        let pasted = Pasted::read(text, size, Expected::Turns)?;
        if let Err(error) = pasted.check() {
            return Ok(Reading::Mistake { message: error.to_string(), span: None, can_be_mended: true });
        }
        let (size, note) = (pasted.size, pasted.note.clone());
        let Some(turns) = pasted.path().filter(|turns| !turns.0.is_empty() || pasted.start().is_none()) else {
            return Ok(Reading::State { size, link: Practice::of(pasted.cube()).link(), note });
        };
        let can_be_played = turns.0.len() <= Practice::MOST_TURNS;
        Ok(Reading::Turns {
            count: turns.0.len(),
            order: turns.order(size).to_string(),
            rewritten: can_be_played.then(|| [turns.inverse().to_string(), turns.simplified().to_string()]),
            start: pasted.start().filter(|_| can_be_played).map(|start| start.link()),
            played: if can_be_played && !pasted.turns.0.is_empty() { pasted.written } else { String::new() },
            note: if can_be_played { note } else { Some(CubeRefusal::TooManyTurns.to_string()) },
        })
    }
}

/// Why a painting is no cube.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Painting {
    cause: String,
    suspects: Vec<usize>,
    fixes: Vec<Fix>,
}

/// A way in which the faces could have been held wrongly, with the stickers as they would then be.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fix {
    swapped: Option<[Face; 2]>,
    turned: Vec<(Face, i8)>,
    stickers: String,
}

impl Painting {
    pub fn fault(stickers: &str) -> anyhow::Result<Option<Painting>> {
        let cube: Cube = stickers.parse()?;
        let fix = |Mend { swapped, turned, cube }| Fix {
            swapped: swapped.map(|face: Face| [face, face.opposite()]),
            turned,
            stickers: cube.to_string(),
        };
        Ok(cube.check_in(None).err().map(|fault| Painting {
            cause: fault.cause,
            suspects: fault.stickers,
            fixes: cube.mends().into_iter().map(fix).collect(),
        }))
    }
}

/// The stickers of a typed state or of a link, whether or not they make a cube.
pub fn stickers_in(text: &str) -> anyhow::Result<String> {
    Ok(Pasted::read(text, Size::THREE, Expected::State)?.cube().to_string())
}

pub fn painted(stickers: &str) -> anyhow::Result<Practice> {
    let cube: Cube = stickers.parse()?;
    cube.check()?;
    Ok(Practice::of(cube))
}
