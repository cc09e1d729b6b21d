//! The games that the page offers, and all that is fixed about their boards.

use anyhow::ensure;
use serde::Serialize;

use super::games::{MOST_IMPORT_BYTES, MOST_IMPORTED_GAMES};
use super::{FrontEnd, NamedGame, Service};
use crate::board::{Cell, Placement, Rules, Shape};
use crate::cube::Recipe;
use crate::play::{Computer, Setup, TOO_FEW, TOO_MANY, Visitor};
use crate::store::GAME_BYTES;
use crate::view::{BoardScene, FlatGrid, Look};

fn offered_shapes() -> Vec<Shape> {
    [(3, 2), (3, 3), (4, 3), (5, 3), (6, 3), (3, 4), (4, 4)]
        .into_iter()
        .filter_map(|(n, d)| Shape::new(n, d).ok())
        .collect()
}

/// Larger boards do not fit on a screen. The terminal, or another program, may still have played on one.
pub fn check_offered(shape: Shape) -> anyhow::Result<()> {
    ensure!(offered_shapes().contains(&shape), "the page does not offer {shape}");
    Ok(())
}

impl Service {
    pub(super) fn check_shape(&self, shape: Shape) -> anyhow::Result<()> {
        match self.options.front_end {
            FrontEnd::Page => check_offered(shape),
            FrontEnd::Terminal => Ok(()),
        }
    }

    pub(super) fn check_board(&self, setup: Setup) -> anyhow::Result<()> {
        let Setup { shape, placement, .. } = setup.normalised();
        self.check_shape(shape)?;
        Ok(placement.check_shape(shape)?)
    }

    pub(super) fn check_setup(&self, visitor: Visitor, setup: Setup) -> anyhow::Result<()> {
        self.check_board(setup)?;
        if let Some(opponent) = setup.opponent {
            ensure!(self.opponents.contains(&opponent), "there is no opponent named {}", opponent.title());
        }
        Ok(self.check_space(visitor, GAME_BYTES)?)
    }
}

/// What a new game can be, and the figures that the page quotes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Menu {
    games: Vec<NamedGame>,
    shapes: Vec<ShapeInfo>,
    bots: Vec<BotInfo>,
    /// That of a first game.
    usual: Setup,
    /// Whether a friend can join by link. If not, games with one go by correspondence.
    rooms: bool,
    /// The memory that the cube's big table takes while it is built.
    table_megabytes: usize,
    /// The learner's thresholds, in lines over a match: its own, and the person's.
    too_few: u32,
    too_many: u32,
    most_import_bytes: usize,
    most_imported_games: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShapeInfo {
    shape: Shape,
    dimensions: usize,
    lines: usize,
    /// Whether it may have gravity.
    gravity: bool,
    /// Whether it may have a fair start, under first-line with no gravity.
    fair: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BotInfo {
    bot: Computer,
    title: String,
    character: &'static str,
}

impl Menu {
    pub fn new(computers: &[Computer], rooms: bool) -> Menu {
        let describe = |shape: Shape| ShapeInfo {
            shape,
            dimensions: shape.dimensions(),
            lines: shape.lines().len(),
            gravity: Placement::Gravity.check_shape(shape).is_ok(),
            fair: Setup::has_fair_starts(shape, Rules::FIRST_LINE),
        };
        Menu {
            games: NamedGame::ALL.into(),
            shapes: offered_shapes().into_iter().map(describe).collect(),
            bots: computers
                .iter()
                .map(|&bot| BotInfo { bot, title: bot.title(), character: bot.character() })
                .collect(),
            usual: Setup::default(),
            rooms,
            table_megabytes: Recipe::OPTIMAL.bytes() * 3 / 2 / 1_000_000,
            too_few: TOO_FEW,
            too_many: TOO_MANY,
            most_import_bytes: MOST_IMPORT_BYTES,
            most_imported_games: MOST_IMPORTED_GAMES,
        }
    }

    /// Those whom its mode allows. `None` is a second person at the same screen.
    pub fn opponents_for(&self, setup: Setup) -> Vec<Option<Computer>> {
        let all = self.bots.iter().map(|info| Some(info.bot)).chain([None]);
        all.filter(|&opponent| Setup { opponent, ..setup }.normalised().opponent == opponent).collect()
    }
}

/// All that is fixed about a shape.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardInfo {
    shape: Shape,
    names: Vec<String>,
    lines: Vec<Vec<Cell>>,
    grids: Vec<FlatGrid>,
    /// Empty unless the shape can have gravity.
    columns: Vec<Column>,
    shelves: BoardScene,
    wire: BoardScene,
    pegs: Option<BoardScene>,
}

/// The cells down which a piece falls under gravity.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Column {
    name: String,
    /// From the bottom.
    cells: Vec<Cell>,
}

impl BoardInfo {
    pub fn of(shape: Shape) -> BoardInfo {
        let can_fall = crate::board::Placement::Gravity.check_shape(shape).is_ok();
        let column = |top| Column { name: shape.column_name(top), cells: shape.column(top).collect() };
        BoardInfo {
            shape,
            names: shape.cells().map(|cell| shape.cell_name(cell)).collect(),
            lines: shape.lines().iter().map(|line| line.cells().to_vec()).collect(),
            grids: FlatGrid::all(shape),
            columns: shape.cells().take(if can_fall { shape.column_count() } else { 0 }).map(column).collect(),
            shelves: BoardScene::new(shape, Look::Shelves),
            wire: BoardScene::new(shape, Look::Wire),
            pegs: can_fall.then(|| BoardScene::new(shape, Look::Pegs)),
        }
    }
}

/// What a server makes on request and a site must hold ready: each file's path and text.
#[cfg(feature = "browser")]
pub fn fixed_files() -> serde_json::Result<std::collections::BTreeMap<String, String>> {
    let mut files = std::collections::BTreeMap::from([("palette.css".into(), crate::view::Theme::style_sheet())]);
    for shape in offered_shapes() {
        files.insert(format!("api/board/{shape}.json"), serde_json::to_string(&BoardInfo::of(shape))?);
    }
    for size in crate::cube::Size::all() {
        files.insert(format!("api/cube/{}.json", size.get()), serde_json::to_string(&super::CubeKit::of(size))?);
    }
    Ok(files)
}
