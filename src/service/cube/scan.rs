//! Scanning a real cube. The page holds the faces that it has taken, so nothing of a picture is kept here.

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::cube::Size;
use crate::cube::scan::{Picture, Rgb, Scan, ScanError, decide_colours, find_grid, is_same_face};
use crate::service::Reply;

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    width: u16,
    height: u16,
    /// In Base64: three bytes a pixel, in rows from the top.
    rgb: String,
}

/// A face in a picture. Points are parts of its width and height.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sighting {
    size: Size,
    /// Clockwise from the top left.
    corners: [[f32; 2]; 4],
    centres: Vec<[f32; 2]>,
    colours: Vec<Rgb>,
    /// Which of the other faces it looks like.
    repeats: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scanned {
    /// If they are clear but make no cube, they are as they look: checking the painting then gives the cause and the fixes.
    stickers: String,
    doubtful: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
pub enum ScanWork {
    Face { picture: Frame, size: Option<Size>, others: Vec<Option<Vec<Rgb>>> },
    Colours(Vec<Rgb>),
}

impl Frame {
    fn picture(&self) -> anyhow::Result<Picture> {
        let (width, height, most) = (usize::from(self.width), usize::from(self.height), Picture::MOST_PIXELS);
        ensure!(width * height <= most, "a picture of {width}x{height} is over the limit of {most} pixels");
        let bytes = BASE64_STANDARD.decode(&self.rgb).context("the picture is not in Base64")?;
        ensure!(bytes.len() == 3 * width * height, "{} bytes are not a picture of {width}x{height}", bytes.len());
        Ok(Picture::from_fn(width, height, |x, y| bytes.as_chunks().0[y * width + x]))
    }
}

impl ScanWork {
    pub fn reply(self) -> anyhow::Result<Reply> {
        Ok(match self {
            ScanWork::Face { picture, size, others } => {
                ensure!(others.len() <= 6, "a cube has six faces, not {}", others.len());
                Reply::FindFace(
                    find_grid(&picture.picture()?, size).map(|grid| Sighting {
                        size: grid.size,
                        corners: grid.corners.map(Into::into),
                        centres: grid.centres.into_iter().map(Into::into).collect(),
                        repeats: others
                            .iter()
                            .position(|other| other.as_ref().is_some_and(|it| is_same_face(it, &grid.colours))),
                        colours: grid.colours,
                    }),
                )
            }
            ScanWork::Colours(colours) => {
                let Scan { cube, doubtful } = match decide_colours(&colours) {
                    Err(ScanError::Impossible(seen)) => seen,
                    decided => decided?,
                };
                Reply::DecideColours(Scanned { stickers: cube.to_string(), doubtful })
            }
        })
    }
}
