//! One of our bots as a UGI engine.

use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Clock;
use crate::board::{BySide, Goal, Outcome, Position, Shape, Side, excerpt};
use crate::engine::{Bot, Budget, Player, Solver};
use crate::threads::lock;

const MOST_LINE_BYTES: u64 = 1 << 20;
/// Kept back from each move's time, for the answer to reach the runner.
const OVERHEAD: Duration = Duration::from_millis(5);
const INFO_EVERY: Duration = Duration::from_secs(1);
const HASH_MB: (usize, usize, usize) = (1, 64, 65_536);
const THREADS: (usize, usize, usize) = (1, 1, 1024);

/// Answers commands until `quit` or the end of the input.
pub fn speak_ugi(bot: Bot, seed: u64, mut input: impl BufRead, output: impl Write + Send + 'static) -> io::Result<()> {
    let output = Output(Arc::new(Mutex::new(Box::new(output))));
    let (hash, threads) = (HASH_MB.1, THREADS.1);
    let mut engine = Engine {
        bot,
        seed,
        output,
        own_book: false,
        hash,
        threads,
        set_by: Vec::new(),
        position: None,
        verdict: None,
        player: None,
        search: None,
    };
    engine.set_position(&["startpos"])?;
    let mut bytes = Vec::new();
    while input.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
        if bytes.len() as u64 == MOST_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            (engine.position, engine.verdict) = (None, None);
            engine.output.say("info string error: a line may have 1 MiB at most")?;
        } else if !engine.obey(
            &String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').split_whitespace().collect::<Vec<_>>(),
        )? {
            break;
        }
        bytes.clear();
    }
    engine.finish_search(false);
    Ok(())
}

#[derive(Clone)]
struct Output(Arc<Mutex<Box<dyn Write + Send>>>);

impl Output {
    fn say(&self, lines: &str) -> io::Result<()> {
        let mut output = lock(&self.0);
        output.write_all(format!("{lines}\n").as_bytes()).and_then(|()| output.flush())
    }
}

struct Thinking {
    thread: JoinHandle<Player>,
    stop: Arc<AtomicBool>,
    is_endless: bool,
}

struct Engine {
    bot: Bot,
    seed: u64,
    output: Output,
    own_book: bool,
    hash: usize,
    threads: usize,
    /// The words that gave `position`, so that the same again, or with more moves, is not worked out anew.
    set_by: Vec<String>,
    /// `None` after a bad one, so that no move is ever given for the position before.
    position: Option<Position>,
    /// How the game ended, if `position` was refused for an illegal move.
    verdict: Option<Outcome>,
    player: Option<Player>,
    search: Option<Thinking>,
}

impl Engine {
    /// Whether to go on. Unknown commands are ignored.
    fn obey(&mut self, words: &[&str]) -> io::Result<bool> {
        match words {
            ["ugi", ..] => self.introduce()?,
            ["isready", ..] => self.output.say("readyok")?,
            ["uginewgame", ..] => {
                self.forget();
                self.set_position(&["startpos"])?;
            }
            ["setoption", "name", name, "value", value] => self.set_option(name, value),
            ["position", rest @ ..] => self.set_position(rest)?,
            ["query", question, ..] => self.answer(question)?,
            ["go", rest @ ..] => self.go(rest)?,
            ["stop" | "quit", ..] => self.finish_search(true),
            _ => {}
        }
        Ok(words.first() != Some(&"quit"))
    }

    fn introduce(&self) -> io::Result<()> {
        let spin =
            |name, (least, usual, most)| format!("option name {name} type spin default {usual} min {least} max {most}");
        self.output.say(&format!(
            "id name qubik {} {}\nid author The qubik authors\noption name OwnBook type check default false\n{}\n{}\nugiok",
            env!("CARGO_PKG_VERSION"),
            self.bot,
            spin("Hash", HASH_MB),
            spin("Threads", THREADS)
        ))
    }

    fn set_option(&mut self, name: &str, value: &str) {
        match (name.to_ascii_lowercase().as_str(), value.parse::<usize>()) {
            ("ownbook", _) => self.own_book = value.eq_ignore_ascii_case("true"),
            ("hash", Ok(megabytes)) => self.hash = megabytes.clamp(HASH_MB.0, HASH_MB.2),
            ("threads", Ok(threads)) => self.threads = threads.clamp(THREADS.0, THREADS.2),
            _ => return,
        }
        self.forget();
    }

    fn forget(&mut self) {
        self.finish_search(false);
        self.player = None;
    }

    fn set_position(&mut self, words: &[&str]) -> io::Result<()> {
        let moves_at = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
        let goes_on = self.set_by.len() >= moves_at
            && self.set_by.len() <= words.len()
            && self.set_by.iter().zip(words).all(|(a, b)| a == b);
        let (known, done) = (self.position.take().filter(|_| goes_on), self.set_by.len());
        let mut verdict = None;
        let read = || -> Result<Position, Box<dyn std::error::Error>> {
            let (mut position, done) = match (known, &words[..moves_at]) {
                (Some(position), _) => (position, done),
                (_, ["startpos"] | ["fen", "startpos"]) => (Position::new(Shape::QUBIC, Goal::FirstLine), 0),
                (_, ["fen", fen @ ..]) => (fen.join(" ").parse()?, 0),
                _ => Err(format!("expected startpos or fen, not '{}'", excerpt(&words.join(" "))))?,
            };
            let played = position.play_named(words.iter().copied().skip(done.max(moves_at + 1)));
            played.inspect_err(|_| verdict = position.outcome().or(Some(Outcome::Win(!position.to_move()))))?;
            Ok(position)
        };
        match read() {
            Ok(position) => {
                (self.position, self.set_by) = (Some(position), words.iter().map(|&word| word.into()).collect())
            }
            Err(error) => self.output.say(&format!("info string error: {error}"))?,
        }
        self.verdict = verdict;
        Ok(())
    }

    /// A runner knows no rules, and asks for moves until it hears that the game is over. So a game that cannot go on
    /// is over, and whoever made an illegal move has lost it.
    fn answer(&self, question: &str) -> io::Result<()> {
        let outcome = self.position.as_ref().map_or(self.verdict, Position::outcome);
        let to_move = self.position.as_ref().map_or(outcome.and_then(Outcome::winner), |it| Some(it.to_move()));
        let response = match (question, outcome) {
            ("p1turn", _) => (to_move != Some(Side::O)).to_string(),
            ("gameover", _) => (outcome.is_some() || self.position.is_none()).to_string(),
            ("result", Some(Outcome::Win(Side::X))) => "p1win".into(),
            ("result", Some(Outcome::Win(Side::O))) => "p2win".into(),
            ("result", Some(Outcome::Draw)) => "draw".into(),
            _ => "none".into(),
        };
        self.output.say(&format!("response {response}"))
    }

    fn go(&mut self, words: &[&str]) -> io::Result<()> {
        let started = Instant::now();
        self.finish_search(false);
        let Some(position) = self.position.clone().filter(|position| position.outcome().is_none()) else {
            return self.output.say("info string error: there is no position with a move to make\nbestmove none");
        };
        let (time, nodes) = limits(words, &position);
        // Searching for ever would leave the runner waiting with no word of why.
        if (time, nodes) == (None, None) && !words.is_empty() && !words.contains(&"infinite") {
            let go = excerpt(&words.join(" "));
            return self.output.say(&format!("info string error: 'go {go}' gives this side no limit\nbestmove none"));
        }
        let solver = || Solver::new().threads(self.threads).memory(self.hash.saturating_mul(1 << 20));
        let mut player =
            self.player.take().unwrap_or_else(|| Player::new(self.bot).book(self.own_book).solver(solver()));
        self.seed = self.seed.wrapping_add(1);
        let (seed, output, stop) = (self.seed, self.output.clone(), Arc::new(AtomicBool::new(false)));
        let is_stopped = Arc::clone(&stop);
        let thread = thread::spawn(move || {
            let (searched, reports) = (AtomicU64::new(0), AtomicU64::new(0));
            let info = || {
                let (nodes, time) = (searched.load(Relaxed), started.elapsed());
                format!(
                    "info nodes {nodes} time {} nps {:.0}",
                    time.as_millis(),
                    nodes as f64 / time.as_secs_f64().max(1e-6)
                )
            };
            let should_stop = |nodes| {
                searched.store(nodes, Relaxed);
                let due = (started.elapsed().as_millis() / INFO_EVERY.as_millis()) as u64;
                let is_unheard = reports.fetch_max(due, Relaxed) < due && output.say(&info()).is_err();
                is_unheard || is_stopped.load(Relaxed) || time.is_some_and(|time| started.elapsed() >= time)
            };
            let cell = player.choose(&position, seed, Budget::nodes(nodes.unwrap_or(u64::MAX)).stop_when(&should_stop));
            let name = cell.map_or("none".into(), |cell| position.shape().cell_name(cell));
            // If nobody is reading, the input will end too.
            let _ = output.say(&format!("{}\nbestmove {name}", info()));
            player
        });
        self.search = Some(Thinking { thread, stop, is_endless: time.is_none() && nodes.is_none() });
        Ok(())
    }

    /// Waits for the move. A search with no limit is always stopped, since nothing else would end it.
    fn finish_search(&mut self, at_once: bool) {
        if let Some(search) = self.search.take() {
            search.stop.store(at_once || search.is_endless, Relaxed);
            self.player = search.thread.join().ok();
        }
    }
}

/// The time and the nodes that the words after `go` allow. A depth stands for nodes: 1,000, doubled for each ply.
fn limits(words: &[&str], position: &Position) -> (Option<Duration>, Option<u64>) {
    // A runner may send a time below zero.
    let number =
        |name: &str| words.windows(2).find(|pair| pair[0] == name)?[1].parse::<i64>().ok().map(|it| it.max(0) as u64);
    let time = |name| number(name).map(Duration::from_millis);
    let (left, increment) = if position.to_move() == Side::X { ("p1time", "p1inc") } else { ("p2time", "p2inc") };
    let clock = time(left)
        .map(|left| Clock { left: BySide { x: left, o: left }, increment: time(increment).unwrap_or_default() });
    let time = time("movetime").or(clock.map(|clock| clock.time_for(position)));
    let nodes = number("nodes").or(number("depth").map(|depth| 1000 << depth.min(40)));
    (time.map(|time| time.saturating_sub(OVERHEAD).max(time / 2)), nodes)
}
