//! What a typed algorithm or a painted cube comes to. Neither changes the visitor's cube.

use anyhow::ensure;
use serde::Serialize;

use crate::cube::{Algorithm, Cube, Face, Size};
use crate::play::Practice;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Reading {
    Turns {
        count: usize,
        order: String,
        /// The inverse and the simplified form, unless there are too many turns to play.
        rewritten: Option<[String; 2]>,
    },
    /// The span is in UTF-16 units, as the page counts.
    Mistake { message: String, span: [usize; 2] },
}

impl Reading {
    pub fn of(text: &str, size: Size) -> Reading {
        match Algorithm::parse(text, size) {
            Ok(turns) => Reading::Turns {
                count: turns.0.len(),
                order: turns.order(size).to_string(),
                rewritten: (turns.0.len() <= Practice::MOST_TURNS)
                    .then(|| [turns.inverse().to_string(), turns.simplified().to_string()]),
            },
            Err(error) => Reading::Mistake {
                message: error.to_string(),
                span: [error.span.start, error.span.end].map(|end| text[..end].encode_utf16().count()),
            },
        }
    }
}

/// Why a painting is no cube.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Painting {
    cause: String,
    suspects: Vec<usize>,
    /// Each face that could have been entered turned, with the stickers as they would then be.
    fixes: Vec<(Face, i8, String)>,
}

impl Painting {
    pub fn fault(stickers: &str) -> anyhow::Result<Option<Painting>> {
        let cube = painted(stickers)?;
        let fix = |(face, quarters)| (face, quarters, cube.with_face_turned(face, quarters).to_string());
        Ok(cube.check().err().map(|fault| Painting {
            cause: fault.cause,
            suspects: fault.stickers,
            fixes: cube.turned_faces().into_iter().map(fix).collect(),
        }))
    }
}

pub fn painted(stickers: &str) -> anyhow::Result<Cube> {
    let cube: Cube = stickers.parse()?;
    ensure!(cube.size().get() <= 3, "only a 2x2x2 or a 3x3x3 can be painted");
    Ok(cube)
}
