//! A cube in the fragment of a link, which any server can open:
//!
//! ```text
//! #cube=1~ORIGIN~SCRAMBLE~TURNS~COUNT
//! ```
//!
//! ORIGIN is the size of a solved cube, or the stickers of a painted one. Turns are joined by `_`, with `i` for a
//! prime. COUNT is how many there are in all, so that a link which was cut short is noticed.

use super::{CubeRefusal, Practice};
use crate::cube::{Algorithm, Cube, Size};
use crate::play::link::{DAMAGED, why_unreadable};
use crate::text;

impl Practice {
    /// What follows a server's address.
    pub fn link(&self) -> String {
        let is_plain = self.origin == Cube::solved(self.size());
        let origin = if is_plain { self.size().get().to_string() } else { self.origin.to_string() };
        let [scramble, turns] = [&self.scramble.0[..], &self.turns[..self.made]]
            .map(|turns| Algorithm(turns.to_vec()).to_string().replace(' ', "_").replace('\'', "i"));
        format!("#cube=1~{origin}~{scramble}~{turns}~{}", self.scramble.0.len() + self.made)
    }

    /// `fragment` is what follows `#cube=`.
    pub fn from_link(fragment: &str) -> Result<Practice, String> {
        read(&text::fragment(fragment)).map_err(|cause| format!("the link cannot be opened: {cause}"))
    }
}

fn read(fragment: &str) -> Result<Practice, Box<dyn std::error::Error>> {
    let fields: Vec<&str> = fragment.split('~').collect();
    let ["1", origin, scramble, turns, count] = fields[..] else {
        return Err(why_unreadable(fields[0]).into());
    };
    let origin = match origin.parse::<usize>() {
        Ok(size) => Cube::solved(Size::try_from(size)?),
        Err(_) => origin.parse::<Cube>()?,
    };
    origin.check()?;
    let parse = |text: &str| Algorithm::parse(&text.replace('_', " ").replace('i', "'"), origin.size());
    let (scramble, Algorithm(turns)) = (parse(scramble).map_err(|_| DAMAGED)?, parse(turns).map_err(|_| DAMAGED)?);
    if count != (scramble.0.len() + turns.len()).to_string() {
        Err(DAMAGED)?;
    }
    if scramble.0.len().max(turns.len()) > Practice::MOST_TURNS {
        Err(CubeRefusal::TooManyTurns)?;
    }
    let made = turns.len();
    Ok(Practice::new(origin, scramble, Algorithm(turns), made))
}
