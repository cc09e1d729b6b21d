use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::error::ErrorKind;
use clap::{Args, ValueEnum};

use super::options::Seed;
use super::{entrants, saved, say};
use crate::board::{Goal, NamedShape, excerpt};
use crate::entrant::{Entry, Kind};
use crate::host::Host;
use crate::play::{Computer, Game, GameId, Mode, Offer, Rung, Setup, Starter, Visitor};
use crate::service::{FrontEnd, NamedGame, Options, PuzzleChoice, Request};
use crate::store::Store;
use crate::tui::{self, Desk};

/// Plays noughts and crosses in the terminal
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik play\n  qubik play score-four\n  qubik play 3x3x3 --bot none --plain\n  \
                        qubik play 3x3x3 --goal avoid-line --gravity\n  \
                        qubik play --mode handicap --level 2\n  qubik play --mode match\n  qubik play --resume\n  \
                        qubik play --puzzles\n  qubik play score-four --puzzles")]
pub struct Play {
    /// The board, such as 3x3x3, or a game: qubic, score-four, avoid-line, fair-start or noughts-and-crosses
    /// [default: 4x4x4; the ladder and the match are on 3x3x3]
    #[arg(value_parser = board_or_game)]
    shape: Option<Setup>,
    /// classic is one game. handicap is a ladder of three levels, with blocked cells. match is two games for the most
    /// lines, against a bot that learns [default: classic, or handicap with --level]
    #[arg(long, ignore_case = true)]
    mode: Option<ModeName>,
    /// The level of the handicap ladder, from 1 to 3 [default: 1]
    #[arg(long, value_name = "N", value_parser = level)]
    level: Option<Rung>,
    /// The opponent: level1 to level8, random, rules, priority, a program such as bot.py, or none for two people
    /// [default: level2; rules on the ladder; priority in a match]
    #[arg(long, value_name = "B", value_parser = opponent)]
    bot: Option<Opponent>,
    /// Runs a bot's file, such as bot.py, outside the sandbox. It can then read and change your files
    #[arg(long, requires = "bot")]
    no_sandbox: bool,
    /// How to win: first-line, most-lines, or avoid-line, where whoever makes a line loses [default: first-line]
    #[arg(long, value_name = "G")]
    goal: Option<Goal>,
    /// Pieces fall towards the last layer, or on a flat board the last row
    #[arg(long)]
    gravity: bool,
    /// Begins each game of 4x4x4 with eight pieces placed, from which best play is proved to draw
    #[arg(long)]
    fair: bool,
    /// Who starts each game. Against the computer you are X, but O on the ladder [default: x]
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<First>,
    /// Goes on with the last unfinished game, or with the one that has this id in `qubik history`
    #[arg(long, value_name = "ID", conflicts_with_all = ["shape", "mode", "level", "goal", "gravity", "fair", "first"])]
    resume: Option<Option<String>>,
    /// Sets puzzles. Give a number of moves from 2 to 8, score-four, daily, or a puzzle's link
    /// [default: a length that suits your results]
    #[arg(
        long,
        value_name = "WHICH",
        num_args = 0..=1,
        default_missing_value = "next",
        value_parser = |text: &str| tui::read_puzzle_choice(text, false).map(|_| text.to_string()),
        conflicts_with_all = ["mode", "level", "bot", "goal", "fair", "first", "resume"]
    )]
    puzzles: Option<String>,
    /// Rings at the computer's move and at the end of a game
    #[arg(long)]
    bell: bool,
    /// Prints the board after each move and reads a line at a time, for screen readers and scripts
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    seed: Seed,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModeName {
    Classic,
    Handicap,
    Match,
}

#[derive(Clone, Copy, ValueEnum)]
enum First {
    X,
    O,
    Alternate,
}

/// Who it is, and for an entrant, its program.
#[derive(Clone)]
struct Opponent(Option<Computer>, Option<Entry>);

fn opponent(text: &str) -> Result<Opponent, String> {
    if !text.contains([':', '.']) {
        let bot = (!text.trim().eq_ignore_ascii_case("none")).then(|| text.parse::<Computer>()).transpose();
        return bot.map(|bot| Opponent(bot, None)).map_err(|error| format!("{error}, or none for two people"));
    }
    match text.parse::<Entry>().map_err(|error| error.to_string())? {
        Entry { kind: Kind::Bot(bot), .. } => Ok(Opponent(Some(Computer::Bot(bot)), None)),
        entry => Ok(Opponent(Some(Computer::entrant(&entry.name)?), Some(entry))),
    }
}

/// The usual game on that board, or the one of that name.
fn board_or_game(text: &str) -> Result<Setup, String> {
    if let Some(game) = NamedGame::called(text) {
        return Ok(game.instead_of(Setup::default()));
    }
    let NamedShape { shape, placement } = text.parse().map_err(|error| match text.contains(char::is_numeric) {
        true => format!("{error}"),
        false => format!("{error}, or a game: {}", NamedGame::ALL.map(|game| game.name).join(", ")),
    })?;
    Ok(Setup { shape, placement, ..Setup::default() })
}

fn level(text: &str) -> Result<Rung, String> {
    Rung::try_from(text.parse::<u8>().map_err(|_| "the ladder has levels 1 to 3")?)
}

impl Play {
    pub fn run(self) -> anyhow::Result<()> {
        if self.resume.is_some() && matches!(self.bot, Some(Opponent(_, None))) {
            let cause = "--resume cannot be used with --bot, except to name the program of a game against an entrant\n";
            clap::Error::raw(ErrorKind::ArgumentConflict, cause).exit();
        }
        let asked = self.setup().and_then(|setup| Ok((setup, self.puzzles(setup)?)));
        let (setup, puzzles) =
            asked.unwrap_or_else(|cause| clap::Error::raw(ErrorKind::ArgumentConflict, cause + "\n").exit());
        let entries: Vec<Entry> = self.bot.iter().filter_map(|opponent| opponent.1.clone()).collect();
        let entries = entrants::opponents(&entries, self.no_sandbox)?;
        let (store, opening) = match (Store::open_usual(), &self.resume) {
            (store, None) => (store, Request::Begin { setup }),
            (store, Some(id)) => {
                let store = store?;
                let id = game_to_resume(&store, id.as_deref())?;
                (Ok(store), Request::Resume { game: id })
            }
        };
        let is_plain = self.plain || !tui::has_screen();
        let usual = Options::new(FrontEnd::Terminal, self.seed.or_random());
        let options = Options { pace: if is_plain { Duration::ZERO } else { usual.pace }, ..usual };
        let mut desk = Desk::open(Host::start(store, options, entries), opening).map_err(anyhow::Error::msg)?;
        let waiting_game = puzzles.is_some().then(|| desk.game().id);
        match is_plain {
            true => tui::play_plain(&mut desk, puzzles, io::stdin().lock(), io::stdout(), self.bell)?,
            false => tui::play_full_screen(&mut desk, puzzles, self.bell)?,
        }
        // Somebody who came for puzzles alone has no score.
        if waiting_game == Some(desk.game().id) && desk.game().moves().is_empty() {
            return Ok(());
        }
        writeln!(io::stdout(), "{}", tui::score(&desk.sitting))?;
        let is_saved = desk.sitting.unsaved.is_none() && !desk.game().moves().is_empty();
        if is_saved && io::stdin().is_terminal() {
            match &desk.game().offers()[..] {
                [] | [Offer::SecondGame] if matches!(desk.game().bot(), Some(Computer::Entrant(_))) => {
                    say!("To go on: qubik play --resume, with the same --bot")
                }
                [] | [Offer::SecondGame] => say!("To go on: qubik play --resume"),
                _ => say!("To see where it was won or lost: qubik review"),
            }
        }
        Ok(())
    }

    /// Those of the game that was named, if one was.
    fn puzzles(&self, setup: Setup) -> Result<Option<PuzzleChoice>, String> {
        let Some(text) = &self.puzzles else { return Ok(None) };
        let (falls, is_named) = (setup.placement.falls(), self.shape.is_some() || self.gravity);
        if !NamedGame::ALL.iter().any(|game| game.has_puzzles && game.is(setup)) {
            return Err("--puzzles cannot be used with that game: they are of qubic (4x4x4) or score-four".into());
        }
        match tui::read_puzzle_choice(text, falls)? {
            choice @ PuzzleChoice::Next { gravity, .. } if gravity == falls => Ok(Some(choice)),
            _ if is_named => Err(format!("--puzzles {} chooses its own game: leave out the board", excerpt(text))),
            choice => Ok(Some(choice)),
        }
    }

    /// Refuses whatever was asked for that the mode would overrule.
    fn setup(&self) -> Result<Setup, String> {
        let mode = match (self.mode, self.level) {
            (Some(ModeName::Handicap), None) => Mode::Handicap { level: Rung::try_from(1)? },
            (Some(ModeName::Handicap) | None, Some(level)) => Mode::Handicap { level },
            (_, Some(_)) => return Err("--level is for --mode handicap. For a stronger opponent, give --bot".into()),
            (Some(ModeName::Match), None) => Mode::Match,
            (Some(ModeName::Classic) | None, None) => Mode::Classic,
        };
        let usual = self.shape.unwrap_or_default();
        let usual_bot = if mode == Mode::Match { Some(Computer::PRIORITY) } else { usual.opponent };
        let asked = Setup {
            mode,
            shape: usual.shape,
            goal: self.goal.unwrap_or(usual.goal),
            placement: (self.gravity || usual.placement.falls()).into(),
            fair: self.fair || usual.fair,
            opponent: self.bot.as_ref().map_or(usual_bot, |opponent| opponent.0),
            starter: match self.first {
                Some(First::X) | None => Starter::X,
                Some(First::O) => Starter::O,
                Some(First::Alternate) => Starter::Alternate,
            },
        };
        let setup = asked.normalised();
        setup.placement.check_shape(setup.shape).map_err(|error| error.to_string())?;
        if setup.fair != asked.fair {
            return Err("--fair is for a classic game of 4x4x4, under first-line with no gravity".into());
        }
        let rule = match () {
            _ if self.shape.is_some() && setup.shape != asked.shape => {
                format!("is on {}, not {}", setup.shape, asked.shape)
            }
            _ if self.goal.is_some() && setup.goal != asked.goal => format!("has the --goal {}", setup.goal),
            _ if setup.placement != asked.placement => "has no --gravity".into(),
            _ if self.bot.is_some() && setup.opponent != asked.opponent => "takes only --bot rules or none".into(),
            _ if self.first.is_some() && setup.starter != asked.starter => {
                "settles --first: you start against the computer, as O, and two people alternate".into()
            }
            _ => return Ok(setup),
        };
        Err(format!("--mode {} {rule}", mode.name()))
    }
}

fn game_to_resume(store: &Store, id: Option<&str>) -> anyhow::Result<GameId> {
    if let Some(id) = id {
        let id = saved::find(store, id)?;
        let is_by_links = store.game(Visitor::Owner, id)?.game.correspondent().is_some();
        ensure!(!is_by_links, "that game is played by sending links, so it can go on only in the browser");
        return Ok(id);
    }
    // A game that is played by sending links cannot go on here, and offers nothing even when it is over.
    let is_playable = |game: &&Game| !game.is_sealed() && game.correspondent().is_none();
    // A match may have been left between its games. An older first game has had its second, or was given up.
    let unfinished = saved::games(store, saved::all(store)?).enumerate().find(|(age, (_, saved))| {
        let offers = saved.iter().map(|saved| &saved.game).find(is_playable).map(Game::offers);
        offers.is_some_and(|offers| offers.is_empty() || (*age == 0 && offers == [Offer::SecondGame]))
    });
    unfinished.map(|(_, (id, _))| id).context("there is no unfinished game to resume")
}
