use clap::{Args, ValueEnum};

use super::input::{Source, Start};
use crate::cli::options::within;
use crate::cli::picture::PictureOptions;
use crate::view::{Camera, CubeScene};

/// Draws a cube as an SVG picture
#[derive(Args)]
#[command(mut_arg("height", |height| height.default_value("600")), after_help = "Examples:\n  qubik cube render \"R U R' U'\" -o cube.svg\n  \
                        qubik cube render \"Rw U\" --size 5 --turned 0.4 --view cube -o cube.svg")]
pub struct Render {
    /// Turns to make first, such as "R U R' U'"
    algorithm: Vec<String>,
    #[command(flatten)]
    start: Start,
    /// The views to draw, from left to right
    #[arg(long, value_enum, value_delimiter = ',', default_value = "cube,net")]
    view: Vec<View>,
    /// Draws the last turn part of the way through, from 0 to 1
    #[arg(long, value_name = "PART", value_parser = within(0.0, 1.0), requires = "algorithm")]
    turned: Option<f64>,
    #[command(flatten)]
    picture: PictureOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    Cube,
    Net,
}

impl Render {
    pub fn run(self) -> anyhow::Result<()> {
        let (start, mut turns) = self.start.read()?.read(&self.algorithm.join(" "), Source::Argument)?;
        let after = start.after(&turns);
        let turning = self.turned.and_then(|part| Some((turns.0.pop()?, part)));
        let scene = CubeScene::new(start.size());
        let (camera, mut picture) = (self.picture.camera(scene.home), self.picture.begin());
        for view in &self.view {
            match view {
                View::Cube => picture.add(&scene.dressed(&start.after(&turns), turning), camera),
                View::Net => picture.add(&scene.net(&after), Camera { yaw: 0.0, pitch: 0.0, ..camera }),
            }
        }
        self.picture.write(&picture.finish(&after))
    }
}
