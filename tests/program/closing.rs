//! How a WebSocket ends, by RFC 6455.

use std::io::{Read, Write};

use tungstenite::Message;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;

use crate::support::{Page, Server, new_game, place};

/// A frame that begins with this byte, under a mask of zeros.
fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    let length = match payload.len() {
        short @ ..126 => vec![0x80 | short as u8],
        long => [&[0xff][..], &(long as u64).to_be_bytes()].concat(),
    };
    [&[first][..], &length, &[0; 4], payload].concat()
}

#[test]
fn a_bad_frame_closes_only_its_own_socket_with_the_code_for_its_fault_and_no_reset() {
    let server = Server::start(&[]);
    let mut bystander = Page::open(&server);
    let half = vec![b' '; 300_000];
    for (name, bytes, code) in [
        ("binary", frame(0x82, b"{}"), CloseCode::Unsupported),
        ("too long", frame(0x81, &vec![b' '; 5_000_000]), CloseCode::Size),
        ("too long in parts", [frame(0x01, &half), frame(0x80, &half)].concat(), CloseCode::Size),
        ("not UTF-8", frame(0x81, b"\xff"), CloseCode::Invalid),
        ("not masked", b"\x81\x02{}".to_vec(), CloseCode::Protocol),
        ("a reserved bit", frame(0xc1, b"{}"), CloseCode::Protocol),
        ("a reserved opcode", frame(0x83, b""), CloseCode::Protocol),
        ("a part of nothing", frame(0x80, b"{}"), CloseCode::Protocol),
        ("a reserved close code", frame(0x88, &1005u16.to_be_bytes()), CloseCode::Protocol),
    ] {
        let mut page = Page::open(&server);
        page.socket.get_mut().write_all(&bytes).expect(name);
        assert_eq!(page.close_code(), code, "{name}");
        assert_eq!(page.socket.get_mut().read(&mut [0]).expect(name), 0, "{name}");
    }
    assert_eq!(bystander.act(place(0)), "");
}

#[test]
fn a_pages_close_frame_is_answered_even_when_a_snapshot_is_due() {
    let server = Server::start(&[]);
    for _ in 0..50 {
        let mut page = Page::open(&server);
        page.socket.write(Message::text(r#"{"type":"ask","id":1,"request":{"type":"set-weights"}}"#)).unwrap();
        page.socket.close(Some(CloseFrame { code: CloseCode::Away, reason: "".into() })).unwrap();
        assert_eq!(page.close_code(), CloseCode::Away);
        assert!(matches!(page.socket.read(), Err(tungstenite::Error::ConnectionClosed)));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_search_closes_the_sockets_and_exits_cleanly() {
    let mut server = Server::start(&[]);
    let mut page = Page::open(&server);
    assert_eq!(page.act(new_game("6^3", Some("level8"))), "");
    assert_eq!(page.act(place(0)), "");
    let kill = format!("kill -INT {}", server.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(page.close_code(), CloseCode::Away);
    drop(page);
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}
