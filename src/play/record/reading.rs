//! Reads records as people save and type them.

use super::tokens::{Place, Reading, RecordError, Token, at, each_token, read_result};
use super::{FORMAT, Record, TERMINATION, json, result_text};
use crate::board::{Cell, Goal, NamedShape, Position, Shape, excerpt};
use crate::engine::Bot;
use crate::play::Forfeit;
use crate::play::study::Puzzle;
use crate::text::{begins_with_a_word, is_blank, plain, rows};

const MOST_TAGS: usize = 64;
const MOST_TAG_BYTES: usize = 256;
/// A saved game may gain these, so they do not count towards the limit, or its record could not be read again.
const OWN_TAGS: [&str; 7] = ["date", "mode", "level", "round", "x", "o", "termination"];
/// These can only be a misspelt `Position`, or a form from elsewhere, and to pass over them would misread the game.
const OTHER_POSITION_TAGS: [&str; 5] = ["fen", "shape", "board", "goal", "size"];
/// The largest board is drawn in less.
const MOST_POSITION_BYTES: usize = 64 << 10;
const NO_GAME: &str = "this is a position, with no moves: give it to `qubik analyze`, or paste it into Analysis";
const A_PUZZLE: &str = "this is a puzzle's link, with no moves: open it on the page, or give it to `qubik analyze`";

/// One game, as far as it has been read.
#[derive(Default)]
struct Draft {
    tags: Vec<(String, String)>,
    start: Option<Position>,
    /// `None` until the first move.
    position: Option<Position>,
    moves: Vec<Cell>,
    /// The last move number, and how many moves came before it.
    numbered: Option<(usize, usize)>,
    results: Vec<&'static str>,
    has_format: bool,
}

impl Record {
    /// The limit on a file of records.
    pub const MOST_BYTES: usize = 8 << 20;
    pub const MOST_GAMES: usize = 10_000;
    pub const TOO_MANY: &str = "at most 10,000 games can be read at once";

    /// A game that was played elsewhere. The moves are legal.
    pub fn of_moves(
        mut tags: Vec<(String, String)>,
        start: Position,
        moves: Vec<Cell>,
        end: Option<Forfeit>,
    ) -> Record {
        tags.extend(end.map(|forfeit| (TERMINATION.into(), forfeit.to_string())));
        Record { tags, start, moves }
    }

    /// Whether a text begins as a league's file of games does, or a piece of one. Its lines would pass for comments.
    pub fn is_of_a_league(text: &str) -> bool {
        let key = text.trim_start_matches(is_blank).strip_prefix('{').map(str::trim_start);
        key.is_some_and(|key| ["\"league\":", "\"entrant\":", "\"game\":"].iter().any(|known| key.starts_with(known)))
    }

    /// Every game in a text, or in its links, one to a line. Without a `Position` tag a game is on the empty 4x4x4.
    pub fn read_all(text: &str) -> Result<Vec<Record>, RecordError> {
        let mut records = Vec::new();
        Record::read_each(text, |record| {
            records.push(record);
            Ok(())
        })
        .map(|()| records)
    }

    /// The same games, with only one in memory at a time. Those before a fault are visited.
    pub fn read_each<E: From<RecordError>>(
        text: &str,
        mut visit: impl FnMut(Record) -> Result<(), E>,
    ) -> Result<(), E> {
        let too_many = |line| Err(at(line)(Record::TOO_MANY).into());
        if Record::is_of_a_league(text) {
            return Err(at(1)("this is a league's file of games, which the command `qubik import` reads").into());
        }
        if let Some(position) = json::position_in(text) {
            return Err(at(1)(position.err().unwrap_or(NO_GAME)).into());
        }
        if rows(text).next().is_some_and(|(row, _)| Record::from_link(&row).is_some()) {
            if let Some((_, line)) = rows(text).nth(Record::MOST_GAMES) {
                return too_many(line);
            }
            let read = |row: &str| Record::from_link(row).ok_or("this is no link, and the lines before it are")?;
            return rows(text).try_for_each(|(row, line)| visit(read(&row).map_err(at(line))?));
        }
        // They are counted first, as to play so many through could take seconds. Any fault is met again below.
        let mut excess = None;
        let _ = each_token::<RecordError>(text, |_, Place { game, line }| {
            excess = excess.or((game == Record::MOST_GAMES).then_some(line));
            Ok(())
        });
        if let Some(line) = excess {
            return too_many(line);
        }
        let (mut finished, mut draft, mut last) = (0, Draft::default(), 1);
        each_token::<E>(text, |token, Place { game, line }| {
            if game > finished {
                visit(std::mem::take(&mut draft).finish().map_err(at(last))?)?;
            }
            (finished, last) = (game, line);
            let added = draft.add(token);
            let is_a_position =
                || draft.moves.is_empty() && text.len() <= MOST_POSITION_BYTES && Position::read_pasted(text).is_ok();
            Ok(added.map_err(|cause| if is_a_position() { NO_GAME.into() } else { cause }).map_err(at(line))?)
        })?;
        visit(draft.finish().map_err(at(last))?)
    }
}

impl Draft {
    fn add(&mut self, token: Token) -> Reading<()> {
        match token {
            Token::Tag(name, value) => self.add_tag(&name, value),
            Token::Word(word) => match read_result(&word) {
                Some(result) => {
                    self.results.push(result);
                    Ok(())
                }
                None => self.add_move(&word),
            },
        }
    }

    fn add_tag(&mut self, name: &str, value: String) -> Reading<()> {
        let is_repeated = self.tags.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
        let is_own = |name: &str| OWN_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name));
        let is_full = !is_own(name) && self.tags.iter().filter(|(name, _)| !is_own(name)).count() == MOST_TAGS;
        let words = plain(&value).split_whitespace().collect::<Vec<_>>().join(" ");
        match name.to_ascii_lowercase().as_str() {
            "format" if words.eq_ignore_ascii_case(FORMAT) => self.has_format = true,
            "format" => Err(format!("the format is '{}', and this qubik reads only '{FORMAT}'", excerpt(&value)))?,
            "position" if self.start.is_none() => self.start = Some(value.parse()?),
            "result" => self.results.push(read_result(&words).ok_or("the result is 1-0, 0-1, 1/2-1/2 or *")?),
            lower if lower == "position" || is_repeated => Err(format!("the tag {} is given twice", excerpt(name)))?,
            lower if OTHER_POSITION_TAGS.contains(&lower) => {
                Err(format!("give the board in a Position tag, not {name}"))?
            }
            _ if is_full || name.len() + value.len() > MOST_TAG_BYTES => {
                Err(format!("a game may have {MOST_TAGS} tags, each of {MOST_TAG_BYTES} bytes"))?;
            }
            // Other values keep their characters, as a name may need a joiner.
            "x" | "o" if words.parse::<Bot>().is_ok() => self.tags.push((name.into(), words)),
            "termination" if Forfeit::read(&words).is_some() => self.tags.push((TERMINATION.into(), words)),
            _ => self.tags.push((name.into(), value)),
        }
        Ok(())
    }

    /// Without a `Position` tag it is the empty 4x4x4, unless another tag may be a misspelling of that one.
    fn start(&self) -> Reading<Position> {
        let usual = || Position::new(Shape::QUBIC, Goal::FirstLine);
        // A player may be called anything.
        let is_board = |name: &str, value: &str| {
            (NamedShape::is_score_four(value) && !matches!(name, "X" | "O" | "x" | "o"))
                || (value.contains(['x', 'X', '^']) && value.parse().is_ok_and(|it: Position| it != usual()))
        };
        match &self.start {
            Some(start) => Ok(start.clone()),
            None => match self.tags.iter().find(|(name, value)| is_board(name, value)) {
                Some((name, _)) => Err(format!("give the board in a Position tag, not {}", excerpt(name)).into()),
                None => Ok(usual()),
            },
        }
    }

    /// Numbers may count moves or pairs, from anywhere. One that goes back or leaps shows a new game or a lost line.
    fn add_number(&mut self, number: &str, goes_on: bool) -> Reading<()> {
        let Ok(number) = number.parse::<usize>() else { return Ok(()) };
        if let Some((last, made)) = self.numbered.replace((number, self.moves.len())) {
            let steps = usize::from(!goes_on)..=self.moves.len() - made;
            if !number.checked_sub(last).is_some_and(|step| steps.contains(&step)) {
                Err(format!("move {number} cannot follow move {last}. Between games, put a result or *"))?;
            }
        }
        Ok(())
    }

    fn add_move(&mut self, word: &str) -> Reading<()> {
        let position = match self.position.take() {
            Some(position) => position,
            None => self.start().inspect(|start| self.start = Some(start.clone()))?,
        };
        let (shape, word) = (position.shape(), word.trim_end_matches(['!', '?']));
        // A move number may touch its move, as in `1.2b2`, unless that is itself a cell of four dimensions.
        let is_number = |number: &str| number.bytes().all(|byte| byte.is_ascii_digit());
        let name = match word.split_once('.').filter(|(number, _)| is_number(number)) {
            Some((number, rest)) if rest.is_empty() || shape.parse_cell(word).is_err() => {
                self.add_number(number, rest.starts_with('.'))?;
                Some(rest.trim_start_matches('.')).filter(|name| !name.is_empty())
            }
            _ => Some(word),
        };
        let position = self.position.insert(position);
        let Some(name) = name else { return Ok(()) };
        // An index is not read here, where it could be a move number that has lost its dot.
        let cell = match shape.cell_at_digits(name) {
            Some(_) => shape.read_cell(name),
            None => position.parse_move(name),
        };
        let cell = cell.map_err(|error| match word {
            _ if position.is_name(name) => format!("move {} cannot be played: {error}", self.moves.len() / 2 + 1),
            _ if word.contains(Puzzle::FRAGMENT) => A_PUZZLE.into(),
            _ if word.contains("://") || word.starts_with('#') => {
                "this is no record. A file of links to games has one on each line, and no records".into()
            }
            _ if begins_with_a_word(word) => {
                format!("'{}' is not a move: put # before a title or a remark", excerpt(word))
            }
            _ => error,
        })?;
        position.play(cell).map_err(|error| format!("move {} cannot be played: {error}", self.moves.len() / 2 + 1))?;
        self.moves.push(cell);
        Ok(())
    }

    fn finish(self) -> Reading<Record> {
        if self.start.is_none() && !self.has_format {
            Err("there is no game here: expected tags, then moves")?;
        }
        let record = Record { start: self.start()?, tags: self.tags, moves: self.moves };
        let reached = result_text(record.outcome());
        match self.results.into_iter().find(|&claimed| claimed != reached && claimed != "*") {
            Some(claimed) if reached == "*" => {
                Err(format!("the result is {claimed}, but the moves stop before the end"))?
            }
            Some(claimed) => Err(format!("the result is {claimed}, but the moves give {reached}"))?,
            None => Ok(record),
        }
    }
}
