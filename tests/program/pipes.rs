//! Output that nobody reads, as after `| head`, that cannot be written, or that a terminal would obey.

use std::io::{self, Write};

use crate::support::{Folder, Run};

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    folder.answer("import -", "[Position \"3x3\"] a1");
    for (name, text) in [("positions", "3x3\n"), ("turns", "R U\n"), ("game", "1a1"), ("commands", "isready\n")] {
        std::fs::write(folder.path.join(name), text).unwrap();
    }
    for arguments in [
        "--help",
        "completions bash",
        "history",
        "history --json",
        "export --all",
        "review",
        "import game",
        "weights",
        "lines 4^6",
        "move 1 3x3",
        "solve 3x3",
        "solve --file positions",
        "analyze --file positions",
        "puzzle --length 2 --count 1000000000",
        "render 3x3",
        "engine",
        "play --plain",
        "league bot:rules bot:random --shape 3x3 --out cup",
        "league check bot:rules",
        "serve --port 0 --no-open",
        "cube scramble --size 4 --count 1000000000",
        "cube apply R --net",
        "cube invert --file turns",
        "cube solve --file turns --method beginner",
        "cube render",
    ] {
        let (commands, (_, mut writer)) =
            (std::fs::File::open(folder.path.join("commands")).unwrap(), io::pipe().unwrap());
        // Another test's child may hold the reading end for a moment as it starts.
        while writer.write_all(b" ").is_ok() {}
        let ended =
            folder.command(arguments).current_dir(&folder.path).stdin(commands).stdout(writer).output().unwrap();
        assert_eq!((ended.status.code(), &*String::from_utf8_lossy(&ended.stderr)), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn what_cannot_be_piped_is_refused_and_not_written_to_a_file_named_dash() {
    let folder = Folder::new();
    for arguments in ["solve 2x2 --proof -", "backup -"] {
        let mut command = folder.command(arguments);
        command.current_dir(&folder.path);
        Run::of(command, "").assert_failed(1, "cannot go to standard output");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_cannot_print_says_what_it_has_changed() {
    let folder = Folder::new();
    std::fs::write(folder.path.join("games"), "1a1 * 2b2 *").unwrap();
    for (arguments, done) in [
        ("import games", "added 2 games to the history"),
        ("weights set 30 13 9 32 16", "changed the weights"),
        ("solve 2x2 --proof proof", "wrote the proof"),
        ("league bot:rules bot:random --shape 3x3 --out cup", "played the league into cup"),
        ("history", "cannot write to standard output"),
    ] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let ended = folder.command(arguments).current_dir(&folder.path).stdout(full).output().unwrap();
        let messages = String::from_utf8(ended.stderr).unwrap();
        assert!(ended.status.code() == Some(1) && messages.contains(&format!("error: {done}")), "{messages}");
    }
    assert!(folder.games().len() == 2 && folder.path.join("proof").exists());
}

#[cfg(unix)]
#[test]
fn escape_codes_in_names_and_commands_are_written_out() {
    let (folder, code) = (Folder::new(), "\x1b]0;x\x07\u{9b}2J");
    for arguments in [
        "import CODE",
        "solve 3x3 --time CODE",
        "CODE",
        "export --all -o CODE/none",
        "league bot:rules a=ugi:./CODE --out cup",
        "league bot:rules bot:random --shape 3x3 --out CODE",
        "backup CODE/CODE",
    ] {
        folder.answer("import -", "1a1");
        let mut command = folder.command(&arguments.replace("CODE", code));
        // As on a terminal, where clap passes escape codes on.
        let ended = command.current_dir(&folder.path).env("CLICOLOR_FORCE", "1").output().unwrap();
        let messages = String::from_utf8(ended.stderr).unwrap();
        assert!(messages.contains(r"\u001b]0;x\u0007\u009b2J") && !messages.contains(['\x07', '\u{9b}']), "{messages}");
    }
    let checked = folder.command("league check").arg(format!("function:echo {code}")).output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&checked).contains("again") && !checked.contains(&0x1b));
    let refused = folder.run("solve --file - --json", code).out;
    assert!(!refused.contains('\u{9b}'));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&refused).unwrap()["input"], code);
}
