//! Who a browser is on an open server, across restarts and beside other programs on the same host.

use serde_json::Value;

use crate::support::{OPEN, Page, Server, new_game, place, terms};

/// A browser with one game in its history.
fn after_a_move(mut page: Page) -> Page {
    assert_eq!((page.act(new_game("3x3", None)), page.act(place(4))), ("".into(), "".into()));
    page
}

fn games_of(server: &Server, cookies: &str) -> Value {
    Page::with_cookie(server, cookies).history(1)["total"].clone()
}

fn token_of(cookie: &str) -> &str {
    cookie.split_once('=').unwrap().1
}

#[test]
fn another_programs_cookie_does_not_make_a_guest_new() {
    let server = Server::start(&OPEN);
    let first = server.get("/", &[]);
    let again = server.get("/", &[("cookie", &format!("name=Zoë; {}; town=Köln", first.cookie()))]);
    assert_eq!(again.cookie(), first.cookie());
}

#[test]
fn a_guest_outlasts_a_change_of_port_even_with_the_cookie_of_the_first_release() {
    let mut server = Server::start(&OPEN);
    let guest = after_a_move(Page::guest(&server));
    let released = format!("qubik-{}={}", server.port(), token_of(&guest.cookie));
    assert_eq!(server.get("/main.js", &[("cookie", &released)]).cookie(), guest.cookie);
    server.move_to_another_port(&OPEN);
    let neighbours = format!("qubik-1={:032x}", 1);
    for cookies in [&guest.cookie, &released, &format!("{neighbours}; {released}")] {
        assert_eq!(server.get("/", &[("cookie", cookies)]).cookie(), guest.cookie);
        assert_eq!(games_of(&server, cookies), 1);
    }
}

#[test]
fn two_servers_on_one_host_keep_their_guests_apart() {
    let (first, second) = (Server::start(&OPEN), Server::start(&["--public-url", "http://qubik.example:8080"]));
    let guest = after_a_move(Page::guest(&first));
    let welcome = second.get("/", &[("cookie", &guest.cookie)]);
    let [(name, token), other] = [&guest.cookie, welcome.cookie()].map(|cookie| cookie.split_once('=').unwrap());
    assert!(name != other.0 && token != other.1, "{other:?}");
    assert_eq!(games_of(&first, &format!("{}; {}", welcome.cookie(), guest.cookie)), 1);
}

#[test]
fn only_the_holder_of_a_pass_stays_the_owner_when_a_private_server_is_opened() {
    let mut server = Server::start(&[]);
    after_a_move(Page::open(&server)).invite(terms("3x3", Value::Null)).unwrap();
    assert_eq!(server.request("POST", "/api/pass", &[("origin", "https://other.example")]).status, 403);
    let pass = server.request("POST", "/api/pass", &[]).cookie().to_owned();
    server.restart(&OPEN);
    assert!(!server.owner_path().contains(token_of(&pass)));
    let owner = server.get("/main.js", &[("cookie", &pass)]).cookie().to_owned();
    let late = server.request("POST", "/api/pass", &[]);
    let guessed = format!("qubik-pass-{}={:032x}", server.port(), 0);
    assert_eq!([&pass, &owner, late.cookie(), &guessed].map(|cookie| games_of(&server, cookie)), [1, 1, 0, 0]);
    server.restart(&OPEN);
    assert_eq!([&pass, &owner].map(|cookie| games_of(&server, cookie)), [0, 1]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_opened_with_an_address_that_works_once_and_holds_no_token() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    let programs = tempfile::tempdir().unwrap();
    let (opener, opened) = (programs.path().join("xdg-open"), programs.path().join("xdg-open.txt"));
    fs::write(&opener, "#!/bin/sh\necho \"$@\" > \"$0.txt\"\n").unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o700)).unwrap();
    let desktop = [("DISPLAY", ":0"), ("PATH", programs.path().to_str().unwrap())];
    let mut server = Server::run_with(tempfile::tempdir().unwrap(), &[&["--port", "0"][..], &OPEN].concat(), &desktop);
    let owner_path = server.owner_path();
    crate::support::wait_until(|| fs::read_to_string(&opened).is_ok_and(|text| text.ends_with('\n')));
    let address = fs::read_to_string(&opened).unwrap();
    assert!(!address.contains(token_of(&owner_path)), "{address}");
    let path = address.trim().split_once(&server.address).unwrap().1;
    assert_eq!(server.get(&format!("/?ticket={:032x}", 0), &[]).status, 403);
    let first = server.get(path, &[]);
    assert_eq!((first.status, token_of(first.cookie())), (303, token_of(&owner_path)));
    assert_eq!(server.get(path, &[]).status, 403);
    assert_eq!(server.get(path, &[("cookie", first.cookie())]).status, 303);
}
