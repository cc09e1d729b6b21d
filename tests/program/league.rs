//! Leagues between small shell scripts and the built-in bots.
#![cfg(unix)]

mod changes;
mod contest;
mod entrants;
mod forfeits;
mod handins;
mod results;
mod resuming;
mod rounds;
mod rules;
mod sandbox;
mod watching;

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{PATIENCE, PROGRAM, Run, Running, wait_until};

/// A function that takes the first free cell. Against itself on 3x3, the starter wins.
const FIRST_FREE: &str = "before=${2%%0*}; echo ${#before}";

/// The stage, the round, X, O, the result and the time of each.
type Game = (&'static str, u32, char, char, &'static str, [f64; 2]);

/// A scratch folder in which leagues run, with their results in `out`.
struct Hall(TempDir);

impl Hall {
    fn new() -> Hall {
        Hall(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// Gives its entry, quoted. The script does nothing when it is only tried for whether it starts.
    fn function(&self, name: &str, script: &str) -> String {
        self.write(&format!("{name}.sh"), format!("[ $# = 2 ] || exit\n{script}\n"));
        format!("'{name}=function:sh {name}.sh'")
    }

    /// An engine that greets as it should, and runs the script at `go`.
    fn engine(&self, name: &str, script: &str) -> String {
        let cases = format!("ugi) echo ugiok;; isready) echo readyok;; go*) {script};;");
        self.write(&format!("{name}.sh"), format!("while read -r line; do case $line in {cases} esac; done\n"));
        format!("'{name}=ugi:sh {name}.sh'")
    }

    fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(&self.0).env("QUBIK", PROGRAM);
        command
    }

    fn run_shell(&self, line: &str) -> Run {
        Run::of(self.shell(line), "")
    }

    /// The arguments are split by a shell.
    fn run(&self, arguments: &str) -> Run {
        self.run_shell(&format!("exec \"$QUBIK\" league --out out {arguments}"))
    }

    fn start(&self, arguments: &str) -> Running {
        let mut command = self.shell(&format!("exec \"$QUBIK\" league --out out {arguments}"));
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    #[track_caller]
    fn results(&self, arguments: &str) -> Value {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.status, Some(0), "{}", run.messages);
        serde_json::from_str(&run.out).unwrap()
    }

    /// It must also leave the file of games as it was.
    #[track_caller]
    fn assert_refused(&self, arguments: &str, cause: &str) {
        let before = self.read("out/games.jsonl");
        self.run(arguments).assert_failed(1, cause);
        assert_eq!(self.read("out/games.jsonl"), before);
    }

    fn games(&self) -> Vec<Value> {
        let game = |line: &str| serde_json::from_str::<Value>(line).unwrap().get("game").cloned();
        self.read("out/games.jsonl").lines().filter_map(game).collect()
    }

    /// A league of bots with one-letter names, whose games so far are these.
    /// Gives the arguments that resume it.
    fn arrange(&self, names: &str, options: &str, games: &[Game]) -> String {
        let entries: String = names.chars().map(|name| format!("{name}=bot:random ")).collect();
        self.results(&format!("{entries} {options}"));
        let file = self.read("out/games.jsonl");
        let mut lines: Vec<String> = file.lines().take(1 + names.len()).map(String::from).collect();
        lines.extend(games.iter().map(|(stage, round, x, o, result, [x_time, o_time])| {
            let seconds = json!({ "x": x_time, "o": o_time });
            let game = json!({ "stage": stage, "round": round, "x": x, "o": o, "result": result, "moves": "", "seconds": seconds });
            json!({ "game": game }).to_string()
        }));
        self.write("out/games.jsonl", lines.join("\n") + "\n");
        format!("{entries} {options}")
    }
}

/// One field of each item, with spaces between, and `-` where it is missing.
fn column<'a>(items: impl IntoIterator<Item = &'a Value>, pointer: &str) -> String {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    items.into_iter().map(|item| item.pointer(pointer).map_or("-".into(), text)).collect::<Vec<_>>().join(" ")
}

fn standings(results: &Value, field: &str) -> String {
    column(results["standings"].as_array().unwrap(), &format!("/{field}"))
}
