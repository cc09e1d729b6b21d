//! What usually lies behind a forfeit, for an author who is new to this.

use super::{Forfeit, Reason};

const BOARD: &str = "the board is one flat list of numbers, and not text or rows: 0 is free, 1 is X, 2 is O";

/// Each has a reason, some words, and a cause. The first row is taken that has the forfeit's reason, and one of whose
/// words is in its detail, or in the last line of a crash's errors.
const CAUSES: &[(Reason, &[&str], &str)] = &[
    (Reason::Silence, &["defines no move"], "name the function move, in lower case, outside any class or function"),
    (Reason::Silence, &["still loading"], "code outside move never ends, or needs a longer --startup"),
    (Reason::Silence, &["did not say"], "it does not flush each line that it prints, or needs a longer --startup"),
    (
        Reason::Silence,
        &["defines move"],
        "enter the file by its name alone, as in ada=bot.py, and move is called for it",
    ),
    (Reason::Silence, &["mentions argv"], "it was not meant to be a command: take out argv, and move is called for it"),
    (Reason::Nonsense, &["returned None", "returned undefined"], "move ends without a return, or prints its answer"),
    (
        Reason::Nonsense,
        &["returned (", "returned ["],
        "return one index, not coordinates: on 4x4x4, 16*layer + 4*row + column",
    ),
    (
        Reason::Nonsense,
        &[".0, not", ".5, not"],
        "an index is a whole number: divide with // in Python, or use Math.floor",
    ),
    (Reason::Nonsense, &["move returned"], "return the index of a cell, as a whole number"),
    (Reason::IllegalMove, &["-1 is off"], "it searched for a free cell and found none: free cells hold 0"),
    (Reason::IllegalMove, &["off the board"], "it counts cells from 1, or takes the board for another size"),
    (
        Reason::IllegalMove,
        &["would fall", "is full"],
        "under gravity, only the lowest free cell of a column can be played",
    ),
    (Reason::IllegalMove, &["blocked"], "it takes a blocked cell, which holds 3, for a free one"),
    (Reason::IllegalMove, &[""], "it does not look whether the cell is free, or it counts cells from 1"),
    (Reason::Crash, &["move() takes", "move() missing"], "move takes two arguments: the player and the board"),
    (
        Reason::Crash,
        &["EOFError"],
        "it calls input(), but nobody is there to type: put that under if __name__ == \"__main__\"",
    ),
    (Reason::Crash, &["null bytes", "utf-8", "UTF-8"], "the file is not saved as UTF-8"),
    (Reason::Crash, &["SyntaxError", "IndentationError", "TabError"], "a slip of typing, at or just before that line"),
    (
        Reason::Crash,
        &["No module named", "Cannot find module", "Cannot find package"],
        "that package is not installed here, or that file is not among the entrant's own",
    ),
    (Reason::Crash, &["Read-only file system", "EROFS"], "in a sandbox it can write only in /tmp"),
    (Reason::Crash, &["FileNotFoundError", "ENOENT"], "it opens a file that is not among its own"),
    (Reason::Crash, &["unreachable", "name resolution", "Connection refused"], "a sandbox has no network"),
    (Reason::Crash, &["RecursionError", "call stack size"], "a function calls itself without end"),
    (Reason::Crash, &["SystemExit", "status: 0 in move"], "it exits, where it should return its move"),
    (Reason::Crash, &["'0' is not in list", "'int' object is not subscriptable", "'list' object has no"], BOARD),
    (Reason::Crash, &["status: 127"], "its #! line names a program that is not there, or ends in CR LF"),
    (Reason::Time, &[""], "a loop that never ends, or too deep a search: QUBIK_TIME_MS holds the time to take"),
    (Reason::Memory, &[""], "a table or list that keeps growing. --memory sets the limit"),
];

impl Forfeit {
    pub fn likely_cause(&self) -> Option<&'static str> {
        let last_error = self.errors.lines().last().unwrap_or_default();
        let has =
            |word: &&str| self.detail.contains(word) || (self.reason == Reason::Crash && last_error.contains(word));
        CAUSES.iter().find(|(reason, words, _)| *reason == self.reason && words.iter().any(has)).map(|found| found.2)
    }
}
