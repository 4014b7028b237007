//! The terminal when the program is suspended or panics, and the program when the terminal goes.

use super::BRAWL;
use crate::rig::{Folder, assert_has};
use crate::terminal::tty::Tty;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(120));
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn suspended_it_leaves_the_shell_usable_and_comes_back() {
    let folder = Folder::new();
    let mut tty = Tty::start(folder.write("s.toml", BRAWL), "--scenario s.toml --save a");
    let ways: [fn(&mut Tty) -> &mut Tty; 2] = [|tty| tty.press("\x1a"), |tty| tty.signal("TSTP")];
    for suspend in ways {
        suspend(tty.settles_on("x exit")).loses("x exit");
        let status = format!("/proc/{}/status", tty.id());
        wait_until(|| std::fs::read_to_string(&status).unwrap().contains("(stopped)"));
        assert!(tty.is_restored());
        assert!(!tty.signal("CONT").sees("x exit").is_restored());
    }
    assert!(tty.press(".").sees("Turn 1").press("xx").succeeds().is_restored());
}

#[test]
fn after_a_panic_the_shell_is_usable_and_shows_the_message() {
    // Nothing is known to make the game panic, so this program runs itself to do so.
    if std::env::var_os("IN_A_TERMINAL").is_some() {
        let _tui = shiver::unstable::tui::Tui::open(false).unwrap();
        panic!("the lamp went out");
    }
    let mut folder = Folder::new();
    folder.variables = vec![("IN_A_TERMINAL", "1"), ("RUST_BACKTRACE", "0")];
    let line = "--nocapture after_a_panic_the_shell_is_usable";
    let mut tty = Tty::start_program(&folder, &std::env::current_exe().unwrap(), line);
    assert!(tty.fails().is_restored());
    assert_has(&tty.screen(), &["the lamp went out"]);
}

#[test]
fn when_its_terminal_closes_it_ends_whether_or_not_a_signal_tells_it() {
    for is_signalled in [true, false] {
        let folder = Folder::new();
        let pair = native_pty_system().openpty(PtySize::default());
        let pair = pair.unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_shiver"));
        command.args(["--scenario", "s.toml", "--save", "a"]);
        command.cwd(folder.write("s.toml", BRAWL).path(""));
        command.env("SHIVER_HOME", folder.path("home"));
        command.set_controlling_tty(is_signalled);
        let mut child = pair.slave.spawn_command(command).unwrap();
        // A frame ends by hiding the cursor.
        let codes = BufReader::new(pair.master.try_clone_reader().unwrap()).split(b'l');
        assert!(codes.map(Result::unwrap).any(|code| code.ends_with(b"\x1b[?25")));
        drop(pair);

        let start = Instant::now();
        wait_until(|| {
            let has_hung = start.elapsed() > Duration::from_secs(60);
            if has_hung {
                _ = child.kill();
                panic!("it was left spinning");
            }
            child.try_wait().unwrap().is_some()
        });
        assert_eq!(folder.json("replay a")["turn"], 0);
    }
}
