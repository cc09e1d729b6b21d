use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::Value;

use super::faces::{Photographs, explained, sort_by_face};
use super::input::{Inputs, size};
use super::{net, photograph};
use crate::cli::{batch, files, say};
use crate::cube::scan::{self, Rgb, decide_colours};
use crate::cube::{Face, Size};

/// Reads a real cube from six photographs, and prints its state
#[derive(Args)]
#[command(
    after_help = "Take each face as it lies in this net: the four sides with the top above them, the top with the \
                        back above it, and the bottom with the front above it.\n    U\n  L F R B\n    D\n\n\
                        Examples:\n  qubik cube scan U.jpg R.jpg F.jpg D.jpg L.jpg B.jpg\n  \
                        qubik cube scan --readings colours.jsonl --json"
)]
pub struct Scan {
    /// JPEG or PNG pictures of the top, right, front, bottom, left and back. Files that are all named for their faces may come in any order
    #[arg(value_names = ["U", "R", "F", "D", "L", "B"], num_args = 6, action = clap::ArgAction::Set)]
    #[arg(required_unless_present = "readings")]
    pictures: Vec<PathBuf>,
    /// The stickers along an edge, from 2 to 7 [default: as the pictures show]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Size>,
    /// Answers each line of this file, such as {"rgb": [[250, 120, 30], …]} with a colour for each sticker; - is standard
    /// input
    #[arg(long, value_name = "F", conflicts_with = "pictures")]
    readings: Option<PathBuf>,
    /// Prints each answer as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Scanned {
    facelets: String,
    doubtful: Vec<usize>,
}

impl From<&scan::Scan> for Scanned {
    fn from(scan: &scan::Scan) -> Scanned {
        Scanned { facelets: scan.cube.to_string(), doubtful: scan.doubtful.clone() }
    }
}

impl fmt::Display for Scanned {
    /// The doubts are a comment, so that they stay with their state and it can still be read.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.facelets)?;
        if !self.doubtful.is_empty() {
            write!(f, " // doubtful: {}", self.doubts())?;
        }
        Ok(())
    }
}

impl Scanned {
    /// Such as `U1 F9`: a face, and a place on it in reading order.
    fn doubts(&self) -> String {
        let area = self.facelets.len() / 6;
        let name = |at: &usize| format!("{}{}", Face::ALL[at / area].letter(), at % area + 1);
        self.doubtful.iter().map(name).collect::<Vec<_>>().join(" ")
    }
}

impl Scan {
    pub fn run(mut self) -> anyhow::Result<()> {
        if let Some(path) = &self.readings {
            return batch::run(Inputs::lines(path)?, self.json, |line| self.answer(line));
        }
        sort_by_face(&mut self.pictures);
        let scan = self.photographs()?.scan()?;
        let scanned = Scanned::from(&scan);
        if self.json {
            return batch::print(&scanned, true);
        }
        if io::stdout().is_terminal() {
            writeln!(anstream::stdout(), "{}", net::coloured(&scan.cube))?;
        }
        batch::print(&scanned.facelets.as_str(), false)?;
        if !scan.doubtful.is_empty() {
            say!(
                "warning: compare these doubtful stickers with your cube, each face from 1 in reading order: {}",
                scanned.doubts()
            );
        }
        Ok(())
    }

    fn answer(&self, line: &str) -> anyhow::Result<Scanned> {
        let colours = readings(line)?;
        if let Some(size) = self.size {
            ensure!(size.stickers() == colours.len(), "there are {} colours, but --size says {size}", colours.len());
        }
        Ok(Scanned::from(&decide_colours(&colours).map_err(explained)?))
    }

    fn photographs(&self) -> anyhow::Result<Photographs> {
        let read = |path: &Path| photograph::read(path).with_context(|| files::cannot_read(path));
        let pictures = self.pictures.iter().map(|path| read(path)).collect::<anyhow::Result<_>>()?;
        let names = self.pictures.iter().map(|path| files::name(path).to_string()).collect();
        Ok(Photographs { pictures, names, size: self.size, size_option: "--size" })
    }
}

/// A program that averages pixels may give fractions.
fn readings(line: &str) -> anyhow::Result<Vec<Rgb>> {
    let form = r#"give one cube a line, as {"rgb": [[250, 120, 30], …]}"#;
    let object: Value =
        serde_json::from_str(line).map_err(|error| anyhow!("column {}: this is not JSON: {form}", error.column()))?;
    let listed = object["rgb"].as_array().with_context(|| format!("there is no list named rgb: {form}"))?;
    let level = |level: &Value| level.as_f64().filter(|level| (0.0..=255.0).contains(level)).map(|it| it.round() as u8);
    let colour = |value: &Value| value.as_array()?.iter().map(level).collect::<Option<Vec<u8>>>()?.try_into().ok();
    let wrong = |at: usize| format!("the colour at index {at} is not three numbers from 0 to 255");
    let colours = listed.iter().enumerate().map(|(at, value)| colour(value).with_context(|| wrong(at)));
    let colours = colours.collect::<anyhow::Result<Vec<Rgb>>>()?;
    let are_parts = !colours.is_empty() && colours.as_flattened().iter().all(|&level| level <= 1);
    ensure!(!are_parts, "no level is above 1, but they run from 0 to 255");
    Ok(colours)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cube::Cube;
    use crate::cube::scan::Picture;
    use crate::cube::scan::drawing::Studio;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        scan: Scan,
    }

    fn exif(orientation: u8) -> Vec<u8> {
        [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[orientation], &[0; 6]].concat()
    }

    fn png(picture: &Picture, orientation: u8) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header().unwrap();
        writer.write_chunk(png::chunk::eXIf, &exif(orientation)).unwrap();
        writer.write_image_data(picture.pixels.as_flattened()).unwrap();
        writer.finish().unwrap();
        bytes
    }

    fn scan(files: &[Vec<u8>], options: &[&str]) -> Result<scan::Scan, String> {
        let folder = tempfile::tempdir().unwrap();
        let paths = Face::ALL.map(|face| folder.path().join(face.letter().to_string()).display().to_string());
        paths.iter().zip(files).for_each(|(path, bytes)| std::fs::write(path, bytes).unwrap());
        let words = ["scan"].into_iter().chain(paths.iter().map(String::as_str)).chain(options.iter().copied());
        let command = Line::parse_from(words).scan;
        command.photographs().and_then(|photographs| photographs.scan()).map_err(|error| format!("{error:#}"))
    }

    fn photographs(n: usize) -> (Cube, [Picture; 6]) {
        let mut studio = Studio::new(3);
        let cube = studio.scrambled(n.try_into().unwrap());
        let pictures = Face::ALL.map(|face| studio.photograph(&cube, face).0);
        (cube, pictures)
    }

    #[test]
    fn six_files_give_their_cube_however_the_camera_was_held() {
        let (cube, pictures) = photographs(4);
        let mirrored =
            |it: &Picture| Picture::from_fn(it.width, it.height, |x, y| it.pixels[y * it.width + it.width - 1 - x]);
        // A quarter anticlockwise.
        let turned =
            |it: &Picture| Picture::from_fn(it.height, it.width, |x, y| it.pixels[x * it.width + it.width - 1 - y]);
        // By EXIF's table, a viewer mirrors these or not, and then turns them so many quarters clockwise.
        let stored = |picture: &Picture, orientation: u8| {
            let quarters = [0, 0, 2, 2, 3, 1, 1, 3][usize::from(orientation) - 1];
            let picture = (0..quarters).fold(picture.clone(), |it, _| turned(&it));
            png(&if [2, 4, 5, 7].contains(&orientation) { mirrored(&picture) } else { picture }, orientation)
        };
        for orientations in [[1, 2, 3, 4, 5, 6], [7, 8, 6, 1, 1, 1]] {
            let files: Vec<_> = pictures.iter().zip(orientations).map(|(it, way)| stored(it, way)).collect();
            assert_eq!(scan(&files, &[]), Ok(scan::Scan { cube: cube.clone(), doubtful: Vec::new() }));
        }
    }

    #[test]
    fn a_wrong_file_is_named_with_its_fault() {
        let pictures = photographs(3).1;
        let files = pictures.each_ref().map(|picture| png(picture, 1));
        let mut huge = Vec::new();
        png::Encoder::new(&mut huge, 20_000, 20_000).write_header().unwrap();
        for (file, cause) in [
            (png(&Studio::new(1).empty_room(), 1), "R (the right face): show one whole face"),
            (png(&photographs(5).1[0], 1), "shows a 5x5x5, but other pictures show a 3x3x3"),
            (png(&pictures[0], 3), "R (the right face) seem to show the same face"),
            (png(&pictures[1], 3), "with the right face (R) turned half way round"),
            (files[1][..9000].to_vec(), "R: it is damaged"),
            (vec![0xff, 0xd8, 0xff], "R: it is damaged"),
            (huge, "R: at 20000x20000 it is over the limit"),
            (b"GIF89a".to_vec(), "R: it is not a JPEG or PNG"),
        ] {
            let mut files = files.clone();
            files[1] = file;
            let error = scan(&files, &[]).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
        assert!(scan(&files, &["--size", "4"]).unwrap_err().contains("shows a 3x3x3, but --size says 4x4x4"));
    }
}
