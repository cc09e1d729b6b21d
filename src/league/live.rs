//! A contest as an audience sees it. It holds names, moves and results, and nothing that an entrant printed.

use serde::Serialize;

use super::Settings;
use super::floor::{Bout, Floor};
use super::journal::{LeagueStage, Played, Score};
use super::report::{Finalist, champion, finalists};
use super::schedule::{self, Fixture};
use super::tally::{Lapse, Tally};
use crate::board::{Cell, Position, Shape, Side};
use crate::entrant::Reason;

#[derive(Serialize)]
pub struct Live<'a> {
    title: String,
    start: Start,
    played: u64,
    planned: u64,
    /// The round that is being played, and how many there are.
    swiss: Option<(usize, u32)>,
    /// Best first.
    standings: Vec<Row<'a>>,
    /// A few of those under way, and then of those that have just ended, the latest first.
    games: Vec<Game<'a>>,
    /// The most recent, one for each entrant, the latest first.
    forfeits: Vec<&'a Lapse>,
    /// Empty until the table is complete.
    finals: Vec<Game<'a>>,
    /// Once the last game has been played.
    result: Option<Ended>,
}

#[derive(Serialize)]
struct Start {
    shape: Shape,
    marks: String,
    first: Side,
    gravity: bool,
    decisive: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    points: f64,
    games: u64,
    forfeits: u64,
    withdrawn: bool,
}

#[derive(Serialize)]
struct Game<'a> {
    round: u32,
    x: &'a str,
    o: &'a str,
    /// With the opening's.
    moves: Vec<Cell>,
    opening: usize,
    /// The completed lines, by their places in the shape's list.
    lines: Vec<usize>,
    /// Whole seconds for which the side to move has been thinking.
    thinking: u64,
    result: Option<Score>,
    forfeit: Option<(Side, Reason)>,
}

#[derive(Serialize)]
struct Ended {
    champion: Option<String>,
    #[serde(rename = "final")]
    finalists: Vec<Finalist>,
}

impl<'a> Live<'a> {
    pub(super) fn of(tally: &'a Tally, floor: &'a Floor, settings: &Settings, openings: &[Vec<Cell>]) -> Live<'a> {
        let start = &settings.position;
        let begun = |fixture: Fixture, bout: Option<&Bout>| {
            let (opening, news) = (fixture.opening(openings), bout.and_then(|bout| bout.moves.as_ref()));
            let moves = news.map_or(opening, |(moves, _)| moves).to_vec();
            let [x, o] = Side::BOTH.map(|side| tally.names[fixture.players[side]].as_str());
            let (lines, thinking) = (lines(start, &moves), news.map_or(0, |(_, since)| since.elapsed().as_secs()));
            Game {
                round: fixture.round,
                x,
                o,
                moves,
                opening: opening.len(),
                lines,
                thinking,
                result: None,
                forfeit: None,
            }
        };
        let ended = |game: &'a Played| {
            let moves = start.clone().play_named(game.moves.split_whitespace()).unwrap_or_default();
            Game {
                round: game.round,
                x: &game.x,
                o: &game.o,
                opening: schedule::opening(game.stage, game.round, openings).len().min(moves.len()),
                lines: lines(start, &moves),
                moves,
                thinking: 0,
                result: Some(game.result),
                forfeit: game.forfeit.as_ref().map(|blame| (blame.side, blame.forfeit.reason)),
            }
        };
        let final_game =
            |fixture: Fixture| match tally.finals.iter().find(|game| game.x == tally.names[fixture.players.x]) {
                Some(game) => ended(game),
                None => begun(fixture, floor.bouts().find(|bout| bout.fixture == fixture)),
            };
        let finals = schedule::is_table_over(tally, settings).then(|| schedule::final_games(tally, settings, openings));
        let featured = floor.bouts().filter(|bout| bout.is_featured && bout.fixture.stage == LeagueStage::Table);
        let finished = floor.finished.iter().rev().filter(|game| game.stage == LeagueStage::Table);
        let row = |at: usize| {
            let record = &tally.records[at];
            Row {
                name: &tally.names[at],
                points: tally.halves(at) as f64 / 2.0,
                games: record.games.iter().sum(),
                forfeits: record.forfeits,
                withdrawn: record.is_withdrawn,
            }
        };
        Live {
            title: settings.title(),
            start: Start {
                shape: start.shape(),
                marks: start.letters(),
                first: start.to_move(),
                gravity: start.has_gravity(),
                decisive: start.rules().ends_at_a_line(),
            },
            played: tally.games,
            planned: schedule::planned(tally, settings),
            swiss: settings.swiss.map(|rounds| (tally.draws.len(), rounds)),
            standings: tally.order().into_iter().map(row).collect(),
            games: featured.map(|bout| begun(bout.fixture, Some(bout))).chain(finished.map(ended)).collect(),
            forfeits: tally.lapses.iter().rev().collect(),
            finals: finals.into_iter().flatten().map(final_game).collect(),
            result: schedule::is_over(tally, settings)
                .then(|| Ended { champion: champion(tally), finalists: finalists(tally) }),
        }
    }
}

fn lines(start: &Position, moves: &[Cell]) -> Vec<usize> {
    let end = start.after_all(moves);
    let lines = start.shape().lines().iter().enumerate();
    lines
        .filter(|(_, line)| Side::BOTH.iter().any(|&side| end.missing(line, side) == Some(0)))
        .map(|(at, _)| at)
        .collect()
}
