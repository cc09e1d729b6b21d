//! The tables of each visitor's twisty cube and times.

use rusqlite::{Connection, OptionalExtension, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Outcome, Store, unreadable};
use crate::cube::{Algorithm, Cube, Size};
use crate::play::{Guide, Mat, Practice, SolveTime, Timer, Times, Visitor};

const UNKNOWN_TIME: i64 = -1;

impl Store {
    pub fn mat(&self, visitor: Visitor) -> Outcome<Option<Mat>> {
        self.read(|db| {
            let aside = |side: i8| {
                let query = "SELECT * FROM cubes_aside WHERE visitor = ? AND sign(place) = ? ORDER BY abs(place) DESC";
                db.prepare_cached(query)?.query_map((visitor, side), load)?.collect::<Result<_, _>>()
            };
            let mat = |row: &Row| {
                let (mut practice, authors) = (load(row)?, from_json(row, "authors")?.unwrap_or_default());
                practice.finish = from_json(row, "finish")?;
                Ok(Mat { practice, earlier: aside(-1)?, later: aside(1)?, revision: row.get("revision")?, authors })
            };
            db.prepare_cached("SELECT * FROM cubes WHERE visitor = ?")?.query_row([visitor], mat).optional()
        })
    }

    pub fn times(&self, visitor: Visitor, size: Size) -> Outcome<Times> {
        let size = size.get() as u8;
        self.read(|db| {
            let totals = "SELECT count(*), min(millis) FROM cube_times WHERE visitor = ? AND size = ?";
            let (count, best) = db.query_row(totals, (visitor, size), |row| Ok((row.get(0)?, row.get(1)?)))?;
            let latest =
                "SELECT millis, moves FROM cube_times WHERE visitor = ? AND size = ? ORDER BY number DESC LIMIT ?";
            let mut latest = db.prepare_cached(latest)?;
            let time = |row: &Row| Ok(SolveTime { millis: row.get(0)?, moves: row.get(1)? });
            let latest = latest.query_map((visitor, size, Times::MOST_LISTED), time)?;
            Ok(Times::new(count, best, latest.collect::<Result<_, _>>()?))
        })
    }

    /// Deletes the newest solve that took this long, if there is one.
    pub fn delete_time(&mut self, visitor: Visitor, size: Size, millis: u32) -> Outcome<()> {
        let delete = "DELETE FROM cube_times
                      WHERE number = (SELECT max(number) FROM cube_times WHERE visitor = ? AND size = ? AND millis = ?)";
        self.read(|db| db.execute(delete, (visitor, size.get() as u8, millis))).map(drop)
    }
}

pub fn save(db: &Connection, visitor: Visitor, mat: &Mat) -> rusqlite::Result<()> {
    db.prepare_cached("DELETE FROM cubes WHERE visitor = ?")?.execute([visitor])?;
    db.prepare_cached("DELETE FROM cubes_aside WHERE visitor = ?")?.execute([visitor])?;
    let (finish, authors) = (to_json(mat.practice.finish)?, to_json(Some(&mat.authors))?);
    let in_hand = "INSERT INTO cubes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    insert(db, in_hand, [&visitor, &mat.revision], &mat.practice, &[&finish, &authors])?;
    let (earlier, later) = (mat.earlier.iter().rev().zip((1..).map(|far: i32| -far)), mat.later.iter().rev().zip(1..));
    let aside = "INSERT INTO cubes_aside VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    earlier.chain(later).try_for_each(|(practice, place)| insert(db, aside, [&visitor, &place], practice, &[]))
}

/// Both tables have a cube's columns between two others and any more.
fn insert(
    db: &Connection,
    statement: &str,
    before: [&dyn ToSql; 2],
    practice: &Practice,
    after: &[&dyn ToSql],
) -> rusqlite::Result<()> {
    let (started, first, stopped) = match practice.timer {
        Timer::Ready => (None, None, None),
        Timer::Running { first, date } => (Some(date), first, None),
        Timer::Stopped(millis) => (None, None, Some(millis.map_or(UNKNOWN_TIME, i64::from))),
    };
    let (origin, scramble) = (practice.origin().to_string(), practice.scramble().to_string());
    let (turns, made) = (Algorithm(practice.turns().to_vec()).to_string(), practice.made() as u32);
    let (first, guide) = (to_json(first)?, to_json(practice.guide.as_ref())?);
    let (ranked, left_at) = (practice.ranked, practice.left_at as u32);
    let own: [&dyn ToSql; 10] =
        [&origin, &scramble, &turns, &made, &started, &stopped, &ranked, &first, &guide, &left_at];
    db.prepare_cached(statement)?.execute(&*[&before[..], &own, after].concat()).map(drop)
}

pub fn add_time(
    db: &Connection,
    visitor: Visitor,
    practice: &Practice,
    time: SolveTime,
    now: i64,
) -> rusqlite::Result<()> {
    let values = (visitor, practice.size().get() as u8, now, time.millis, time.moves, practice.scramble().to_string());
    db.execute("INSERT INTO cube_times VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).map(drop)
}

fn load(row: &Row) -> rusqlite::Result<Practice> {
    let origin: Cube = row.get::<_, String>("origin")?.parse().map_err(unreadable)?;
    let parse = |column| Algorithm::parse(&row.get::<_, String>(column)?, origin.size()).map_err(unreadable);
    let (scramble, turns, made) = (parse("scramble")?, parse("turns")?, row.get::<_, u32>("made")? as usize);
    if made > turns.0.len() {
        return Err(unreadable("a cube has made more turns than it holds"));
    }
    let mut practice = Practice::new(origin, scramble, turns, made);
    (practice.ranked, practice.guide) = (row.get("ranked")?, from_json(row, "guide")?);
    practice.left_at = row.get::<_, u32>("left_at")? as usize;
    let fits = |guide: &Guide| guide.end() == practice.turns().len() && guide.strays <= made.saturating_sub(guide.base);
    if !practice.guide.iter().all(fits) {
        return Err(unreadable("a cube's guide does not fit its turns"));
    }
    practice.timer = match (row.get("started")?, row.get::<_, Option<i64>>("stopped")?) {
        (Some(date), _) => Timer::Running { first: from_json(row, "first_turn")?, date },
        (_, Some(millis)) => Timer::Stopped(millis.try_into().ok()),
        _ => Timer::Ready,
    };
    Ok(practice)
}

fn to_json(value: Option<impl Serialize>) -> rusqlite::Result<Option<String>> {
    value.map(|value| serde_json::to_string(&value).map_err(unreadable)).transpose()
}

fn from_json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<Option<T>> {
    row.get::<_, Option<String>>(column)?.map(|text| serde_json::from_str(&text).map_err(unreadable)).transpose()
}
