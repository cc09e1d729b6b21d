//! A cube unfolded, in letters on their colours.

use clap::builder::styling::{Ansi256Color, Style};

use crate::cube::{Cube, Face};

/// From the 256 that nearly every terminal has, since the first 16 vary with the theme and have no orange.
fn style(colour: Face) -> Style {
    let (paper, ink) = [(231, 16), (160, 231), (34, 16), (226, 16), (208, 16), (26, 231)][colour as usize];
    Ansi256Color(ink).on(Ansi256Color(paper))
}

/// With escape codes, for a stream that takes them out where they are not wanted.
pub fn coloured(cube: &Cube) -> String {
    let n = cube.size().get();
    let row_of = |face: Face, row: usize| -> String {
        let stickers = &cube.stickers()[(face as usize * n + row) * n..][..n];
        stickers.iter().map(|&colour| format!("{0}{1} {0:#}", style(colour), colour.letter())).collect()
    };
    let line = |band: usize, row: usize| {
        let faces = (0..4).map(|column| Face::ALL.into_iter().find(|face| face.place_in_net() == (band, column)));
        let parts: Vec<String> = faces.map(|face| face.map_or("  ".repeat(n), |face| row_of(face, row))).collect();
        format!("{}\n", parts.join("  ").trim_end())
    };
    let bands: Vec<String> = (0..3).map(|band| (0..n).map(|row| line(band, row)).collect()).collect();
    bands.join("\n")
}
