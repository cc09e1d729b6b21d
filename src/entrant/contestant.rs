//! An entry at play: it is asked for moves, and gives a legal one in time or forfeits.

use std::time::{Duration, Instant};

use super::handin::loader::Loader;
use super::handin::{Language, Manner, defines_move};
use super::launch::Launch;
use super::process::Process;
use super::ugi::Engine;
use super::{Entry, Failure, Forfeit, Kind, Log, Question, Reason, function, program, sandbox, ugi};
use crate::board::Cell;
use crate::engine::{Budget, Player};

enum State {
    Idle,
    Bot(Player),
    Engine(Engine),
    Loaded(Loader),
}

pub struct Contestant {
    entry: Entry,
    log: Log,
    state: State,
    /// Made when it is first needed.
    launch: Option<Launch>,
    breakdown: Option<String>,
}

impl Contestant {
    pub fn new(entry: Entry, log: Log) -> Contestant {
        Contestant { entry, log, state: State::Idle, launch: None, breakdown: None }
    }

    /// Whether it can be started at all. This asks for no move, and runs no hand-in.
    pub fn check_start(&self) -> Result<(), Forfeit> {
        let refusal = |cause| Forfeit::new(Reason::Crash, cause);
        match &self.entry.kind {
            Kind::Bot(_) => return Ok(()),
            Kind::Function(words) | Kind::Ugi(words) => {
                program::check(words, self.entry.folder.as_deref()).map_err(refusal)?
            }
            Kind::Handin(_) => {}
        }
        let launch = self.make_launch().map_err(refusal)?;
        match (&launch.room, &self.entry.kind) {
            (Some(_), _) => sandbox::check().map_err(|cause| refusal(format!("a sandbox cannot be made: {cause}"))),
            (None, Kind::Handin(_)) => Ok(()),
            (None, _) => match Process::start(&launch, &[], false, &Log::Nowhere) {
                Err(Failure::Forfeit(forfeit)) => Err(*forfeit),
                _ => Ok(()),
            },
        }
    }

    /// Why this machine could not run it, if that is why it gave no move.
    pub fn breakdown(&self) -> Option<&str> {
        self.breakdown.as_deref()
    }

    pub fn speaks_ugi(&self) -> bool {
        matches!(self.manner(), Some(Manner::Ugi(_)))
    }

    /// An engine's response to one of UGI's queries, if it gives one. Here the position may be finished.
    pub fn query(&mut self, question: &Question, query: &str) -> Result<Option<String>, Failure> {
        let mut engine = match std::mem::replace(&mut self.state, State::Idle) {
            State::Engine(engine) => engine,
            _ => Engine::new(self.launch()?, &self.log),
        };
        engine.query(question, query).inspect(|_| self.state = State::Engine(engine))
    }

    /// Forgets the last game.
    pub fn new_game(&mut self) {
        match &mut self.state {
            State::Engine(engine) => engine.new_game(),
            state => *state = State::Idle,
        }
    }

    /// A legal move, and the time that it took to think. After a failure its process is gone, so that a late reply
    /// can never be read as another move.
    pub fn choose(&mut self, question: &Question) -> Result<(Cell, Duration), Failure> {
        self.ask(question).map_err(|failure| {
            self.breakdown = if let Failure::Broken(cause) = &failure { Some(cause.clone()) } else { None };
            failure.amended(|forfeit| {
                forfeit.reproduce = self.reproduce(question);
                if forfeit.reason == Reason::Silence {
                    forfeit.detail += self.why_move_is_not_called().unwrap_or_default();
                }
            })
        })
    }

    fn ask(&mut self, question: &Question) -> Result<(Cell, Duration), Failure> {
        let state = std::mem::replace(&mut self.state, State::Idle);
        if let Kind::Bot(bot) = self.entry.kind {
            let mut player = if let State::Bot(player) = state { player } else { Player::new(bot) };
            let answer = think(&mut player, question);
            self.state = State::Bot(player);
            return answer;
        }
        let launch = self.launch()?;
        match (self.manner(), state) {
            (Some(Manner::Ugi(_)), state) => {
                let mut engine =
                    if let State::Engine(engine) = state { engine } else { Engine::new(launch, &self.log) };
                engine.choose(question).inspect(|_| self.state = State::Engine(engine))
            }
            (Some(Manner::Loaded(language)), state) => {
                let mut loader = match state {
                    State::Loaded(loader) => loader,
                    _ => Loader::start(&launch, language, question, &self.log)?,
                };
                loader.choose(question).inspect(|_| self.state = State::Loaded(loader))
            }
            _ => function::choose(&launch, question, &self.log),
        }
    }

    fn manner(&self) -> Option<Manner> {
        match &self.entry.kind {
            Kind::Bot(_) => None,
            Kind::Function(_) => Some(Manner::Function(None)),
            Kind::Ugi(_) => Some(Manner::Ugi(None)),
            Kind::Handin(_) => self.entry.kit.handin.as_ref().map(|handin| handin.manner()),
        }
    }

    fn launch(&mut self) -> Result<Launch, Failure> {
        let launch = self.launch.clone().map_or_else(|| self.make_launch(), Ok).map_err(Failure::Broken)?;
        Ok(self.launch.insert(launch).clone())
    }

    fn make_launch(&self) -> Result<Launch, String> {
        let Entry { kind, folder, kit, .. } = &self.entry;
        match (kind, &kit.handin) {
            (Kind::Function(words) | Kind::Ugi(words), _) => {
                Launch::of_command(words, folder.as_deref(), kit.owns_folder, kit.sandbox.as_ref())
            }
            (_, Some(handin)) => {
                let unpacked = handin.unpack().map_err(|error| format!("a hand-in cannot be unpacked: {error}"))?;
                let interpreters = handin.manner().language().map(Language::programs).unwrap_or_default();
                Launch::of_handin(unpacked, handin.main(), interpreters, kit.sandbox.as_ref())
            }
            (_, None) => Err(format!("the files of {} were not read", self.entry.name)),
        }
    }

    /// A shell command that asks it the same again. What ran in a sandbox is not let out of it.
    fn reproduce(&self, question: &Question) -> String {
        let Entry { kind, folder, kit, .. } = &self.entry;
        let command = match (kind, &kit.sandbox) {
            (Kind::Bot(_), _) => return String::new(),
            (Kind::Function(words), None) => function::reproduce(words, question),
            (Kind::Ugi(words), None) => ugi::reproduce(words, question),
            (_, sandbox) => {
                let flag = match (kind, sandbox) {
                    (Kind::Handin(_), Some(_)) => "",
                    (_, Some(_)) => " --sandbox",
                    (_, None) => " --no-sandbox",
                };
                let [entry, position] = [kind.to_string(), question.position.to_string()];
                format!("qubik league check {}{flag}", shell_words::join([&entry, "--position", &position]))
            }
        };
        let go_there =
            folder.as_ref().map(|folder| format!("cd {} && ", shell_words::quote(&folder.to_string_lossy())));
        go_there.unwrap_or_default() + &command
    }

    /// The reason, if its file defines `move` and is run as a command all the same.
    fn why_move_is_not_called(&self) -> Option<&'static str> {
        if let Some(handin) = &self.entry.kit.handin {
            return handin.has_move_and_is_a_command().then_some(": it mentions argv, so it is run as a command");
        }
        let Kind::Function(words) = &self.entry.kind else { return None };
        let folder = self.entry.folder.clone().unwrap_or_default();
        let scripts = words.iter().filter(|word| Language::of(word).is_some()).map(|word| folder.join(word));
        let mut texts = scripts.map(|script| program::start_of(&script, 1 << 20));
        texts
            .any(|text| defines_move(&text) && !text.contains("argv"))
            .then_some(": it defines move, which nothing calls")
    }
}

fn think(player: &mut Player, question: &Question) -> Result<(Cell, Duration), Failure> {
    let started = Instant::now();
    let stop = |_| started.elapsed() >= question.advised || (question.stop)();
    let cell = player.choose(question.position, question.seed, Budget::UNLIMITED.stop_when(&stop));
    match cell {
        Ok(cell) if !(question.stop)() => question.accept(cell, started.elapsed()),
        _ => Err(Failure::Stopped),
    }
}
