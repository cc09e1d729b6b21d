//! The game line by line, for pipes, screen readers and terminals that cannot move their cursor.

mod console;
mod puzzles;
mod review;

use std::io::{self, BufRead, Write};
use std::sync::Arc;

use console::Console;

use super::hint::Hint;
use super::puzzles::{Puzzles, read_choice};
use super::review::Review;
use super::{Desk, entry, learner, words};
use crate::board::{Cell, Position, excerpt};
use crate::play::{Action, Game, Rung};
use crate::service::{NamedGame, PuzzleChoice};
use crate::text::printable;
use crate::view::{named_grids, text_grids};

const HELP: &str = "\
Type a free cell's number, or its name: layer, column letter and row, as in 2c1. # is a blocked cell.
undo, redo   Takes back a move, or makes it again
hint         Says what there is to find. Again, it gives the line, and then the cell
new          Begins another game
opponent     Begins one against another opponent. `opponent level5` names it at once
game         Begins one of another kind. `game score-four` names it at once
review       Finds this game's mistakes, and lets you try again from any move
puzzles      Sets puzzles. Add `daily`, a length such as `5`, or `score-four`
level N      Goes to a level of the ladder, from 1 to 3
priorities   Shows what each cell is worth to the priority bot
weights      Shows the learner's weights. `weights 30 13 9 32 16` sets them, and `weights reset` resets them
0            Quits";

/// These have words and no numbers, so that a line which was meant for the board cannot choose one.
const AFTERWARDS: &str = "You can also type review, opponent or puzzles.";

/// What the dialogue turns to.
enum Next {
    Game,
    Opponent,
    Kind,
    Review(Box<Review>),
    Puzzles,
    Quit,
}

struct Dialogue<'a, R, W> {
    desk: &'a mut Desk,
    console: Console<R, W>,
    rings: bool,
    /// The game as far as it has been told.
    told: Option<Arc<Game>>,
    /// Whether something else has been shown since its board was.
    was_left: bool,
    hint: Option<Hint>,
    puzzles: Puzzles,
}

/// Plays until a 0 or the end of input, beginning with `puzzle` if there is one.
pub fn play(
    desk: &mut Desk,
    puzzle: Option<PuzzleChoice>,
    input: impl BufRead,
    out: impl Write,
    rings: bool,
) -> io::Result<()> {
    let (console, puzzles) = (Console::new(input, out), Puzzles::new());
    let mut dialogue = Dialogue { desk, console, rings, told: None, was_left: false, hint: None, puzzles };
    let mut next = puzzle.map_or(Next::Game, |choice| dialogue.turn_to_puzzles(Some(choice)));
    loop {
        dialogue.was_left |= matches!(next, Next::Review(_) | Next::Puzzles);
        next = match next {
            Next::Game => dialogue.take_turn()?,
            Next::Opponent => dialogue.ask_for_opponent()?,
            Next::Kind => dialogue.ask_for_game()?,
            Next::Review(review) => review::talk(&mut dialogue.console, dialogue.desk, *review)?,
            Next::Puzzles => puzzles::talk(&mut dialogue.console, dialogue.desk, &mut dialogue.puzzles)?,
            Next::Quit => return Ok(()),
        };
    }
}

/// With a label on each cell that can be played. Under gravity it has the columns' names too.
fn board(position: &Position, label: impl Fn(Cell) -> String) -> String {
    match position.has_gravity() {
        true => {
            named_grids(position, |cell| if position.landing(cell) == Some(cell) { label(cell) } else { ".".into() })
        }
        false => text_grids(position, label),
    }
}

/// The first word, and the rest.
fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

impl<R: BufRead, W: Write> Dialogue<'_, R, W> {
    fn take_turn(&mut self) -> io::Result<Next> {
        if self.told.is_none() {
            self.console.say("Type a cell's number or name, help for more, or 0 to quit.")?;
        }
        self.catch_up()?;
        let Some(line) = self.console.ask(&self.prompt())? else { return Ok(Next::Quit) };
        let is_over = self.desk.game().position().outcome().is_some();
        let gravity = self.puzzles.have_gravity(self.desk);
        let answer = match line.as_deref().map(|line| (line, split(line))) {
            Ok(("n" | "no", _)) if is_over => return Ok(Next::Quit),
            Ok(("" | "y" | "yes", _)) if is_over => self.obey("1"),
            Ok(("opponent", _)) => return Ok(Next::Opponent),
            Ok(("game" | "games", _)) => return Ok(Next::Kind),
            Ok(("review", _)) => match Review::begin(self.desk) {
                Ok(review) => return Ok(Next::Review(Box::new(review))),
                Err(cause) => Err(cause),
            },
            Ok((_, ("puzzles" | "puzzle", which))) => {
                match (!which.is_empty()).then(|| read_choice(which, gravity)).transpose() {
                    Ok(choice) => return Ok(self.turn_to_puzzles(choice)),
                    Err(cause) => Err(cause),
                }
            }
            Ok((line, _)) => self.obey(line),
            Err(cause) => Err(cause.clone()),
        };
        if let Some(text) = answer.unwrap_or_else(|cause| Some(words::sentence(&cause))) {
            self.console.say(&text)?;
        }
        Ok(Next::Game)
    }

    fn turn_to_puzzles(&mut self, choice: Option<PuzzleChoice>) -> Next {
        match choice {
            Some(choice) => self.puzzles.choose(self.desk, choice),
            None => self.puzzles.resume(self.desk),
        }
        Next::Puzzles
    }

    fn ask_for_opponent(&mut self) -> io::Result<Next> {
        let item = |opponent| (words::opponent(opponent), opponent == self.desk.game().bot());
        let items = self.desk.opponents().into_iter().map(item).collect();
        self.ask_for_one(words::OPPONENT_QUESTION, items, Self::change_opponent)
    }

    fn ask_for_game(&mut self) -> io::Result<Next> {
        let items = NamedGame::ALL.map(|game| (words::named_game(game), game.is(self.desk.game().origin().setup)));
        self.ask_for_one(words::GAME_QUESTION, items.into(), Self::change_game)
    }

    /// Each item comes with whether it is the present one.
    fn ask_for_one(
        &mut self,
        question: &str,
        items: Vec<(String, bool)>,
        take: fn(&mut Self, &str) -> Result<(), String>,
    ) -> io::Result<Next> {
        self.console.say(question)?;
        for ((item, is_present), number) in items.into_iter().zip(1..) {
            self.console.say(&format!("{number:>3} {item}{}", if is_present { " (now)" } else { "" }))?;
        }
        while let Some(line) = self.console.ask("Type a number, or nothing to go back: ")? {
            match line.and_then(|line| if line.is_empty() { Ok(()) } else { take(self, &line) }) {
                Ok(()) => return Ok(Next::Game),
                Err(cause) => self.console.say(&words::sentence(&cause))?,
            }
        }
        Ok(Next::Quit)
    }

    fn change_opponent(&mut self, text: &str) -> Result<(), String> {
        let opponent = entry::read_opponent(&self.desk.opponents(), text)?;
        self.desk.begin_against(opponent)
    }

    fn change_game(&mut self, text: &str) -> Result<(), String> {
        self.desk.begin_named(entry::read_game(text)?)
    }

    /// Tells what has happened, until it is a person's turn or the game is over.
    fn catch_up(&mut self) -> io::Result<()> {
        self.desk.check()?;
        let before = self.told.clone();
        self.tell_moves()?;
        while self.desk.game().pending().is_some() {
            self.desk.wait();
            self.desk.check()?;
            self.tell_moves()?;
        }
        if !std::mem::take(&mut self.was_left) && before == self.told {
            return Ok(());
        }
        self.hint = None;
        let (sitting, game) = (&self.desk.sitting, self.desk.game());
        writeln!(self.console.out, "\n{}", board(game.position(), |cell| (cell.index() + 1).to_string()))?;
        let is_over = game.position().outcome().is_some();
        let ending = is_over.then(|| {
            [Some(words::status(game)), learner::lesson(sitting), Some(words::score(sitting)), Some(AFTERWARDS.into())]
        });
        for line in words::standing(sitting).into_iter().chain(ending.into_iter().flatten().flatten()) {
            writeln!(self.console.out, "{line}")?;
        }
        write!(self.console.out, "{}", if self.rings && (is_over || game.bot().is_some()) { "\x07" } else { "" })
    }

    fn tell_moves(&mut self) -> io::Result<()> {
        let sitting = &self.desk.sitting;
        // A notice belongs to one move.
        if let Some(notice) = sitting.notice.as_ref().filter(|_| self.told.as_ref() != Some(&sitting.game)) {
            let _ = writeln!(io::stderr(), "{}", printable(notice));
        }
        self.console.warn(sitting);
        let game = Arc::clone(&self.desk.sitting.game);
        let known = match self.told.replace(Arc::clone(&game)).filter(|told| told.id == game.id) {
            Some(told) => told.moves().iter().zip(game.moves()).take_while(|(a, b)| a == b).count(),
            None => {
                writeln!(self.console.out, "{}\n{}", words::title(&game), words::goal(&game))?;
                words::column_help(game.position()).map_or(Ok(()), |how| writeln!(self.console.out, "{how}."))?;
                0
            }
        };
        for (at, &cell) in game.moves().iter().enumerate().skip(known) {
            writeln!(
                self.console.out,
                "{} plays {}.",
                game.side_after(at),
                words::cell(game.position().shape(), cell)
            )?;
        }
        self.console.out.flush()
    }

    fn prompt(&self) -> String {
        let offers = self.desk.game().offers();
        let choices: String = offers.iter().zip(1..).map(|(offer, key)| format!("{key} {}, ", offer.title())).collect();
        match offers.is_empty() {
            true => format!("{}: ", words::status(self.desk.game())),
            false => format!("{choices}0 Quit: "),
        }
    }

    /// Gives what there is to say beyond the game's own changes.
    fn obey(&mut self, line: &str) -> Result<Option<String>, String> {
        let desk = &mut *self.desk;
        let action = match split(line) {
            ("", _) => return Err("type a cell's number or name, help for more, or 0 to quit".into()),
            // On 8x8, `h` is a column.
            (name, "") if desk.game().position().is_name(name) => entry::read(desk.game(), name)?,
            ("help" | "?", "") => {
                let columns = words::column_help(desk.game().position()).map(|how| how + ".\n");
                return Ok(Some(columns.unwrap_or_default() + HELP));
            }
            ("undo" | "u", "") => Action::Undo,
            ("redo", "") => Action::Redo,
            ("new", "") => return desk.begin(None).map(|()| None),
            ("opponent", name) => return self.change_opponent(name).map(|()| None),
            ("game", name) => return self.change_game(name).map(|()| None),
            ("level", level) => {
                let refusal = |_| format!("the ladder has levels 1 to 3, not '{}'", excerpt(level));
                return desk.begin(Some(Rung::try_from(level.parse::<u8>().map_err(refusal)?)?)).map(|()| None);
            }
            ("hint" | "h", "") => {
                let hint = Hint::ask(&mut self.hint, desk);
                let words = hint.wait(desk).map(|()| Some(hint.words("type hint")));
                return words.inspect_err(|_| self.hint = None);
            }
            ("priorities", "") => {
                let priorities = learner::priorities(&desk.sitting)?;
                // Under gravity, its last move has opened a cell that it did not weigh.
                let label = |cell| priorities.cells.get(&cell).map_or(".".into(), |sum| format!("{sum:.0}"));
                let board = board(desk.game().position(), label);
                return Ok(Some(format!("{board}\n{}", priorities.caption)));
            }
            ("weights", wanted) => {
                match wanted {
                    "" => {}
                    "reset" => desk.set_weights(None)?,
                    _ => desk.set_weights(Some(learner::read_weights(wanted)?))?,
                }
                return Ok(Some(learner::report(&desk.sitting.progress).join("\n")));
            }
            _ => entry::read(desk.game(), line)?,
        };
        desk.act(action).map(|()| None)
    }
}
