//! A scratch folder of saved games, and commands that run on it.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::command::PROGRAM;

pub struct Folder {
    pub path: PathBuf,
    _scratch: Option<TempDir>,
}

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub messages: String,
}

impl Folder {
    pub fn new() -> Folder {
        let scratch = tempfile::tempdir().unwrap();
        Folder { path: scratch.path().into(), _scratch: Some(scratch) }
    }

    pub fn at(path: PathBuf) -> Folder {
        Folder { path, _scratch: None }
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(arguments.split_whitespace()).env("QUBIK_DATA_DIR", &self.path);
        command
    }

    pub fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.write_stdin(input).timeout(Duration::from_secs(60)).output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), out, messages }
    }

    /// The output of a command that must succeed with no message.
    #[track_caller]
    pub fn answer(&self, arguments: &str, input: impl Into<Vec<u8>>) -> String {
        let Run { status, out, messages } = self.run(arguments, input);
        assert_eq!((status, messages.as_str()), (Some(0), ""), "{arguments}");
        out
    }

    #[track_caller]
    pub fn assert_fails(&self, arguments: &str, input: &str, expected: i32, cause: &str) {
        let Run { status, out, messages } = self.run(arguments, input);
        assert_eq!((status, out.as_str()), (Some(expected), ""), "{arguments}: {messages}");
        assert!(messages.contains(cause), "{arguments}: {messages}");
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.answer(&format!("{arguments} --json"), "")).unwrap()
    }

    pub fn games(&self) -> Vec<serde_json::Value> {
        self.json("history --all")["games"].as_array().unwrap().clone()
    }
}
