//! A league's tables as CSV.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::draft::Draft;
use super::results::Results;
use crate::league::journal::{Played, Score};

pub const STANDINGS: &str = "standings.csv";
pub const GAMES: &str = "games.csv";
pub const GAME_HEADINGS: [&str; 9] =
    ["stage", "round", "x", "o", "result", "forfeit", "x_seconds", "o_seconds", "moves"];
/// East Asian locales take the full-width signs too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Excel takes a file for UTF-8 only if it has a byte-order mark, which a script would take for part of a heading. So
/// the mark goes on copies, in a folder where `*.csv` does not find them.
pub fn copy_for_excel(folder: &Path) -> io::Result<()> {
    let copies = folder.join("excel");
    fs::create_dir_all(&copies)?;
    for name in [STANDINGS, GAMES] {
        let mut copy = Draft::create(&copies, name)?;
        copy.write_all("\u{feff}".as_bytes())?;
        io::copy(&mut File::open(folder.join(name))?, &mut copy)?;
        copy.finish()?;
    }
    Ok(())
}

/// A spreadsheet would run a cell that begins like a formula. In many locales a `;` begins a cell, even within quotes.
fn as_text(name: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA_STARTS);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    name.split_inclusive(';').map(guard).collect()
}

pub fn write_standings(out: impl Write, results: &Results) -> io::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    let first = ["place", "name", "points", "wins", "draws", "losses", "forfeits", "seconds", "elo", "margin"];
    out.write_record(first.into_iter().chain(["byes", "sound_moves", "mistakes", "unsettled_moves"]))?;
    for (it, place) in results.standings.iter().zip(1..) {
        let figures = (format!("{:.3}", it.seconds), format!("{:.1}", it.elo), format!("{:.1}", it.margin));
        let last = (it.byes, it.review.sound, it.review.mistakes, it.review.unsettled);
        out.serialize((place, as_text(&it.name), it.points, it.wins, it.draws, it.losses, it.forfeits, figures, last))?;
    }
    out.flush()
}

pub fn write_game(out: &mut csv::Writer<impl Write>, game: &Played) -> io::Result<()> {
    // A spreadsheet would take 1-0 for a date.
    let result = match game.result {
        Score::XWins => "x",
        Score::OWins => "o",
        Score::Draw => "draw",
        Score::BothLose => "neither",
    };
    let reason = game.forfeit.as_ref().map(|blame| blame.forfeit.reason);
    Ok(out.serialize((
        game.stage,
        game.round,
        as_text(&game.x),
        as_text(&game.o),
        result,
        reason,
        game.seconds.x,
        game.seconds.o,
        &game.moves,
    ))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_name_can_begin_a_formula() {
        for (name, text) in [
            ("=1+1", "'=1+1"),
            ("＝2+2", "'＝2+2"),
            ("a;=1+1", "a;'=1+1"),
            ("@a; \"＋1;b", "'@a;' \"＋1;b"),
            ("Zoë-2; a=b", "Zoë-2; a=b"),
        ] {
            assert_eq!(as_text(name), text);
        }
    }
}
