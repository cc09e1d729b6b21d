use super::*;
use crate::play::{Cause, Mode, Offer, Record};

/// A service whose file another program has locked, until that connection is dropped.
fn locked(folder: &Path) -> (Rig, rusqlite::Connection) {
    let rig = Rig::on(folder);
    let other = rusqlite::Connection::open(folder.join("qubik.sqlite")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    rig.service.ledger.store.wait_for_locks(false);
    (rig, other)
}

#[test]
fn a_match_teaches_the_learner_and_all_of_it_outlasts_the_program() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::on(folder.path());
    let tab = rig.open(OWNER);
    let setup = Setup { mode: Mode::Match, opponent: Some(Computer::PRIORITY), ..Setup::default() };
    rig.act(tab, Action::NewGame { setup });
    let (first, other) = (rig.sitting(tab).game.id, Store::open(folder.path()).unwrap());
    while rig.sitting(tab).game.match_outcome().is_none() {
        match rig.sitting(tab).game.offers().first() {
            Some(_) => rig.act(tab, Action::Accept { offer: Offer::SecondGame }),
            None => rig.place(tab),
        }
        // What is shown is already there for another program to read.
        assert_eq!(
            other.game(OWNER, other.current_game(OWNER).unwrap().unwrap()).unwrap().game,
            *rig.sitting(tab).game
        );
    }
    let Sitting { game, progress, .. } = rig.sitting(tab);
    let (causes, lines) = (Vec::from_iter(progress.lessons.iter().map(|lesson| lesson.cause)), game.match_lines());
    assert_eq!(causes, [Cause::Match { game: game.id, made: lines.o, conceded: lines.x }]);
    rig.ask(tab, Request::Resume { game: first }).unwrap();
    assert_eq!(rig.sitting(tab).game, game, "a match has one second game");
    drop(rig);
    let mut again = Rig::on(folder.path());
    let tab = again.open(OWNER);
    assert_eq!((again.sitting(tab).game, again.sitting(tab).progress), (game, progress));
    assert_eq!(other.count_games(OWNER).unwrap(), 2);
}

#[test]
fn two_programs_on_one_game_stay_in_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Rig::on(folder.path());
    let tab = first.open(OWNER);
    first.act(tab, Action::NewGame { setup: two_people() });
    let mut second = Rig::on(folder.path());
    assert_eq!(second.open(OWNER), tab);
    first.place(tab);
    first.ask(tab, Request::SetWeights { weights: None }).unwrap();
    second.pass(1000);
    assert_eq!((second.sitting(tab).game.moves().len(), second.sitting(tab).progress.lessons.len()), (1, 1));
    second.place(tab);
    first.pass(1000);
    assert_eq!((first.sitting(tab).game.moves().len(), first.sitting(tab).game), (2, second.sitting(tab).game));
}

#[test]
fn with_a_folder_that_cannot_be_written_play_goes_on_with_a_warning_that_names_it_to_the_owner_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rig = Rig::on(&file.path().join("under a file"));
    let (tab, guest) = (rig.open(OWNER), rig.open(Visitor::Guest(1)));
    rig.place(tab);
    assert_eq!(rig.sitting(tab).game.moves().len(), 2);
    assert!(rig.sitting(tab).unsaved.unwrap().contains("under a file"));
    assert_eq!(rig.sitting(guest).unsaved.as_deref(), Some("the server cannot write to its disk"));
}

#[test]
fn moves_made_while_the_file_is_locked_are_stored_when_it_is_free() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, other) = locked(folder.path());
    let tab = rig.open(OWNER);
    rig.place(tab);
    let Sitting { game, unsaved, .. } = rig.sitting(tab);
    assert!(unsaved.unwrap().contains("another program has locked it"));
    rig.ask(tab, Request::Resume { game: game.id }).unwrap();
    drop(other);
    rig.close();
    let mut again = Rig::on(folder.path());
    let tab = again.open(OWNER);
    assert_eq!(again.sitting(tab).game, game);
}

#[test]
fn while_nothing_can_be_stored_guests_can_pile_up_only_so_much() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, other) = locked(folder.path());
    let records = vec![Record::read_all("1a1").unwrap().remove(0); 1000];
    let mut import = |guest| rig.service.import(Visitor::Guest(guest), records.clone());
    assert!((0..5).all(|guest| import(guest).is_ok()));
    assert!(import(5).unwrap_err().to_string().contains("nothing new can be added for now"));
    drop(other);
    rig.close();
    assert_eq!(Store::open(folder.path()).unwrap().count_games(Visitor::Guest(4)).unwrap(), 1000);
}

#[test]
fn guests_cannot_fill_memory_when_it_stands_in_for_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rig = Rig::on(&file.path().join("under a file"));
    let mut record = Record::read_all("1a1").unwrap().remove(0);
    record.tags.push(("Note".into(), "a".repeat(9_000_000)));
    let is_taken = [1, 2, 3].map(|guest| rig.service.import(Visitor::Guest(guest), vec![record.clone()]).is_ok());
    assert_eq!(is_taken, [true, true, false]);
}

#[test]
fn while_nothing_can_be_stored_only_those_with_something_to_lose_stay_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let (mut rig, _other) = locked(folder.path());
    let guests = [1, 2].map(Visitor::Guest);
    let tabs = guests.map(|guest| rig.open(guest));
    rig.place(tabs[0]);
    rig.step(tabs.map(Event::Left));
    rig.pass(games::IDLE_MS);
    assert_eq!(guests.map(|guest| rig.service.tables.sitting(guest).is_some()), [true, false]);
}

#[test]
fn an_idle_game_leaves_memory_and_comes_back_from_the_store() {
    let (mut rig, guest) = (Rig::new(), Visitor::Guest(1));
    let (tab, _) = (rig.open(guest), rig.open(OWNER));
    rig.place(tab);
    rig.step([Event::Left(tab)]);
    let kept_after = [games::IDLE_MS - POLL_MS, POLL_MS].map(|millis| {
        rig.pass(millis);
        [guest, OWNER].map(|visitor| rig.service.tables.sitting(visitor).is_some())
    });
    assert_eq!(kept_after, [[true, true], [false, true]]);
    let again = rig.open(guest);
    assert_eq!(rig.sitting(again).game, rig.sitting(tab).game);
}
