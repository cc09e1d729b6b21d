//! Splits records into games, tags and words, and passes over their comments.

use std::borrow::Cow;
use std::error::Error;
use std::fmt::Display;

use crate::board::excerpt;
use crate::text::{comment, content, is_blank, lines, plain};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RecordError {
    line: usize,
    cause: String,
}

pub type Reading<T> = Result<T, Box<dyn Error>>;

pub fn at<E: Display>(line: usize) -> impl Fn(E) -> RecordError {
    move |cause| RecordError { line, cause: cause.to_string() }
}

pub enum Token<'a> {
    Tag(String, String),
    Word(Cow<'a, str>),
}

/// Games count from 0, and lines from 1.
pub struct Place {
    pub game: usize,
    pub line: usize,
}

/// A game ends with a result, or where a tag follows its moves.
pub fn each_token<E: From<RecordError>>(
    text: &str,
    mut visit: impl FnMut(Token, Place) -> Result<(), E>,
) -> Result<(), E> {
    let (mut game, mut has_words, mut is_closed, mut comment) = (0, false, false, None);
    for (text, line) in lines(text).zip(1..) {
        let text = Tokens::part_of(text, comment.is_some());
        let mut tokens = Tokens { rest: &text, line, comment: &mut comment };
        while let Some(token) = tokens.next()? {
            let is_word = matches!(token, Token::Word(_));
            game += usize::from(is_closed || (has_words && !is_word));
            (has_words, is_closed) = (is_word, matches!(&token, Token::Word(word) if read_result(word).is_some()));
            visit(token, Place { game, line })?;
        }
    }
    comment.map_or(Ok(()), |Comment { line, .. }| Err(at(line)("a comment that begins with { is never closed").into()))
}

/// One whose `{` is still open.
struct Comment {
    line: usize,
    /// Whether it has held something like a move or a tag.
    has_play: bool,
}

impl Comment {
    /// Comments do not nest, so another `{` is only text. But after moves it shows that this one's `}` was forgotten,
    /// and that the next `}` would end it with those moves lost.
    fn add(&mut self, text: &str, line: usize) -> Result<(), RecordError> {
        for (place, part) in text.split('{').enumerate() {
            if place > 0 && self.has_play {
                let cause = format!("a comment that begins with {{ is not closed before the next {{, on line {line}");
                return Err(at(self.line)(cause));
            }
            let is_play = |word| is_like_a_move(word) || read_result(word).is_some() || word.starts_with('[');
            self.has_play |= words_of(&plain(part)).any(is_play);
        }
        Ok(())
    }
}

/// Comments are `{…}`, or run from `;` to the end of the line.
struct Tokens<'a, 'b> {
    rest: &'a str,
    line: usize,
    /// From this line or an earlier one.
    comment: &'b mut Option<Comment>,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '"'
}

impl<'a> Tokens<'a, '_> {
    /// What is to be split: the line out of a spreadsheet's quotes, or nothing if it begins with `#`.
    fn part_of(line: &str, in_comment: bool) -> Cow<'_, str> {
        let is_quoted = || line.trim_start_matches(|c| is_blank(c) || c == ',' || c == ';').starts_with('"');
        // Elsewhere a leading `;` begins a comment, and must stay.
        let line = if is_quoted() { content(line) } else { line.trim_matches(is_blank).into() };
        if in_comment || comment(&line).is_none() { line } else { "".into() }
    }

    fn next(&mut self) -> Result<Option<Token<'a>>, RecordError> {
        loop {
            if let Some(comment) = self.comment {
                let closed = self.rest.split_once('}');
                comment.add(closed.map_or(self.rest, |(inside, _)| inside), self.line)?;
                let Some((_, after)) = closed else { return Ok(None) };
                (self.rest, *self.comment) = (after, None);
            }
            self.rest = self.rest.trim_start_matches(|c| is_gap(c) || is_blank(c));
            match self.rest.chars().next() {
                Some(';') if is_only_moves(self.rest) => {
                    let cause =
                        "moves follow a ; which begins a comment: part moves with spaces, or put a comment in {…}";
                    return Err(at(self.line)(cause));
                }
                None | Some(';') => return Ok(None),
                Some('{') => *self.comment = Some(Comment { line: self.line, has_play: false }),
                Some('[') => return self.tag().map(Some).map_err(at(self.line)),
                Some(_) => {
                    let end = self.rest.find(|c| is_gap(c) || matches!(c, '{' | '[' | ';'));
                    let (word, after) = self.rest.split_at(end.unwrap_or(self.rest.len()));
                    // `1a1;2b2` is a list, and to take the rest for a comment would lose moves.
                    self.rest = after.trim_start_matches([';', '"']);
                    return Ok(Some(Token::Word(plain(word))));
                }
            }
        }
    }

    fn tag(&mut self) -> Reading<Token<'a>> {
        let text = self.rest;
        let malformed = || format!("'{}' is not a tag: write it like [X \"Ada\"]", excerpt(text));
        let (name, quoted) = text[1..].split_once(['"', '“']).ok_or_else(malformed)?;
        let (name, mut value, mut chars) = (plain(name).trim().to_owned(), String::new(), quoted.chars());
        let is_curly = text[..text.len() - quoted.len()].ends_with('“');
        loop {
            match chars.next().ok_or_else(malformed)? {
                '"' => break,
                '”' if is_curly => break,
                '\\' if chars.as_str().starts_with(['"', '\\']) => value.extend(chars.next()),
                c => value.push(if c.is_control() { ' ' } else { c }),
            }
        }
        self.rest = chars.as_str().trim_start_matches(is_blank).strip_prefix(']').ok_or_else(malformed)?;
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            Err(malformed())?;
        }
        Ok(Token::Tag(name, value))
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_gap(c) || c == ';').map(|word| word.trim_end_matches(['!', '?']))
}

fn without_numbers(word: &str) -> &str {
    word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')
}

fn is_like_a_name(word: &str) -> bool {
    matches!(without_numbers(word).as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])
}

fn is_like_a_move(word: &str) -> bool {
    is_like_a_name(word) || matches!(word.as_bytes(), [b'1'..=b'8', b'1'..=b'8', b'1'..=b'8'])
}

/// Whether what looks like a comment could as well be the rest of a list.
fn is_only_moves(text: &str) -> bool {
    let text = plain(text);
    let is_of_a_list = |word| is_like_a_name(word) || without_numbers(word).is_empty() || read_result(word).is_some();
    let moves = |is_like: fn(&str) -> bool| words_of(&text).filter(|word| is_like(word)).count();
    // One number alone may be a remark.
    words_of(&text).all(is_of_a_list) && (moves(is_like_a_name) > 0 || moves(is_like_a_move) > 1)
}

pub fn read_result(word: &str) -> Option<&'static str> {
    let word: Cow<str> =
        if word.is_ascii() { word.into() } else { word.replace('–', "-").replace('½', "1/2").into() };
    ["1-0", "0-1", "1/2-1/2", "*"].into_iter().find(|&result| result == word)
}
