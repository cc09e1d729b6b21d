use std::collections::HashSet;
use std::io::Write;

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::output::Stdout;
use super::{saved, say};
use crate::board::{Outcome, Side, excerpt};
use crate::play::{MatchResult, Visitor, result_text};
use crate::store::{Listed, Store};
use crate::tui::mode_name;

/// Enough to tell games apart, and few enough that a row fits in 80 columns. JSON has them all.
const ID_DIGITS: usize = 8;

/// Lists saved games, and results by opponent
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    after_help = "Examples:\n  qubik history\n  qubik history --all --json\n  qubik history delete 3fa9"
)]
pub struct History {
    #[command(subcommand)]
    change: Option<Change>,
    /// How many of the latest games to list
    #[arg(long, value_name = "N", default_value = "20")]
    limit: u32,
    /// Lists every game
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Subcommand)]
enum Change {
    /// Deletes saved games
    #[command(after_help = "Examples:\n  qubik history delete 3fa9\n  qubik history delete 3fa9 07c2")]
    Delete {
        /// Ids from `qubik history`, or their first digits
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
}

impl History {
    pub fn run(self) -> anyhow::Result<()> {
        let mut store = Store::open_usual()?;
        if let Some(Change::Delete { ids }) = &self.change {
            return delete(&mut store, ids);
        }
        let most = if self.all { u32::MAX } else { self.limit };
        let (ids, tallies) = (store.latest_ids(Visitor::Owner, most)?, store.tallies(Visitor::Owner)?);
        let (is_empty, has_more) = (ids.is_empty(), !store.history(Visitor::Owner, most, 1)?.is_empty());
        let (mut games, mut out) = (saved::games(&store, ids), Stdout);
        if self.json {
            // A game at a time: as one value, a long history would take 10 kB of memory for each.
            write!(out, "{{\"games\":[")?;
            for (place, game) in games.enumerate() {
                out.write_all(format!("{}{}", if place == 0 { "" } else { "," }, as_json(&game)).as_bytes())?;
            }
            return Ok(writeln!(out, "],\"more\":{has_more},\"opponents\":{}}}", json!(tallies))?);
        }
        if is_empty && !has_more {
            return Ok(writeln!(out, "There are no saved games.")?);
        }
        writeln!(out, "{:ID_DIGITS$}  {:10}  {:18}  {:8}  {:8}  Moves  Result", "Id", "Date", "Game", "X", "O")?;
        games.try_for_each(|game| writeln!(out, "{}", as_row(&game)))?;
        if has_more {
            writeln!(out, "There are older games: --all lists them.")?;
        }
        if !tallies.is_empty() {
            writeln!(out, "\nOpponent    Won  Drawn   Lost")?;
        }
        for tally in tallies {
            writeln!(out, "{:8}  {:5}  {:5}  {:5}", tally.opponent, tally.wins, tally.draws, tally.losses)?;
        }
        Ok(())
    }
}

/// Deletes none unless all are found.
fn delete(store: &mut Store, ids: &[String]) -> anyhow::Result<()> {
    let (found, mut named) = (ids.iter().map(|id| saved::find(store, id)), HashSet::new());
    for id in found.collect::<anyhow::Result<Vec<_>>>()?.into_iter().filter(|&id| named.insert(id)) {
        store.delete_game(Visitor::Owner, id)?;
        say!("Deleted {id}.");
    }
    Ok(())
}

fn as_row((id, saved): &Listed) -> String {
    let id = &id.to_string()[..ID_DIGITS];
    let saved = match saved {
        Ok(saved) => saved,
        Err(error) => return format!("{id}  {error}"),
    };
    let (game, record) = (&saved.game, saved.record());
    let [date, x, o] = ["Date", "X", "O"].map(|name| excerpt(record.tag(name).unwrap_or_default()));
    let result = game.outcome().map_or("unfinished".into(), |outcome| outcome.to_string());
    let result = game.forfeit().map_or(result.clone(), |forfeit| format!("{result}: {forfeit}"));
    let result = match saved.match_result {
        Some(MatchResult { winner: Some(side), .. }) => format!("{result}; {side} won the match"),
        Some(MatchResult { winner: None, .. }) => format!("{result}; match drawn"),
        None => result,
    };
    format!("{id}  {date:10}  {:18}  {x:8}  {o:8}  {:5}  {result}", mode_name(game), game.moves().len())
}

fn as_json((id, saved): &Listed) -> Value {
    let saved = match saved {
        Ok(saved) => saved,
        Err(error) => return json!({ "id": id, "error": error.to_string() }),
    };
    let (game, record, setup) = (&saved.game, saved.record(), saved.game.origin().setup);
    let [x, o] = Side::BOTH.map(|side| record.tag(&side.to_string()));
    json!({
        "id": id,
        "started": saved.started,
        "updated": saved.updated,
        "mode": setup.mode.name(),
        "level": setup.mode.level(),
        "shape": setup.shape,
        "goal": setup.goal,
        "gravity": setup.placement,
        "fair": setup.fair,
        "x": x,
        "o": o,
        "moves": game.moves().iter().map(|&cell| setup.shape.cell_name(cell)).collect::<Vec<_>>(),
        "result": result_text(game.outcome()),
        "match_result": saved.match_result.map(|it| result_text(Some(it.winner.map_or(Outcome::Draw, Outcome::Win)))),
        "termination": game.forfeit().map(|forfeit| forfeit.to_string()),
    })
}
