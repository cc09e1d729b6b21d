//! Files and folders as entries. These run with no sandbox, which has tests of its own.

use super::*;

const PYTHON: &str = "def move(player, board):\n    return board.index(0)\n";
const QUICK: &str = "--no-sandbox --shape 3x3 --final none --movetime 1m --review 0";

fn log_of(hall: &Hall, name: &str) -> String {
    hall.run_shell(&format!("cat out/logs/*-{name}.log")).out
}

#[test]
fn a_course_sites_export_is_entered_and_what_is_passed_over_is_listed() {
    let hall = Hall::new();
    for (name, text) in [
        ("Zoë O'Neil.py", format!("\u{feff}{}", PYTHON.replace('\n', "\r\n"))),
        (
            "Ada L_1234_assignsubmission_file_/my work/ai.py",
            "from rules import first\ndef move(p, b): return first(b)".into(),
        ),
        (
            "Ada L_1234_assignsubmission_file_/my work/rules.py",
            "def first(b): return b.index(int(open('n').read()))".into(),
        ),
        ("Ada L_1234_assignsubmission_file_/my work/n", "0".into()),
        ("Ada L_1234_assignsubmission_file_/__MACOSX/ai.py", PYTHON.into()),
        ("cy/run", format!("#!/bin/sh\n{FIRST_FREE}")),
        ("twice/v1.py", PYTHON.into()),
        ("twice/v2.py", PYTHON.into()),
        ("index.html", String::new()),
        ("di.zip", String::new()),
        ("huge.py", "#".repeat(17 << 20)),
    ] {
        hall.write(&format!("export/Assignment 1/{name}"), text);
    }
    hall.run_shell("cd export/A* && ln -s Zo* copy.py && ln -s ../Zo* cy/bot.py && mkfifo pipe.py");
    let run = hall.run(&format!("--handins export {QUICK} --json"));
    let results = serde_json::from_str(&run.out).expect(&run.messages);
    let mut names: Vec<_> = standings(&results, "name").split(' ').map(String::from).collect();
    names.sort();
    assert_eq!((names.join(" "), standings(&results, "forfeits")), ("Ada L O'Neil Zoë cy".into(), "0 0 0".into()));
    for cause in [
        "twice: v1.py and v2.py could each be the bot",
        "index.html: it is not Python",
        "di.zip: it is an archive",
        "huge.py: it is larger than the limit",
        "copy.py: it is a link",
        "cy/bot.py: it is a link",
        "pipe.py: it is a link, or no ordinary file",
    ] {
        assert!(run.messages.contains(&format!("Passed over export/Assignment 1/{cause}")), "{}", run.messages);
    }
}

#[test]
fn one_students_folder_is_not_taken_for_a_folder_round_the_class() {
    let hall = Hall::new();
    hall.write("class/ada/bot.py", PYTHON);
    hall.write("class/ada/lines.py", "LINES = []");
    assert_eq!(standings(&hall.results(&format!("--handins class bot:level8 {QUICK}")), "name"), "level8 ada");
}

#[test]
fn a_file_is_loaded_once_a_game_and_what_it_prints_goes_to_its_log() {
    let hall = Hall::new();
    hall.write(
        "py.py",
        "import os\nprint('load')\ndef move(player, board):\n    print(player, board, os.environ['QUBIK_TIME_MS'])\n    \
         return board.index(0)\nif __name__ == '__main__':\n    input()",
    );
    hall.write(
        "js.js",
        "console.log('load');\nconst move = (player, board) => {\n  \
         console.log(player, JSON.stringify(board), process.env.QUBIK_TIME_MS);\n  return board.indexOf(0);\n}",
    );
    assert_eq!(standings(&hall.results(&format!("py.py js.js {QUICK} --jobs 1")), "forfeits"), "0 0");
    for name in ["py", "js"] {
        let log = log_of(&hall, name).replace(", ", ",");
        assert_eq!((log.matches("load\n").count(), log.lines().count()), (2, 2 + 4 + 3), "{log}");
        assert!(log.contains("\n2 [1,2,1,0,0,0,0,0,0] 60000\n"), "{log}");
    }
}

#[test]
fn every_way_to_write_a_bot_is_taken() {
    let forms = [
        ("exports.js", "module.exports = { move(player, board) { return board.indexOf(0); } };"),
        ("module.js", "import 'node:os';\nexport async function move(player, board) { return board.indexOf(0); }"),
        ("hidden.mjs", "function move(player, board) { for (const at in board) if (!board[at]) return at; }"),
        ("random.py", "import random\ndef move(p, b): return random.choice([b.index(0)])\nexit()"),
        ("function.py", include_str!("../../../examples/function_bot.py")),
        ("engine.py", include_str!("../../../examples/ugi_bot.py")),
        ("starter.py", include_str!("../../../examples/handin.py")),
    ];
    for (name, text) in forms {
        let hall = Hall::new();
        hall.write(&format!("class/{name}"), text);
        hall.results(
            &format!("--handins class bot:rules {QUICK} --position '3x3 xox......'").replace("--shape 3x3", ""),
        );
        assert_eq!(column(&hall.games(), "/forfeit/detail"), "- -", "{name}");
    }
}

#[test]
fn a_seed_repeats_the_choices_of_a_file_that_uses_chance() {
    let play = |seed: u32| {
        let hall = Hall::new();
        hall.write(
            "a.py",
            "import random\ndef move(p, b): return random.choice([i for i, c in enumerate(b) if not c])",
        );
        hall.write(
            "b.js",
            "function move(p, b) { for (;;) { const i = Math.random() * 64 | 0; if (!b[i]) return i; } }",
        );
        hall.results(&format!("a.py b.js {} --jobs 1 --seed {seed}", QUICK.replace("3x3", "4x4x4")));
        column(&hall.games(), "/moves")
    };
    let first = play(1);
    assert!(first == play(1) && first != play(2));
}

#[test]
fn check_says_each_fault_once_with_its_likely_cause() {
    let hall = Hall::new();
    for (name, text, fault, cause) in [
        ("a.py", "def Move(p, b): pass", "silence: it defines no move(player, board), only Move", "in lower case"),
        ("b.py", "def move(p, b): print(0)", "nonsense: move returned None", "without a return"),
        ("c.py", "def move(p, b): return b.index('0')", "crash: ValueError", "list of numbers"),
        ("d.py", "def move(p, b): return 0, 1, 2", "nonsense: move returned (0, 1, 2)", "not coordinates"),
        ("e.py", "size = input()", "crash: EOFError", "input()"),
        ("f.py", "def move(p, b): return len(b)", "illegal move: 9 is off the board", "counts cells from 1"),
        ("v.py", "import sys\ndef move(p, b): pass\nsys.argv or move(1, [])", "silence", "take out argv"),
        ("g.js", "function move(p, b) {", "crash: SyntaxError", "slip of typing"),
        ("h.js", "function move(p, b) { return b.indexOf('0') }", "illegal move: -1", "free cells hold 0"),
    ] {
        hall.write(name, text);
        let run = hall.run_shell(&format!("\"$QUBIK\" league check {name} --no-sandbox --shape 3x3 --movetime 1m"));
        assert_eq!((run.status, run.out.matches("FAULT").count()), (Some(1), 1), "{}{}", run.out, run.messages);
        assert!(run.out.contains(fault) && run.out.contains(cause), "{}", run.out);
        assert!(run.out.ends_with("What is told above also went wrong in 4 more cases.\n"), "{}", run.out);
    }
    hall.write("bot.py", PYTHON);
    let run = hall.run_shell("\"$QUBIK\" league check 'function:python3 bot.py' --position '3x3 xoxxooox.'");
    assert!(run.out.contains("enter the file by its name alone"), "{}", run.out);
}

#[test]
fn a_class_has_a_time_for_each_move_unless_another_limit_is_given() {
    for (limit, movetime) in [("", json!("2s")), ("--lag 5m", json!(null)), ("--movetime 1m", json!("1m"))] {
        let hall = Hall::new();
        hall.write("class/a.py", PYTHON);
        hall.results(&format!("--handins class bot:rules --no-sandbox --position '3x3 xoxxooox.' {limit}"));
        let heading: Value = serde_json::from_str(hall.read("out/games.jsonl").lines().next().unwrap()).unwrap();
        assert_eq!(heading["league"]["settings"]["movetime"], movetime);
    }
}

#[test]
fn startup_is_the_wait_for_an_engine_and_for_a_file_and_is_not_thinking() {
    let hall = Hall::new();
    hall.write("stuck.py", "import time\ntime.sleep(600)");
    hall.results(&format!("stuck.py 'deaf=ugi:sleep 600' {QUICK} --startup 50ms"));
    let details = column(&hall.games(), "/forfeit/detail");
    assert!(details.contains("still loading after 50ms") && details.contains("ugiok within 0.05 s"), "{details}");
    hall.assert_refused(&format!("stuck.py 'deaf=ugi:sleep 600' {QUICK} --startup 40ms"), "with --startup 50ms");
    hall.results(&format!("stuck.py 'deaf=ugi:sleep 600' bot:rules {QUICK} --startup 60ms"));
    assert!(column(&hall.games(), "/forfeit/detail").contains("still loading after 60ms"));

    let hall = Hall::new();
    hall.write("slow.py", format!("import time\ntime.sleep(2.1)\n{PYTHON}"));
    hall.results("slow.py bot:rules --no-sandbox --position '3x3 xoxxooox.' --final none --clock 2s --startup 1m");
    assert_eq!(column(&hall.games(), "/forfeit/reason"), "- -");
}

#[test]
fn what_cannot_be_entered_is_refused_by_name() {
    let hall = Hall::new();
    hall.write("empty/notes.txt", "");
    hall.write("bot.py", PYTHON);
    for (arguments, cause) in [
        ("--handins nowhere", "--handins nowhere: No such file"),
        ("--handins empty", "it holds no hand-in"),
        ("--handins bot.py", "not a folder"),
        ("gone.py bot:rules", "there is no file or folder gone.py"),
        ("handin:empty bot:rules", "empty cannot be entered: it holds no Python"),
        ("'a=python3 bot.py' bot:rules", "A command is entered as function:COMMAND"),
        ("bot:rules bot:random --memory 1GB", "add --sandbox"),
    ] {
        hall.assert_refused(arguments, cause);
    }
    let run = hall.run_shell("PATH=/nowhere \"$QUBIK\" league --out out bot.py bot:rules --no-sandbox");
    run.assert_failed(1, "bot: python3 is needed, and is not on the PATH");
}
