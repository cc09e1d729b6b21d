//! Each kind of file that users give, as editors and spreadsheets save it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::Folder;

const STATE: &str = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";
const RECORD: &str = "[X \"Zoë\"]\n[Position \"3x3 first-line x\"]\n1. a1 a2 2. b1 b2 3. c1 1-0\n";
const LINKS: &str = "http://a/#game=1~3x3~first-line~~x~~rules~a1-a2~2\n#game=1~3x3~first-line~~o~~~b2~1\n";
const PROOF: &str = "qubik proof 1\nposition 3x3 first-line x.......o x\nwinner X\nstart play a3 symmetry 1 step 1\n\
                     symmetry 1 a1 b1 c1 a2 b2 c2 a3 b3 c3\nstep 1 3x3 first-line x.....x.o o\nthreats\nthreats c1\n";

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let each_line =
        |change: fn(&str) -> String| text.lines().map(|line| change(line) + "\n").collect::<String>().into();
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("UTF-16LE", wide(&windows, u16::to_le_bytes)),
        ("UTF-16BE", wide(&windows, u16::to_be_bytes)),
        ("UTF-16LE with no mark", wide(text, u16::to_le_bytes)),
        ("UTF-16BE with no mark", wide(text, u16::to_be_bytes)),
        ("a byte-order mark and CRLF", windows.into()),
        ("CR, and no last end", text.trim_end().replace('\n', "\r").into()),
        ("blank lines", each_line(|line| format!("\n \t\n\u{a0}\n{line}"))),
        ("stray spaces", each_line(|line| format!("\u{feff} \t{line}\u{200b}\u{a0} "))),
        ("unusual spaces", text.replace(' ', "\u{a0}\u{200b}").into()),
        ("comments", each_line(|line| format!("# Form 3\n{line}\n#"))),
        ("empty columns", each_line(|line| format!("{line};;\n,,"))),
        ("quotes", each_line(|line| format!(",\"{}\",", line.replace('"', "\"\"")))),
    ]
}

/// `result` gives what came of a file, or else the messages.
fn assert_read_alike(text: &str, result: impl Fn(&[u8]) -> Result<String, String>) {
    let clean = result(text.as_bytes()).unwrap();
    assert!(!clean.is_empty());
    for (name, bytes) in variants(text) {
        assert_eq!(result(&bytes).as_ref(), Ok(&clean), "{name}");
    }
    let titled = result(format!("Best of May\n{text}").as_bytes()).unwrap_err();
    assert!(titled.contains("line 1: "), "{titled}");
    for bytes in [&b"\r\n\rZo\xeb\n"[..], b"\n\nPK\x03\x04\0\0"] {
        let refusal = result(&[bytes, text.as_bytes()].concat()).unwrap_err();
        assert!(refusal.contains("line 3: this is not text in UTF-8"), "{refusal}");
    }
}

fn output(folder: &Folder, arguments: &str, input: &[u8]) -> Result<String, String> {
    let run = folder.run(arguments, input);
    // What is in brackets is the time taken.
    let lines = run.out.lines().map(|line| line.split(" (").next().unwrap());
    if run.status == Some(0) { Ok(lines.collect::<Vec<_>>().join("\n")) } else { Err(run.out + &run.messages) }
}

#[test]
fn batches() {
    let (positions, states) =
        ("3x3 first-line xx.oo.... x\n#x.o....\n", format!("{STATE}\n{}\n", STATE.to_lowercase()));
    for (command, text) in [
        ("solve --threads 1", positions),
        ("analyze --threads 1", positions),
        ("cube apply", "R U R' U'\n[R, U]2 // twice\n"),
        ("cube solve --method beginner", &states),
    ] {
        assert_read_alike(text, |bytes| output(&Folder::new(), &format!("{command} --file -"), bytes));
    }
}

#[test]
fn records_and_links() {
    for text in [RECORD, LINKS] {
        assert_read_alike(text, |bytes| output(&Folder::new(), "review - --threads 1", bytes));
        assert_read_alike(text, |bytes| {
            let folder = Folder::new();
            output(&folder, "import -", bytes)?;
            Ok(folder.answer("export --all", "").lines().filter(|line| !line.starts_with("[Date")).collect())
        });
    }
}

#[test]
fn proofs() {
    assert_read_alike(PROOF, |bytes| output(&Folder::new(), "verify -", bytes));
    assert_read_alike(include_str!("../data/draw-proof.txt"), |bytes| output(&Folder::new(), "verify -", bytes));
}

#[test]
fn entrants() {
    assert_read_alike("Zoë L=bot:rules\n[.] Bo=bot:random\n", |bytes| {
        let folder = Folder::new();
        let mut command = folder.command("league --entrants class.txt --out cup --shape 3x3");
        fs::write(folder.path.join("class.txt"), bytes).unwrap();
        let messages = String::from_utf8(command.current_dir(&folder.path).output().unwrap().stderr).unwrap();
        let games = fs::read_to_string(folder.path.join("cup/games.jsonl")).map_err(|_| messages)?;
        Ok(games.lines().skip(1).take(2).map(|line| line.split("folder").next().unwrap()).collect())
    });
}

#[test]
fn what_could_be_misread_in_a_batch_is_refused() {
    let run = Folder::new().run("cube invert --file -", "Rules\nUb\tR2 U R\nR\tU\n// R\n#cube=1~3\n");
    let expected = "error: line 1: column 1: this reads as a word: put // before a remark, or spaces between turns. \
                    If this line is a title, put # before it\n\
                    error: line 2: tabs part this line into columns: give only the column of turns\n\
                    U' R'\nerror: line 5: the link cannot be opened: it is cut short or damaged\n";
    assert_eq!((run.status, run.out.as_str()), (Some(1), expected));
    assert_eq!(
        Folder::new().run("solve --file -", "# none\n").messages,
        "warning: standard input holds nothing to answer\n"
    );
}

#[test]
fn a_pipe_gets_its_answer_however_short_the_line_and_however_it_ends() {
    let mut command = Folder::new().command("cube invert --file - --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (text, number) in ["R\n", "U\r", "\nF\r", "D\r\n"].into_iter().zip(1..) {
        child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        assert!(
            answers.next().unwrap().unwrap().starts_with(&format!("{{\"line\":{number},\"input\":\"{}\"", text.trim()))
        );
    }
    #[cfg(unix)]
    {
        let _open = child.stdin.take();
        std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        assert!(ended.stderr.starts_with(b"error: stopped"));
    }
    #[cfg(not(unix))]
    assert!(child.wait().unwrap().success());
}
