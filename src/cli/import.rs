use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::Args;

use super::output::Stdout;
use super::{files, games, say};
use crate::board::counted;
use crate::host::{now, secret};
use crate::play::{GameId, Record, Visitor};
use crate::store::{Change, Store};

/// Saves the games in a file, and prints their ids
#[derive(Args)]
#[command(
    after_help = "If any game cannot be read, none is saved.\n\nExamples:\n  qubik import games.txt\n  echo '1. 1a1 2b2 2. 1b1' | qubik import -"
)]
pub struct Import {
    /// A file of games, as `qubik export` or a league writes it, with at most 8 MiB and 10,000 games; - is standard input
    file: PathBuf,
}

impl Import {
    pub fn run(self) -> anyhow::Result<()> {
        let refusal = || format!("nothing was imported from {}", files::name(&self.file));
        let (text, mut records) = (files::read(&self.file, Record::MOST_BYTES)?, Vec::new());
        let keep = |record| {
            records.push(record);
            Ok(())
        };
        games::each(&text, keep).with_context(refusal)?;
        let (mut ids, mut changes) = (String::new(), Vec::new());
        for (record, number) in records.into_iter().zip(1..) {
            if record.is_blank() {
                say!("Game {number} has no moves, and the history holds only games that have.");
                continue;
            }
            let game = record.into_game(GameId(secret() as u64), Visitor::Owner);
            ids += &format!("{}\n", game.id);
            changes.push(Change::Game(Arc::new(game)));
        }
        ensure!(!changes.is_empty(), refusal());
        // Straight to the store, in one commit. The service would carry on in memory if that failed.
        Store::open_usual().and_then(|mut store| store.write(&changes, now())).with_context(refusal)?;
        let added = || format!("added {} to the history, but could not print the ids", counted(changes.len(), "game"));
        Stdout.write_all(ids.as_bytes()).with_context(added)
    }
}
