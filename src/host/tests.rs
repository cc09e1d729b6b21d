use std::path::Path;
use std::sync::mpsc::Receiver;

use super::*;
use crate::engine::{Bot, Budget};
use crate::play::{Action, Cause, Computer, Intent, Mode, Offer, Seat, Setup, Visitor};

const OWNER: Visitor = Visitor::Owner;

struct Sender(mpsc::Sender<Sitting>);

impl Watcher for Sender {
    fn show(&self, sitting: &Sitting) {
        let _ = self.0.send(sitting.clone());
    }

    fn is_gone(&self) -> bool {
        false
    }
}

struct Front {
    host: Host,
    shown: Receiver<Sitting>,
    latest: Sitting,
}

impl Front {
    fn open(folder: &Path) -> Front {
        let host = Host::start(Store::open(folder), Options { seed: 1, pace: Duration::ZERO, keeps_current: true });
        let (watcher, shown) = mpsc::channel();
        host.ask(|hall| hall.watch(OWNER, Sender(watcher)));
        Front { host, latest: shown.recv().unwrap(), shown }
    }

    fn wait(&mut self, until: impl Fn(&Sitting) -> bool) {
        self.latest = self.shown.try_iter().last().unwrap_or(self.latest.clone());
        while !until(&self.latest) {
            self.latest = self.shown.recv_timeout(Duration::from_secs(60)).unwrap();
        }
    }

    /// Acts, and waits until it is the person's turn again.
    fn act(&mut self, action: Action) {
        let game = &self.latest.game;
        let intent = Intent { game: game.id, revision: game.revision, from: Seat::Person(OWNER), action };
        self.host.ask(|hall| hall.act(OWNER, intent)).unwrap();
        self.wait(|sitting| sitting.game.pending().is_none());
    }

    fn place(&mut self) {
        self.act(Action::Place { cell: Bot::RULES.choose(self.latest.game.position(), 0, Budget::UNLIMITED).unwrap() });
    }
}

#[test]
fn a_match_teaches_the_learner_and_all_of_it_outlasts_the_program() {
    let folder = tempfile::tempdir().unwrap();
    let mut front = Front::open(folder.path());
    front.act(Action::NewGame {
        setup: Setup { mode: Mode::Match, opponent: Some(Computer::PRIORITY), ..Setup::default() },
    });
    while front.latest.game.match_outcome().is_none() {
        match front.latest.game.offers().first() {
            Some(_) => front.act(Action::Accept { offer: Offer::SecondGame }),
            None => front.place(),
        }
        // What is shown is already there for another program to read.
        let stored = Store::open(folder.path()).unwrap().current_game(OWNER).unwrap().unwrap();
        assert_eq!(stored.game, *front.latest.game);
    }
    let (Sitting { game, progress, .. }, lines) = (front.latest.clone(), front.latest.game.match_lines());
    let causes: Vec<Cause> = progress.lessons.iter().map(|lesson| lesson.cause).collect();
    assert_eq!(causes, [Cause::Match { game: game.id, made: lines.o, conceded: lines.x }]);
    let first = front.host.ask(|hall| hall.store().history(OWNER, 1, 1).unwrap()[0].0);
    front.host.ask(move |hall| hall.resume(OWNER, first)).unwrap();
    front.wait(|sitting| sitting.game.id == first);
    front.act(Action::Accept { offer: Offer::SecondGame });
    assert_eq!(front.latest.game, game, "a match has one second game");
    drop(front);
    let again = Front::open(folder.path());
    assert_eq!((again.latest.game, again.latest.progress), (game, progress));
    assert_eq!(again.host.ask(|hall| hall.store().history(OWNER, 0, 9).unwrap().len()), 2);
}

#[test]
fn two_programs_on_one_game_stay_in_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Front::open(folder.path());
    first.act(Action::NewGame { setup: Setup { opponent: None, ..Setup::default() } });
    let mut second = Front::open(folder.path());
    first.place();
    first.host.ask(|hall| hall.set_weights(OWNER, None)).unwrap();
    second.wait(|sitting| sitting.game.moves().len() == 1 && sitting.progress.lessons.len() == 1);
    second.place();
    first.wait(|sitting| sitting.game.moves().len() == 2);
    assert_eq!(first.latest.game, second.latest.game);
}

#[test]
fn with_a_folder_that_cannot_be_written_play_goes_on_with_a_warning() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut front = Front::open(&file.path().join("under a file"));
    front.place();
    assert_eq!(front.latest.game.moves().len(), 2);
    assert!(front.latest.unsaved.unwrap().starts_with("cannot write to"));
}

#[test]
fn moves_made_while_the_file_is_locked_are_stored_when_it_is_free() {
    let folder = tempfile::tempdir().unwrap();
    let mut front = Front::open(folder.path());
    let other = rusqlite::Connection::open(folder.path().join("qubik.sqlite")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    front.place();
    assert!(front.latest.unsaved.as_ref().unwrap().contains("another program has locked it"));
    let game = Arc::clone(&front.latest.game);
    let id = game.id;
    front.host.ask(move |hall| hall.resume(OWNER, id)).unwrap();
    drop((other, front));
    assert_eq!(Front::open(folder.path()).latest.game, game);
}
