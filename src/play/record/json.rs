//! The JSON that the commands print, when it is given back to one.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Record;
use crate::text::is_blank;

/// The fields that tell one command's object from another's.
#[derive(Deserialize)]
struct Answer {
    position: Option<String>,
    /// Of `review`.
    mistakes: Option<IgnoredAny>,
    /// Of `history`.
    opponents: Option<IgnoredAny>,
}

/// The text of its one position, or else what it is and what to do. `None` if it is not JSON, though it may begin with
/// a record's `{comment}`, or if it is a league's file.
pub fn position_in(text: &str) -> Option<Result<String, &'static str>> {
    let text = text.trim_matches(is_blank);
    let (_, after_key) = text.strip_prefix('{')?.trim_start().strip_prefix('"')?.split_once('"')?;
    if !after_key.starts_with(':') || Record::is_of_a_league(text) {
        return None;
    }
    let mut answers = serde_json::Deserializer::from_str(text).into_iter::<Answer>();
    let read = answers.next()?.and_then(|first| Ok((first, answers.try_fold(false, |_, next| next.map(|_| true))?)));
    Some(match read {
        Err(error) if error.is_eof() => Err("this JSON is cut short: give the whole object"),
        Err(_) if text.ends_with('}') && text.contains("\"position\":") => {
            Err("this JSON is damaged: give it as it was printed")
        }
        Err(_) => return None,
        Ok((Answer { opponents: Some(_), .. }, _)) => {
            Err("this is the JSON of `qubik history`, which lacks the games' starting positions: use `qubik export`")
        }
        Ok((Answer { mistakes: Some(_), .. }, _)) => {
            Err("this is the JSON of `qubik review`: give the game's own record or link, as `qubik export` prints it")
        }
        Ok((Answer { position: None, .. }, _)) => Err("this JSON holds no position and no game"),
        Ok((_, true)) => Err("this JSON has several positions: give one line, or give all to `qubik analyze --file`"),
        Ok((Answer { position: Some(position), .. }, false)) => Ok(position),
    })
}
