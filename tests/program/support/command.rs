//! Runs a command to its end, and holds it to the conventions on streams and exit status.

use std::process::Command;
use std::time::Duration;

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_qubik");
/// No test waits this long unless it is failing.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// With none of the variables that would choose its game, and out of reach of the user's own games and tables.
pub fn program(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).env_remove("QUBIK_SHAPE").env_remove("QUBIK_GOAL").env_remove("QUBIK_GRAVITY");
    for name in ["QUBIK_DATA_DIR", "QUBIK_CACHE_DIR"] {
        command.env(name, concat!(env!("CARGO_TARGET_TMPDIR"), "/home"));
    }
    command
}

/// A command that has ended.
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub messages: String,
    /// To name it when a test fails.
    command: String,
}

impl Run {
    pub fn of(command: Command, input: impl Into<Vec<u8>>) -> Run {
        let name = format!("{command:?}");
        let output = assert_cmd::Command::from_std(command).write_stdin(input).timeout(PATIENCE).output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), out, messages, command: name }
    }

    /// Its output. It must have succeeded with no message.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!((self.status, self.messages.as_str()), (Some(0), ""), "{}", self.command);
        self.out
    }

    /// It must have printed nothing but a message that names the cause.
    #[track_caller]
    pub fn assert_failed(&self, expected: i32, cause: &str) {
        let Run { status, out, messages, command } = self;
        assert_eq!((*status, out.as_str()), (Some(expected), ""), "{command}: {messages}");
        assert!(messages.contains(cause), "{command}: {messages}");
    }

    /// The status, each line of output as JSON, and the messages.
    pub fn json_lines(self) -> (Option<i32>, Vec<Value>, String) {
        (self.status, self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), self.messages)
    }
}

pub fn run(arguments: &[&str], input: &str) -> Run {
    Run::of(program(arguments), input)
}

/// The output of a command that must succeed with no message.
#[track_caller]
pub fn answer(arguments: &[&str]) -> String {
    run(arguments, "").answer()
}

#[track_caller]
pub fn json(arguments: &[&str]) -> Value {
    let out = answer(arguments);
    assert_eq!(out.lines().count(), 1, "{out}");
    serde_json::from_str(&out).unwrap()
}

#[track_caller]
pub fn assert_bad_input(arguments: &[&str], cause: &str) {
    run(arguments, "").assert_failed(1, cause);
}

#[track_caller]
pub fn assert_wrong_usage(arguments: &[&str], cause: &str) {
    run(arguments, "").assert_failed(2, cause);
}
