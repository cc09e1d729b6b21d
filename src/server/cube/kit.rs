//! All that is fixed about one size of cube: its scene, its buttons and its keys.

use std::sync::OnceLock;

use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Serialize;

use crate::cube::{Algorithm, Face, Size, Turn};
use crate::view::CubeScene;

/// Each key, followed by its turn, as on the speedcubers' timers.
const KEYS: &str = "iR kR' dL eL' jU fU' sD lD' hF gF' wB oB' ur mr' vl rl' ,u cu' zd /d' 5M 6M xM' .M' 2E 9E' \
    0S 1S' tx yx bx' nx' ;y ay' pz qz'";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CubeKit {
    scene: CubeScene,
    /// Rows of turns, each clockwise, anticlockwise and half way.
    buttons: Vec<Vec<[NamedTurn; 3]>>,
    keys: Vec<(char, NamedTurn)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedTurn {
    name: String,
    words: String,
}

impl NamedTurn {
    fn of(turn: Turn) -> NamedTurn {
        NamedTurn { name: turn.to_string(), words: turn.describe() }
    }
}

impl CubeKit {
    fn of(size: Size) -> CubeKit {
        // Turns that this size lacks, such as M on an even cube, are left out.
        let read = |text: &str| Algorithm::parse(text, size).ok()?.0.first().copied();
        let faces = |first, last| Face::ALL.map(|face| Turn { size, face, first, last, quarters: 1 }).to_vec();
        let mut rows = vec![faces(0, 0), ["M", "E", "S", "x", "y", "z"].into_iter().filter_map(read).collect()];
        let n = size.get() as u8;
        rows.extend((1..n.div_ceil(2)).map(|last| faces(0, last)));
        rows.extend((1..n / 2).map(|layer| faces(layer, layer)));
        let amounts = |turn: Turn| [1, -1, 2].map(|quarters| NamedTurn::of(Turn { quarters, ..turn }));
        let key = |entry: &str| Some((entry.chars().next()?, NamedTurn::of(read(&entry[1..])?)));
        CubeKit {
            scene: CubeScene::new(size),
            buttons: rows.into_iter().map(|row| row.into_iter().map(amounts).collect()).collect(),
            keys: KEYS.split(' ').filter_map(key).collect(),
        }
    }
}

pub async fn kit(Path(size): Path<usize>) -> Result<impl IntoResponse, (StatusCode, String)> {
    static DESCRIBED: [OnceLock<String>; 8] = [const { OnceLock::new() }; 8];
    let size = Size::try_from(size).map_err(|reason| (StatusCode::NOT_FOUND, reason))?;
    let describe = || serde_json::to_string(&CubeKit::of(size)).expect("a cube's description is plain data");
    Ok(([(CONTENT_TYPE, "application/json")], DESCRIBED[size.get()].get_or_init(describe).as_str()))
}
