//! Runs a command to its end, and holds it to the conventions on streams and exit status.

use std::time::Duration;

use assert_cmd::Command;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_qubik");

fn run(arguments: &[&str]) -> (Option<i32>, String, String) {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).env_remove("QUBIK_SHAPE").env_remove("QUBIK_GOAL").timeout(Duration::from_secs(60));
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// The output of a command that must succeed with no message.
#[track_caller]
pub fn answer(arguments: &[&str]) -> String {
    let (status, out, messages) = run(arguments);
    assert_eq!((status, messages.as_str()), (Some(0), ""), "{arguments:?}");
    out
}

#[track_caller]
pub fn json(arguments: &[&str]) -> serde_json::Value {
    let out = answer(arguments);
    assert_eq!(out.lines().count(), 1, "{out}");
    serde_json::from_str(&out).unwrap()
}

#[track_caller]
pub fn assert_bad_input(arguments: &[&str], cause: &str) {
    assert_fails(arguments, 1, cause);
}

#[track_caller]
pub fn assert_wrong_usage(arguments: &[&str], cause: &str) {
    assert_fails(arguments, 2, cause);
}

#[track_caller]
fn assert_fails(arguments: &[&str], expected: i32, cause: &str) {
    let (status, out, messages) = run(arguments);
    assert_eq!((status, out.as_str()), (Some(expected), ""), "{arguments:?}: {messages}");
    assert!(messages.contains(cause), "{arguments:?}: {messages}");
}
