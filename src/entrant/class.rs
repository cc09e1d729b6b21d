//! A folder of hand-ins, perhaps as a course site exports it.

use std::collections::{BTreeMap, HashSet};
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::entry::{Entry, Kind, MOST_NAME_CHARS};
use super::handin::{Handin, Language, is_clutter, sorted_items};
use crate::text::is_hidden;

const MOST_ITEMS: usize = 5000;
/// Each is held in memory. It leaves room for more than a league takes, as some may be dropped.
const MOST_HANDINS: usize = 250;
const MOST_BYTES: usize = 1 << 30;
const TOO_LARGE: &str = "its hand-ins come to more than the limit of 1 GiB: take out their largest files";
const LINK: &str = "it is a link, or no ordinary file: put a copy in its place";

#[derive(Default)]
pub struct Class {
    pub entries: Vec<Entry>,
    /// Each with the reason.
    pub passed_over: Vec<(PathBuf, String)>,
}

impl Class {
    /// `results` is the league's own folder, which may lie among the hand-ins.
    pub fn read(folder: &Path, results: &Path) -> Result<Class, String> {
        if folder.is_file() {
            return Err("it is a file, not a folder of hand-ins. Unpack an archive first".into());
        }
        let items = sorted_items(folder, MOST_ITEMS + 1).map_err(|error| error.to_string())?;
        if items.len() > MOST_ITEMS {
            return Err("it holds more than the limit of 5,000 files and folders".into());
        }
        let (mut passed_over, mut found, mut folders) = (Vec::new(), Vec::new(), Vec::new());
        let results = results.canonicalize().ok();
        if results.is_some() && folder.canonicalize().ok() == results {
            return Err("the results cannot go among the hand-ins: give --out another folder".into());
        }
        let (mut uploads, mut room) = (Upload::by_student(&items), MOST_BYTES);
        for item in items {
            let (path, kind) = (item.path(), item.file_type().map_err(|error| error.to_string())?);
            if results.is_some() && path.canonicalize().ok() == results {
                continue;
            }
            let handin = if is_clutter(&path) {
                Err("it is hidden, or a system's own".into())
            } else if let Some(own) = Upload::of(&item).and_then(|upload| uploads.get_mut(&upload.user)) {
                if own.is_empty() {
                    continue;
                }
                Upload::gather(std::mem::take(own), &mut passed_over)
            } else if kind.is_dir() || kind.is_file() {
                folders.extend(kind.is_dir().then(|| path.clone()));
                Handin::read(&path, &mut |link| passed_over.push((link.to_owned(), LINK.into())))
            } else {
                Err(LINK.into())
            };
            match handin {
                Ok(_) if found.len() == MOST_HANDINS => {
                    return Err(format!("it holds more than the limit of {MOST_HANDINS} hand-ins"));
                }
                Ok(handin) => {
                    room = room.checked_sub(handin.size()).ok_or(TOO_LARGE)?;
                    found.push((path, handin));
                }
                Err(cause) => passed_over.push((path, cause)),
            }
        }
        // An unpacked archive often has one folder round everything. That is not so if it holds one bot and its helpers.
        if let [only] = &folders[..]
            && found.iter().all(|(path, _)| path == only)
            && let Ok(within) = Class::read(only, &results.unwrap_or_default())
            && within.entries.iter().flat_map(|entry| &entry.kit.handin).filter(|it| it.is_sure()).count() > 1
        {
            passed_over.retain(|(path, _)| !path.starts_with(only));
            passed_over.extend(within.passed_over);
            return Ok(Class { passed_over, ..within });
        }
        let names = names(found.iter().map(|(path, _)| (path.as_path(), path.is_dir())));
        let entry = |((path, handin), name): ((PathBuf, _), String)| {
            Entry::unchecked(name, Kind::Handin(path.to_string_lossy().into())).holding(handin)
        };
        Ok(Class { entries: found.into_iter().zip(names).map(entry).collect(), passed_over })
    }
}

/// A file of a Canvas export, where all students' files lie side by side.
struct Upload {
    user: u64,
    /// It is greater for a later upload.
    number: u64,
    /// As the student named it.
    name: String,
    path: PathBuf,
}

impl Upload {
    fn of(item: &DirEntry) -> Option<Upload> {
        item.file_type().ok().filter(|kind| kind.is_file())?;
        let whole = item.file_name().into_string().ok()?;
        let (_, user, number, name) = canvas_name(&whole)?;
        // Canvas numbers a name that was uploaded before, and `import helper` would not find `helper-1.py`.
        let plain = name.rsplit_once('.').filter(|_| Language::of(name).is_some()).and_then(|(stem, extension)| {
            let (stem, count) = stem.rsplit_once('-')?;
            count.parse::<u16>().ok().map(|_| format!("{stem}.{extension}"))
        });
        Some(Upload { user, number, name: plain.unwrap_or(name.into()), path: item.path() })
    }

    /// The files of each student who has several.
    fn by_student(items: &[DirEntry]) -> BTreeMap<u64, Vec<Upload>> {
        let mut all = BTreeMap::<u64, Vec<Upload>>::new();
        items.iter().filter_map(Upload::of).for_each(|upload| all.entry(upload.user).or_default().push(upload));
        all.retain(|_, own| own.len() > 1);
        all
    }

    fn gather(mut own: Vec<Upload>, passed_over: &mut Vec<(PathBuf, String)>) -> Result<Handin, String> {
        own.sort_by_key(|upload| upload.number);
        let mut latest = BTreeMap::new();
        for Upload { name, path, .. } in own {
            let older = latest.insert(name, path);
            passed_over.extend(older.map(|path| (path, "the same student has a later file of that name".into())));
        }
        Handin::gather(latest.iter().map(|(name, path)| (name, path.as_path())))
    }
}

/// The student, two numbers and the file in `lovelaceada_1234_56789_bot.py`, which may have `LATE` after the student.
fn canvas_name(whole: &str) -> Option<(&str, u64, u64, &str)> {
    let number = |word: &str| word.parse().ok().filter(|_| word.len() >= 4);
    let (student, rest) = whole.split_once('_')?;
    let rest = rest.split_once('_').filter(|(word, _)| word.eq_ignore_ascii_case("late")).map_or(rest, |it| it.1);
    let (user, rest) = rest.split_once('_')?;
    let (upload, file) = rest.split_once('_')?;
    Some((student, number(user)?, number(upload)?, file))
}

/// Each is named as plainly as keeps it apart from the others. The flag says whether it is a folder.
fn names<'a>(items: impl Iterator<Item = (&'a Path, bool)>) -> Vec<String> {
    let both = |(path, is_folder): (&Path, bool)| {
        let whole = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = if is_folder { whole.clone() } else { path.file_stem().unwrap_or_default().to_string_lossy() };
        [fitted(student(&stem), MOST_NAME_CHARS), fitted(&whole, MOST_NAME_CHARS)]
    };
    let (choices, mut taken): (Vec<_>, _) = (items.map(both).collect(), HashSet::new());
    let folded: Vec<String> = choices.iter().map(|[plain, _]| plain.to_lowercase()).collect();
    let name = |([plain, whole], key): (&[String; 2], &String)| {
        let first = if folded.iter().filter(|&other| other == key).count() == 1 { plain } else { whole };
        let numbered = (2..).map(|number| format!("{} ({number})", fitted(first, MOST_NAME_CHARS - 7)));
        [first.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    choices.iter().zip(&folded).map(name).collect()
}

/// Without what a course site adds, some of which changes each time that the student hands in.
fn student(name: &str) -> &str {
    // Moodle: `Ada Lovelace_1234_assignsubmission_file_`.
    if let Some((before, _)) = name.split_once("_assignsubmission_") {
        return before.rsplit_once('_').map_or(before, |(student, _)| student);
    }
    canvas_name(name).map_or(name, |(student, ..)| student)
}

/// A long name loses its middle, since either end may be what tells it from the next.
fn fitted(name: &str, most: usize) -> String {
    // A file from macOS may have its accents as separate characters, and a keyboard does not type them so.
    let shown: String = name.chars().filter(|&c| !is_hidden(c)).nfc().collect();
    let chars: Vec<char> = shown.trim().chars().collect();
    match chars.len() {
        0 => "unnamed".into(),
        length if length <= most => chars.iter().collect(),
        length => chars[..most - 13].iter().chain(&['…']).chain(&chars[length - 12..]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::property_config;

    /// One that ends in `/` is a folder.
    fn named(items: &[impl AsRef<str>]) -> Vec<String> {
        names(items.iter().map(|item| (Path::new(item.as_ref()), item.as_ref().ends_with('/'))))
    }

    #[test]
    fn a_name_is_the_students_unless_two_would_share_it() {
        let cases = [
            ("Zoë O'Neil.py", "Zoë O'Neil"),
            ("Rene\u{301}e.py", "Ren\u{e9}e"),
            ("J. Smith/", "J. Smith"),
            ("Ada Lovelace_1234_assignsubmission_file_/", "Ada Lovelace"),
            ("turingalan_LATE_1234_56789_bot-1.py", "turingalan"),
            ("team_1_2_final.py", "team_1_2_final"),
            ("bo.py", "bo.py"),
            ("Bo.js", "Bo.js"),
            ("cy/", "cy"),
            ("CY/", "CY (2)"),
        ];
        assert_eq!(named(&cases.map(|(item, _)| item)), cases.map(|(_, name)| name));
    }

    #[test]
    fn one_students_files_from_canvas_are_one_hand_in_with_the_latest_of_each() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("ada_3456_9998_bot.py", "def move(p, b): old"),
            ("ada_LATE_3456_10000_bot-1.py", "def move(p, b): new"),
            ("ada_3456_9999_my_sums.py", "def f(): pass"),
            ("alan_1234_5678_bot.py", "def move(p, b): pass"),
        ] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let class = Class::read(folder.path(), Path::new("")).unwrap();
        assert_eq!(Vec::from_iter(class.entries.iter().map(|entry| &entry.name)), ["ada", "alan"]);
        assert_eq!(
            Vec::from_iter(class.passed_over.iter().map(|it| &it.0)),
            [&folder.path().join("ada_3456_9998_bot.py")]
        );
        let files = class.entries[0].kit.handin.as_ref().unwrap().unpack().unwrap();
        let read = |name| std::fs::read_to_string(files.path().join(name)).unwrap();
        assert_eq!([read("bot.py"), read("my_sums.py")], ["def move(p, b): new", "def f(): pass"]);
        assert!(Class::read(folder.path(), folder.path()).is_err_and(|cause| cause.contains("another folder")));
    }

    #[test]
    fn hand_ins_that_are_too_large_together_are_refused_and_none_is_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        for student in (0..65).map(|number| folder.path().join(number.to_string())) {
            std::fs::create_dir(&student).unwrap();
            std::fs::write(student.join("bot.py"), "def move(p, b): pass").unwrap();
            std::fs::File::create(student.join("weights")).unwrap().set_len((16 << 20) - 100).unwrap();
        }
        assert_eq!(Class::read(folder.path(), Path::new("")).err().as_deref(), Some(TOO_LARGE));
    }

    proptest! {
        #![proptest_config(property_config())]

        #[test]
        fn any_files_get_names_that_a_league_takes(
            items in prop::collection::vec("(a{45}|[aA \u{1}\u{202e}é]{1,3}|_assignsubmission_)[ab]?a{0,20}(\\.py|/)", 1..9),
        ) {
            let names = named(&items);
            for name in &names {
                prop_assert_eq!(&Entry::read_name(name).unwrap(), name);
            }
            prop_assert_eq!(names.iter().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len(), items.len());
        }
    }
}
