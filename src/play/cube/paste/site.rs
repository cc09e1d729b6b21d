//! The turns in a link: one of our own, of alg.cubing.net or of Twizzle. Nothing is fetched.

use percent_encoding::percent_decode_str;

use super::{Pasted, Practice};
use crate::cube::{Algorithm, Cube, Size};
use crate::text::plain;

/// `None` unless the text begins with a link. `size` is for one that names no puzzle.
pub fn read(text: &str, size: Size) -> Option<Result<Pasted, String>> {
    let text = plain(text);
    let text = text.trim();
    let link = [('<', '>'), ('"', '"'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .map_or(text, str::trim);
    let first_word = link.split_whitespace().next().filter(|word| !word.starts_with("//"))?;
    if let Some(at) = first_word.find("#cube=") {
        return Some(Practice::from_link(&link[at + "#cube=".len()..]).map(ours));
    }
    let without_scheme = link.strip_prefix("https://").or(link.strip_prefix("http://"));
    let (address, query) =
        without_scheme.unwrap_or(link).split_once('?').unwrap_or((without_scheme.unwrap_or(link), ""));
    let host = address.split('/').next()?.to_ascii_lowercase();
    let query = Query::of(query);
    Some(match host.as_str() {
        "alg.cubing.net" => query.read(size, "setup", unescaped),
        _ if host == "twizzle.net" || host.ends_with(".twizzle.net") => query.read(size, "setup-alg", str::to_owned),
        _ if without_scheme.is_some() => {
            Err("only a link to a cube of qubik, alg.cubing.net or Twizzle can be read".into())
        }
        _ => return None,
    })
}

/// The turns that stand are part of an algorithm's set-up. With no algorithm, they are the turns to play.
fn ours(Practice { origin, scramble: mut setup, mut turns, guide, .. }: Practice) -> Pasted {
    setup.0.extend(turns.drain(..guide.as_ref().map_or(0, |guide| guide.base)));
    let turns = Algorithm(turns);
    let written = guide.and_then(|guide| guide.text).unwrap_or_else(|| turns.to_string());
    let plain = Pasted::of_turns(origin.size(), turns, &written);
    Pasted { origin: Some(origin), setup, is_bare: false, ..plain }
}

/// alg.cubing.net writes a space as `_` and a prime as `-`, and those two characters themselves as entities.
fn unescaped(text: &str) -> String {
    text.replace('-', "'").replace('_', " ").replace("&#45;", "-").replace("&#95;", "_").replace("&#2b;", "+")
}

struct Query(Vec<(String, String)>);

impl Query {
    fn of(text: &str) -> Query {
        let decoded = |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
        // A link that was copied from a page's source has `&amp;` between its fields.
        let text = text.split('#').next().unwrap_or_default().replace("&amp;", "&");
        let fields = text.split('&').filter_map(|field| field.split_once('='));
        Query(fields.map(|(name, value)| (name.trim_start_matches("experimental-").into(), decoded(value))).collect())
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|field| field.0 == name).map(|field| field.1.as_str())
    }

    fn read(&self, usual: Size, setup: &str, unescape: fn(&str) -> String) -> Result<Pasted, String> {
        let size = match self.get("puzzle").or(self.get("puzzle-description")) {
            Some(name) => Size::all()
                .find(|size| size.to_string() == name)
                .ok_or_else(|| format!("the link is of the puzzle {name:?}, and not of a cube from 2x2x2 to 7x7x7"))?,
            None => usual,
        };
        let text = |name: &str| unescape(self.get(name).unwrap_or_default());
        let part = |name| Algorithm::parse(&text(name), size).map_err(|error| format!("in the link's {name}, {error}"));
        let (mut setup, turns) = (part(setup)?, part("alg")?);
        let ends_with_setup = self.get("setup-anchor") == Some("end")
            || matches!(self.get("type"), Some("alg" | "reconstruction-end-with-setup"));
        let note = match (setup.0.is_empty(), turns.0.is_empty()) {
            (true, true) => return Err("the link holds no turns".into()),
            (false, false) if ends_with_setup => {
                setup = Algorithm::default();
                Some("the link was read as its moves alone, since its setup is where they end")
            }
            (false, false) => Some("the link was read as its setup and then its moves"),
            _ => None,
        };
        let origin = (size != usual || !setup.0.is_empty()).then(|| Cube::solved(size));
        let plain = Pasted::of_turns(size, turns, &text("alg"));
        Ok(Pasted { origin, setup, note: note.map(Into::into), is_bare: false, ..plain })
    }
}
