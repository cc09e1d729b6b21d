//! What both forms of the terminal say about a game.

use crate::board::{Cell, Goal, Outcome, Placement, Position, Rules, Shape, Side};
use crate::play::study::Commentary;
use crate::play::{Computer, Game, Mode, Rung};
use crate::service::{NamedGame, Sitting};

pub const OPPONENT_QUESTION: &str = "Whom do you want to play? A new game begins.";
pub const GAME_QUESTION: &str = "Which game do you want to play? A new one begins.";
pub const SECOND_PERSON: &str = "Another person";

/// A board with its rules. A board that is pasted with this is read under them.
pub fn game_name(shape: Shape, rules: Rules) -> String {
    let known = NamedGame::SCORE_FOUR;
    if (shape, rules) == known.board() {
        return known.title.into();
    }
    let goal = match rules.goal {
        Goal::FirstLine => "",
        Goal::MostLines => ", most lines",
        Goal::AvoidLine => ", avoid-line",
    };
    format!("{shape}{goal}{}", if rules.placement.falls() { ", gravity" } else { "" })
}

/// For a title that would otherwise leave a board under gravity or avoid-line to be taken for another.
pub fn of_game(position: &Position) -> String {
    let (shape, rules) = (position.shape(), position.rules());
    if position.has_gravity() || rules.shuns_lines() {
        format!(" ({})", game_name(shape, rules))
    } else {
        String::new()
    }
}

pub fn mode_name(game: &Game) -> String {
    let origin = game.origin();
    match origin.setup.mode {
        Mode::Classic if origin.setup.fair => format!("{}, fair start", origin.setup.shape),
        Mode::Classic => game_name(origin.setup.shape, origin.setup.rules()),
        Mode::Handicap { level } => format!("Handicap, level {level}"),
        Mode::Match => format!("Match, game {} of 2", if origin.first_game.is_some() { 2 } else { 1 }),
    }
}

pub fn title(game: &Game) -> String {
    let seats = &game.origin().seats;
    // As it is given to `--bot`.
    let name = |computer| match computer {
        Computer::Bot(bot) => bot.to_string(),
        Computer::Entrant(name) => name.to_string(),
    };
    let players = match Side::BOTH.map(|side| seats[side].bot().map(name)) {
        [None, None] => "two people".into(),
        [None, Some(bot)] => format!("you are X vs {bot}"),
        [Some(bot), None] => format!("you are O vs {bot}"),
        [Some(_), Some(_)] => format!("the solver shows how {} wins", game.first_side()),
    };
    format!("{}: {players}", mode_name(game))
}

/// How it is won, for somebody who has never played. It fits one line of 80 columns.
pub fn goal(game: &Game) -> String {
    const COUNTS: [&str; Shape::MAX_SIZE + 1] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    let (setup, shape) = (game.origin().setup, game.position().shape());
    let (count, size) = (COUNTS[shape.size()], shape.size());
    let row = format!("{count} in a row, in any direction");
    let fall = format!("Pieces fall towards {} {size}.", if shape.dimensions() > 2 { "layer" } else { "row" });
    match (game.position().rules(), setup.mode) {
        (Rules::FIRST_LINE, Mode::Handicap { .. }) => format!("Make {row}. A blocked cell spoils its lines."),
        (Rules::FIRST_LINE, _) if setup.fair => format!("Make {row}. With best play, this start is a draw."),
        (Rules::FIRST_LINE, _) if shape.dimensions() > 2 => format!("Make {row}, within a layer or across the layers."),
        (Rules::FIRST_LINE, _) => format!("Make {row}."),
        (Rules::MOST_LINES, Mode::Match) => format!("Make the most lines of {row}, over two games."),
        (Rules::MOST_LINES, _) => format!("Fill the board, making the most lines of {row}."),
        (Rules::AVOID_LINE, _) => format!("Avoid {row}: whoever makes it loses."),
        (Rules { goal, placement: Placement::Gravity }, _) => match goal {
            Goal::FirstLine => format!("Make {row}. {fall}"),
            Goal::MostLines => format!("Make the most lines of {count} in a row. {fall}"),
            Goal::AvoidLine => format!("Avoid {count} in a row: whoever makes it loses. {fall}"),
        },
    }
}

/// How to type a move under gravity, with an example that is on the board.
pub fn column_help(position: &Position) -> Option<String> {
    let shape = position.shape();
    let example = shape.column_name(Cell::new(if shape.dimensions() > 2 { shape.size() + 1 } else { 1 }));
    position.has_gravity().then(|| format!("Type a column, such as {example}, to drop a piece down it"))
}

pub fn named_game(game: NamedGame) -> String {
    format!("{}: {}", game.title, game.about)
}

/// With what to expect of it.
pub fn opponent(opponent: Option<Computer>) -> String {
    match opponent {
        Some(bot) => format!("{}: {}", bot.title(), bot.character()),
        None => format!("{SECOND_PERSON}: at this keyboard"),
    }
}

pub fn commentary(Commentary { headline, words }: &Commentary) -> String {
    format!("{headline}{} {words}", if headline.ends_with('!') { "" } else { "." })
}

pub fn score(Sitting { game, score, .. }: &Sitting) -> String {
    let counted = if game.origin().setup.mode == Mode::Match { "Match score" } else { "Score" };
    format!("{counted}: X {}, O {}, drawn {}", score.wins.x, score.wins.o, score.draws)
}

/// Whose turn it is, or how the game ended.
pub fn status(game: &Game) -> String {
    let (position, side) = (game.position(), game.position().to_move());
    let Some(outcome) = position.outcome() else {
        return if game.pending().is_some() { format!("{side} is thinking") } else { format!("{side} to move") };
    };
    let line = position.last_line().map(|(side, line)| (side, position.shape().cell_names(line.cells())));
    match (game.match_outcome(), line) {
        (Some(Outcome::Draw), _) => format!("{outcome} in this game. The match is drawn."),
        (Some(of_match), _) => format!("{outcome} in this game. {of_match} the match."),
        (None, Some((side, line))) if outcome == Outcome::Win(side) => format!("{outcome} with {line}."),
        (None, Some((side, line))) => format!("{outcome}: {side} made the line {line}."),
        (None, None) => format!("{outcome}."),
    }
}

/// The ladder's levels, or the live count of lines.
pub fn standing(sitting: &Sitting) -> Option<String> {
    let (game, position) = (&sitting.game, sitting.game.position());
    if let Some(current) = game.origin().setup.mode.level() {
        let levels = std::iter::successors(Rung::try_from(1).ok(), |level| level.next()).map(|level| {
            let name = format!("{level}{}", if sitting.progress.cleared.contains(&level) { " won" } else { "" });
            if level == current { format!("[{name}]") } else { name }
        });
        return Some(format!("Levels: {}", levels.collect::<Vec<_>>().join(", ")));
    }
    let ([x, o], total) = (Side::BOTH.map(|side| position.lines_of(side).count()), game.match_lines());
    let of_match = game.origin().first_game.map(|_| format!(". In the match: X {}, O {}", total.x, total.o));
    (!position.rules().ends_at_a_line()).then(|| format!("Lines: X {x}, O {o}{}", of_match.unwrap_or_default()))
}

pub fn warning(sitting: &Sitting) -> Option<String> {
    sitting.notice.as_deref().map(String::from).or_else(|| unsaved(sitting))
}

pub fn unsaved(sitting: &Sitting) -> Option<String> {
    sitting.unsaved.as_ref().map(|cause| format!("Nothing is being saved: {cause}"))
}

/// A cell by both its name and its number.
pub fn cell(shape: Shape, cell: Cell) -> String {
    format!("{} ({})", shape.cell_name(cell), cell.index() + 1)
}

/// An error as a sentence. One that begins with a cell's name keeps its case.
pub fn sentence(cause: &str) -> String {
    let mut text = format!("{cause}.");
    if let Some(first) = text.get_mut(..1).filter(|_| !cause.chars().nth(1).is_some_and(|c| c.is_ascii_digit())) {
        first.make_ascii_uppercase();
    }
    text
}
