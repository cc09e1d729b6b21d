mod check;
mod commentary;
mod field;
mod watch;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clap::{Args, Subcommand};
use commentary::Commentary;

use super::cluster::ClusterOption;
use super::options::{duration, threads_or_cores};
use super::{batch, files, positions, progress, say};
use crate::board::{Cell, Position};
use crate::entrant::{Entry, Forfeit};
use crate::host::secret;
use crate::jobs::pauses;
use crate::league::{self, Final, LeagueError, Live, Openings, Settings, Sprt, Timing};

const MOST_OPENINGS_BYTES: usize = 4 << 20;
const GAMES_IN_A_TEST: u32 = 100_000;

// The headings of the help.
const ENTRANTS: &str = "Entrants";
const GAMES: &str = "Games";
const TIME: &str = "Time limits";

/// Plays bots against each other and names a champion
#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    disable_help_subcommand = true,
    after_help = "The same command goes on with a league that was stopped.\n\nExamples:\n  qubik league --handins class --out results\n  \
                  qubik league ada=\"function:python3 bot.py\" easy=bot:level2 --out results\n  \
                  qubik league --entrants class.txt --out results --movetime 1s\n  \
                  qubik league ugi:./new ugi:./old --out test --sprt 0,20 --openings balanced\n  \
                  qubik league check \"function:python3 bot.py\""
)]
pub struct League {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder for the games, logs and reports
    #[arg(short, long, value_name = "DIR", required = true)]
    out: Option<PathBuf>,
    /// Gives the same openings, and the same moves by built-in bots, whenever it is the same number.
    /// A tie goes to less thinking time, which may still differ
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Prints the results as one JSON object
    #[arg(long)]
    json: bool,
    /// How many nodes to search in each game, to count its mistakes for the report. With 0, no game is reviewed
    #[arg(long, value_name = "NODES", default_value_t = 30_000)]
    review: u64,
    /// How many games run at once [default and most: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    #[command(flatten)]
    cluster: ClusterOption,

    #[command(flatten, next_help_heading = ENTRANTS)]
    field: field::Field,
    /// Plays again the games of entrants whose files or commands have changed
    #[arg(long, help_heading = ENTRANTS)]
    refresh: bool,
    /// Leaves an entrant out, so that its games no longer count. May be repeated
    #[arg(long, value_name = "NAME", help_heading = ENTRANTS)]
    drop: Vec<String>,

    /// Where games begin: a board, perhaps with rules and blocked cells, such as score-four or "3x3x3 avoid-line gravity"
    #[arg(long, visible_alias = "shape", default_value = "4x4x4", help_heading = GAMES)]
    position: String,
    /// How many games each pair of entrants plays, an even number
    /// [default: 2, two for each line of --openings-file, or at most 100000 with --sprt]
    #[arg(long, value_name = "N", help_heading = GAMES)]
    games: Option<u32>,
    /// For a large league: plays only this many rounds, each of which pairs entrants who have about the same points
    #[arg(long, value_name = "ROUNDS", conflicts_with = "sprt", help_heading = GAMES)]
    swiss: Option<u32>,
    /// The first moves of each game. Each opening is played from both sides
    #[arg(long, value_enum, default_value = "none", help_heading = GAMES)]
    openings: Openings,
    /// How many moves an opening has [default: one for every eight free cells, from 2 to 12]
    #[arg(long, value_name = "N", requires = "openings", help_heading = GAMES)]
    opening_moves: Option<usize>,
    /// A file with the moves of an opening on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["openings", "opening_moves"], help_heading = GAMES)]
    openings_file: Option<PathBuf>,
    /// What the top two play to decide the champion [default: pair, or none with --sprt]
    #[arg(long = "final", value_name = "FINAL", value_enum, help_heading = GAMES)]
    ending: Option<Final>,
    /// Plays two entrants until it is clear whether the first is stronger by HIGH Elo, or only by LOW
    #[arg(long, value_name = "LOW,HIGH", value_parser = sprt, allow_hyphen_values = true, help_heading = GAMES)]
    sprt: Option<Sprt>,

    /// The time limit for each move [default: none; with hand-ins and no other limit, 2s and a grace of 1s]
    #[arg(long, value_name = "T", value_parser = duration, conflicts_with = "clock", help_heading = TIME)]
    movetime: Option<Duration>,
    /// Extra time beyond --movetime, for starting a process and passing the answer
    #[arg(long, value_name = "T", value_parser = duration, default_value = "100ms", requires = "movetime", help_heading = TIME)]
    grace: Duration,
    /// Each player's time for a whole game
    #[arg(long, value_name = "T", value_parser = duration, help_heading = TIME)]
    clock: Option<Duration>,
    /// The time that is added to the clock after each move
    #[arg(long, value_name = "T", value_parser = duration, default_value = "0s", requires = "clock", help_heading = TIME)]
    increment: Duration,
    /// A player loses a game once it has thought for this much longer than its opponent [default: 5m]
    #[arg(long, value_name = "T", value_parser = duration, help_heading = TIME)]
    lag: Option<Duration>,

    #[command(flatten)]
    watch: watch::Watch,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let bounds =
        text.split_once(',').and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]));
    bounds.map(|elo| Sprt { elo }).ok_or("give two differences in Elo, such as 0,10".into())
}

impl League {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(Command::Check(check)) = &self.command {
            return progress::interruptible(|| check.run());
        }
        let (folder, cores) = (self.out.as_deref().context("--out is needed")?, threads_or_cores(None));
        if self.jobs.is_some() && self.cluster.is_remote() {
            anyhow::bail!(
                "--jobs is for this machine: on a cluster, each worker plays one game on each of its threads"
            );
        }
        let entrants = self.field.enter(folder, !self.cluster.is_remote())?;
        let position = read_position(&self.position)?;
        let openings = self.openings_file.as_deref().map(|path| read_openings(path, &position)).transpose()?;
        let settings = self.settings(&entrants, position, openings.as_ref().map(Vec::len));
        let (commentary, report) = (Commentary::new(), folder.join("report.html"));
        let watched = self.watch.start(settings.position.shape())?;
        let audience = watched.as_ref().map(|watched| |live: &Live| watched.show(live, &commentary));
        // Time that the referee spent stopped must not count against an entrant. Beginning again plays those games anew.
        let play = |was_paused: &(dyn Fn() -> bool + Sync)| {
            // A cluster's workers keep their own time.
            let was_paused = || !self.cluster.is_given() && was_paused();
            let league = league::League {
                folder,
                entrants: entrants.clone(),
                settings: settings.clone(),
                openings: openings.clone(),
                is_seeded: self.seed.is_some(),
                is_timed: self.lag.or(self.movetime).or(self.clock).is_some(),
                refresh: self.refresh,
                dropped: self.drop.iter().map(|name| name.trim().into()).collect(),
                review_nodes: self.review,
                place: self.cluster.place(self.jobs.map_or(cores, |jobs| cores.min(jobs.into()))),
                stop: &|| progress::was_interrupted() || was_paused(),
                tell: &|event| commentary.show(event),
                audience: audience.as_ref().map(|show| show as _),
            };
            (league.run(), was_paused())
        };
        let results = progress::interruptible(|| {
            loop {
                match pauses::watch(play) {
                    (Err(LeagueError::Stopped), true) if !progress::was_interrupted() => {
                        commentary.say("The league was paused, so the games that were under way begin again.")
                    }
                    (results, _) => break results,
                }
            }
        });
        commentary.bar.finish_and_clear();
        if matches!(results, Err(LeagueError::Stopped)) && report.exists() {
            say!("The report so far is {}", report.display());
        }
        let results = results?;
        let played = || format!("played the league into {}, but could not print the results", folder.display());
        batch::print(&results, self.json).with_context(played)?;
        if !results.changed.is_empty() {
            say!("{}", commentary::changed(&results.changed));
        }
        say!("The report is {}", report.display());
        watched.into_iter().for_each(watch::Watched::linger);
        Ok(())
    }

    fn timing(&self, entrants: &[Entry]) -> Timing {
        let (League { lag, movetime, grace, clock, increment, .. }, usual) =
            (self, self.field.terms.usual_timing(entrants));
        match (*lag, *movetime, *clock) {
            (None, None, None) => usual,
            (lag, movetime, clock) => {
                Timing { lag: lag.unwrap_or(usual.lag), movetime, grace: *grace, clock, increment: *increment, ..usual }
            }
        }
    }

    fn settings(&self, entrants: &[Entry], position: Position, openings_in_file: Option<usize>) -> Settings {
        let League { openings, sprt, swiss, .. } = *self;
        let pairs = openings_in_file.filter(|_| swiss.is_none()).unwrap_or(1) as u32;
        Settings {
            games: self.games.unwrap_or(if sprt.is_some() { GAMES_IN_A_TEST } else { 2 * pairs }),
            timing: self.timing(entrants),
            openings: openings_in_file.map_or(openings, |_| Openings::File),
            opening_moves: match openings_in_file {
                Some(_) => 0,
                None => self.opening_moves.unwrap_or((position.free_cells().count() / 8).clamp(2, 12)),
            },
            ending: self.ending.unwrap_or(if sprt.is_some() { Final::None } else { Final::Pair }),
            sprt,
            seed: self.seed.unwrap_or_else(|| u64::from(secret() as u32)),
            swiss,
            sandbox: self.field.terms.sandbox,
            memory: self.field.terms.memory.map(|size| format!("{}B", size.as_u64())),
            position,
        }
    }
}

fn read_openings(path: &Path, start: &Position) -> anyhow::Result<Vec<Vec<Cell>>> {
    league::read_openings(&files::read(path, MOST_OPENINGS_BYTES)?, start).map_err(|(line, cause)| {
        anyhow::anyhow!(
            "{}{}: {cause}",
            files::name(path),
            line.map(|line| format!(", line {line}")).unwrap_or_default()
        )
    })
}

fn read_position(text: &str) -> anyhow::Result<Position> {
    let position = Position::read_any(text).map_err(anyhow::Error::msg).context("--position")?;
    positions::note_doubt(&position, text);
    Ok(position)
}

fn describe(position: &Position, forfeit: &Forfeit) -> String {
    let parts = [
        ("position", &position.to_string()),
        ("output", &forfeit.output),
        ("errors", &forfeit.errors),
        ("cause", &forfeit.likely_cause().map(|cause| format!("most likely, {cause}")).unwrap_or_default()),
        ("again", &forfeit.reproduce),
    ];
    let lines = parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| {
        let last_lines: Vec<&str> = text.lines().skip(text.lines().count().saturating_sub(8)).collect();
        format!("\n  {name:<9}{}", last_lines.join("\n           "))
    });
    lines.fold(forfeit.to_string(), |text, line| text + &line)
}
