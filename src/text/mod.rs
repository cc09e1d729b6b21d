//! What editors, spreadsheets and web pages do to text, undone in one way for every parser.

use std::borrow::Cow;

/// Whether it has no width, so that whoever pasted it cannot see it.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Whether it cannot be shown as it is: it has no width, or a terminal would obey it.
pub fn is_hidden(c: char) -> bool {
    c.is_control() || is_invisible(c)
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// The text as it looks: with nothing invisible, and an ordinary space for each unusual one.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let visible = text.chars().filter(|&c| !is_invisible(c));
    visible.map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect()
}

/// The text with each character that a terminal would obey written out, but for tabs and line feeds. They are written
/// as JSON writes them, so JSON keeps its meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_obeyed = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(is_obeyed) {
        return text.into();
    }
    text.chars().map(|c| if is_obeyed(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

/// Lines may end in LF, CRLF or CR. There is one more of them than there are ends.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split("\r\n").flat_map(|lines| lines.split(['\n', '\r']))
}

/// A line without what a spreadsheet puts round its one full cell: empty cells, and quotes.
pub fn content(line: &str) -> Cow<'_, str> {
    let line = line.trim_matches(|c| is_blank(c) || c == ',' || c == ';');
    let quoted = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match quoted.filter(|inner| inner.split("\"\"").all(|part| !part.contains('"'))) {
        Some(inner) => inner.trim_matches(is_blank).replace("\"\"", "\"").into(),
        None => line.into(),
    }
}

/// What follows the `#` or `//` that begins a line. The fragment of a link, as in `#game=…`, is no comment.
pub fn comment(line: &str) -> Option<&str> {
    let is_link = |rest: &str| rest.split_once('=').is_some_and(|(name, _)| name.chars().all(char::is_alphabetic));
    let is_rule = |rest: &str| rest.starts_with('=');
    line.strip_prefix('#').filter(|rest| is_rule(rest) || !is_link(rest)).or_else(|| line.strip_prefix("//"))
}

/// The [`content`] of each line that has any and is no [`comment`], with its number.
pub fn rows(text: &str) -> impl Iterator<Item = (Cow<'_, str>, usize)> + Clone {
    lines(text).map(content).zip(1..).filter(|(row, _)| !row.is_empty() && comment(row).is_none())
}

/// Whether a line begins with a word of some language, as a title does, and as no position or algorithm does.
pub fn begins_with_a_word(line: &str) -> bool {
    let word = line.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    word.chars().count() > 2 && word.contains(|c: char| "aei".contains(c) || !c.is_ascii())
}

/// The fields of a link, as they were before a mail program escaped them or a sentence closed round them.
pub fn fragment(text: &str) -> String {
    plain(text)
        .trim()
        .trim_end_matches(['.', ',', ';', ')', '>', '"', '”', '\''])
        .replace("%7E", "~")
        .replace("%7e", "~")
}

/// Whether it is digits and nothing else.
pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_numbers_whatever_ends_their_lines() {
        let text = "\u{feff}# title\r\n\"a \"\"b\"\", c\",,\r;;\n\n\u{a0}\"d\",\"e\"\r\n// f\n\"# g\"\n#game=1~h\n\"";
        let found: Vec<String> = rows(text).map(|(row, number)| format!("{number} {row}")).collect();
        assert_eq!(found, ["2 a \"b\", c", "5 \"d\",\"e\"", "8 #game=1~h", "9 \""]);
    }

    #[test]
    fn text_is_taken_as_it_looks() {
        assert_eq!(plain("\u{feff}R\u{200b}2\u{a0}U\u{202f}é\n"), "R2 U é\n");
    }
}
