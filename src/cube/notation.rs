//! Reads algorithms as cubers write and paste them.

use std::ops::Range;

use super::state::quote;
use super::turn::{ROTATIONS, SLICES};
use super::{Algorithm, Face, Size, Turn};
use crate::text::{is_invisible, lines, plain};

const MOST_TURNS: usize = 100_000;
/// Bounds the work of a text that is long but expands to little.
const MOST_WORK: usize = 50 * MOST_TURNS;
const MOST_NESTING: usize = 64;
/// What solvers count a solution in: face, quarter, slice or half turns.
const METRICS: [&str; 12] = ["f", "q", "s", "h", "ftm", "qtm", "stm", "htm", "move", "moves", "turn", "turns"];
const PRIMES: &str = "'’‘′´`ʼʹ＇";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct NotationError {
    pub cause: String,
    /// The bytes at fault.
    pub span: Range<usize>,
    /// Where they begin, counted from 1 in lines and characters.
    pub line: usize,
    pub column: usize,
}

impl NotationError {
    fn new(text: &str, span: Range<usize>, cause: String) -> NotationError {
        let (before, line) = lines(&text[..span.start]).zip(1..).last().unwrap_or_default();
        NotationError { cause, span, line, column: before.chars().filter(|&c| !is_invisible(c)).count() + 1 }
    }

    /// For turns that were cut out of `text` at `start`.
    pub fn within(self, text: &str, start: usize) -> NotationError {
        NotationError::new(text, start + self.span.start..start + self.span.end, self.cause)
    }
}

impl Algorithm {
    /// The most bytes of text that callers need to accept.
    pub const MOST_BYTES: usize = 1 << 20;

    /// Groups, commutators and conjugates are written out.
    pub fn parse(text: &str, size: Size) -> Result<Algorithm, NotationError> {
        Algorithm::read(text, size, false)
    }

    /// For what a person wrote, in which the `x3` of `R U x3` is more likely a count than a rotation.
    pub fn parse_typed(text: &str, size: Size) -> Result<Algorithm, NotationError> {
        Algorithm::read(text, size, true)
    }

    fn read(text: &str, size: Size, doubts_x3: bool) -> Result<Algorithm, NotationError> {
        let seen = plain(text);
        let place_in_text = |at: usize| {
            let mut visible = text.char_indices().filter(|&(_, c)| !is_invisible(c));
            visible.nth(seen[..at].chars().count()).map_or(text.len(), |(at, _)| at)
        };
        Reader { text: &seen, at: 0, size, work: 0, doubts_x3 }.whole().map_err(|error| NotationError {
            span: place_in_text(error.span.start)..place_in_text(error.span.end),
            ..error
        })
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    size: Size,
    work: usize,
    /// Whether `x3` may be a count. That ends at a turn such as `R1` or `R3`, since whoever writes those may mean the
    /// rotation.
    doubts_x3: bool,
}

type Reading<T> = Result<T, NotationError>;

fn inverse(turns: &[Turn]) -> Vec<Turn> {
    Algorithm(turns.into()).inverse().0
}

/// The digits that begin the text, and the rest.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// Whether it is a solution's length, as in `18f*`, `20q` or `19 moves`.
fn is_length(text: &str) -> bool {
    let (count, metric) = split_digits(text.trim().trim_end_matches('*'));
    let is_named =
        |name: &&str| if name.len() == 1 { metric == *name } else { metric.trim().eq_ignore_ascii_case(name) };
    !count.is_empty() && METRICS.iter().any(is_named)
}

/// The digits of an `x3` or `x 3` that begins the text, if they can be no rotation's amount and no layer's number.
fn count_after_x(text: &str) -> Option<&str> {
    let after_x = text.strip_prefix(['x', 'X'])?;
    let spaced = after_x.trim_start_matches(' ');
    let (digits, rest) = split_digits(spaced);
    let is_amount = spaced.len() == after_x.len() && ["1", "2"].contains(&digits);
    let goes_on = rest.starts_with(|c: char| c.is_alphabetic() || "-–".contains(c) || PRIMES.contains(c));
    (!digits.is_empty() && !is_amount && !goes_on).then_some(spaced)
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn go_to(&mut self, rest: &str) {
        self.at = self.text.len() - rest.len();
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn take(&mut self, any_of: &str) -> Option<char> {
        self.peek().filter(|&c| any_of.contains(c)).inspect(|c| self.at += c.len_utf8())
    }

    fn error(&self, span: Range<usize>, cause: String) -> NotationError {
        NotationError::new(self.text, span, cause)
    }

    fn here(&self, cause: String) -> NotationError {
        self.error(self.at..self.at + self.peek().map_or(0, char::len_utf8), cause)
    }

    /// Spaces, comments, the dots that mark pauses, and the time of a turn, as in `R@120`.
    fn skip_gaps(&mut self) -> Reading<()> {
        loop {
            let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() || c == '.');
            self.go_to(rest);
            if rest.starts_with("//") {
                self.at += rest.find(['\n', '\r']).unwrap_or(rest.len());
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let never_closed = || self.error(self.at..self.at + 2, "this comment is never closed".into());
                self.go_to(comment.split_once("*/").ok_or_else(never_closed)?.1);
            } else if let Some(time) = rest.strip_prefix('@').filter(|time| !split_digits(time).0.is_empty()) {
                let after = time.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
                // In `R@1.5s` the s is no slice.
                self.go_to(after.strip_prefix("ms").or(after.strip_prefix('s')).unwrap_or(after));
            } else {
                return Ok(());
            }
        }
    }

    /// Passes over the length with which solvers end, such as `(18f*)`, and says whether there was one.
    ///
    /// `(2f)` is also a wide turn in brackets, so it must end its line, and be one of the `counts` of the turns before it.
    fn skip_length(&mut self, counts: [usize; 2]) -> Reading<bool> {
        let Some(opened) = self.rest().strip_prefix('(') else { return Ok(false) };
        let (inside, after) = opened.split_at(opened.find(['(', ')']).unwrap_or(0));
        let Some(after) = after.strip_prefix(')').filter(|_| inside.split([',', '/']).all(is_length)) else {
            return Ok(false);
        };
        let layers = inside.strip_suffix('f').and_then(|count| count.parse::<usize>().ok());
        if let Some(layers) = layers.filter(|layers| (1..=self.size.get()).contains(layers)) {
            let following = after.trim_start_matches([' ', '\t']);
            let is_last = following.is_empty() || following.starts_with(['\n', '\r', '/']);
            // Solvers write so for the small cubes, and people number their wide turns on the large ones.
            let (is_counted, ends_small) = (counts.contains(&layers), is_last && self.size.get() <= 3 && counts[0] > 0);
            if !is_counted && !ends_small {
                return Ok(false);
            }
            if is_counted != ends_small {
                let cause = format!("this could be a length or a turn: leave it out, or write {layers}Fw");
                return Err(self.error(self.at..self.text.len() - after.len(), cause));
            }
        }
        self.go_to(after);
        Ok(true)
    }

    fn whole(&mut self) -> Reading<Algorithm> {
        let turns = self.sequence(0)?;
        match self.peek() {
            None => Ok(Algorithm(turns)),
            Some(close @ (')' | ']')) => Err(self.here(format!("this {close} closes nothing"))),
            Some(other) => Err(self.here(format!("'{other}' belongs inside square brackets, as in [R{other} U]"))),
        }
    }

    /// Reads up to the end, a closing bracket, a comma or a colon.
    fn sequence(&mut self, depth: usize) -> Reading<Vec<Turn>> {
        // `counted` is how many turns came before this line, or before the last length.
        let (mut turns, mut counted) = (Vec::new(), 0);
        loop {
            let gap = self.at;
            self.skip_gaps()?;
            let start = self.at;
            if self.text[gap..start].contains(['\n', '\r']) {
                counted = turns.len();
            }
            if depth == 0 && self.skip_length([turns.len(), turns.len() - counted])? {
                counted = turns.len();
                continue;
            }
            let (part, times) = match self.peek() {
                None | Some(')' | ']' | ',' | ':') => return Ok(turns),
                Some('(' | '[') if depth == MOST_NESTING => {
                    return Err(self.here(format!("brackets may be {MOST_NESTING} deep at most")));
                }
                Some('(' | '[') => (self.group(depth + 1)?, self.amount(true)?),
                Some(_) => {
                    self.refuse_word()?;
                    self.refuse_stray_count()?;
                    (self.turn()?.into_iter().collect(), 1)
                }
            };
            let added = part.len().saturating_mul(times.unsigned_abs() as usize);
            self.count(start, turns.len(), added.max(part.len()))?;
            turns.extend(if times < 0 { inverse(&part) } else { part }.into_iter().cycle().take(added));
        }
    }

    /// Holds the text from `start` to the limits, as it adds turns to those before it.
    fn count(&mut self, start: usize, before: usize, added: usize) -> Reading<()> {
        self.work = self.work.saturating_add(added);
        if added > MOST_TURNS - before || self.work > MOST_WORK {
            return Err(self.error(start..self.at, "written out, this passes the limit of 100,000 turns".into()));
        }
        Ok(())
    }

    /// Every letter of a label such as `Sexy` or `Blue` is a turn. Nobody runs the rare `e` together with other turns.
    fn refuse_word(&self) -> Reading<()> {
        if self.text[..self.at].ends_with(char::is_alphabetic) {
            return Ok(());
        }
        let word = self.text[self.at..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        if word.len() > 2 && word.contains('e') {
            let cause = "this reads as a word: put // before a remark, or spaces between turns";
            return Err(self.error(self.at..self.at + word.len(), cause.into()));
        }
        Ok(())
    }

    /// With no brackets to say what is repeated, `R U x3` is not guessed at.
    fn refuse_stray_count(&self) -> Reading<()> {
        let Some(count) = count_after_x(self.rest()).filter(|_| self.doubts_x3 && self.work > 0) else { return Ok(()) };
        let (digits, after) = split_digits(count);
        let cause = format!("to repeat turns, put them in brackets, as in (R U){digits}. A rotation is x, x' or x2");
        Err(self.error(self.at..self.text.len() - after.len(), cause))
    }

    fn group(&mut self, depth: usize) -> Reading<Vec<Turn>> {
        let start = self.at;
        let close = if self.take("([") == Some('(') { ")" } else { "]" };
        let turns = if close == ")" { self.sequence(depth)? } else { self.bracket(depth, false)? };
        match self.peek() {
            _ if self.take(close).is_some() => Ok(turns),
            None => Err(self.error(start..start + 1, "this bracket is never closed".into())),
            Some(_) => Err(self.here(format!("expected {close} here"))),
        }
    }

    /// `A, B` is A B A' B', and `A: B` is A B A'. In `A: B, C` the commutator needs no brackets of its own.
    fn bracket(&mut self, depth: usize, follows_colon: bool) -> Reading<Vec<Turn>> {
        let (start, first) = (self.at, self.sequence(depth)?);
        let is_rotation = self.text[start..].trim_start().starts_with(['x', 'y', 'z', 'X', 'Y', 'Z']);
        match self.take(",:") {
            Some(',') => {
                let second = self.sequence(depth)?;
                Ok([&first[..], &second, &inverse(&first), &inverse(&second)].concat())
            }
            Some(_) if depth == MOST_NESTING => Err(self.here(format!("brackets may be {MOST_NESTING} deep at most"))),
            Some(_) => {
                let inner = self.bracket(depth + 1, true)?;
                self.count(start, 0, 2 * first.len() + inner.len())?;
                Ok([&first[..], &inner, &inverse(&first)].concat())
            }
            // Some write `[r]` for a rotation and some for a turn, so it is not guessed at.
            None if first.len() == 1 && !follows_colon && self.peek().is_some() && !is_rotation => {
                Err(self.here("expected , or : here. For a rotation, write x, y or z".into()))
            }
            None => Ok(first),
        }
    }

    fn number(&mut self) -> Reading<Option<i64>> {
        let start = self.at;
        while self.take("0123456789").is_some() {}
        let digits = &self.text[start..self.at];
        let too_large = |_| self.error(start..self.at, "this number is too large".into());
        (!digits.is_empty()).then(|| digits.parse::<u32>().map(i64::from).map_err(too_large)).transpose()
    }

    /// A prime may be written `i`, for inverse, but not as in the word `Mix`.
    fn prime(&mut self) -> bool {
        let is_inverse = self.rest().strip_prefix('i').is_some_and(|after| !after.starts_with(char::is_lowercase));
        self.take(if is_inverse { "i" } else { PRIMES }).is_some()
    }

    /// A number and a prime, in either order. After a group the number may follow a sign for times.
    fn amount(&mut self, is_group: bool) -> Reading<i64> {
        let is_primed = self.prime();
        if is_group {
            self.skip_times_sign()?;
        }
        let written = if self.take("²").is_some() { Some(2) } else { self.number()? };
        self.doubts_x3 &= is_group || !matches!(written, Some(1 | 3));
        let count = written.unwrap_or(1);
        Ok(if is_primed || self.prime() { -count } else { count })
    }

    fn skip_times_sign(&mut self) -> Reading<()> {
        let (rest, is_count) = (self.rest(), |text: &str| !split_digits(text).0.is_empty());
        if let Some(count) = count_after_x(rest.trim_start_matches([' ', '\t'])).filter(|_| self.doubts_x3) {
            self.go_to(count);
            return Ok(());
        }
        // Some mean `(R U)x2` as twice and some as a rotation, so it is not guessed at.
        if rest.strip_prefix(['x', 'X']).is_some_and(is_count) {
            let cause = "x here could be a rotation or a count: write a space before it, or * for times";
            return Err(self.here(cause.into()));
        }
        let Some(count) = rest.trim_start_matches(' ').strip_prefix(['*', '×', '^']) else { return Ok(()) };
        self.go_to(count.trim_start_matches(' '));
        if is_count(self.rest()) { Ok(()) } else { Err(self.here("expected how many times".into())) }
    }

    /// The numbers before a turn's letter, as in `2R` and `2-3Rw`.
    fn layers(&mut self) -> Reading<(Option<i64>, Option<i64>)> {
        let low = self.number()?;
        if low.is_none() || self.take("-–").is_none() {
            return Ok((low, None));
        }
        let high = self.number()?.ok_or_else(|| self.here("expected the last layer".into()))?;
        Ok((low, Some(high)))
    }

    /// Reads one turn with its amount. It is `None` if that comes to whole turns, as `R4` does.
    fn turn(&mut self) -> Reading<Option<Turn>> {
        let (start, size, n) = (self.at, self.size, self.size.get() as i64);
        let (low, high) = self.layers()?;
        let letter = match self.peek() {
            Some(letter) if letter.is_ascii_alphabetic() || low.is_none() => letter,
            _ => {
                let cause = "a number goes right before or after its turn, as in 2R or R2";
                return Err(self.error(start..self.at, cause.into()));
            }
        };
        let not_a_turn = self.at..self.at + letter.len_utf8();
        self.at = not_a_turn.end;
        let named = |names: [(char, Face); 3]| names.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&letter));
        let face = Face::from_letter(letter.to_ascii_uppercase());
        // The w may come before the amount or after it, as in `F'w`.
        let has_w = face.is_some() && self.take("wW").is_some();
        let (name, amount) = (start..self.at, self.amount(false)?);
        let is_wide = has_w || (face.is_some() && self.take("wW").is_some()) || letter.is_ascii_lowercase();
        let wrong = |cause: String| Err(self.error(name.clone(), cause));
        let (face, first, last) = match (face, named(ROTATIONS), named(SLICES)) {
            (Some(face), ..) => match (low, high) {
                (Some(low), Some(high)) => (face, low, high),
                (layer, _) if is_wide => (face, 1, layer.unwrap_or(2)),
                (layer, _) => (face, layer.unwrap_or(1), layer.unwrap_or(1)),
            },
            (_, None, None) => return Err(self.error(not_a_turn, format!("{} is not a turn", quote(letter)))),
            _ if low.is_some() => return wrong(format!("{letter} takes no layer number")),
            (_, Some((_, face)), _) => (face, 1, n),
            (.., Some((_, face))) if letter.is_ascii_lowercase() && n > 2 => (face, 2, n - 1),
            (.., Some((_, face))) if n % 2 == 1 => (face, n / 2 + 1, n / 2 + 1),
            _ if n == 2 => return wrong(format!("{size} has no middle layer")),
            _ => {
                return wrong(format!(
                    "{size} has no middle layer: {} turns all the inner ones",
                    letter.to_ascii_lowercase()
                ));
            }
        };
        if first > last && last >= 1 {
            return wrong(format!("the nearer layer comes first, as in {last}-{first}"));
        }
        if !(1 <= first && first <= last && last <= n) {
            return wrong(format!("the layers of {size} run from 1 to {n}"));
        }
        Ok(Turn { size, face, first: first as u8 - 1, last: last as u8 - 1, quarters: 1 }.times(amount))
    }
}
