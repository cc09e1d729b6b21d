use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::{Args, ValueEnum, value_parser};

use super::options::PositionArguments;
use crate::view::{BoardScene, Camera, Look, Picture, Theme};

/// Draws a position as SVG
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik render 4x4x4 --moves \"1a1 2b2 1d4\" -o board.svg\n  \
                        qubik render x............#............. --view wire --yaw 30 --theme light -o board.svg")]
pub struct Render {
    #[command(flatten)]
    position: PositionArguments,
    /// The file to write; without it, or with -, standard output
    #[arg(short, long, value_name = "OUT.svg")]
    out: Option<PathBuf>,
    /// The views to draw, from left to right
    #[arg(long, visible_alias = "look", value_enum, value_delimiter = ',', default_value = "shelves,flat")]
    view: Vec<View>,
    #[arg(long, value_enum, default_value = "dark")]
    /// The colours
    theme: Colours,
    /// Degrees round the board [default: as the page opens]
    #[arg(long, allow_negative_numbers = true)]
    yaw: Option<f64>,
    /// Degrees above the board, from -90 to 90 [default: as the page opens]
    #[arg(long, allow_negative_numbers = true)]
    pitch: Option<f64>,
    /// From the eye to the middle of the board, in cells: nearer gives stronger perspective
    #[arg(long)]
    distance: Option<f64>,
    /// In pixels
    #[arg(long, default_value_t = 800, value_parser = value_parser!(u32).range(100..=20_000))]
    height: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    Shelves,
    Wire,
    Flat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Colours {
    Dark,
    Light,
}

impl From<Colours> for Theme {
    fn from(colours: Colours) -> Theme {
        match colours {
            Colours::Dark => Theme::Dark,
            Colours::Light => Theme::Light,
        }
    }
}

impl Render {
    pub fn run(self) -> anyhow::Result<()> {
        let position = self.position.read()?;
        let mut picture = Picture::new(self.theme.into(), self.height);
        for view in &self.view {
            let look = match view {
                View::Shelves => Look::Shelves,
                View::Wire => Look::Wire,
                View::Flat => {
                    picture.add_grids(&position);
                    continue;
                }
            };
            let board = BoardScene::new(position.shape(), look);
            picture.add_board(&board, &position, self.camera(&board)?);
        }
        let svg = picture.finish(&position);
        match self.out.filter(|path| path.as_os_str() != "-") {
            Some(path) => fs::write(&path, svg).with_context(|| format!("cannot write {}", path.display())),
            None => Ok(io::stdout().write_all(svg.as_bytes())?),
        }
    }

    fn camera(&self, board: &BoardScene) -> anyhow::Result<Camera> {
        let home = board.stage.home;
        let within = |flag, value: Option<f64>, default, least: f64, most: f64| match value {
            Some(value) if !(least..=most).contains(&value) => {
                bail!("--{flag} is from {least} to {most} here, not {value}")
            }
            _ => Ok(value.unwrap_or(default)),
        };
        Ok(Camera {
            yaw: within("yaw", self.yaw, home.yaw, -360.0, 360.0)?,
            pitch: within("pitch", self.pitch, home.pitch, -90.0, 90.0)?,
            distance: within("distance", self.distance, home.distance, board.reach[0].ceil(), 10_000.0)?,
        })
    }
}
