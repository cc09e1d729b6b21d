use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::bot::{Bot, Kind};
use super::levels::{LEVELS, ZUGZWANG_LEVELS};
use super::lookahead::Lookahead;
use super::priority::Weights;
use super::strongest::Recalled;
use super::{book, strongest, three_rules, zugzwang};
use crate::board::{Cell, MoveError, Placement, Position, Rules};
use crate::engine::openings::table::look_up;
use crate::engine::search::budget::Account;
use crate::engine::search::grid::Grid;
use crate::engine::search::width::{Width, with_width};
use crate::engine::zugzwang::game::Game;
use crate::engine::{Budget, Solver};

/// A bot in a game. It remembers what it has proved, so a win that it finds on one move is still there on the next.
///
/// ```
/// use qubik::{Bot, Budget, Player, Position};
///
/// let mut position: Position = "3x3".parse()?;
/// let mut player = Player::new(Bot::STRONGEST);
/// while position.outcome().is_none() {
///     position.play(player.choose(&position, 1, Budget::nodes(100_000))?)?;
/// }
/// assert_eq!(position.outcome(), Some(qubik::Outcome::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Player {
    bot: Bot,
    solver: Solver,
    uses_book: bool,
    weights: Weights,
}

impl Bot {
    /// Chooses one move, as a new [`Player`] would. In one release, the same seed and node budget give the same move.
    pub fn choose(self, position: &Position, seed: u64, budget: Budget) -> Result<Cell, MoveError> {
        Player::new(self).choose(position, seed, budget)
    }
}

impl Player {
    /// With the opening book, one thread and up to 64 MiB.
    pub fn new(bot: Bot) -> Player {
        Player { bot, solver: Solver::new().memory(64 << 20), uses_book: true, weights: Weights::default() }
    }

    /// Whether `level8` may use its opening book and the opening table.
    pub fn book(self, uses_book: bool) -> Player {
        Player { uses_book, ..self }
    }

    /// Gives `level8` this solver, with its threads and memory.
    pub fn solver(self, solver: Solver) -> Player {
        Player { solver, ..self }
    }

    pub(in crate::engine) fn into_solver(self) -> Solver {
        self.solver
    }

    /// Gives `priority` the weights that it has learned.
    pub(crate) fn weights(self, weights: Weights) -> Player {
        Player { weights, ..self }
    }

    /// Chooses a move. It fails only when the game is over. `level8` thinks until it has proved the best move or the
    /// budget ends, so give it a limit; the other bots need little of it.
    pub fn choose(&mut self, position: &Position, seed: u64, budget: Budget) -> Result<Cell, MoveError> {
        position.check_unfinished()?;
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let choice = match self.bot.kind() {
            Kind::Random => position.legal_moves().choose(rng),
            Kind::Rules => three_rules::choose(position, rng),
            Kind::Priority => self.weights.choose(position, rng),
            Kind::Level(level) => {
                with_width!(position.shape(), W => self.search::<W>(level, position, rng, budget)).map(Cell::new)
            }
        };
        choice.ok_or(MoveError::Full)
    }

    fn search<W: Width>(
        &mut self,
        level: u8,
        position: &Position,
        rng: &mut ChaCha8Rng,
        budget: Budget,
    ) -> Option<usize> {
        let (shape, rules) = (position.shape(), position.rules());
        let (grid, account) = (Grid::<W>::of(shape), Account::new(budget, shape));
        let (state, step) = (grid.state(position), usize::from(level) - 1);
        match (rules, LEVELS.get(step)) {
            (Rules::FIRST_LINE | Rules::MOST_LINES, Some(sight)) => {
                sight.choose(Lookahead::new(grid, rules), &state, rng, &account)
            }
            (Rules::MOST_LINES, None) => {
                strongest::most_lines(self.solver.team::<W>(position, &account), grid, &state, position.lead(), rng)
            }
            (Rules::FIRST_LINE, None) => {
                let recalled = if self.uses_book { recall(position, rng) } else { None };
                strongest::first_line(self.solver.team::<W>(position, &account), grid, &state, recalled, rng)
            }
            (Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. }, _) => {
                let game = Game::<W>::of(position);
                let board = game.board_of(state);
                if let Some(sight) = ZUGZWANG_LEVELS.get(step) {
                    return sight.choose_in(&game, &board, rng, &account);
                }
                let team = self.solver.team::<W>(position, &account);
                zugzwang::strongest::choose(team, &game, &board, position.lead(), rng)
            }
        }
    }
}

fn recall(position: &Position, rng: &mut ChaCha8Rng) -> Option<Recalled> {
    book::choose(position, rng).map(Recalled::Book).or_else(|| {
        let known = look_up(position)?;
        Some(Recalled::Table(known.moves.into_iter().choose(rng)?, known.score))
    })
}
