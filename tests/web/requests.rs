//! Whom the server answers.

use super::CRYPT;
use super::served::Served;
use crate::rig::{Folder, assert_has};
use serde_json::json;
use std::os::unix::fs::PermissionsExt;
use tungstenite::Message;

const UPGRADE: &str = "Connection: upgrade\nUpgrade: websocket\nSec-WebSocket-Version: 13\n\
    Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==";

fn in_the_crypt(folder: &Folder) -> Served {
    Served::start(folder.write("s.toml", CRYPT), "--scenario s.toml --save a")
}

#[track_caller]
fn check(served: &Served, request: &str, status: u16) {
    let answer = served.answer(&format!("{request}\n\n"));
    let start = &request[..request.len().min(200)];
    assert_eq!(answer.split(' ').nth(1), Some(&*status.to_string()), "{start}\n{answer}");
}

#[test]
fn the_page_needs_the_token_and_the_servers_own_name() {
    let folder = Folder::new();
    let served = in_the_crypt(&folder);
    let port = served.host.strip_prefix("127.0.0.1:").unwrap();
    check(&served, &format!("GET /TOKEN/ HTTP/1.1\nHost: localhost:{port}"), 200);
    assert_has(
        &served.answer("GET /TOKEN/ HTTP/1.1\nHost: HOST\n\n"),
        &["200 OK", "default-src 'none'", "frame-ancestors 'none'", "no-referrer", "no-store"],
    );
    for path in ["/", "/socket", "/TOKEN0/", "/?TOKEN", &format!("/{}/", &served.token[1..])] {
        check(&served, &format!("GET {path} HTTP/1.1\nHost: HOST"), 403);
    }
    for host in [&*format!("rebound.test:{port}"), "127.0.0.1", "HOST\nHost: other.test"] {
        check(&served, &format!("GET /TOKEN/ HTTP/1.1\nHost: {host}"), 403);
    }
    check(&served, "GET /TOKEN/ HTTP/1.0", 403);
    check(&served, "GET /TOKEN/ HTTP/1.1\nHost: HOST\nOrigin: http://other.test", 403);
}

#[test]
fn the_socket_needs_the_token_and_the_pages_own_origin() {
    let folder = Folder::new();
    let served = in_the_crypt(&folder);
    let request = |path, origin| format!("GET {path} HTTP/1.1\nHost: HOST\n{UPGRADE}{origin}");
    for origin in ["", "\nOrigin: null", "\nOrigin: http://127.0.0.1", "\nOrigin: https://HOST"] {
        check(&served, &request("/TOKEN/socket", origin), 403);
    }
    check(&served, &request("/guess/socket", "\nOrigin: http://HOST"), 403);
    check(&served, &request("/TOKEN/socket", "\nOrigin: http://HOST"), 101);
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_only() {
    let folder = Folder::new();
    let served = in_the_crypt(&folder);
    let port: u16 = served.host.strip_prefix("127.0.0.1:").unwrap().parse().unwrap();
    let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
    let rows = table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let listening = rows.filter(|row| row[3] == "0A" && row[1].ends_with(&format!(":{port:04X}")));
    let loopback = format!("{:08X}:{port:04X}", u32::from_ne_bytes([127, 0, 0, 1]));
    assert_eq!(listening.map(|row| row[1]).collect::<Vec<_>>(), [loopback]);
}

#[test]
fn oversized_and_malformed_requests_are_refused_and_the_game_goes_on() {
    let folder = Folder::new();
    let served = in_the_crypt(&folder);
    let mut tab = served.tab();
    let get = |more: &str| format!("GET /TOKEN/ HTTP/1.1\nHost: HOST\n{more}");
    check(&served, &get(&format!("Cookie: {}", "a".repeat(70_000))), 431);
    check(&served, &get(&format!("Cookie: {}", "a".repeat(1 << 20))), 431);
    check(&served, &get(&["A: b"; 500].join("\n")), 431);
    check(&served, &format!("GET /TOKEN/{} HTTP/1.1\nHost: HOST", "a".repeat(70_000)), 414);
    check(&served, &get("Content-Length: 99999999999"), 413);
    check(&served, &get("Transfer-Encoding: chunked"), 413);
    check(&served, &get("Content-Length: many"), 400);
    check(&served, &get("no colon"), 400);
    check(&served, "\u{1}\u{2} nonsense", 400);
    check(&served, "POST /TOKEN/ HTTP/1.1\nHost: HOST", 405);
    check(&served, "GET /TOKEN/../a HTTP/1.1\nHost: HOST", 404);
    check(&served, "GET /TOKEN/socket HTTP/1.1\nHost: HOST\nOrigin: http://HOST", 400);
    assert_eq!(tab.press("d").frame["turn"], 1);
}

#[test]
fn a_bad_message_closes_its_socket_and_plays_nothing() {
    let folder = Folder::new();
    let served = in_the_crypt(&folder);
    let long = format!("{{\"key\":\"d\"}}{}", " ".repeat(2000));
    for text in ["d", "{}", "{\"click\":[2147483647,0]}", "{\"entry\":-1}", &long] {
        assert_eq!(served.tab().closing_after(text), 1008, "{text}");
    }
    assert_eq!(served.tab().closing_after(Message::binary(vec![0])), 1008);
    assert_eq!(served.tab().frame["turn"], 0);
}

#[test]
fn no_size_and_no_place_makes_it_panic() {
    let folder = Folder::new();
    let mut served = in_the_crypt(&folder);
    let mut tab = served.tab();
    for (letters, tiles) in [(0, 0), (40, 0), (40, 1), (u16::MAX, u8::MAX)] {
        tab.send(
            json!({ "size": { "columns": letters, "rows": letters, "tiles": [tiles, tiles] } }),
        );
        for screen in ["", "v", "?", "m"] {
            tab.press(screen);
            for far in [i16::MIN, i16::MAX] {
                tab.send(json!({ "hover": [far, far] })).send(json!({ "click": [far, far] }));
            }
            tab.send(json!({ "entry": u32::MAX })).send(json!({ "key": "no such key" }));
            tab.send(json!({ "key": "Esc" }));
        }
    }
    assert_has(&served.interrupt(), &["Turn 0 of seed 0 is saved"]);
}

#[test]
fn an_address_lasts_only_while_a_page_may_be_waiting_for_it() {
    let folder = Folder::new();
    let address = |served: &Served| (served.host.clone(), served.token.clone());
    let mut first = in_the_crypt(&folder);
    let _waiting = first.tab();
    let beside = Served::start(&folder, "--scenario s.toml --save b");
    assert!(beside.token != first.token && beside.token.len() == 32);
    first.interrupt();
    let kept = folder.path("home/address.txt").metadata().unwrap();
    assert_eq!(kept.permissions().mode() & 0o777, 0o600);

    let mut second = in_the_crypt(&folder);
    assert_eq!(address(&second), address(&first));
    let mut tab = second.tab();
    tab.press("x");
    assert_eq!(tab.closing_after(r#"{"key":"x"}"#), 4001);
    second.ends();
    assert_ne!(in_the_crypt(&folder).token, first.token);
}

#[test]
fn a_port_that_is_taken_is_an_error_before_any_run_begins() {
    let folder = Folder::new();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let line = format!("serve --game classic --save a --port {port}");
    folder.refuses(&line, &[&format!("cannot listen on port {port}"), "--port"]);
    assert!(!folder.path("a").exists());
}
