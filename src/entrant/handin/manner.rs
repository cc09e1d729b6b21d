//! Which of a hand-in's files plays, and how. This is told by reading them: nothing is run.

use super::files::Files;
use crate::text::{lines, printable};

/// Of several files that could play, one with such a name does. The best is first.
const USUAL_NAMES: [&str; 5] = ["bot", "main", "player", "index", "run"];
/// The doubt about a file that shows no sign of being a bot. With 0 it surely is one, and with 1 it may be.
const GUESS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
}

/// Without a language, the file is a program that the system can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// It defines `move(player, board)`, and is loaded once a game.
    Loaded(Language),
    Function(Option<Language>),
    Ugi(Option<Language>),
}

impl Manner {
    pub fn language(self) -> Option<Language> {
        match self {
            Manner::Loaded(language) => Some(language),
            Manner::Function(language) | Manner::Ugi(language) => language,
        }
    }
}

impl Language {
    pub fn of(name: &str) -> Option<Language> {
        match &*ending(name) {
            "py" => Some(Language::Python),
            "js" | "mjs" | "cjs" => Some(Language::JavaScript),
            _ => None,
        }
    }

    /// The names under which its interpreter may be on the PATH.
    pub fn programs(self) -> &'static [&'static str] {
        match self {
            Language::Python => &["python3", "python"],
            Language::JavaScript => &["node", "nodejs"],
        }
    }
}

fn ending(name: &str) -> String {
    name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase()
}

/// Whether a file that begins so is one that this system runs by itself.
pub fn is_program(start: &[u8]) -> bool {
    let marks: &[&[u8]] = match std::env::consts::OS {
        "windows" => &[b"MZ"],
        "macos" => &[b"#!", b"\xcf\xfa\xed\xfe"],
        _ => &[b"#!", b"\x7fELF"],
    };
    marks.iter().any(|mark| start.starts_with(mark))
}

pub fn may_play(name: &str, start: &[u8]) -> bool {
    let is_part = ["o", "so", "dll", "dylib", "pyd", "node"].contains(&&*ending(name));
    Language::of(name).is_some() || (is_program(start) && !is_part)
}

/// Whether it defines `move` outside any class or function. One that does so in some rarer way is loaded all the same.
pub fn defines_move(text: &str) -> bool {
    const BEFORE: [&str; 10] =
        ["export default ", "export ", "async ", "def ", "function ", "const ", "let ", "var ", "module.", "exports."];
    lines(text.trim_start_matches('\u{feff}')).any(|line| {
        let rest = BEFORE.iter().fold(line, |rest, word| rest.strip_prefix(word).map_or(rest, str::trim_start));
        let after = rest.strip_prefix("move").unwrap_or_default().trim_start();
        after.starts_with('=') || (after.starts_with('(') && rest.len() < line.len())
    })
}

/// How the file would play, and the doubt that it is meant to, from 0 to [`GUESS`].
fn manner_of(name: &str, bytes: &[u8]) -> (Manner, u8) {
    let (text, language) = (String::from_utf8_lossy(bytes), Language::of(name));
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if has(&["ugiok"]) {
        return (Manner::Ugi(language), 0);
    }
    let Some(language) = language else { return (Manner::Function(None), 1) };
    // A file that reads its arguments may define `move` too. It can be loaded if its main code is guarded, and if it does
    // not look for the character '0': a command gets the board as text, and `move` gets numbers.
    let can_be_loaded = has(&["__main__", "require.main"]) && !has(&["\"0\"", "'0'"]);
    let code = || lines(&text).filter(|line| !line.trim_start().starts_with(['#', '/']));
    let reads_arguments = code().any(|line| line.contains("argv") || line.contains("argparse"));
    let calls_move = code().any(|line| line.contains("move(") && !defines_move(line));
    match (defines_move(&text), reads_arguments) {
        (true, is_command) if !is_command || !calls_move || can_be_loaded => (Manner::Loaded(language), 0),
        (_, true) => (Manner::Function(Some(language)), 1),
        (_, false) => (Manner::Loaded(language), GUESS),
    }
}

/// Whether the file shows some sign of being a bot.
pub fn is_sure(name: &str, bytes: &[u8]) -> bool {
    manner_of(name, bytes).1 < GUESS
}

pub fn choose(files: &Files) -> Result<(String, Manner), String> {
    let mut ranked: Vec<_> = files
        .iter()
        .filter(|(path, bytes)| may_play(path, bytes) && !path.split('/').any(|part| part == "node_modules"))
        .map(|(path, bytes)| {
            let (manner, doubt) = manner_of(path, bytes);
            let stem = path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
            let usual = USUAL_NAMES.iter().position(|name| stem.eq_ignore_ascii_case(name));
            ((doubt == GUESS, path.matches('/').count(), usual.unwrap_or(usize::MAX), doubt), path, manner)
        })
        .collect();
    ranked.sort_by_key(|&(rank, ..)| rank);
    match ranked[..] {
        [] => Err(why_no_bot(files.keys().map(String::as_str), true)),
        [(rank, first, _), (next_rank, next, _), ..] if rank == next_rank => Err(format!(
            "{} and {} could each be the bot: keep one, or name it bot.py or bot.js",
            printable(first),
            printable(next)
        )),
        [(_, path, manner), ..] => Ok((path.clone(), manner)),
    }
}

/// Says what these files are, when none of them may play.
pub fn why_no_bot<'a>(names: impl Iterator<Item = &'a str>, is_folder: bool) -> String {
    let names: Vec<&str> = names.collect();
    let kind = |name: &&str| match &*ending(name) {
        "zip" | "gz" | "tgz" | "tar" | "7z" | "rar" => Some("an archive: unpack it first"),
        "ipynb" => Some("a notebook: export it as a .py file"),
        "c" | "cc" | "cpp" | "rs" | "go" | "ts" => Some("source that must be built first"),
        "java" | "class" | "jar" => Some("Java: enter it by its command, with function: or ugi:"),
        "txt" if Language::of(&name[..name.len() - 4]).is_some() => Some("a file whose name has .txt added: rename it"),
        _ => None,
    };
    match (names.iter().find_map(kind), is_folder) {
        _ if names.is_empty() => "it is empty".into(),
        (Some(kind), true) => format!("it holds {kind}"),
        (Some(kind), false) => format!("it is {kind}"),
        (None, true) => "it holds no Python, JavaScript or program".into(),
        (None, false) => "it is not Python, JavaScript or a program".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOVE: &str = "def move(player, board): pass";

    fn chosen(files: &[(&str, &str)]) -> String {
        let files = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        choose(&files).map_or_else(|error| error, |(path, manner)| format!("{path} {manner:?}"))
    }

    #[test]
    fn a_definition_is_told_from_a_method_a_variable_and_a_call() {
        for text in ["\u{feff}def  move (a, b):", "x\rmove = lambda", "export async function move(", "exports.move=f"] {
            assert!(defines_move(text), "{text}");
        }
        for text in ["  def move(self):", "    move = 3", "move(1, b)", "def moves(b):", "# def move(a, b):"] {
            assert!(!defines_move(text), "{text}");
        }
    }

    #[test]
    fn a_command_is_run_as_one_unless_its_move_can_be_called() {
        let guarded = format!("{MOVE}\nif __name__ == '__main__': print(move(*read(sys.argv)))");
        for (text, manner) in [
            (MOVE, "Loaded"),
            ("def Move(player, board): pass", "Loaded"),
            (&format!("DEBUG = '-v' in sys.argv\n{MOVE}"), "Loaded"),
            (&format!("# No argv.\n{MOVE}\nprint(move(1, []))"), "Loaded"),
            (&guarded, "Loaded"),
            (&guarded.replace("pass", "return board.index('0')"), "Function"),
            (&format!("{MOVE}\nprint(move(*sys.argv[1:]))"), "Function"),
            ("# Mine.\rprint(sys.argv[2].index('0'))", "Function"),
            (include_str!("../../../examples/function_bot.py"), "Function"),
            (include_str!("../../../examples/ugi_bot.py"), "Ugi"),
        ] {
            assert!(chosen(&[("a.py", text)]).starts_with(&format!("a.py {manner}")), "{text}");
        }
    }

    #[test]
    fn the_file_that_plays_is_found_or_the_doubt_is_named() {
        for (files, expected) in [
            (&[("main.py", "import ai"), ("src/ai.py", MOVE), ("notes.txt", MOVE)][..], "src/ai.py"),
            (&[("ai.py", MOVE), ("old/bot.py", MOVE)], "ai.py"),
            (&[("Bot.PY", "print(sys.argv)"), ("board.py", MOVE)], "Bot.PY"),
            (&[("v1.py", MOVE), ("v2.py", MOVE)], "v1.py and v2.py could each be the bot"),
            (&[("work.zip", ""), ("node_modules/a/index.js", "")], "it holds an archive"),
            (&[("bot.py.txt", MOVE)], "it holds a file whose name has .txt added"),
            (&[], "it is empty"),
        ] {
            assert!(chosen(files).starts_with(expected), "{}", chosen(files));
        }
    }
}
