//! The files that are made from a league's games: JSON, CSV and one page of HTML.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::draft::Draft;
use super::results::Results;
use super::sheets::{self, write_game, write_standings};
use crate::board::{Cell, Position, Side};
use crate::league::Settings;
use crate::league::error::{LeagueError, at};
use crate::league::journal::{Extract, Line, Played, Roll};
use crate::league::reviews::{Case, Reviews, Soundness};
use crate::league::tally::Tally;
use crate::league::umpire::Brief;
use crate::view::{BoardScene, FlatGrid, Look, Theme};

const PAGE: &str = include_str!("../../../web/report/page.html");
const STYLE: &str = include_str!("../../../web/report/report.css");
/// The report's own script comes after the modules that it imports.
const MODULES: [&str; 6] = [
    include_str!("../../../web/scene/project.js"),
    include_str!("../../../web/scene/outline.js"),
    include_str!("../../../web/scene/paint.js"),
    include_str!("../../../web/scene/dress.js"),
    include_str!("../../../web/report/contest.js"),
    include_str!("../../../web/report/report.js"),
];

/// A league as it stood at some moment.
pub struct Report {
    pub folder: PathBuf,
    pub brief: Arc<Brief>,
    pub games: Extract,
    pub roll: Arc<Roll>,
    pub tally: Tally,
    pub reviews: Arc<Reviews>,
    pub changed: Vec<String>,
}

impl Report {
    pub fn write(self) -> Result<Results, LeagueError> {
        let Report { folder, brief, games, roll, tally, reviews, changed } = self;
        let (Brief { settings, openings, .. }, draft) = (&*brief, |name| Draft::create(&folder, name));
        let (head, foot) = PAGE.split_once("<!-- data -->").expect("the page has a place for its data");
        let head = head.replace("<!-- style -->", &format!("<style>\n{}{STYLE}</style>", Theme::style_sheet()));
        let begin = || {
            let (mut sheet, mut page) = (csv::Writer::from_writer(draft(sheets::GAMES)?), draft("report.html")?);
            sheet.write_record(sheets::GAME_HEADINGS)?;
            write!(page, "{head}<script id=\"data\" type=\"application/json\">[")?;
            io::Result::Ok((sheet, page))
        };
        let (mut sheet, mut page) = begin().map_err(at(&folder))?;

        // Each game goes straight from the file to the reports, so that memory stays flat.
        let (mut soundness, mut written) = (vec![Soundness::default(); tally.names.len()], Ok(()));
        games.visit(|line, at| {
            if let (Line::Game(game), Ok(())) = (line, &written)
                && roll.counts(&game, at)
            {
                let letters =
                    Case::of(&game, tally.names.len(), settings, openings).and_then(|it| reviews.letters(&it));
                for side in Side::BOTH {
                    if let Some((letters, place)) = letters.zip(tally.place_of(game.name(side))) {
                        soundness[place].add(letters, settings.position.to_move(), side);
                    }
                }
                let cause = game.forfeit.as_ref().and_then(|blame| blame.forfeit.likely_cause());
                let replay =
                    json!({ "cause": cause, "game": game, "lines": lines_made(&game, settings)?, "review": letters });
                written = write_game(&mut sheet, &game).and_then(|()| writeln!(page, "{},", as_data(&replay)));
            }
            Ok(())
        })?;

        let results = Results::of(&tally, settings, &soundness, changed);
        let finish = || {
            written?;
            let data = json!({ "title": settings.title(), "results": results, "board": board(&settings.position) });
            write!(page, "{}]</script>\n<script type=\"module\">\n{}</script>{foot}", as_data(&data), script())?;
            page.finish()?;
            let (mut json, mut standings) = (draft("results.json")?, draft(sheets::STANDINGS)?);
            writeln!(json, "{}", serde_json::to_string_pretty(&results)?)?;
            json.finish()?;
            write_standings(&mut standings, &results)?;
            standings.finish()?;
            sheet.into_inner().map_err(|error| error.into_error())?.finish()?;
            sheets::copy_for_excel(&folder)
        };
        finish().map_err(at(&folder))?;
        Ok(results)
    }
}

fn board(start: &Position) -> Value {
    let shape = start.shape();
    json!({
        "names": shape.cells().map(|cell| shape.cell_name(cell)).collect::<Vec<_>>(),
        "marks": start.letters(),
        "first": start.to_move(),
        "grids": FlatGrid::all(shape),
        "pegs": start.has_gravity().then(|| BoardScene::new(shape, Look::Pegs)),
        "decisive": start.rules().ends_at_a_line(),
        "loses": start.rules().shuns_lines(),
    })
}

/// The modules as one, since the report is a single file.
fn script() -> String {
    MODULES.iter().flat_map(|module| module.split_inclusive('\n')).filter(|line| !line.starts_with("import ")).collect()
}

/// JSON in which no entrant's text can end the element that holds it.
fn as_data(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

/// The lines that stand at the end of a game.
fn lines_made(game: &Played, settings: &Settings) -> Result<Vec<&'static [Cell]>, String> {
    let mut position = settings.position.clone();
    position.play_named(game.moves.split_whitespace()).map_err(|error| error.to_string())?;
    Ok(Side::BOTH.into_iter().flat_map(|side| position.lines_of(side)).map(|line| line.cells()).collect())
}
