//! What released versions saved, which every later one must open whole.
//!
//! The files in `tests/data/version-*` never change: a release with a new version of a format gets a folder of its own.

mod version_1;
mod version_2;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::Folder;

/// The folder of one release's files.
struct Release(&'static str);

impl Release {
    fn path(&self, name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(self.0).join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn copy(&self, name: &str, to: &Path) {
        for file in fs::read_dir(self.path(name)).unwrap().map(Result::unwrap) {
            fs::write(to.join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
        }
    }

    /// A copy of its data folder, for a server.
    fn data(&self) -> TempDir {
        let data = tempfile::tempdir().unwrap();
        self.copy("saved", data.path());
        // Rooms expire, and these must not.
        let database = rusqlite::Connection::open(data.path().join("qubik.sqlite")).unwrap();
        database.execute("UPDATE rooms SET changed = unixepoch() * 1000", []).unwrap();
        data
    }

    /// The commands must say of the folder what the release said of its own.
    #[track_caller]
    fn assert_is_in(&self, folder: &Folder) {
        assert_eq!(folder.answer("export --all", ""), self.read("records.txt"));
        assert_holds(&folder.json("history --all"), &self.json("history.json"));
        assert_holds(&folder.json("weights"), &self.json("weights.json"));
    }
}

/// Later versions may add fields.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value) {
    match (found, expected) {
        (_, Value::Object(fields)) => fields.iter().for_each(|(name, field)| assert_holds(&found[name], field)),
        (Value::Array(items), Value::Array(wanted)) if items.len() == wanted.len() => {
            items.iter().zip(wanted).for_each(|(item, wanted)| assert_holds(item, wanted));
        }
        (_, Value::Number(number)) if number.is_f64() => {
            assert!((found.as_f64().unwrap() - number.as_f64().unwrap()).abs() < 1e-6, "{found} is not {number}");
        }
        _ => assert_eq!(found, expected),
    }
}

#[test]
fn a_database_gives_its_games_results_and_lessons() {
    for release in [version_1::FILES, version_2::FILES] {
        let folder = Folder::new();
        release.copy("saved", &folder.path);
        release.assert_is_in(&folder);
    }
}

#[test]
fn records_and_links_give_their_games() {
    for release in [version_1::FILES, version_2::FILES] {
        for name in ["records.txt", "links.txt"] {
            let folder = Folder::new();
            assert_eq!(folder.run("import -", release.read(name)).status, Some(0), "{name}");
            let mut links = Vec::from_iter(folder.answer("export --all --link", "").lines().map(String::from));
            let mut expected = Vec::from_iter(release.read("links.txt").lines().map(String::from));
            [&mut links, &mut expected].into_iter().for_each(|list| list.sort());
            assert_eq!(links, expected, "{name}");
        }
    }
}
