use anyhow::ensure;
use clap::{Args, ValueEnum};

use super::options::within;
use super::picture::PictureOptions;
use super::positions::PositionArguments;
use crate::view::{BoardScene, Camera, Look};

/// Draws a position as an SVG picture
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik render 4x4x4 --moves \"1a1 2b2 1d4\" -o board.svg\n  \
                        qubik render score-four --moves \"b2 b2 c3\" -o board.svg\n  \
                        qubik render 3x3x3 --view wire --yaw 30 --theme light -o board.svg")]
pub struct Render {
    #[command(flatten)]
    position: PositionArguments,
    /// The views to draw, from left to right [default: shelves,flat, or under gravity pegs,flat]
    #[arg(long, visible_alias = "look", value_enum, value_delimiter = ',')]
    view: Vec<View>,
    #[command(flatten)]
    picture: PictureOptions,
    /// How far the eye is from the board's middle. Nearer gives a stronger perspective
    #[arg(long, value_name = "CELLS", value_parser = within(1.0, 10_000.0))]
    distance: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum View {
    Shelves,
    Wire,
    Flat,
    Pegs,
}

impl Render {
    pub fn run(self) -> anyhow::Result<()> {
        let position = self.position.read()?;
        let mut picture = self.picture.begin();
        let usual = [if position.has_gravity() { View::Pegs } else { View::Shelves }, View::Flat];
        for view in if self.view.is_empty() { &usual[..] } else { &self.view } {
            let look = match view {
                View::Shelves => Look::Shelves,
                View::Wire => Look::Wire,
                View::Pegs => {
                    ensure!(position.has_gravity(), "--view pegs needs a position with gravity, such as score-four");
                    Look::Pegs
                }
                View::Flat => {
                    picture.add_grids(&position);
                    continue;
                }
            };
            let board = BoardScene::new(position.shape(), look);
            picture.add_board(&board, &position, self.camera(&board)?);
        }
        self.picture.write(&picture.finish(&position))
    }

    fn camera(&self, board: &BoardScene) -> anyhow::Result<Camera> {
        let (camera, least) = (self.picture.camera(board.stage.home), board.reach[0].ceil());
        let Some(distance) = self.distance else { return Ok(camera) };
        ensure!(distance >= least, "--distance is from {least} on this board, not {distance}");
        Ok(Camera { distance, ..camera })
    }
}
