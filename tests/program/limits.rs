//! What a server refuses for being too much.

use std::io::{Read, Write};

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::{OPEN, Page, Server, place, terms};

fn start(options: &[&str]) -> Server {
    Server::start(&[&OPEN, options].concat())
}

fn import(page: &mut Page, games: usize) -> Result<Value, String> {
    page.request(json!({ "type": "import", "text": "1a1 * ".repeat(games) }))
}

#[test]
fn unfinished_games_by_link_are_limited_for_a_guest_and_for_the_server() {
    let server = start(&["--max-games", "11"]);
    let (mut one, mut other) = (Page::guest(&server), Page::guest(&server));
    let invite = |page: &mut Page| page.invite(terms("3x3", Value::Null));
    let rooms: Vec<String> = (0..10).map(|_| invite(&mut one).unwrap()).collect();
    assert!(invite(&mut one).unwrap_err().starts_with("you have 10 unfinished games"));
    one.enter(&invite(&mut other).unwrap()).unwrap();
    assert!(one.act(json!({ "type": "join" })).starts_with("you have 10 unfinished games"));
    assert!(invite(&mut other).unwrap_err().starts_with("this server holds 11 games"));
    one.enter(&rooms[0]).unwrap();
    assert_eq!(one.act(json!({ "type": "call-off" })), "");
    assert!(invite(&mut one).is_ok());
}

#[test]
fn a_rematch_needs_both_players_to_be_within_their_limits() {
    let server = start(&[]);
    let (mut busy, mut idle) = (Page::guest(&server), Page::guest(&server));
    let room = busy.invite(terms("3x3", Value::Null)).unwrap();
    [&mut busy, &mut idle].into_iter().for_each(|page| page.enter(&room).unwrap());
    let rematch = json!({ "type": "propose", "wish": "rematch" });
    assert_eq!((idle.act(json!({ "type": "join" })), idle.act(json!({ "type": "resign" }))), Default::default());
    (0..10).for_each(|_| drop(busy.invite(terms("3x3", Value::Null)).unwrap()));
    assert_eq!(busy.act(rematch.clone()), "");
    assert!(idle.act(rematch).starts_with("your friend cannot begin another game"));
}

#[test]
fn links_that_are_called_off_still_count_towards_their_makers_share_of_the_disk() {
    let server = start(&["--max-guest-disk", "3kB"]);
    let mut page = Page::guest(&server);
    for _ in 0..3 {
        let room = page.invite(terms("3x3", Value::Null)).unwrap();
        page.enter(&room).unwrap();
        assert_eq!(page.act(json!({ "type": "call-off" })), "");
    }
    assert!(page.invite(terms("3x3", Value::Null)).unwrap_err().contains("3.0 kB"));
}

#[test]
fn watchers_are_limited_but_a_player_always_gets_in() {
    let server = start(&[]);
    let mut maker = Page::guest(&server);
    let room = maker.invite(terms("3x3", Value::Null)).unwrap();
    let mut watchers: Vec<Page> = (0..101).map(|_| Page::guest(&server)).collect();
    let refusals: Vec<String> = watchers.iter_mut().filter_map(|page| page.enter(&room).err()).collect();
    assert_eq!(refusals, ["this game has 100 watchers, which is the limit"]);
    assert_eq!(maker.enter(&room), Ok(()));
}

#[test]
fn a_guest_past_its_share_of_the_disk_plays_on_but_adds_nothing_until_it_deletes() {
    let server = start(&["--max-guest-disk", "10kB"]);
    let mut page = Page::guest(&server);
    let setup = json!({ "shape": "3x3", "goal": "first-line", "opponent": null, "starter": "x" });
    let new_game = json!({ "type": "new-game", "setup": setup });
    assert_eq!((page.act(new_game.clone()), page.act(place(0))), ("".into(), "".into()));
    let refusal = "that would pass the 10.0 kB that you can save here: delete some games from History";
    assert_eq!((import(&mut page, 9), import(&mut page, 8)), (Err(refusal.into()), Ok(json!(8))));
    assert_eq!(page.act(new_game.clone()), refusal);
    assert_eq!(page.invite(terms("3x3", Value::Null)), Err(refusal.into()));
    assert_eq!(page.act(place(1)), "");
    assert_eq!(import(&mut Page::guest(&server), 1), Ok(json!(1)));
    let game = page.history(1)["games"][5]["id"].clone();
    page.request(json!({ "type": "delete", "game": game })).unwrap();
    assert_eq!(page.act(new_game), "");
}

#[test]
fn on_a_full_server_only_the_owner_can_add_games() {
    let mut server = start(&["--max-disk", "400kB"]);
    let refusal = (0..100).find_map(|_| import(&mut Page::guest(&server), 100).err()).unwrap();
    assert!(refusal.starts_with("this server has used its 400.0 kB"), "{refusal}");
    let owner_path = server.owner_path();
    let mut owner = Page::with_cookie(&server, server.get(&owner_path, &[]).cookie());
    assert_eq!(import(&mut owner, 1000), Ok(json!(1000)));
    assert!(Page::guest(&server).act(place(0)).starts_with("this server has used"));
}

#[test]
fn a_page_that_sends_too_fast_is_refused_and_others_are_not() {
    let server = start(&[]);
    let (mut hasty, mut calm) = (Page::guest(&server), Page::guest(&server));
    // Long messages count for more, so this does not depend on the speed of the machine.
    let long = hasty.intent(json!({ "type": "redo", "padding": "x".repeat(400_000) }));
    let refusal = (0..50).map(|_| hasty.ask(&long)).find(|refusal| refusal != "there is nothing to redo");
    assert!(refusal.unwrap().contains("more than 50 messages a second"));
    assert_eq!(calm.act(place(0)), "");
}

#[test]
fn a_guests_seventeenth_tab_is_told_why_it_is_turned_away() {
    let server = start(&[]);
    let first = Page::guest(&server);
    let _others: Vec<Page> = (1..16).map(|_| first.reopen(&server)).collect();
    let mut socket = Page::connect(&server, &[("cookie", &first.cookie)]).unwrap();
    let Ok(Message::Close(Some(frame))) = socket.read() else { panic!("it was let in") };
    assert!(frame.reason.contains("open in 16 tabs"), "{frame}");
}

#[test]
fn slow_or_huge_headers_end_a_connection_but_a_quiet_page_stays() {
    let server = start(&[]);
    let mut page = Page::guest(&server);
    let (mut silent, mut slow, mut huge) = (server.connect(), server.connect(), server.connect());
    slow.write_all(b"GET / HTTP/1.1\r\nhost: local").unwrap();
    huge.write_all(&[&b"GET / HTTP/1.1\r\nlong: "[..], &[b'x'; 65_536]].concat()[..65_536]).unwrap();
    let mut status = [0; 12];
    huge.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 431");
    // A read that is still waiting after 30 s fails.
    for stream in [&mut silent, &mut slow] {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    assert_eq!(page.act(place(0)), "");
}
