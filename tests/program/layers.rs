//! Holds the source to the layers in `docs/architecture.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A folder may import only those on earlier steps.
const STEPS: [&[&str]; 10] = [
    &["memory", "text", "threads"],
    &["board", "cube"],
    &["engine", "view"],
    &["play", "twisty"],
    &["store", "entrant", "jobs"],
    &["service"],
    &["browser", "host", "league"],
    &["server", "tui"],
    &["cli"],
    &["python"],
];
const PURE_STEPS: usize = 4;
/// It is handed the store, and so stands above it.
const SERVICE: &str = "service";
const IMPURE_MODULES: [&str; 6] = ["env", "fs", "io", "net", "os", "process"];
const IMPURE_WORDS: [&str; 8] = ["Instant", "SystemTime", "sleep", "print", "println", "eprint", "eprintln", "dbg"];

fn step_of(folder: &str) -> Option<usize> {
    STEPS.iter().position(|step| step.contains(&folder))
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

struct Source {
    path: PathBuf,
    folder: String,
    /// How many `super`s lead from it to the root of the crate.
    depth: usize,
    /// Without comments and unit tests.
    code: String,
}

fn sources() -> Vec<Source> {
    let read = |file: PathBuf| {
        let path = file.strip_prefix(root().join("src")).unwrap().to_owned();
        let parts: Vec<&str> = path.iter().map(|part| part.to_str().unwrap()).collect();
        if parts.len() == 1
            || path.extension()? != "rs"
            || parts.iter().any(|part| ["testing", "tests", "tests.rs"].contains(part))
        {
            return None;
        }
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        Some(Source { folder: parts[0].into(), depth: parts.len() - usize::from(path.ends_with("mod.rs")), code, path })
    };
    let sources: Vec<Source> = files_under(root().join("src")).into_iter().filter_map(read).collect();
    assert!(sources.iter().any(|source| source.folder == "board"));
    sources
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The names that follow `prefix`: `a` in `prefix::a::b`, and `a` and `c` in `prefix::{a::{b}, c}`.
fn names_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_word = |text: &'a str| text.trim_start().split(|c| !is_in_word(c)).next().unwrap();
    let mut names = Vec::new();
    for rest in code.split(&format!("{prefix}::")).skip(1) {
        names.push(first_word(rest));
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(first_word(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn imports_are_found_in_every_spelling() {
    let code = "use crate::{a::{b, c}, d,\n};\nuse crate::e::{f, g}; crate::h::run(i, j);";
    assert_eq!(names_after(code, "crate"), ["a", "d", "e", "h"]);
}

#[test]
fn imports_point_one_way() {
    for Source { path, folder, depth, code } in sources() {
        let step = step_of(&folder).unwrap_or_else(|| panic!("src/{folder} has no step"));
        let imports = [names_after(&code, "crate"), names_after(&code, &vec!["super"; depth].join("::"))].concat();
        for name in imports.into_iter().filter(|&name| name != folder && name != "testing") {
            // An export of `lib.rs` has no step, and is refused because it would hide its folder.
            assert!(step_of(name).is_some_and(|other| other < step), "{} imports {name}", path.display());
        }
    }
}

/// In these folders and all below them, no files or folders that stand side by side import each other in a circle.
const UNTANGLED: [&str; 5] = ["cube/solve", "engine", "entrant", "jobs", "league"];

/// Each file or folder of a folder, with one beside it that it imports, by name or through `mod.rs`.
fn imports_within(folder: &Path, sources: &[Source]) -> BTreeSet<(String, String)> {
    let member = |source: &Source| {
        let name = Path::new(source.path.strip_prefix(folder).ok()?.iter().next()?).file_stem()?.to_str()?;
        (name != "mod").then(|| name.to_owned())
    };
    let members: BTreeSet<String> = sources.iter().filter_map(member).collect();
    let front = &sources.iter().find(|source| source.path == folder.join("mod.rs")).unwrap().code;
    let exports = |member: &str, name: &str| {
        let start = format!("use {member}::");
        let mut uses = front.split(&start).skip(1).filter_map(|rest| rest.split(';').next());
        uses.any(|names| names.split(|c| !is_in_word(c)).any(|word| word == name))
    };
    let parts: Vec<&str> = folder.iter().map(|part| part.to_str().unwrap()).collect();
    let mut imports = BTreeSet::new();
    for (from, source) in sources.iter().filter_map(|source| Some((member(source)?, source))) {
        let prefixes = [format!("crate::{}", parts.join("::")), vec!["super"; source.depth - parts.len()].join("::")];
        for name in prefixes.iter().flat_map(|prefix| names_after(&source.code, prefix)) {
            let to = members.get(name).or_else(|| members.iter().find(|member| exports(member, name)));
            imports.extend(to.filter(|&to| *to != from).map(|to| (from.clone(), to.clone())));
        }
    }
    imports
}

/// What is left when the imports that cannot be part of a circle are taken away.
fn circles(mut imports: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let (importers, imported): (BTreeSet<String>, BTreeSet<String>) = imports.iter().cloned().unzip();
        let before = imports.len();
        imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if imports.len() == before {
            return imports;
        }
    }
}

#[test]
fn a_circle_is_found_through_a_folders_exports() {
    let source =
        |path: &str, depth, code: &str| Source { path: path.into(), folder: "f".into(), depth, code: code.into() };
    let sources = [
        source("f/mod.rs", 1, "pub use a::{One, Two};"),
        source("f/a.rs", 2, "use super::b::deep::Three; use super::c::Four;"),
        source("f/b/deep.rs", 3, "use crate::f::Two;"),
        source("f/c.rs", 2, ""),
    ];
    let expected = [("a", "b"), ("b", "a")].map(|(from, to)| (from.into(), to.into()));
    assert_eq!(circles(imports_within(Path::new("f"), &sources)), expected.into());
}

#[test]
fn files_side_by_side_import_each_other_in_no_circle() {
    let sources = sources();
    let folders: BTreeSet<&Path> = sources.iter().filter_map(|source| source.path.parent()).collect();
    for folder in folders.into_iter().filter(|folder| UNTANGLED.iter().any(|top| folder.starts_with(top))) {
        assert_eq!(circles(imports_within(folder, &sources)), BTreeSet::new(), "in src/{}", folder.display());
    }
}

/// Other crates that do these things are behind the `app` feature, and CI builds the library without it.
#[test]
fn the_pure_folders_touch_no_file_socket_terminal_or_clock() {
    let is_pure = |source: &&Source| step_of(&source.folder) < Some(PURE_STEPS) || source.folder == SERVICE;
    for Source { path, code, folder, .. } in sources().iter().filter(is_pure) {
        // A solver may share its work among threads, but the service leaves all of that to its shell.
        let is_barred = |name: &&str| IMPURE_MODULES.contains(name) || (folder == SERVICE && *name == "thread");
        let modules = names_after(code, "std").into_iter().filter(is_barred);
        let words = code.split(|c| !is_in_word(c)).filter(|word| IMPURE_WORDS.contains(word));
        assert_eq!(modules.chain(words).next(), None, "in {}", path.display());
    }
}

const RULES: [&str; 4] = ["Goal::", "Placement::", "Rules::FIRST_LINE", "Rules::MOST_LINES"];

/// The first line of some formatted code that picks out one rule, and so would go on compiling beside a new one.
fn singles_out_a_rule(code: &str) -> Option<&str> {
    let names_a_rule = |text: &str| RULES.iter().any(|name| text.contains(name));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let lines: Vec<&str> = code.lines().collect();
    let is_faulty = |&at: &usize| {
        let line = lines[at];
        let compares = ["==", "!="].iter().flat_map(|sign| line.match_indices(sign)).any(|(at, sign)| {
            let (left, right) = (&line[..at], &line[at + sign.len()..]);
            let sides = [left.rsplit(['&', '|', '{', '>']).next(), right.split(['&', '|', '{', ';']).next()];
            sides.into_iter().flatten().any(|side| names_a_rule(side) && !side.contains("Position::"))
        });
        let patterns = [("matches!(", ";"), ("if let ", " = "), ("while let ", " = ")];
        let tests =
            patterns.iter().filter_map(|(from, to)| line.split_once(from)?.1.split(to).next()).any(names_a_rule);
        let is_arm = line.split_once("=>").is_some_and(|(pattern, _)| names_a_rule(pattern));
        let mut arms = lines[at..].iter().take_while(|other| other.is_empty() || indent(other) >= indent(line));
        let catches_all = |other: &&str| indent(other) == indent(line) && other.trim_start().starts_with("_ =>");
        compares || tests || (is_arm && arms.any(catches_all))
    };
    (0..lines.len()).find(is_faulty).map(|at| lines[at])
}

#[test]
fn a_rule_that_is_singled_out_is_found_in_every_spelling() {
    for code in [
        "if position.goal() == Goal::FirstLine {",
        "(shape, goal) != (Shape::QUBIC, Goal::FirstLine)",
        "if shape != Shape::QUBIC || rules != Goal::FirstLine.into() {",
        "Rules::MOST_LINES == rules && is_late",
        "matches!(placement, Placement::Anywhere)",
        "if let (Goal::FirstLine, Some(line)) = (goal, line) {",
        "match goal {\n    Goal::FirstLine => 1,\n    _ => 2,\n}",
    ] {
        assert!(singles_out_a_rule(code).is_some(), "{code}");
    }
    let sound = "match goal {\n    Goal::FirstLine => match n {\n        _ => 1,\n    },\n    Goal::MostLines => 2,\n}";
    assert_eq!(singles_out_a_rule(sound), None);
}

#[test]
fn a_new_rule_is_a_compile_error_wherever_it_matters() {
    for Source { path, code, .. } in sources() {
        assert_eq!(singles_out_a_rule(&code), None, "in {}: ask `Rules`, or match on every case", path.display());
    }
}

#[test]
fn the_page_is_told_what_a_goal_means() {
    let is_script = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "js");
    for file in files_under(root().join("web")).into_iter().filter(is_script) {
        let text = fs::read_to_string(&file).unwrap();
        for comparison in ["goal ==", "goal !=", "== \"first-line\"", "== \"most-lines\""] {
            assert!(!text.contains(comparison), "{} has {comparison}", file.display());
        }
    }
}

#[test]
fn the_page_never_turns_text_into_markup() {
    for file in files_under(root().join("web")) {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        for sink in ["innerHTML", "outerHTML", "insertAdjacentHTML"] {
            assert!(!text.contains(sink), "{} uses {sink}", file.display());
        }
    }
}
