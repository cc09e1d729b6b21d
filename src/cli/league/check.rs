use std::io::Write;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use clap::Args;

use super::field::Terms;
use super::{describe, read_position};
use crate::board::counted;
use crate::cli::options::duration;
use crate::cli::output::Stdout;
use crate::cli::{entrants, progress};
use crate::league::{self, Finding, Timing};
use crate::tui::game_name;

const MOVETIME: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(5);

/// Tells a bot's author what it gets wrong
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik league check bot.py\n  qubik league check \"function:python3 bot.py\"\n  \
                        qubik league check ugi:./engine --movetime 1s --position score-four")]
pub struct Check {
    /// The bot: FILE.py, FILE.js, FOLDER, bot:B, function:COMMAND or ugi:COMMAND, perhaps after NAME=
    entry: String,
    /// The time that it is told to take for a move. It fails at 5 s more [default: 200ms, or for a hand-in a league's limit]
    #[arg(long, value_name = "T", value_parser = duration)]
    movetime: Option<Duration>,
    /// Where the league's games will begin
    #[arg(long, visible_alias = "shape", default_value = "4x4x4")]
    position: String,
    #[command(flatten)]
    terms: Terms,
}

impl Check {
    pub fn run(&self) -> anyhow::Result<()> {
        let mut entries = [entrants::with_files(self.entry.parse()?)?];
        self.terms.confine(&mut entries, Vec::new(), true)?;
        let usual = self.terms.usual_timing(&entries);
        let timing = match self.movetime {
            None if usual.movetime.is_some() => usual,
            movetime => Timing {
                lag: Duration::from_secs(1 << 20),
                movetime: Some(movetime.unwrap_or(MOVETIME).min(Duration::from_secs(3600))),
                grace: PATIENCE,
                ..usual
            },
        };
        let [entry] = entries;
        let start = read_position(&self.position)?;
        start.check_unfinished().context("--position")?;
        if let Some(handin) = &entry.kit.handin {
            writeln!(Stdout, "{}", handin.describe())?;
        }
        let (mut faults, mut repeats, mut written) = (0, 0, Ok(()));
        league::check(
            &entry,
            &start,
            timing,
            &progress::was_interrupted,
            |Finding { case, is_usual, forfeit, advice, is_repeat }| {
                faults += usize::from(is_usual && forfeit.is_some());
                let line = match (forfeit, advice) {
                    _ if is_repeat => return repeats += 1,
                    (Some((position, forfeit)), _) if is_usual => {
                        format!("FAULT {case}. {}", describe(&position, &forfeit))
                    }
                    (Some((position, forfeit)), _) => {
                        format!("note  {case}, which only some leagues ask. {}", describe(&position, &forfeit))
                    }
                    (None, Some(advice)) => format!("note  {case}: {advice}"),
                    (None, None) => format!("ok    {case}"),
                };
                written = writeln!(Stdout, "{line}");
            },
        )
        .map_err(|forfeit| anyhow!(forfeit.detail))?;
        written?;
        if repeats > 0 {
            writeln!(Stdout, "What is told above also went wrong in {}.", counted(repeats, "more case"))?;
        }
        match faults {
            _ if progress::was_interrupted() => bail!("stopped"),
            0 => Ok(writeln!(
                Stdout,
                "{} is ready for a league on {}.",
                entry.name,
                game_name(start.shape(), start.rules())
            )?),
            _ => bail!("{} would forfeit games", entry.name),
        }
    }
}
