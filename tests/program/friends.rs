//! Games by link, as the server referees and keeps them.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Folder, OPEN, Page, Server, place, terms, wait_until};

fn action(kind: &str) -> Value {
    json!({ "type": kind })
}

/// Two guests in a 3x3 game. The first is X.
fn meet(server: &Server, clock: Value) -> (String, [Page; 2]) {
    let (mut x, mut o) = (Page::guest(server), Page::guest(server));
    let room = x.invite(terms("3x3", clock)).unwrap();
    [&mut x, &mut o].into_iter().for_each(|page| page.enter(&room).unwrap());
    assert_eq!(o.act(action("join")), "");
    (room, [x, o])
}

fn play(pages: &mut [Page; 2], cells: &[i64]) {
    for &cell in cells {
        let made = pages.iter().map(|page| page.game["board"]["moves"].as_u64().unwrap()).max().unwrap();
        let mover = &mut pages[made as usize % 2];
        mover.until(|game| game["board"]["moves"] == made);
        assert_eq!(mover.act(place(cell)), "");
    }
}

#[test]
fn looking_at_a_link_takes_no_seat_and_tells_no_secret() {
    let server = Server::start(&OPEN);
    let [mut maker, mut preview, mut friend] = [(); 3].map(|()| Page::guest(&server));
    let room = maker.invite(terms("3x3", Value::Null)).unwrap();
    let invitation: Value = serde_json::from_str(&server.get(&format!("/api/invitation/{room}"), &[]).body).unwrap();
    assert_eq!(invitation["link"], format!("http://qubik.example/#friend={room}"));
    [&mut maker, &mut preview, &mut friend].into_iter().for_each(|page| page.enter(&room).unwrap());
    assert_eq!((&friend.game["room"]["stage"], &friend.game["room"]["side"]), (&json!("waiting"), &Value::Null));
    assert_eq!(friend.act(action("join")), "");
    assert_eq!(preview.act(action("join")), "somebody else has taken the seat");
    assert_eq!(preview.act(place(0)), "you are not playing in this game");
    assert_eq!((&friend.game["room"]["side"], &preview.game["room"]["watchers"]), (&json!("o"), &json!(1)));
    let seen = format!("{invitation} {} {}", preview.game, friend.game);
    assert!(!seen.contains(&maker.token) && !seen.contains(maker.cookie.split_once('=').unwrap().1));
}

#[test]
fn a_move_sent_twice_counts_once_even_from_a_new_connection() {
    let server = Server::start(&OPEN);
    let (room, mut pages) = meet(&server, Value::Null);
    let first = pages[0].intent(place(4));
    assert_eq!((pages[0].ask(&first), pages[0].ask(&first)), ("".into(), "the game has moved on".into()));
    play(&mut pages, &[0]);
    let mut again = pages[0].reopen(&server);
    again.enter(&room).unwrap();
    assert_eq!((again.ask(&first), &again.game["moves"]), ("the game has moved on".into(), &json!([4, 0])));
}

#[test]
fn a_finished_game_is_in_both_histories_and_no_other_and_stays_finished() {
    let server = Server::start(&OPEN);
    let (room, mut pages) = meet(&server, Value::Null);
    let mut watcher = Page::guest(&server);
    watcher.enter(&room).unwrap();
    play(&mut pages, &[0, 3, 1, 4]);
    assert_eq!(pages[0].history(1)["total"], 0);
    watcher.until(|game| game["board"]["moves"] == 4);
    assert_eq!(watcher.game["board"]["threats"], json!([]), "a warning would be a hint");
    assert_eq!(pages[1].act(action("resign")), "");
    // Neither asking for a rematch nor declining one stores the game again.
    assert_eq!(pages[1].act(json!({ "type": "propose", "wish": "rematch" })), "");
    for (page, wins) in pages.iter_mut().zip([1, 0]) {
        let history = page.history(1);
        assert_eq!(history["tallies"], json!([{ "opponent": "friend", "wins": wins, "draws": 0, "losses": 1 - wins }]));
        assert_eq!(history["games"][0]["summary"]["forfeit"], json!({ "by": "resignation", "loser": "o" }));
        let resumed = page.request(json!({ "type": "resume", "game": history["games"][0]["id"] }));
        assert!(resumed.unwrap_err().contains("cannot be taken up again"));
    }
    assert_eq!(watcher.history(1)["total"], 0);
    assert!(watcher.request(json!({ "type": "export", "game": watcher.game["id"] })).is_err());
    assert_eq!(Folder::at(server.data.path().into()).games().len(), 0);
}

#[test]
fn a_game_between_two_browsers_of_a_private_server_is_filed_as_one_by_link() {
    let server = Server::start(&[]);
    let mut pages = [(); 2].map(|()| Page::open(&server));
    let room = pages[0].invite(terms("3x3", Value::Null)).unwrap();
    pages.iter_mut().for_each(|page| page.enter(&room).unwrap());
    assert_eq!(pages[1].act(action("join")), "");
    pages[0].until(|game| game["room"]["stage"] == "playing");
    play(&mut pages, &[0, 3, 1, 4, 2]);
    let history = pages[0].history(1);
    assert_eq!((&history["total"], &history["games"][0]["summary"]["by_link"]), (&json!(1), &json!(true)));
    assert_eq!(history["tallies"], json!([{ "opponent": "link", "wins": 1, "draws": 0, "losses": 0 }]));
}

#[test]
fn a_killed_server_brings_back_the_game_the_proposal_and_the_clocks_and_charges_nobody_for_the_gap() {
    let mut server = Server::start(&OPEN);
    let owner_path = server.owner_path();
    let (room, mut pages) = meet(&server, json!({ "seconds": 600, "increment": 0 }));
    play(&mut pages, &[0, 3]);
    let proposed = Instant::now();
    assert_eq!(pages[1].act(json!({ "type": "propose", "wish": "takeback" })), "");
    let left = |page: &Page| page.game["room"]["clock"]["left"]["x"].as_u64().unwrap();
    let before = left(&pages[1]);
    server.kill();
    // The clock may be charged for as long as the server lived on, but not for the longer gap that follows.
    let lived = proposed.elapsed() + Duration::from_millis(1);
    sleep(lived + Duration::from_millis(500));
    server.restart(&OPEN);
    assert_eq!(server.owner_path(), owner_path);
    let [mut x, mut o] = pages.map(|page| page.reopen(&server));
    o.enter(&room).unwrap();
    let charged = Duration::from_millis(before.saturating_sub(left(&o)));
    assert!(charged <= lived && o.game["room"]["clock"]["delay"].as_u64() > Some(0), "{}", o.game["room"]);
    x.enter(&room).unwrap();
    assert_eq!((&x.game["moves"], &x.game["room"]["side"]), (&json!([0, 3]), &json!("x")));
    assert_eq!(x.act(json!({ "type": "agree", "wish": "takeback" })), "");
    o.until(|game| game["moves"] == json!([0]));
}

#[test]
fn a_clock_runs_out_with_nobody_there() {
    let server = Server::start(&OPEN);
    let (_, mut pages) = meet(&server, json!({ "seconds": 1, "increment": 0 }));
    play(&mut pages, &[0, 3]);
    let mut elsewhere = pages[1].reopen(&server);
    drop(pages);
    // The pause keeps it within its limit on messages.
    wait_until(|| (sleep(Duration::from_millis(100)), elsewhere.history(1)["total"] == 1).1);
    assert_eq!(elsewhere.history(1)["games"][0]["summary"]["forfeit"], json!({ "by": "time", "loser": "x" }));
}

#[test]
fn bad_links_and_terms_are_refused_with_their_cause() {
    let server = Server::start(&[]);
    let mut page = Page::open(&server);
    for (room, cause) in [("", "cut short"), ("1-00ff", "cut short"), ("1-0123456789abcdef", "no such game")] {
        assert!(page.enter(room).unwrap_err().contains(cause), "{room}");
    }
    assert_eq!(server.get("/api/invitation/nonsense", &[]).status, 404);
    for (terms, cause) in [
        (terms("8x8", Value::Null), "does not offer"),
        (terms("3x3", json!({ "seconds": 0, "increment": 0 })), "1 second to 3 hours"),
        (terms("3x3", json!({ "seconds": 60, "increment": u32::MAX })), "at most 3 minutes"),
    ] {
        assert!(page.invite(terms).unwrap_err().contains(cause), "{cause}");
    }
    assert_eq!(page.act(action("resign")), "that is not on offer now");
    page.token = "weak".into();
    assert!(page.invite(terms("3x3", Value::Null)).unwrap_err().contains("32 hexadecimal digits"));
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_the_secrets_and_a_damaged_token_makes_nobody_the_owner() {
    use std::os::unix::fs::PermissionsExt;
    let mut server = Server::start(&OPEN);
    let (owner_path, token) = (server.owner_path(), server.data.path().join("owner-token"));
    Page::guest(&server);
    for file in std::fs::read_dir(server.data.path()).unwrap().map(Result::unwrap) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
    }
    std::fs::write(&token, "0").unwrap();
    server.restart(&OPEN);
    assert!(server.messages().contains("owner-token is damaged"));
    assert_eq!(server.get(&owner_path, &[]).status, 403);
    assert_eq!(server.get(&format!("/?owner={:032}", 0), &[]).status, 403);
}
