//! Holds the help to the arguments that it describes.

use clap::error::ErrorKind;
use clap::{Command, CommandFactory};

use super::{Arguments, overview};

/// The words of each call of qubik in a line of shell.
fn calls(line: &str) -> Vec<Vec<String>> {
    let words = shell_words::split(&line.replace("source <(", "").replace(')', "")).unwrap();
    let parts = words.split(|word| ["|", "&&", ">", "<"].contains(&word.as_str()));
    parts.filter(|words| words[0] == "qubik").map(Vec::from).collect()
}

fn check_examples(command: &Command, path: &[&str]) {
    let path = [path, &[command.get_name()]].concat();
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let (_, examples) = help.split_once("Examples:\n").unwrap_or_else(|| panic!("{path:?} has no examples"));
    for line in examples.lines() {
        let calls = calls(line);
        let is_own = |words: &Vec<String>| words.len() >= path.len() && words[..path.len()] == path[..];
        // A bare `qubik` is `qubik serve`.
        assert!(calls.iter().any(is_own) || line.trim() == "qubik", "{line} is no example of {path:?}");
        for error in calls.iter().filter_map(|words| Arguments::command().try_get_matches_from(words).err()) {
            assert_eq!(error.kind(), ErrorKind::DisplayHelp, "{line}: {error}");
        }
    }
    for argument in command.get_arguments() {
        assert!(argument.get_help().is_some(), "{path:?} does not explain {}", argument.get_id());
    }
    command.get_subcommands().filter(|it| !it.is_hide_set()).for_each(|it| check_examples(it, &path));
}

#[test]
fn every_command_explains_its_arguments_and_has_examples_that_parse() {
    Arguments::command().debug_assert();
    check_examples(&Arguments::command(), &[]);
}

#[test]
fn the_overview_lists_each_command_once_within_80_columns() {
    let mut program = overview::add_to(Arguments::command());
    let mut grouped = overview::GROUPS.map(|(_, names)| names).concat();
    let mut offered = Vec::from_iter(program.get_subcommands().filter(|it| !it.is_hide_set()).map(Command::get_name));
    grouped.sort_unstable();
    offered.sort_unstable();
    assert_eq!(grouped, offered);
    let help = program.render_help().to_string();
    assert!(help.contains("\nPlay:\n  serve ") && help.lines().all(|line| line.len() <= 80), "{help}");
}
