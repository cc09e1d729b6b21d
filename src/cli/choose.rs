use std::env;
use std::error::Error;
use std::io::Write;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use clap::Args;

use super::options::{Seed, duration};
use super::output::Stdout;
use super::positions::{joined, note_doubt};
use crate::board::{Draft, Goal, NamedShape, Position, Side, excerpt};
use crate::engine::{Bot, Budget, Player};

/// Asks a built-in bot for one move, and prints its cell's index
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik move 2 000000000000010000000000000\n  \
                        qubik move 1 1 1 0 2 2 0 0 0 0 --shape 3x3 --bot rules")]
pub struct Move {
    /// Who moves: 1 (X) or 2 (O)
    player: String,
    /// Every cell, from index 0 on, as one argument or many: 0 is free, 1 is X, 2 is O and 3 is blocked
    #[arg(required = true, allow_negative_numbers = true)]
    board: Vec<String>,
    /// The bot: random, rules, priority, or level1 to level8
    #[arg(long, value_name = "B", default_value = "level8")]
    bot: Bot,
    /// The time limit, such as 200ms [default: $QUBIK_TIME_MS in milliseconds, or else 1s]
    #[arg(long, value_name = "T", value_parser = duration)]
    time: Option<Duration>,
    /// The most nodes that it may search
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Makes level8 search for its opening moves, and not look them up
    #[arg(long)]
    no_book: bool,
    /// The board, such as 3x3 or score-four [default: $QUBIK_SHAPE, or else the cube with that many cells]
    #[arg(long)]
    shape: Option<NamedShape>,
    /// first-line, most-lines or avoid-line [default: $QUBIK_GOAL, or else first-line]
    #[arg(long, value_name = "G")]
    goal: Option<Goal>,
    /// Pieces fall towards the last layer, or on a flat board the last row [default: if $QUBIK_GRAVITY is 1]
    #[arg(long)]
    gravity: bool,
    #[command(flatten)]
    seed: Seed,
}

impl Move {
    pub fn run(self) -> anyhow::Result<()> {
        let (started, time) = (Instant::now(), self.time()?);
        let stop = |_| started.elapsed() >= time;
        let mut player = Player::new(self.bot).book(!self.no_book);
        let budget = Budget::nodes(self.nodes.unwrap_or(u64::MAX)).stop_when(&stop);
        let cell = player.choose(&self.position()?, self.seed.or_random(), budget)?;
        Ok(writeln!(Stdout, "{}", cell.index())?)
    }

    fn time(&self) -> anyhow::Result<Duration> {
        match (self.time, variable("QUBIK_TIME_MS")) {
            (Some(time), _) => Ok(time),
            (None, None) => Ok(Duration::from_secs(1)),
            (None, Some(text)) => {
                let time = text.trim().parse().map(Duration::from_millis);
                let time = time.map_err(|_| anyhow!("QUBIK_TIME_MS is a whole number, not '{}'", excerpt(&text)))?;
                // A referee also counts the start and the end of this process.
                Ok(time.saturating_sub(Duration::from_millis(10)).max(time / 2))
            }
        }
    }

    fn has_gravity(&self) -> anyhow::Result<bool> {
        match variable("QUBIK_GRAVITY").as_deref().map(str::trim) {
            _ if self.gravity => Ok(true),
            Some("1") => Ok(true),
            Some("0") | None => Ok(false),
            Some(other) => bail!("QUBIK_GRAVITY is 1 or 0, not '{}'", excerpt(other)),
        }
    }

    fn position(&self) -> anyhow::Result<Position> {
        let side = match self.player.trim() {
            "1" | "x" | "X" => Side::X,
            "2" | "o" | "O" => Side::O,
            other => bail!("the player is 1 or 2, not '{}'", excerpt(other)),
        };
        let (named, goal) = (or_variable(self.shape, "QUBIK_SHAPE")?, or_variable(self.goal, "QUBIK_GOAL")?);
        let (shape, text) = (named.map(|named| named.shape), joined(&self.board));
        let draft = Draft::read_pasted(&text, shape)?;
        if draft.to_move == Some(!side) {
            bail!("the player is {side}, but the board ends by saying that it is {}'s turn", !side);
        }
        if let (Some(asked), Some(written)) = (shape, draft.shape)
            && asked != written
        {
            bail!("the board says that it is {written}, but --shape or QUBIK_SHAPE says {asked}");
        }
        let falls =
            draft.placement.falls() || named.is_some_and(|named| named.placement.falls()) || self.has_gravity()?;
        let position =
            Draft { to_move: Some(side), goal: draft.goal.or(goal), placement: falls.into(), ..draft }.finish()?;
        note_doubt(&position, &text);
        Ok(position)
    }
}

/// An empty one counts as unset.
fn variable(name: &str) -> Option<String> {
    env::var_os(name).map(|value| value.to_string_lossy().into_owned()).filter(|text| !text.trim().is_empty())
}

fn or_variable<T: FromStr<Err: Error + Send + Sync + 'static>>(
    given: Option<T>,
    name: &'static str,
) -> anyhow::Result<Option<T>> {
    given.map(Ok).or_else(|| variable(name).map(|text| text.parse())).transpose().context(name)
}
