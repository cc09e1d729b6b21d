//! What every command has in common.

use std::io::{BufRead, BufReader};
use std::process::Command;

use crate::support::{PROGRAM, answer, assert_wrong_usage, piped, program};

#[test]
fn help_lists_the_commands_and_examples() {
    let help = answer(&["--help"]);
    assert!(help.contains("\n  serve ") && help.contains("Examples:") && !help.contains("\n  make "), "{help}");
    assert_eq!(answer(&["--version"]).trim(), concat!("qubik ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_shell_gets_a_script_without_the_hidden_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = answer(&["completions", shell]);
        assert!(script.contains("opening-moves") && !script.contains("opening book"), "{shell}");
    }
    assert_wrong_usage(&["completions", "csh"], "bash");
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_options_and_values() {
    for (typed, offered) in [
        ("m", "move"),
        ("cube s", "scramble solve scan simplify"),
        ("league --op", "--openings --opening-moves --openings-file"),
        ("play --mode h", "handicap"),
        ("play --bot n", "none"),
        ("move --goal m", "most-lines"),
    ] {
        let script = format!(
            r#"eval "$("$0" completions bash)"; COMP_WORDS=(qubik {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _qubik qubik "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"; echo "${{COMPREPLY[*]}}""#
        );
        let output = Command::new("bash").args(["-c", &script, PROGRAM]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), offered, "{typed}");
    }
}

#[test]
fn wrong_usage_has_status_two() {
    assert_wrong_usage(&["dance"], "dance");
    assert_wrong_usage(&["lines"], "<SHAPE>");
    assert_wrong_usage(&["serve", "--port", "70000"], "70000");
    assert_wrong_usage(&["serve", "--public-url", "qubik.example"], "give a whole address");
}

#[test]
fn a_count_with_no_upper_limit_is_refused_with_only_its_lower_one() {
    assert_wrong_usage(&["solve", "3x3", "--part-nodes", "999"], "give a whole number of at least 1000\n");
    assert_wrong_usage(&["puzzle", "--count", "0"], "give a whole number of at least 1\n");
    assert_wrong_usage(&["puzzle", "--count", &"9".repeat(20)], "that number is too large");
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    // The list is far longer than a pipe holds.
    let mut child = piped(program(&["lines", "4^6"]));
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
