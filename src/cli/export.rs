use std::path::PathBuf;

use anyhow::bail;
use clap::Args;

use super::{files, saved, say};
use crate::store::Store;

/// Prints saved games as text, or as links
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik export\n  qubik export 3fa9 --link\n  qubik export --all -o games.txt")]
pub struct Export {
    /// Ids from `qubik history`, or their first digits [default: the game played last]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Every game, oldest first
    #[arg(long, conflicts_with = "ids")]
    all: bool,
    /// Prints a link to each game. For another server, change the part before its #
    #[arg(long)]
    link: bool,
    /// The file to write; without it, or with -, standard output
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> anyhow::Result<()> {
        let store = &Store::open_usual()?;
        let chosen = match () {
            _ if self.all => saved::all(store)?.into_iter().rev().collect(),
            _ if self.ids.is_empty() => vec![saved::last(store)?],
            _ => self.ids.iter().map(|id| saved::find(store, id)).collect::<Result<_, _>>()?,
        };
        let count = chosen.len();
        // One bad row must not keep the rest from being rescued.
        let mut texts = Vec::new();
        for (id, saved) in saved::games(store, chosen) {
            match saved {
                Ok(saved) if self.link => texts.push(saved::on_page(&saved.record().link()) + "\n"),
                Ok(saved) => texts.push(saved.record().to_string()),
                Err(error) => say!("{id}: {error}"),
            }
        }
        let text = texts.join(if self.link { "" } else { "\n" });
        // An empty file must not replace an earlier export.
        if texts.is_empty() && self.out.as_ref().is_some_and(|path| path.as_os_str() != "-") {
            bail!("there is no game to write");
        }
        files::write_or_print(self.out.as_deref(), &text)?;
        if texts.len() < count {
            bail!("{} of {} games could not be read", count - texts.len(), count);
        }
        Ok(())
    }
}
