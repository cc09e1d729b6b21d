//! What every command has in common.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::command::{PROGRAM, answer, assert_wrong_usage};

#[test]
fn help_lists_the_commands_and_each_has_examples() {
    let help = answer(&["--help"]);
    for command in [
        "serve", "play", "history", "export", "import", "weights", "lines", "move", "solve", "verify", "render",
        "bench", "cube",
    ] {
        assert!(help.contains(&format!("\n  {command} ")), "{help}");
        assert!(answer(&[command, "--help"]).contains("Examples:"), "{command}");
    }
    assert_eq!(answer(&["--version"]).trim(), concat!("qubik ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn wrong_usage_has_status_two() {
    assert_wrong_usage(&["dance"], "dance");
    assert_wrong_usage(&["lines"], "<SHAPE>");
    assert_wrong_usage(&["serve", "--port", "70000"], "70000");
    assert_wrong_usage(&["serve", "--public-url", "qubik.example"], "give a whole address");
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    // The list is far longer than a pipe holds.
    let mut command = Command::new(PROGRAM);
    let mut child = command.args(["lines", "4^6"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
