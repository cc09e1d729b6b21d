//! A cube in the fragment of a link, which any server can open:
//!
//! ```text
//! #cube=1~ORIGIN~SCRAMBLE~TURNS~COUNT
//! #cube=2~ORIGIN~SCRAMBLE~TURNS~ALGORITHM~COUNT
//! ```
//!
//! ORIGIN is the size of a solved cube, or the stickers of a painted one. Turns are joined by `_`, with `i` for a
//! prime. COUNT is how many there are in all, so that a link which was cut short is noticed.
//!
//! Version 2 is used only for an algorithm, which is lined up on that cube. It is as it was written, with `_` for a
//! space and `-` for a prime, and with percent escapes for all else but letters and digits.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{CubeRefusal, Expected, Guide, Pasted, Practice};
use crate::cube::{Algorithm, Cube, Size};
use crate::play::record::link::{DAMAGED, why_unreadable};
use crate::text;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b' ').remove(b'\'');

impl Practice {
    /// What follows a server's address.
    pub fn link(&self) -> String {
        format!("#cube=1~{}~{}", self.fields(self.made), self.scramble.0.len() + self.made)
    }

    /// The link to an algorithm, on the cube that it names, or that it was last played from, or else on this one.
    pub fn link_to(&self, text: &str) -> Result<String, Box<dyn std::error::Error>> {
        let pasted = Pasted::read(text, self.size(), Expected::Turns)?;
        pasted.check()?;
        let start = pasted.start();
        let (text, practice) = (&pasted.written, start.as_ref().unwrap_or(self));
        let played = practice.guide.as_ref().filter(|guide| guide.text.as_ref() == Some(text));
        let (made, length) = (played.map_or(practice.made, |guide| guide.base), pasted.turns.0.len());
        if length == 0 {
            return Ok(practice.link());
        }
        if text.len() > Guide::MOST_TEXT_BYTES {
            Err(format!("a link holds an algorithm of at most {} bytes", Guide::MOST_TEXT_BYTES))?;
        }
        if made + length > Practice::MOST_TURNS {
            Err(CubeRefusal::TooManyTurns)?;
        }
        let text = utf8_percent_encode(text, ESCAPED).to_string().replace(' ', "_").replace('\'', "-");
        Ok(format!("#cube=2~{}~{text}~{}", practice.fields(made), practice.scramble.0.len() + made + length))
    }

    /// Its origin, its scramble and so many of its turns.
    fn fields(&self, made: usize) -> String {
        let is_plain = self.origin == Cube::solved(self.size());
        let origin = if is_plain { self.size().get().to_string() } else { self.origin.to_string() };
        let [scramble, turns] = [&self.scramble.0[..], &self.turns[..made]]
            .map(|turns| Algorithm(turns.to_vec()).to_string().replace(' ', "_").replace('\'', "i"));
        format!("{origin}~{scramble}~{turns}")
    }

    /// `fragment` is what follows `#cube=`.
    pub fn from_link(fragment: &str) -> Result<Practice, String> {
        read(&text::fragment(fragment)).map_err(|cause| format!("the link cannot be opened: {cause}"))
    }
}

fn read(fragment: &str) -> Result<Practice, Box<dyn std::error::Error>> {
    // Whatever unescapes an algorithm's own `~` makes more fields of it.
    let (fields, count) = fragment.rsplit_once('~').ok_or(DAMAGED)?;
    let (origin, scramble, turns, text) = match fields.splitn(5, '~').collect::<Vec<_>>()[..] {
        ["1", origin, scramble, turns] => (origin, scramble, turns, ""),
        ["2", origin, scramble, turns, text] => (origin, scramble, turns, text),
        ["2", ..] | [] => Err(DAMAGED)?,
        [version, ..] => Err(why_unreadable(version))?,
    };
    let origin = match origin.parse::<usize>() {
        Ok(size) => Cube::solved(Size::try_from(size)?),
        Err(_) => origin.parse::<Cube>()?,
    };
    origin.check()?;
    let size = origin.size();
    let parse = |text: &str| Algorithm::parse(&text.replace('_', " ").replace('i', "'"), size).map_err(|_| DAMAGED);
    let (scramble, Algorithm(turns)) = (parse(scramble)?, parse(turns)?);
    let text = text.replace('_', " ").replace('-', "'");
    let text = percent_decode_str(&text).decode_utf8().map_err(|_| DAMAGED)?;
    let algorithm = Algorithm::parse(&text, size).map_err(|_| DAMAGED)?;
    if count != (scramble.0.len() + turns.len() + algorithm.0.len()).to_string() {
        Err(DAMAGED)?;
    }
    if scramble.0.len().max(turns.len()) > Practice::MOST_TURNS {
        Err(CubeRefusal::TooManyTurns)?;
    }
    let made = turns.len();
    let mut practice = Practice::new(origin, scramble, Algorithm(turns), made);
    if !algorithm.0.is_empty() {
        practice.follow(Guide::of_algorithm(&text, &algorithm, size), &algorithm.0)?;
    }
    Ok(practice)
}
