//! The twisty cube, with two tabs, lost answers, restarts and a date that jumps.

use bytesize::ByteSize;
use serde_json::{Value, json};

use super::*;
use crate::cube::{Algorithm, Size, Syllabus, Topic};
use crate::play::{Finish, Mat, Moment, PageId, Practice, SolveTime, Timer};

const GUEST: Visitor = Visitor::Guest(7);
const TEACH: Method = Method::Teach { syllabus: Syllabus::Beginner };

/// Two turns from solved, and ranked.
fn short_scramble() -> Errand {
    Errand::SetUp(Box::new(Practice::scrambled(Size::THREE, Algorithm::parse("R U", Size::THREE).unwrap())))
}

fn turn(name: &str) -> Handling {
    Handling::Turn { turn: name.into() }
}

impl Rig {
    fn open_cube(&mut self, visitor: Visitor) -> ClientId {
        let tab = self.open(visitor);
        self.step([Event::Said(tab, FromClient::WatchCube)]);
        tab
    }

    fn cube(&self, tab: ClientId) -> &CubeSitting {
        self.tabs[&tab].cube.as_ref().unwrap()
    }

    fn mat(&self, tab: ClientId) -> Mat {
        self.cube(tab).mat.clone()
    }

    /// Each tab is a page of its own.
    fn seen(&self, tab: ClientId) -> Seen {
        Seen { page: PageId(tab.0 as u32), revision: self.cube(tab).mat.revision }
    }

    /// Each action has its reading of the page's clock.
    fn send(&mut self, tab: ClientId, seen: Seen, batch: &[(Handling, u64)]) -> Result<(), String> {
        let act = |(action, millis)| CubeAct { action, at: Moment { clock: seen.page, millis } };
        self.step([Event::Said(tab, FromClient::ActOnCube { seen, batch: batch.iter().cloned().map(act).collect() })]);
        match self.tab(tab).told.pop() {
            Some(ToClient::CubeAnswer { revision, refusal }) if revision == seen.revision => {
                refusal.map_or(Ok(()), Err)
            }
            _ => panic!("every batch is answered"),
        }
    }

    #[track_caller]
    fn handle(&mut self, tab: ClientId, action: Handling, millis: u64) {
        self.send(tab, self.seen(tab), &[(action, millis)]).unwrap();
    }

    fn run(&mut self, tab: ClientId, errand: Errand) -> Result<(), String> {
        self.ask(tab, Request::CubeErrand { seen: self.seen(tab), errand }).map(drop)
    }
}

#[test]
fn a_visitors_watchers_stay_in_step_and_a_stale_one_changes_nothing() {
    let mut rig = Rig::new();
    let [first, second, stranger] = [OWNER, OWNER, GUEST].map(|visitor| rig.open_cube(visitor));
    let (elsewhere, stale) = (rig.open(OWNER), rig.seen(second));
    rig.run(first, short_scramble()).unwrap();
    rig.handle(first, turn("U'"), 0);
    let solving = rig.mat(first);
    assert_eq!((rig.mat(second), rig.mat(stranger)), (solving.clone(), Mat::default()));
    assert!(rig.tab(elsewhere).cube.is_none());
    let refusal = Err("the cube was changed meanwhile".into());
    assert_eq!(rig.send(second, stale, &[(turn("F"), 0)]), refusal);
    for errand in [Errand::Scramble, Errand::Reset { size: Size::TWO }, Errand::Guide { method: TEACH }] {
        assert_eq!(rig.ask(second, Request::CubeErrand { seen: stale, errand }).map(drop), refusal);
    }
    assert_eq!(rig.mat(first), solving);
}

#[test]
fn work_is_refused_if_the_cube_moved_meanwhile() {
    let mut rig = Rig::new();
    let [first, second] = [OWNER; 2].map(|visitor| rig.open_cube(visitor));
    rig.run(first, short_scramble()).unwrap();
    for errand in [Errand::Open { link: "1~2~R~~1".into() }, Errand::Guide { method: TEACH }] {
        let request = Request::CubeErrand { seen: rig.seen(first), errand };
        rig.step([Event::Said(first, FromClient::Ask { id: 0, request })]);
        rig.handle(second, turn("F"), 0);
        let turned = rig.mat(second);
        rig.settle();
        assert!(matches!(rig.tab(first).told.pop(), Some(ToClient::Refusal { .. })));
        assert_eq!(rig.mat(first), turned);
    }
}

#[test]
fn a_batch_is_made_whole_or_not_at_all() {
    let mut rig = Rig::new();
    let tab = rig.open_cube(OWNER);
    rig.run(tab, short_scramble()).unwrap();
    let (before, seek) = (rig.mat(tab), (Handling::Seek { made: 0 }, 0));
    let solved_then_wrong = vec![(turn("U'"), 0), (turn("R'"), 900), (turn("R U"), 950)];
    for batch in [solved_then_wrong, vec![(turn("R"), 0); 101], vec![seek; 2]] {
        assert!(rig.send(tab, rig.seen(tab), &batch).is_err());
    }
    let fresh = rig.open_cube(OWNER);
    assert_eq!((rig.mat(fresh), rig.cube(fresh).times.count), (before, 0));
}

#[test]
fn a_page_that_lost_its_answer_can_tell_after_a_restart_and_nothing_is_made_twice() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::on(folder.path());
    let [first, second] = [OWNER; 2].map(|visitor| rig.open_cube(visitor));
    let (seen, batch) = (rig.seen(first), [(turn("R"), 0), (turn("U"), 10)]);
    rig.send(first, seen, &batch).unwrap();
    rig.handle(second, turn("F"), 0);
    rig.close();
    let mut rig = Rig::on(folder.path());
    let again = rig.open_cube(OWNER);
    assert_eq!(rig.mat(again).authors, [(PageId(1), 2), (seen.page, 1)]);
    assert!(rig.send(again, seen, &batch).is_err());
    assert_eq!(rig.mat(again).practice.path().to_string(), "R U F");
}

#[test]
fn a_time_is_that_between_the_turns_whenever_they_arrive_and_whatever_the_date() {
    // The line is cut before the first turn, or after it, or the date is put back an hour.
    for (delay, jump, millis) in [(0, 0, 10_600), (27_360, 0, 14_000), (5000, -3_600_000, 5000)] {
        let mut rig = Rig::new();
        let tab = rig.open_cube(OWNER);
        rig.run(tab, short_scramble()).unwrap();
        rig.handle(tab, turn("U'"), 500);
        rig.now.wall += jump;
        rig.pass(delay);
        rig.handle(tab, turn("R'"), 500 + u64::from(millis));
        assert_eq!(rig.cube(tab).times.latest, [SolveTime { millis, moves: 2 }]);
    }
}

#[test]
fn a_solve_that_another_page_or_the_last_release_began_earns_no_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::on(folder.path());
    let [first, second] = [OWNER; 2].map(|visitor| rig.open_cube(visitor));
    for last in [second, first] {
        rig.run(first, short_scramble()).unwrap();
        rig.handle(first, turn("U'"), 500);
        if last == first {
            let database = rusqlite::Connection::open(folder.path().join("qubik.sqlite")).unwrap();
            database.execute("UPDATE cubes SET first_turn = NULL", []).unwrap();
        }
        rig.handle(last, turn("R'"), 900);
        let Practice { finish, timer, .. } = rig.mat(first).practice;
        assert_eq!((finish, timer, rig.cube(first).times.count), (Some(Finish::OtherClock), Timer::Stopped(None), 0));
    }
}

#[test]
fn undo_brings_back_a_replaced_cube_with_its_turns_guide_and_timer_even_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::on(folder.path());
    let tab = rig.open_cube(OWNER);
    rig.run(tab, Errand::Open { link: "1~4~Rw_U~~2".into() }).unwrap();
    rig.handle(tab, turn("F"), 500);
    rig.run(tab, Errand::Guide { method: Method::Solve }).unwrap();
    rig.handle(tab, turn("F'"), 600);
    let mut mine = rig.mat(tab).practice;
    mine.left_at = 2;
    assert_eq!((mine.guide.is_some(), mine.made(), mine.ahead().len()), (true, 2, 2));
    let stickers = "UFUFRRRRFDFDDBDBLLLLUBUB".into();
    let link = "1~5~2R~~1".into();
    for errand in
        [Errand::Scramble, Errand::Reset { size: Size::TWO }, Errand::Open { link }, Errand::Paint { stickers }]
    {
        rig.run(tab, errand).unwrap();
        let replaced = rig.mat(tab);
        rig.close();
        rig = Rig::on(folder.path());
        assert_eq!((rig.open_cube(OWNER), rig.mat(tab)), (tab, replaced.clone()));
        rig.handle(tab, Handling::Undo, 0);
        assert_eq!((rig.mat(tab).practice, rig.mat(tab).later), (mine.clone(), vec![replaced.practice]));
    }
    // Redo takes back that undo, though the guide has turns to come.
    rig.handle(tab, Handling::Redo, 0);
    assert_eq!(rig.mat(tab).earlier.last(), Some(&mine));
}

#[test]
fn a_snapshot_says_each_turn_in_words_once() {
    let mut rig = Rig::new();
    let tab = rig.open_cube(OWNER);
    rig.run(tab, Errand::Guide { method: Method::Algorithm { text: "(R U)2500".into() } }).unwrap();
    let text = serde_json::to_string(rig.cube(tab)).unwrap();
    let snapshot: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&snapshot["glossary"][1]["name"], &snapshot["turns"][4999]), (&json!("U"), &json!(1)));
    assert!(text.len() < 12_000, "{}", text.len());
}

#[test]
fn a_guests_cubes_count_towards_their_share_and_a_solve_under_way_goes_on() {
    let mut rig = Rig::new();
    let tab = rig.open_cube(GUEST);
    let share = |rig: &Rig| rig.service.ledger.store.bytes_of(GUEST).unwrap();
    rig.run(tab, Errand::Guide { method: Method::Algorithm { text: "(R U)1000".into() } }).unwrap();
    rig.run(tab, short_scramble()).unwrap();
    let before = share(&rig);
    assert!((4400..5000).contains(&before), "{before}");
    rig.handle(tab, Handling::Undo, 0);
    rig.handle(tab, Handling::Redo, 0);
    assert_eq!(share(&rig), before);
    rig.service.options.limits.disk_each = ByteSize(4000);
    rig.send(tab, rig.seen(tab), &[(turn("U'"), 0), (turn("R'"), 900)]).unwrap();
    assert_eq!((rig.mat(tab).practice.finish, rig.cube(tab).times.count), (Some(Finish::NoSpace), 0));
    assert!(rig.run(tab, short_scramble()).unwrap_err().contains("that you can save here"));
}

#[test]
fn the_terminal_shares_its_times_with_the_page_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (mut page, mut terminal) = (Rig::on(folder.path()), Rig::with(Store::open(folder.path()), FrontEnd::Terminal));
    let tab = page.open_cube(OWNER);
    page.handle(tab, turn("F"), 0);
    let (saved, screen) = (page.mat(tab), terminal.open_cube(OWNER));
    assert_eq!(terminal.mat(screen), Mat::default());
    terminal.run(screen, short_scramble()).unwrap();
    terminal.send(screen, terminal.seen(screen), &[(turn("U'"), 0), (turn("R'"), 900)]).unwrap();
    terminal.close();
    page.pass(1000);
    assert_eq!((page.mat(tab), page.cube(tab).times.best), (saved, Some(900)));
}

#[test]
fn a_cube_that_cannot_be_read_is_left_until_a_new_one_is_begun() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::on(folder.path());
    let tab = rig.open_cube(OWNER);
    rig.handle(tab, turn("F"), 0);
    let database = rusqlite::Connection::open(folder.path().join("qubik.sqlite")).unwrap();
    database.execute("UPDATE cubes SET made = 9", []).unwrap();
    rig.pass(1000);
    assert!(rig.cube(tab).unreadable.as_ref().unwrap().contains("more turns than it holds"));
    assert!(rig.send(tab, rig.seen(tab), &[(turn("R"), 0)]).is_err());
    rig.run(tab, Errand::Reset { size: Size::TWO }).unwrap();
    assert_eq!((rig.mat(tab).practice.size(), &rig.cube(tab).unreadable), (Size::TWO, &None));
}

#[test]
fn a_watched_cube_is_read_from_the_store_only_once() {
    let mut rig = Rig::new();
    let tab = rig.open_cube(OWNER);
    rig.handle(tab, turn("F"), 0);
    // The service's own connection makes no news.
    let blank = [crate::store::Change::Cube(OWNER, Mat::default().into())];
    rig.service.ledger.store.write(&blank, 0).unwrap();
    let second = rig.open_cube(OWNER);
    assert_eq!(rig.mat(second).practice.made(), 1);
    rig.step([Event::Left(tab), Event::Left(second)]);
    let third = rig.open_cube(OWNER);
    assert_eq!(rig.mat(third), Mat::default());
}

#[test]
fn an_exercise_comes_with_its_one_stage_and_keeps_a_stray_turn_through_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::on(folder.path());
    let tab = rig.open_cube(OWNER);
    rig.run(tab, Errand::Exercise { topic: Topic::TopCross }).unwrap();
    let fresh = rig.mat(tab).practice;
    let guide = fresh.guide.as_ref().unwrap();
    assert_eq!((guide.stages.len(), &*guide.stages[0].name, fresh.ranked), (1, "Top cross", false));
    rig.handle(tab, turn("B"), 0);
    rig.close();
    let mut rig = Rig::on(folder.path());
    let tab = rig.open_cube(OWNER);
    assert_eq!(rig.mat(tab).practice.asked().unwrap().to_string(), "B'");
    rig.handle(tab, Handling::Undo, 0);
    assert_eq!(rig.mat(tab).practice, fresh);
    rig.run(tab, Errand::Reset { size: Size::TWO }).unwrap();
    let refusal = rig.run(tab, Errand::Exercise { topic: Topic::TopCross });
    assert_eq!(refusal, Err("on 2x2x2 there is no stage called Top cross".into()));
}
