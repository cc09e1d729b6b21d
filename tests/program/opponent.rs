//! A person against someone's program.

use crate::support::{Folder, PROGRAM, Run, assert_bad_input};

/// What a plain game on 3x3 prints, and its messages.
fn play(folder: &Folder, command: &str, moves: &str) -> (String, String) {
    let mut play = folder.command("play 3x3 --bot");
    play.arg(format!("Ada L={command}"));
    let run = Run::of(play, moves);
    assert_eq!(run.status, Some(0));
    (run.out, run.messages)
}

#[test]
fn a_function_or_an_engine_takes_the_other_seat_and_is_saved_by_name() {
    let program = shell_words::quote(PROGRAM);
    for command in [format!("function:{program} move"), format!("ugi:{program} engine")] {
        let folder = Folder::new();
        let (out, messages) = play(&folder, &command, "a1\n");
        assert!(out.contains("O plays b2") && messages.is_empty(), "{out}{messages}");
        assert!(out.contains("you are X vs Ada L\n"), "{out}");
        let record = folder.answer("export --all", "");
        assert!(record.contains("[O \"entrant:Ada L\"]") && !record.contains(PROGRAM), "{record}");
        assert!(folder.run("play --resume", "b1\n").messages.contains("qubik was started without it"));
    }
}

#[test]
fn when_it_gives_no_move_the_game_goes_on_and_says_why() {
    let (out, messages) = play(&Folder::new(), &format!("function:{} dance", shell_words::quote(PROGRAM)), "a1\n");
    assert!(out.contains("O plays") && messages.starts_with("The rules bot moved for Ada L (crash: "), "{messages}");
}

#[test]
fn one_that_cannot_start_is_refused_at_once() {
    assert_bad_input(&["play", "--bot", "ugi:no-such-program"], "no-such-program cannot be started");
    assert_bad_input(&["serve", "--port", "0", "--opponent", "ugi:no-such-program"], "cannot be started");
}
