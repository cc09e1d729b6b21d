//! Entrants that misbehave.

use std::fs::File;
use std::sync::mpsc::{self, Receiver};

use super::*;

#[test]
fn each_fault_loses_under_its_own_reason_with_a_command_that_repeats_it() {
    let hall = Hall::new();
    // X has a1, so the culprit is asked first when it is O.
    let cases = [
        (hall.function("taken", "echo 0"), "illegal-move", "0"),
        (hall.function("outside", "echo 9"), "illegal-move", "9"),
        (hall.function("words", "echo \"$QUBIK_SHAPE $1 $2\""), "nonsense", "3x3 2 100000000"),
        (hall.function("chatty", "echo thinking; echo 4"), "nonsense", "thinking\n4"),
        (hall.function("dies", "echo 4; echo ouch >&2; exit 3"), "crash", "4"),
        (hall.function("mute", "true"), "silence", ""),
        (hall.function("floods", "head -c 2000000 /dev/zero | tr '\\0' y"), "flood", "yyyy"),
        (hall.engine("u-taken", "echo bestmove a1"), "illegal-move", "bestmove a1"),
        (hall.engine("u-words", "echo bestmove pass"), "nonsense", "bestmove pass"),
        (hall.engine("u-dies", "echo bye; echo ouch >&2; exit 3"), "crash", "bye"),
        (hall.engine("u-floods", "yes info string on and on and on and on | head -c 2000000"), "flood", "on and on"),
    ];
    let entries: Vec<&str> = cases.iter().map(|(entry, ..)| entry.as_str()).collect();
    let run = hall.run(&format!("good=bot:rules {} --position '3x3 x........' --final none", entries.join(" ")));
    assert!(run.out.ends_with("Champion: good\n"), "{}{}", run.out, run.messages);
    let games = hall.games();
    std::thread::scope(|scope| {
        for (entry, reason, output) in &cases {
            let name = entry[1..].split('=').next().unwrap();
            let game = games.iter().find(|game| game["x"] == "good" && game["o"] == name).unwrap();
            let text = |field: &str| game["forfeit"][field].as_str().unwrap();
            assert_eq!((text("reason"), text("side")), (*reason, "o"), "{game}");
            assert_eq!(text("position"), "3x3 first-line x........ o");
            assert_eq!((&game["result"], &game["moves"]), (&json!("1-0"), &json!("")), "{game}");
            assert!(text("output").contains(output), "{game}");
            assert_eq!(text("errors"), if *reason == "crash" { "ouch" } else { "" });
            let (hall, again, errors) = (&hall, text("reproduce"), text("errors"));
            scope.spawn(move || {
                let run = hall.run_shell(again);
                assert!(run.out.contains(output) && run.messages.trim() == errors, "{again}: {}", run.messages);
            });
        }
    });
    assert!(run.messages.contains("Further forfeits are shown only in the report"), "{}", run.messages);
}

#[test]
fn a_forfeit_is_shown_with_no_control_character_and_the_entrant_is_restarted() {
    let hall = Hall::new();
    let entry = hall.engine("e", "echo $$ >> pids; printf '\\033[2Jbye\\n'; exit 1");
    let run = hall.run(&format!("{entry} bot:rules --jobs 1 --final none"));
    for part in ["e forfeits against rules. crash", "position 4x4x4", "[2Jbye", "again    (printf"] {
        assert!(run.messages.contains(part), "{}", run.messages);
    }
    assert!(!run.messages.contains('\x1b'));
    assert_eq!(hall.read("pids").lines().collect::<std::collections::HashSet<_>>().len(), 2);
}

#[test]
fn lag_the_move_time_and_the_clock_each_end_a_game_in_the_middle_of_a_move() {
    for (limit, reason) in [("--lag 1s", "lag"), ("--movetime 10ms --grace 1s", "time"), ("--clock 1s", "time")] {
        let hall = Hall::new();
        let results = hall.results(&format!("{} bot:random {limit} --final none", hall.function("s", "sleep 600")));
        assert_eq!(column(&hall.games(), "/forfeit/reason"), format!("{reason} {reason}"));
        assert_eq!(standings(&results, "forfeits"), "0 2");
    }
}

#[test]
fn lag_and_the_clock_add_up_over_a_game() {
    for (limit, reason) in [("--lag 1s", "lag"), ("--clock 1s", "time")] {
        let hall = Hall::new();
        let slow = hall.function("slow", &format!("sleep 0.6; {FIRST_FREE}"));
        hall.results(&format!("{slow} bot:random {limit} --final none"));
        assert_eq!(column(&hall.games(), "/forfeit/reason"), format!("{reason} {reason}"));
    }
}

#[test]
fn an_engine_that_never_greets_loses_by_silence() {
    let hall = Hall::new();
    hall.results("'deaf=ugi:sleep 600' bot:random --final none --position '3x3 xoxxooox.' --startup 50ms");
    let games = hall.games();
    let game = games.iter().find(|game| game["x"] == "deaf").unwrap();
    assert_eq!(game["forfeit"]["reason"], "silence");
    assert!(game["forfeit"]["detail"].as_str().unwrap().contains("ugiok"));
}

#[test]
fn three_time_outs_running_withdraw_an_entrant_and_keep_it_from_the_final() {
    let hall = Hall::new();
    // Its third answer is a prompt mistake, which ends the first run of time-outs.
    let entry = hall.function("s", "echo >> asked; [ $(wc -l < asked) -eq 3 ] || sleep 600");
    let run = hall.run(&format!("{entry} bot:random --lag 2s --games 10 --jobs 1"));
    let reasons = "lag lag silence lag lag lag withdrawn withdrawn withdrawn withdrawn";
    assert_eq!(column(&hall.games(), "/forfeit/reason"), reasons);
    assert!(run.messages.contains("s is withdrawn") && run.out.contains("s (withdrawn)"), "{}", run.out);
    assert!(run.out.ends_with("Champion: random\n"));
}

#[test]
fn a_withdrawal_forfeits_the_games_that_are_under_way_too() {
    let hall = Hall::new();
    hall.results(&format!("{} bot:random --lag 1s --games 6 --jobs 2", hall.function("s", "sleep 600")));
    assert_eq!(column(&hall.games(), "/forfeit/reason"), "lag lag lag withdrawn withdrawn withdrawn");
}

#[test]
fn a_late_or_second_reply_is_never_read_as_a_move() {
    let hall = Hall::new();
    // Its first process answers `go` only when it is next spoken to. Later ones follow each move with another.
    let script = r#""$QUBIK" engine --bot random | while read -r line; do case $line in
        bestmove*) if mkdir once 2>/dev/null; then read -r next; echo bestmove late; echo $next
                   else echo $line; echo bestmove again; fi;;
        *) echo $line;; esac; done"#;
    hall.write("e.sh", script);
    hall.results("'ugi:sh e.sh' bot:random --lag 4s --games 4 --jobs 1 --final none --shape 3x3");
    assert_eq!(column(&hall.games(), "/forfeit/reason"), "lag - - -");
}

#[test]
fn standard_error_is_logged_and_never_penalised() {
    let hall = Hall::new();
    let entry = hall.function("loud", &format!("echo note >&2; head -c 2000000 /dev/zero >&2; {FIRST_FREE}"));
    let results = hall.results(&format!("{entry} bot:rules --shape 3x3 --jobs 1"));
    assert_eq!(standings(&results, "forfeits"), "0 0");
    let log = hall.read("out/logs/1-loud.log");
    assert!(log.starts_with("note\n") && (8 << 20..9 << 20).contains(&log.len()), "{}", log.len());
}

/// An entry whose first move starts a child, a grandchild and a daemon. All hold one pipe, so the receiver hears once when they
/// have started and again when the last has ended.
fn family(hall: &Hall, then: &str) -> (String, Receiver<()>) {
    hall.run_shell("mkfifo alive");
    let (path, (tell, heard)) = (hall.0.path().join("alive"), mpsc::channel());
    std::thread::spawn(move || {
        let mut pipe = File::open(path).unwrap();
        std::io::Read::read_exact(&mut pipe, &mut [0]).unwrap();
        tell.send(()).unwrap();
        std::io::copy(&mut pipe, &mut std::io::sink()).unwrap();
        tell.send(()).unwrap();
    });
    // The daemon has a session of its own, an empty environment, no parent and a child.
    let daemon = "(setsid env -i sh -c 'sleep 600 & echo >away; wait' &); until [ -e away ]; do sleep 0.01; done";
    let daemon = if cfg!(target_os = "linux") { daemon } else { ":" };
    let first = format!("exec 3>alive; trap '' INT TERM HUP; (sleep 600 &); sleep 600 & {daemon}; echo >&3; {then}");
    (hall.function("f", &format!("if mkdir once 2>/dev/null; then {first}; else sleep 600; fi")), heard)
}

#[test]
fn no_child_or_grandchild_outlives_a_forfeit() {
    let hall = Hall::new();
    let (entry, heard) = family(&hall, "echo nonsense");
    let mut league = hall.start(&format!("{entry} bot:random --jobs 1"));
    (0..2).for_each(|_| heard.recv_timeout(PATIENCE).unwrap());
    assert_eq!(league.try_wait().unwrap(), None, "the league is still waiting on its second game");
}

#[test]
fn no_child_or_grandchild_outlives_the_league_and_its_game_is_not_scored() {
    for (signal, status) in [("INT", Some(1)), ("TERM", None), ("KILL", None)] {
        let hall = Hall::new();
        let (entry, heard) = family(&hall, "wait");
        let mut league = hall.start(&format!("{entry} bot:random"));
        heard.recv_timeout(PATIENCE).unwrap();
        hall.run_shell(&format!("kill -s {signal} {}", league.id()));
        heard.recv_timeout(PATIENCE).unwrap();
        assert_eq!((league.wait().unwrap().code(), hall.games().len()), (status, 0), "{signal}");
    }
}
