//! The tables of ladder progress and of the learner's lessons.

use rusqlite::{Connection, Error, Row};

use super::{Outcome, Store, unreadable};
use crate::play::{Cause, Lesson, Progress, Rung, Visitor};

impl Store {
    pub fn progress(&self, visitor: Visitor) -> Outcome<Progress> {
        self.read(|db| {
            let mut levels = db.prepare_cached("SELECT level FROM cleared_levels WHERE visitor = ?")?;
            let cleared =
                levels.query_map([visitor], |row| Rung::try_from(row.get::<_, u8>(0)?).map_err(unreadable))?;
            let latest =
                "SELECT * FROM (SELECT * FROM lessons WHERE visitor = ? ORDER BY number DESC LIMIT ?) ORDER BY number";
            let mut latest = db.prepare_cached(latest)?;
            let lessons = latest.query_map((visitor, Progress::MOST_LESSONS as u32), load_lesson)?;
            // A row that cannot be read stays in the file, and must not hide those that can.
            let is_kept = |error: Option<&Error>| error.is_none_or(|error| error.sqlite_error_code().is_some());
            let cleared = cleared.filter(|row| is_kept(row.as_ref().err())).collect::<Result<_, _>>()?;
            let lessons = lessons.filter(|row| is_kept(row.as_ref().err())).collect::<Result<_, _>>()?;
            Ok(Progress { cleared, lessons })
        })
    }
}

pub fn clear(db: &Connection, visitor: Visitor, level: Rung) -> rusqlite::Result<()> {
    db.execute("INSERT OR IGNORE INTO cleared_levels VALUES (?, ?)", (visitor, u8::from(level))).map(drop)
}

/// A match that two programs both see the end of is learned from once.
pub fn add_lesson(db: &Connection, visitor: Visitor, lesson: &Lesson) -> rusqlite::Result<()> {
    let (cause, game, made, conceded) = match lesson.cause {
        Cause::Match { game, made, conceded } => ("match", Some(game), Some(made), Some(conceded)),
        Cause::Edit => ("edit", None, None, None),
        Cause::Reset => ("reset", None, None, None),
    };
    let json = |weights| serde_json::to_string(weights).map_err(unreadable);
    let values = (visitor, cause, game, made, conceded, json(&lesson.before)?, json(&lesson.after)?);
    db.execute("INSERT OR IGNORE INTO lessons VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).map(drop)
}

fn load_lesson(row: &Row) -> rusqlite::Result<Lesson> {
    let text = |column| row.get::<_, String>(column);
    let cause = match text("cause")?.as_str() {
        "match" => {
            let game = text("game")?.parse().map_err(unreadable)?;
            Cause::Match { game, made: row.get("made")?, conceded: row.get("conceded")? }
        }
        "reset" => Cause::Reset,
        _ => Cause::Edit,
    };
    let weights = |column| serde_json::from_str(&text(column)?).map_err(unreadable);
    Ok(Lesson { cause, before: weights("old_weights")?, after: weights("new_weights")? })
}
