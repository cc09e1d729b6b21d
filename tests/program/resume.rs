//! `qubik solve --resume`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::support::{Running, answer, assert_bad_input, assert_wrong_usage, json, program, run, wait_until};

/// These take several parts of a thousand nodes.
const LOST: &str = "0000000000000000000002200210000000000100011000000000000000000000";
const DRAWN: &str = ".o.x...ox...xo.x/...x.xoo.o....../...o.ox..xo....x/....x..........o";
const FALLING: &str = "score-four 2000000000000201100202000222011220010100011111211012020001212122";

struct Place {
    _root: TempDir,
    folder: String,
    proof: String,
}

impl Place {
    fn new() -> Place {
        let root = tempdir().unwrap();
        let [folder, proof] = ["run", "proof"].map(|name| root.path().join(name).to_str().unwrap().to_owned());
        Place { _root: root, folder, proof }
    }

    fn words<'a>(&'a self, position: &'a str, more: &[&'a str]) -> Vec<&'a str> {
        [&["solve", position, "--json", "--part-nodes", "1000", "--resume", &self.folder], more].concat()
    }

    /// Gives the answer and the messages.
    fn solve(&self, position: &str, more: &[&str]) -> (Value, String) {
        let (status, answers, messages) = run(&self.words(position, more), "").json_lines();
        assert_eq!(status, Some(0), "{messages}");
        (answers[0].clone(), messages)
    }

    fn prove(&self, position: &str) -> (Value, String) {
        let (solved, messages) = self.solve(position, &["--threads", "2", "--proof", &self.proof]);
        let verdict = answer(&["verify", &self.proof]);
        assert!(verdict.contains(solved["position"].as_str().unwrap()), "{verdict}");
        assert!(messages.ends_with(verdict.rsplit(". ").next().unwrap()), "the steps differ: {messages} {verdict}");
        (solved, messages)
    }

    fn files(&self, ending: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths =
            fs::read_dir(Path::new(&self.folder).join("parts")).into_iter().flatten().map(|it| it.unwrap().path());
        let paths = paths.filter(|path| path.extension().is_some_and(|it| it == ending));
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }
}

#[test]
fn parts_join_into_one_proof_and_are_not_done_twice() {
    for position in [LOST, DRAWN, FALLING] {
        let place = Place::new();
        let (solved, _) = place.prove(position);
        assert_eq!(solved["value"], json(&["solve", position, "--json"])["value"]);
        let proof = fs::read_to_string(&place.proof).unwrap();
        assert!(proof.starts_with("qubik proof 4\n") && proof.contains(" split\n"), "{position}");
        let (again, messages) = place.prove(position);
        assert!(again["nodes"] == 0 && messages.starts_with("Going on from the "), "{again} {messages}");
    }
}

#[test]
fn a_run_goes_on_a_little_at_a_time_and_its_proof_can_be_added_later() {
    let place = Place::new();
    let (first, messages) = place.solve(LOST, &["--nodes", "1", "--threads", "1"]);
    assert!(first["value"] == "unknown" && messages.contains("keeps 1 part: run this again"), "{messages}");
    assert_eq!(place.solve(LOST, &[]).0["value"], "loss");
    assert!(place.files("proof").is_empty());
    place.prove(LOST);
}

#[test]
fn a_killed_run_loses_no_part_and_holds_the_folder_only_while_it_lives() {
    let place = Place::new();
    let words = place.words("score-four", &["--threads", "1"]);
    let running = Running(program(&words).stdout(Stdio::null()).spawn().unwrap());
    wait_until(|| place.files("part").len() >= 3);
    assert_bad_input(&words, "another run is using");
    drop(running);
    let kept = place.files("part");
    let (_, messages) = place.solve("score-four", &["--threads", "1", "--nodes", "1"]);
    assert!(messages.starts_with(&format!("Going on from the {} parts", kept.len())), "{messages}");
    let now = place.files("part");
    assert!(now.len() == kept.len() + 1 && kept.iter().all(|(path, bytes)| now[path] == *bytes));
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_what_is_kept() {
    let place = Place::new();
    let child = crate::support::piped(program(&place.words("score-four", &["--threads", "1"])));
    wait_until(|| !place.files("part").is_empty());
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let ended = child.wait_with_output().unwrap();
    let [output, messages] = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(ended.status.success() && output.contains("\"unknown\""), "{output} {messages}");
    assert!(messages.contains(&format!("keeps {} part", place.files("part").len())), "{messages}");
}

#[test]
fn damaged_parts_are_done_again() {
    let place = Place::new();
    place.prove(LOST);
    for ((path, bytes), turn) in place.files("proof").into_iter().zip(0..) {
        if turn % 2 == 0 { fs::write(path, &bytes[..bytes.len() / 4]) } else { fs::remove_file(path) }.unwrap();
    }
    assert!(place.prove(LOST).1.contains("That part is done again"));
    for (path, bytes) in place.files("part") {
        fs::write(path, String::from_utf8(bytes).unwrap().replace("\"wins\":true", "\"wins\":false")).unwrap();
    }
    let (solved, messages) = place.prove(LOST);
    assert!(solved["value"] == "loss" && messages.contains(".part is damaged"), "{messages}");
}

#[test]
fn a_folder_of_something_else_is_refused_and_left_alone() {
    let place = Place::new();
    let (words, heading) = (place.words("3x3", &[]), Path::new(&place.folder).join("run.json"));
    fs::create_dir(&place.folder).unwrap();
    fs::write(heading.with_file_name("notes.txt"), "mine").unwrap();
    assert_bad_input(&words, "holds other files");
    assert_eq!(fs::read_dir(&place.folder).unwrap().count(), 1);
    fs::remove_file(heading.with_file_name("notes.txt")).unwrap();
    place.solve("3x3", &[]);
    assert_bad_input(&place.words("4x4", &[]), "another position, \"3x3 first-line ......... x\"");
    for (text, cause) in [("{\"version\":2}", "needs a newer qubik"), ("{", "Remove it to go on")] {
        fs::write(&heading, text).unwrap();
        assert_bad_input(&words, cause);
    }
    fs::remove_file(&heading).unwrap();
    assert_eq!(place.solve("3x3", &[]).0["nodes"], 0);
    assert_bad_input(&["solve", "3x3", "--resume", heading.to_str().unwrap()], "it is a file");
    assert_bad_input(&place.words("3x3 most-lines", &[]), "cannot be split");
    assert_wrong_usage(&["solve", "--file", "-", "--resume", &place.folder], "cannot be used with");
    assert_wrong_usage(&["solve", "3x3", "--part-nodes", "5000"], "--resume");
}

#[test]
fn a_draw_with_gravity_has_a_value_but_no_proof() {
    let place = Place::new();
    let (status, answers, messages) = run(&place.words("3x3 gravity", &["--proof", &place.proof]), "").json_lines();
    assert!(
        status == Some(1)
            && answers[0]["value"] == "draw"
            && messages.contains("only under first-line without gravity")
    );
}

#[test]
fn the_stored_folder_of_version_1_goes_on_and_the_stored_proof_verifies() {
    let (place, stored) = (Place::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-2/long-run"));
    fs::create_dir_all(Path::new(&place.folder).join("parts")).unwrap();
    let parts =
        fs::read_dir(stored.join("parts")).unwrap().map(|entry| Path::new("parts").join(entry.unwrap().file_name()));
    for name in parts.chain(["run.json".into()]) {
        fs::copy(stored.join(&name), Path::new(&place.folder).join(name)).unwrap();
    }
    let (solved, messages) = place.prove(LOST);
    assert!(solved["nodes"] == 0 && !messages.contains("warning"), "{solved} {messages}");
    assert!(answer(&["verify", stored.with_extension("proof").to_str().unwrap()]).starts_with("Verified"));
}
