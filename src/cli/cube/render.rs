use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, ValueEnum, value_parser};

use super::input::{Start, read_algorithm};
use crate::cli::render::Colours;
use crate::view::{Camera, CubeScene, Picture};

/// Draws a cube as SVG
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik cube render \"R U R' U'\" -o cube.svg\n  \
                        qubik cube render \"Rw U\" --size 5 --turned 0.4 --view cube --theme light -o cube.svg")]
pub struct Render {
    /// Turns to make first, such as "R U R' U'"
    algorithm: Vec<String>,
    #[command(flatten)]
    start: Start,
    /// The file to write; without it, or with -, standard output
    #[arg(short, long, value_name = "OUT.svg")]
    out: Option<PathBuf>,
    /// The views to draw, from left to right
    #[arg(long, value_enum, value_delimiter = ',', default_value = "cube,net")]
    view: Vec<View>,
    /// The colours
    #[arg(long, value_enum, default_value = "dark")]
    theme: Colours,
    /// Draws the last turn only this far through, from 0 to 1
    #[arg(long, value_name = "PART", value_parser = within(0.0, 1.0), requires = "algorithm")]
    turned: Option<f64>,
    /// Degrees round the cube [default: as the page opens]
    #[arg(long, allow_negative_numbers = true, value_parser = within(-360.0, 360.0))]
    yaw: Option<f64>,
    /// Degrees above the cube, from -90 to 90 [default: as the page opens]
    #[arg(long, allow_negative_numbers = true, value_parser = within(-90.0, 90.0))]
    pitch: Option<f64>,
    /// In pixels
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u32).range(100..=20_000))]
    height: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    Cube,
    Net,
}

fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("give a number from {least} to {most}"))
    }
}

impl Render {
    pub fn run(self) -> anyhow::Result<()> {
        let start = self.start.read()?;
        let mut turns = read_algorithm(&self.algorithm.join(" "), start.size())?;
        let after = start.after(&turns);
        let turning = self.turned.and_then(|part| Some((turns.0.pop()?, part)));
        let scene = CubeScene::new(start.size());
        let home = scene.home;
        let camera = Camera { yaw: self.yaw.unwrap_or(home.yaw), pitch: self.pitch.unwrap_or(home.pitch), ..home };
        let mut picture = Picture::new(self.theme.into(), self.height);
        for view in &self.view {
            match view {
                View::Cube => picture.add(&scene.dressed(&start.after(&turns), turning), camera),
                View::Net => picture.add(&scene.net(&after), Camera { yaw: 0.0, pitch: 0.0, ..home }),
            }
        }
        let svg = picture.finish(&after);
        match self.out.filter(|path| path.as_os_str() != "-") {
            Some(path) => fs::write(&path, svg).with_context(|| format!("cannot write {}", path.display())),
            None => Ok(io::stdout().write_all(svg.as_bytes())?),
        }
    }
}
