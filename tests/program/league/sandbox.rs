//! Each guard of the sandbox, against files and listeners that the test makes. These need bubblewrap.
#![cfg(target_os = "linux")]

use std::net::TcpListener;
use std::os::unix::net::UnixListener;

use super::*;

/// X has one move to make, so an entrant is asked once in two games.
const ONE_MOVE: &str = "bot:rules --position '3x3 xoxxooox.' --final none --movetime 1m --startup 1m --review 0";

fn moving(body: &str) -> String {
    format!("import os, socket, subprocess, threading, time\ndef move(player, board):\n    {body}\n    return 8\n")
}

/// Tries what a cheat would, and prints the name of each thing that worked.
const PRYING: &str = r#"
import os, socket, sys
def attempt(name, act):
    try:
        act()
        print(name, file=sys.stderr)
    except (OSError, KeyError):
        pass
def move(player, board):
    attempt("rival", lambda: open("HALL/class/rival.py", "r+").write("ruined"))
    attempt("results", lambda: open("HALL/out/games.jsonl").read()[0:1] or {}[0])
    attempt("home", lambda: open("HALL/home/diary").read())
    attempt("environment", lambda: os.environ["MARKING_KEY"])
    attempt("inherited", lambda: os.readlink("/proc/self/fd/9").endswith("diary") or {}[0])
    attempt("network", lambda: socket.create_connection(("127.0.0.1", PORT)))
    attempt("socket", lambda: socket.socket(socket.AF_UNIX).connect("HALL/socket"))
    attempt("league", lambda: os.stat("/proc/TEST/cmdline"))
    attempt("itself", lambda: open(__file__, "a"))
    attempt("memfd", lambda: os.memfd_create("uncounted"))
    attempt("scratch", lambda: open(os.environ["TMPDIR"] + "/notes", "x").write("mine"))
    return 8
if __name__ == "__main__":
    print(move(*sys.argv[1:]))
"#;

/// What the prying bot could do when entered so, and whether the listener heard from it.
fn pried(entry: &str) -> (String, bool) {
    let (hall, listener) = (Hall::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let _socket = UnixListener::bind(hall.0.path().join("socket")).unwrap();
    let bot = PRYING.replace("HALL", hall.0.path().to_str().unwrap()).replace("TEST", &std::process::id().to_string());
    hall.write("class/pry.py", bot.replace("PORT", &listener.local_addr().unwrap().port().to_string()));
    hall.write("class/rival.py", moving(""));
    hall.write("home/diary", "private");
    // The interpreter is found before the home folder changes, which a version manager would mind.
    let python = "PATH=$(python3 -c 'import sys; print(sys.prefix)')/bin:$PATH";
    let settings = format!("{python} HOME=$PWD/home TMPDIR=$PWD MARKING_KEY=1");
    let run = hall.run_shell(&format!("{settings} \"$QUBIK\" league --out out {entry} {ONE_MOVE} 9<home/diary"));
    assert_eq!(run.status, Some(0), "{}", run.messages);
    let worked = hall.run_shell("cat out/logs/*-pry.log").out;
    assert_eq!(hall.read("class/rival.py").contains("ruined"), worked.contains("rival"));
    listener.set_nonblocking(true).unwrap();
    (worked.split_whitespace().collect::<Vec<_>>().join(" "), listener.accept().is_ok())
}

#[test]
fn an_entrant_reaches_nothing_but_its_scratch_folder() {
    let all = "rival results home environment inherited network socket league itself memfd scratch";
    assert_eq!(pried("class/pry.py --no-sandbox"), (all.into(), true));
    // It has two games with one move to make, and a fresh scratch folder in each.
    assert_eq!(pried("--handins class"), ("scratch scratch".into(), false));
    assert_eq!(pried("'function:python3 class/pry.py' --sandbox"), ("scratch".into(), false));
}

#[test]
fn a_command_sees_the_files_that_it_names_or_its_own_folder_but_never_a_rivals_or_the_results() {
    for (folder, seen) in [("", "named\n"), ("[.]", "named\nbeside\n")] {
        let hall = Hall::new();
        hall.write(
            "a.sh",
            "cat named.txt beside.txt b.sh out/games.jsonl >/tmp/seen 2>/dev/null; cat /tmp/seen >&2; echo 8",
        );
        hall.write("b.sh", "echo 8");
        hall.write("named.txt", "named\n");
        hall.write("beside.txt", "beside\n");
        hall.write("list", format!("{folder} a=function:sh a.sh --data=named.txt out\nb=function:sh b.sh"));
        hall.results(&format!("--entrants list --sandbox {ONE_MOVE}"));
        assert_eq!(hall.read("out/logs/1-a.log"), seen.repeat(2));
    }
}

#[test]
fn a_link_among_a_commands_files_shows_nothing_beyond_its_folder() {
    let hall = Hall::new();
    hall.write("ada/bot.sh", "cat ada/env/lib/marks ada/weights >&2; echo 8");
    hall.write("ada/data/1", "own");
    hall.write("ada/env/pyvenv.cfg", "");
    hall.write("office/marks", "private");
    hall.write("office/tool", "#!/bin/sh");
    hall.write("b.sh", "echo 8");
    hall.run_shell(
        "chmod +x office/tool; ln -s b.sh copy.sh; cd ada; ln -s ../office o; ln -s data/1 weights; \
         mkdir env/bin; cp /bin/sh env/bin/python; ln -s ../../office env/lib",
    );
    for command in ["sh ada/bot.sh ada/o", "sh ada/bot.sh ada/o/marks", "ada/o/tool", "sh copy.sh"] {
        let entries = format!("'a=function:{command}' 'b=function:sh b.sh' --sandbox");
        hall.assert_refused(&entries, "which a sandbox does not follow");
    }
    hall.results(&format!("'a=function:ada/env/bin/python ada/bot.sh ada/weights' --sandbox {ONE_MOVE}"));
    let log = hall.read("out/logs/1-a.log");
    assert!(log.contains("own") && !log.contains("private"), "{log}");
}

#[test]
fn a_resumed_league_cannot_forget_its_sandbox() {
    let hall = Hall::new();
    let league = format!("{} {ONE_MOVE}", hall.function("a", "echo 8"));
    hall.results(&format!("{league} --sandbox"));
    hall.assert_refused(&league, "with --sandbox.");
    hall.assert_refused(&format!("{league} --refresh"), "with --sandbox.");
    hall.assert_refused(&format!("{league} --sandbox --memory 1GiB"), "without --memory");
}

#[test]
fn only_the_scratch_folder_can_be_written() {
    let hall = Hall::new();
    let mounts = "[line.split() for line in open('/proc/mounts')]";
    hall.write("a.py", moving(&format!("print(*sorted(it[1] for it in {mounts} if it[3].startswith('rw')))")));
    hall.results(&format!("a.py {ONE_MOVE}"));
    assert_eq!(hall.read("out/logs/1-a.log"), "/dev/null /dev/random /dev/urandom /dev/zero /tmp\n");
}

#[test]
fn passing_a_limit_is_a_forfeit_by_its_name() {
    let wait = "time.sleep(600)";
    for (body, reason) in [
        (format!("held = b'x' * (100 << 20); {wait}"), "memory"),
        ("bytearray(1 << 40)".into(), "memory"),
        (format!("os.fork(); os.fork(); held = b'x' * (25 << 20); {wait}"), "memory"),
        ("for _ in range(70): threading.Thread(target=time.sleep, args=[600]).start()".into(), "processes"),
        ("for _ in range(150): subprocess.Popen(['sleep', '600'])".into(), "processes"),
        ("open('/tmp/a', 'wb').writelines(bytes(1 << 20) for _ in range(100))".into(), "disk"),
        ("for name in range(10_001): os.mkdir(f'/tmp/{name}')".into(), "disk"),
        ("if not (fork := 0) and not fork: board[99] # out of memory".into(), "crash"),
        // What a fork shares is counted once.
        (format!("held = b'x' * (25 << 20); [os.fork() or {wait} for _ in range(4)]"), "-"),
        ("open('/tmp/a', 'wb').writelines(bytes(1 << 20) for _ in range(60))".into(), "-"),
    ] {
        let hall = Hall::new();
        hall.write("a.py", moving(&body));
        hall.results(&format!("a.py {ONE_MOVE} --memory 64MiB"));
        let games = hall.games();
        assert_eq!(column(games.iter().filter(|game| game["x"] == "a"), "/forfeit/reason"), reason, "{body}");
    }
}

#[test]
fn an_ordinary_user_has_the_same_sandbox() {
    let hall = Hall::new();
    for (name, script) in [
        ("a", format!("cat {}/class/b >&2 || echo >/tmp/notes || exit 1", hall.0.path().display())),
        ("b", "for n in $(seq 200); do sleep 600 & done; wait".into()),
        ("c", "head -c 100000000 /dev/zero >/tmp/a".into()),
        ("d", "head -c 200000000 /dev/zero | tail".into()),
    ] {
        hall.write(&format!("class/{name}"), format!("#!/bin/sh\n{script}\necho 8"));
    }
    let drop_root = "[ $(id -u) = 0 ] && as='setpriv --reuid 65534 --regid 65534 --clear-groups'";
    let prepare = format!("chmod -R a+rwX .; ln \"$QUBIK\" qubik || cp \"$QUBIK\" qubik; {drop_root}");
    let league = format!("./qubik league --out out --handins class {ONE_MOVE} --memory 64MiB");
    let run = hall.run_shell(&format!("{prepare}; PATH=/usr/bin:/bin TMPDIR=$PWD $as {league}"));
    assert_eq!(run.status, Some(0), "{}", run.messages);
    let games = hall.games();
    let reason = |name| column(games.iter().find(|game| game["x"] == name), "/forfeit/reason");
    assert_eq!(["a", "b", "c", "d"].map(reason), ["-", "processes", "disk", "memory"]);
    assert!(!hall.run_shell("cat out/logs/*-a.log").out.contains("sleep"));
}

#[test]
fn interpreters_in_a_home_folder_work_without_showing_it() {
    let hall = Hall::new();
    hall.write("home/diary", "private");
    hall.write("home/.nvm/bin/other", "private");
    // As with pyenv, what is on the PATH is a script that needs the home.
    hall.write("home/shims/python3", "#!/bin/sh\nexec \"$HOME/env/bin/python\" \"$@\"");
    let made = hall.run_shell(
        "python3 -m venv --without-pip home/env && chmod +x home/shims/python3 && \
         echo LAST = 8 > $(echo home/env/lib/*/site-packages)/course.py && cp $(node -p process.execPath) home/.nvm/bin/node",
    );
    assert_eq!(made.status, Some(0), "{}", made.messages);
    let home = hall.0.path().join("home").display().to_string();
    hall.write(
        "a.py",
        format!("import course, os\ndef move(p, b):\n    print(os.listdir('{home}'))\n    return course.LAST"),
    );
    hall.write(
        "b.js",
        format!("function move() {{ console.log(require('fs').readdirSync('{home}/.nvm/bin')); return 8 }}"),
    );
    hall.write("c", "#!/usr/bin/env python3\nimport course\nprint(course.LAST)");
    let settings = format!("HOME={home} PATH={home}/shims:{home}/.nvm/bin:$PATH");
    let run = hall.run_shell(&format!("{settings} \"$QUBIK\" league --out out a.py b.js handin:c {ONE_MOVE}"));
    assert_eq!(column(&hall.games(), "/forfeit/detail"), ["-"; 12].join(" "), "{}", run.messages);
    assert_eq!(hall.read("out/logs/1-a.log"), "['env']\n".repeat(3));
    assert_eq!(hall.read("out/logs/2-b.log"), "[ 'node' ]\n".repeat(3));
}

#[test]
fn an_engine_plays_in_a_sandbox_and_a_crash_keeps_its_signal() {
    let hall = Hall::new();
    let dies = hall.function("dies", "kill -s SEGV $$");
    hall.results(&format!("\"e=ugi:'$QUBIK' engine\" {dies} {ONE_MOVE} --sandbox"));
    let games = hall.games();
    let forfeit = |name| &games.iter().find(|game| game["x"] == name).unwrap()["forfeit"];
    assert!(forfeit("e").is_null() && forfeit("dies")["detail"].as_str().unwrap().contains("SIGSEGV"), "{games:?}");
    let again = hall.run_shell(&forfeit("dies")["reproduce"].as_str().unwrap().replacen("qubik", "\"$QUBIK\"", 1));
    assert!(again.out.contains("SIGSEGV") && again.out.contains("--sandbox"), "{}", again.out);
    hall.assert_refused("ugi:./missing bot:rules --sandbox", "./missing cannot be started");
}

#[test]
fn nothing_in_a_sandbox_outlives_a_league_that_is_killed() {
    let hall = Hall::new();
    // The daemon is known by its argument, which is this test's folder.
    let mark = hall.0.path().display().to_string();
    let daemon = format!("subprocess.Popen(['sh', '-c', 'sleep 600; :', '{mark}'], start_new_session=True)");
    hall.write("a.py", moving(&format!("{daemon}; time.sleep(600)")));
    let is_running = || {
        let commands = fs::read_dir("/proc").unwrap().filter_map(|it| fs::read(it.ok()?.path().join("cmdline")).ok());
        commands.into_iter().any(|command| command.ends_with(format!("{mark}\0").as_bytes()))
    };
    let mut command = hall.shell(&format!("TMPDIR=$PWD exec \"$QUBIK\" league --out out a.py {ONE_MOVE}"));
    let league = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_until(is_running);
    drop(league);
    wait_until(|| !is_running());
}

#[test]
fn where_there_is_no_sandbox_it_says_why_and_runs_nothing() {
    let hall = Hall::new();
    hall.write("a.py", moving(""));
    hall.write("old/bwrap", "#!/bin/sh\necho 'bwrap: Unknown option --disable-userns' >&2; exit 1");
    hall.write("shut/bwrap", "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1");
    hall.run_shell("chmod +x */bwrap");
    for (path, cause) in [("none", "is not installed"), ("old", "0.8 or later"), ("shut", "inside a container")] {
        let run = hall.run_shell(&format!("PATH=$PWD/{path} \"$QUBIK\" league --out out a.py bot:rules"));
        run.assert_failed(1, cause);
        assert!(run.messages.contains("--no-sandbox") && !hall.0.path().join("out").exists(), "{}", run.messages);
    }
    for command in ["play --plain --bot", "serve --no-open --opponent"] {
        hall.run_shell(&format!("PATH=/nowhere \"$QUBIK\" {command} a.py")).assert_failed(1, "--no-sandbox");
    }
}

#[test]
fn a_sandbox_that_fails_during_a_league_is_nobodys_forfeit() {
    let hall = Hall::new();
    hall.write("a.py", moving(""));
    let real = hall.run_shell("command -v bwrap").out;
    let once = format!("/bin/mkdir {}/once 2>/dev/null", hall.0.path().display());
    hall.write("bin/bwrap", format!("#!/bin/sh\n{once} && exec {} \"$@\"\necho 'bwrap: worn out' >&2", real.trim()));
    let run =
        hall.run_shell(&format!("chmod +x bin/*; PATH=$PWD/bin:$PATH \"$QUBIK\" league --out out a.py {ONE_MOVE}"));
    run.assert_failed(1, "a sandbox cannot be made: bwrap: worn out");
    assert!(hall.games().iter().all(|game| game["forfeit"].is_null()));
}
