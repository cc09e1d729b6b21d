//! What `render` and `cube render` have in common.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use super::files;
use super::options::within;
use crate::view::{Camera, Picture, Theme};

#[derive(Args)]
pub struct PictureOptions {
    /// The file to write; without it, or with -, standard output
    #[arg(short, long, value_name = "OUT.svg")]
    out: Option<PathBuf>,
    /// The colours
    #[arg(long, value_enum, default_value = "dark")]
    theme: Colours,
    /// How far the eye is turned to the side, from -360 to 360 [default: as in the browser]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(-360.0, 360.0))]
    yaw: Option<f64>,
    /// How far the eye is raised, from -90 to 90 [default: as in the browser]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(-90.0, 90.0))]
    pitch: Option<f64>,
    /// The picture's height
    #[arg(long, value_name = "PIXELS", default_value = "800", value_parser = value_parser!(u32).range(100..=20_000))]
    height: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum Colours {
    Dark,
    Light,
}

impl PictureOptions {
    pub fn begin(&self) -> Picture {
        let theme = match self.theme {
            Colours::Dark => Theme::Dark,
            Colours::Light => Theme::Light,
        };
        Picture::new(theme, self.height)
    }

    pub fn camera(&self, home: Camera) -> Camera {
        Camera { yaw: self.yaw.unwrap_or(home.yaw), pitch: self.pitch.unwrap_or(home.pitch), ..home }
    }

    pub fn write(&self, svg: &str) -> anyhow::Result<()> {
        files::write_or_print(self.out.as_deref(), svg)
    }
}
