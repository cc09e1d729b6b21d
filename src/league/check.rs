//! Tries one entrant on the cases that bots most often get wrong.

use std::time::Duration;

use super::Timing;
use super::referee::{Game, Referee};
use crate::board::{BySide, Goal, Outcome, Position, Shape, Side, excerpt};
use crate::engine::Bot;
use crate::entrant::{Contestant, Entry, Failure, Forfeit, Kind, Log, Reason};

/// A move that is later than this would lose under `--movetime` with the usual grace.
const SLACK: Duration = Duration::from_millis(100);

pub struct Finding {
    pub case: &'static str,
    /// Whether the league that it is checked for would meet this case.
    pub is_usual: bool,
    /// The position that it forfeited in, and how.
    pub forfeit: Option<(Position, Forfeit)>,
    /// What it did that is legal but unwise.
    pub advice: Option<String>,
    /// Whether its forfeit is one that was told of already.
    pub is_repeat: bool,
}

impl Finding {
    /// What two forfeits share if they come of one fault: all that is said of them, but for cells and numbers.
    fn fault(&self) -> Option<(Reason, String)> {
        let (_, forfeit) = self.forfeit.as_ref()?;
        let error = forfeit.errors.lines().last().filter(|_| forfeit.reason == Reason::Crash).unwrap_or_default();
        let words = forfeit.detail.split_whitespace().chain(error.split_whitespace());
        Some((forfeit.reason, words.filter(|word| !word.contains(char::is_numeric)).collect()))
    }
}

/// Each has a title, whether a bot for plain 4x4x4 is asked it, the start, the moves so far, and the one good move if
/// there is one. A bot for any other game is asked only those that begin from its own start.
const CASES: [(&str, bool, &str, &str, Option<&str>); 10] = [
    ("takes a win", true, "4x4x4", "1a1 1b1 2b2 1c2 3c3 1d4", Some("4d4")),
    ("blocks a loss", true, "4x4x4", "1d1 1a2 2c1 3b3 3b1", Some("4a1")),
    (
        "avoids blocked cells",
        true,
        "4x4x4 ################/################/################/###.....####....",
        "",
        None,
    ),
    ("starts as O", true, "4x4x4 first-line o", "", None),
    ("plays another shape", true, "3x3", "a1 b2", None),
    ("plays on after a line under most-lines", true, "3x3x3 most-lines", "1a1 3a1 1b1 3b2 1c1", None),
    // X's line needs only 1d1, a cell that nothing holds up yet.
    ("lets its piece fall under gravity", true, "score-four", "a1 b1 b1 c1 a4 c1 c1 a4", None),
    ("takes a win under gravity", false, "score-four", "a1 a1 b2 b2 c3 c3", Some("4d4")),
    ("blocks a loss under gravity", false, "score-four", "b2 a1 b2 d2 b2", Some("1b2")),
    ("makes no line under avoid-line", true, "4x4x4 avoid-line", "1a1 4a2 1b1 4b3 1c1 3d2", None),
];

/// Moves on 4x4x4, and the right responses to `query p1turn`, `gameover` and `result` after them.
const QUERIES: [(&str, &[(&str, &str)]); 4] = [
    ("1a1", &[("p1turn", "false"), ("gameover", "false"), ("result", "none")]),
    ("1a1 2b2", &[("p1turn", "true")]),
    ("1a1 1b1 2b2 1c2 3c3 1d4 4d4", &[("gameover", "true"), ("result", "p1win")]),
    ("1a1 1d1 1a2 2c1 3b3 3b1 4d4 4a1", &[("gameover", "true"), ("result", "p2win")]),
];

/// Tells of each finding as it is made. It ends early if told to stop, or after a time-out, as each would take as long.
pub fn check(
    entry: &Entry,
    wanted: &Position,
    timing: Timing,
    stop: &(dyn Fn() -> bool + Sync),
    mut tell: impl FnMut(Finding),
) -> Result<(), Forfeit> {
    let mut contestant = Contestant::new(entry.clone(), Log::Nowhere);
    contestant.check_start()?;
    let mut told = Vec::new();
    let mut tell = |finding: Finding| {
        let fault = finding.fault();
        // A forfeit that was told only as a note is told again if it would happen in the league itself.
        let is_repeat = told.contains(&(fault.clone(), true)) || told.contains(&(fault.clone(), finding.is_usual));
        told.extend(fault.is_some().then_some((fault, finding.is_usual)));
        tell(Finding { is_repeat, ..finding })
    };
    let is_classic = *wanted == Position::new(Shape::QUBIC, Goal::FirstLine);
    let opening = wanted.legal_moves().find(|&cell| wanted.after(cell).outcome().is_none());
    let opening = opening.map(|cell| wanted.shape().cell_name(cell));
    let own = [("moves first", Some("")), ("moves second", opening.as_deref())];
    let own = own.into_iter().filter_map(|(case, names)| Some((case, wanted.clone(), names?, None)));
    let listed = CASES.into_iter().filter_map(|(case, is_for_classic, start, names, good)| {
        let start: Position = start.parse().expect("the cases are positions");
        (start == *wanted || (is_classic && is_for_classic)).then_some((case, start, names, good))
    });
    for (case, start, names, good) in own.chain(listed) {
        let is_usual = start == *wanted;
        let game = after(&start, names);
        let referee = Referee { start: &start, timing, stop };
        contestant.new_game();
        let question = referee.question(&game, None, 0);
        let (forfeit, advice) = match contestant.choose(&question) {
            Ok((cell, took)) => {
                let name = start.shape().cell_name(cell);
                let missed = good
                    .filter(|&good| good != name)
                    .map(|good| format!("it played {name}, not {good}, after {names}"));
                let is_suicide = game.position.after(cell).outcome() == Some(Outcome::Win(!game.position.to_move()));
                let missed = missed.or_else(|| {
                    (is_suicide && start.rules().shuns_lines()).then(|| format!("it lost at once with {name}"))
                });
                let slow = || {
                    format!(
                        "it took {:.2} s when advised to take {:.2} s",
                        took.as_secs_f64(),
                        question.advised.as_secs_f64()
                    )
                };
                (None, missed.or_else(|| (took > question.advised + SLACK).then(slow)))
            }
            Err(Failure::Forfeit(forfeit)) => (Some((game.position.clone(), *forfeit)), None),
            Err(Failure::Stopped) => return Ok(()),
            Err(Failure::Broken(cause)) => return Err(Forfeit::new(Reason::Crash, cause)),
        };
        let has_timed_out = forfeit.as_ref().is_some_and(|(_, forfeit)| forfeit.timed_out);
        tell(Finding { case, is_usual, forfeit, advice, is_repeat: false });
        match (has_timed_out, is_usual) {
            (true, true) => return Ok(()),
            (true, false) => break,
            (false, _) => {}
        }
    }
    if contestant.speaks_ugi()
        && is_classic
        && let Some(advice) = wrong_response(&mut contestant, timing, stop)
    {
        let advice = Some(format!("{advice}. A league here never asks, but runners such as cutegames do"));
        tell(Finding { case: "answers queries", is_usual: false, forfeit: None, advice, is_repeat: false });
    }
    let mut opponent = Contestant::new(Entry::new("rules", Kind::Bot(Bot::RULES)).expect("it is a name"), Log::Nowhere);
    for (side, case) in [(Side::X, "plays a whole game as X"), (Side::O, "plays a whole game as O")] {
        let players = if side == Side::X {
            BySide { x: &mut contestant, o: &mut opponent }
        } else {
            BySide { x: &mut opponent, o: &mut contestant }
        };
        let Some(game) = (Referee { start: wanted, timing, stop }).play(players, &[], 0, |_| {}) else { break };
        let has_timed_out = game.forfeit.as_ref().is_some_and(|forfeit| forfeit.timed_out);
        let forfeit = game.forfeit.map(|forfeit| (game.position, forfeit));
        tell(Finding { case, is_usual: true, forfeit, advice: None, is_repeat: false });
        if has_timed_out {
            break;
        }
    }
    contestant.breakdown().map_or(Ok(()), |cause| Err(Forfeit::new(Reason::Crash, cause)))
}

/// The first of UGI's queries that an engine gets wrong, in words.
fn wrong_response(contestant: &mut Contestant, timing: Timing, stop: &(dyn Fn() -> bool + Sync)) -> Option<String> {
    let start = Position::new(Shape::QUBIC, Goal::FirstLine);
    let referee = Referee { start: &start, timing, stop };
    for (names, queries) in QUERIES {
        let game = after(&start, names);
        contestant.new_game();
        for (query, right) in queries {
            let fault = match contestant.query(&referee.question(&game, None, 0), query) {
                Ok(Some(response)) if response == *right => continue,
                Ok(Some(response)) => format!("it said '{}'", excerpt(&response)),
                Ok(None) => "it said nothing".into(),
                Err(Failure::Forfeit(forfeit)) => forfeit.detail,
                Err(Failure::Broken(cause)) => cause,
                Err(Failure::Stopped) => return None,
            };
            return Some(format!("'query {query}' after {names} needs 'response {right}', but {fault}"));
        }
    }
    None
}

fn after(start: &Position, names: &str) -> Game {
    let mut position = start.clone();
    let moves = position.play_named(names.split_whitespace()).expect("the cases' moves are legal");
    Game { moves, position, forfeit: None, thinking: BySide::default() }
}
