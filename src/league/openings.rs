//! The first moves of a league's games. Each is played from both sides.

use std::collections::{BTreeSet, HashMap, HashSet};

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{LeagueError, Openings, Settings};
use crate::board::{Cell, Placement, Position, Rules, Symmetry};
use crate::engine::{Budget, Solver, Value, fair};
use crate::text::{begins_with_a_word, is_number, plain, rows};

/// Longer leagues go round the same ones again.
const MOST_RANDOM: usize = 5000;
const MOST_BALANCED: usize = 200;
/// After this many tries in a row that give nothing new, there are taken to be no more.
const MOST_MISSES: usize = 3000;
/// A win that takes longer to prove is one that a bot at speed may well not find.
const SOLVER_NODES: u64 = 1_000_000;
/// All those of 4x4x4. Larger boards have too many to try, and seldom give one opening twice.
const MOST_SYMMETRIES: usize = 192;

/// Whether an empty cell lies between full ones. It may be a lost move, and then the later ones would change sides.
fn has_gap(row: &str) -> bool {
    let is_padding = |c: char| c.is_whitespace() || c == '"';
    let cells = row.trim_matches(|c| is_padding(c) || c == ',' || c == ';');
    cells.split([',', ';']).any(|cell| cell.chars().all(is_padding))
}

/// A line of the text is an opening, as the names of its moves. An error comes with its line, if it has one.
pub fn read_openings(text: &str, start: &Position) -> Result<Vec<Vec<Cell>>, (Option<usize>, String)> {
    let read = |line: &str| {
        let is_move_number = |word: &str| word.ends_with('.') && is_number(word.trim_end_matches('.'));
        let words = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let mut position = start.clone();
        match position.play_named(words.filter(|word| !word.is_empty() && !is_move_number(word))) {
            Err(_) if line.contains('/') || line.parse::<Position>().is_ok() => {
                Err("this is a position, but an opening is the moves that lead to one".into())
            }
            Err(_) if begins_with_a_word(line) => Err("this is not an opening: put # before a title".into()),
            Err(error) => Err(format!("move {} cannot be played: {error}", error.number)),
            Ok(moves) if moves.is_empty() => Err("this has no moves".into()),
            Ok(_) if has_gap(line) => Err("a column between two moves is empty: fill it in, or take it out".into()),
            Ok(_) if position.outcome().is_some() => Err("these moves end the game".into()),
            Ok(moves) => Ok(moves),
        }
    };
    let mut openings = Vec::new();
    for (line, number) in rows(&plain(text)) {
        if openings.len() == MOST_RANDOM {
            return Err((Some(number), "a league has at most 5,000 openings".into()));
        }
        openings.push(read(&line).map_err(|cause| (Some(number), cause))?);
    }
    if openings.is_empty() {
        Err((None, "there is no opening in it: write the moves of one on each line".into()))
    } else {
        Ok(openings)
    }
}

/// Makes the openings, each as its moves. The images of earlier ones under `symmetries_of` come last.
/// `progress` is told how many are found and how many are wanted.
pub fn make(
    settings: &Settings,
    stop: &(dyn Fn() -> bool + Sync),
    progress: impl Fn(usize, usize),
) -> Result<Vec<Vec<Cell>>, LeagueError> {
    let most = match settings.openings {
        Openings::None | Openings::File => return Ok(vec![Vec::new()]),
        Openings::Random | Openings::Fair => MOST_RANDOM,
        Openings::Balanced => MOST_BALANCED,
    };
    let (wanted, rng) = (most.min(settings.rounds() as usize + 1), &mut ChaCha8Rng::seed_from_u64(settings.seed));
    let (mut openings, mut seen, mut misses) = (Vec::new(), HashSet::new(), 0);
    let is_balanced = |position: &Position| {
        let value = Solver::new().solve(position, Budget::nodes(SOLVER_NODES).stop_when(&|_| stop())).value;
        value.is_none_or(|value| value == Value::Draw)
    };
    let (symmetries, mut verdicts, mut images) = (symmetries_of(settings), HashMap::new(), Vec::new());
    while openings.len() < wanted && misses < MOST_MISSES {
        misses += 1;
        let moves = match settings.openings {
            Openings::Fair => Some(fair::opening(rng.next_u64()).into()),
            _ => quiet_moves(&settings.position, settings.opening_moves, rng),
        };
        if let Some(moves) = moves
            && let position = settings.position.after_all(&moves)
            && seen.insert(position.to_string())
        {
            let form = least_image(&moves, &symmetries);
            let known = verdicts.get(&form).copied();
            let is_kept = known.unwrap_or_else(|| settings.openings != Openings::Balanced || is_balanced(&position));
            verdicts.insert(form, is_kept);
            match (is_kept, known) {
                (true, None) => {
                    openings.push(moves);
                    progress(openings.len(), wanted);
                    misses = 0;
                }
                (true, Some(_)) => images.extend((images.len() < wanted).then_some(moves)),
                (false, _) => {}
            }
        }
        if stop() {
            return Err(LeagueError::Stopped);
        }
    }
    if openings.is_empty() {
        let count = settings.opening_moves;
        return Err(LeagueError::Settings(format!(
            "no such opening of {count} moves was found: try other --opening-moves"
        )));
    }
    Ok(openings.into_iter().chain(images).take(wanted).collect())
}

/// The symmetries that the start's rules allow, and that leave its pieces and blocks as they are. The leagues that
/// release 0.1.0 could play get only the identity, so that a seed gives the openings that it gave.
fn symmetries_of(settings: &Settings) -> Vec<Symmetry> {
    let start = &settings.position;
    let is_released = match start.rules() {
        Rules::FIRST_LINE | Rules::MOST_LINES => settings.openings != Openings::Fair,
        Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => false,
    };
    if is_released {
        return vec![start.shape().cells().collect()];
    }
    start
        .rules()
        .placement
        .symmetries(start.shape())
        .take(MOST_SYMMETRIES)
        .filter(|map| start.is_kept_by(map))
        .collect()
}

/// A form that is the same for all openings that leave the same board, or its mirror images.
fn least_image(moves: &[Cell], symmetries: &[Symmetry]) -> BTreeSet<(Cell, usize)> {
    let image = |map: &Symmetry| moves.iter().zip(0..).map(|(cell, at)| (map[cell.index()], at % 2)).collect();
    symmetries.iter().map(image).min().unwrap_or_default()
}

fn quiet_moves(start: &Position, count: usize, rng: &mut ChaCha8Rng) -> Option<Vec<Cell>> {
    let (mut moves, mut position) = (Vec::new(), start.clone());
    for _ in 0..count {
        let (mut cells, side) = (position.legal_moves().collect::<Vec<_>>(), position.to_move());
        cells.shuffle(rng);
        let is_quiet = |&cell: &Cell| {
            let mut lines = position.shape().lines_through(cell);
            !position.rules().ends_at_a_line()
                || lines.all(|line| position.missing(line, side).is_none_or(|missing| missing > 2))
        };
        moves.push(cells.into_iter().find(is_quiet)?);
        position.play(*moves.last()?).ok()?;
    }
    position.outcome().is_none().then_some(moves)
}
