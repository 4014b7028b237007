//! The real program in a pseudo-terminal, and the screen that it draws.

use crate::rig::Folder;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// Only a test that is failing ever waits this long. `PATIENCE`, in seconds, shortens that.
fn patience() -> Duration {
    Duration::from_secs(std::env::var("PATIENCE").map_or(240, |seconds| seconds.parse().unwrap()))
}

pub struct Tty {
    pub parser: vt100::Parser,
    /// How many bytes the program has written.
    pub received: usize,
    /// The last of them.
    tail: Vec<u8>,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn blank(cols: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0)
}

impl Tty {
    /// Starts `shiver` with the words of `line`, at 80 × 24.
    pub fn start(folder: &Folder, line: &str) -> Self {
        Self::start_program(folder, env!("CARGO_BIN_EXE_shiver").as_ref(), line)
    }

    pub fn start_program(folder: &Folder, program: &std::path::Path, line: &str) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(crate::rig::arguments(line));
        command.cwd(folder.path(""));
        command.env("SHIVER_HOME", folder.path("home"));
        command.env("CARGO_BUILD_BUILD_DIR", crate::rig::build_folder());
        command.env("TERM", "xterm-256color");
        command.env_remove("COLORTERM");
        for name in ["NO_COLOR", "COLORFGBG", "LC_ALL", "LC_CTYPE", "LANG"] {
            command.env_remove(name);
        }
        for (name, value) in &folder.variables {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        let parser = blank(80, 24);
        let keyboard = pair.master.take_writer().unwrap();
        Self { parser, received: 0, tail: Vec::new(), child, master: pair.master, keyboard, output }
    }

    pub fn screen(&self) -> String {
        self.parser.screen().contents()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Reads until the screen shows `text`.
    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        while !self.screen().contains(text) {
            self.read(text);
        }
        self
    }

    /// Reads until the screen no longer shows `text`, and the cursor is back.
    #[track_caller]
    pub fn loses(&mut self, text: &str) -> &mut Self {
        while self.screen().contains(text) || self.parser.screen().hide_cursor() {
            self.read("the shell");
        }
        self
    }

    /// Clicks on the first character of `text`.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.find(text);
        self.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    #[track_caller]
    pub fn hover(&mut self, text: &str) -> &mut Self {
        let (column, row) = self.find(text);
        self.press(&format!("\x1b[<35;{column};{row}M"))
    }

    /// Counted from 1, as a terminal reports the mouse.
    #[track_caller]
    fn find(&mut self, text: &str) -> (usize, usize) {
        let rows = self.sees(text).rows();
        let found = rows
            .iter()
            .zip(1..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() + 1, row)));
        found.unwrap()
    }

    pub fn rows(&self) -> Vec<String> {
        self.parser.screen().rows(0, 1024).map(|row| row.trim_end().to_owned()).collect()
    }

    /// Reads until `text` is shown and its frame is whole, which it is when the cursor's hiding ends it.
    #[track_caller]
    pub fn settles_on(&mut self, text: &str) -> &mut Self {
        self.sees(text);
        while !self.tail.ends_with(b"\x1b[?25l") {
            self.read(text);
        }
        self
    }

    /// Reads on to the end of the next frame.
    #[track_caller]
    pub fn draws(&mut self) -> &mut Self {
        self.tail.clear();
        self.settles_on("")
    }

    /// Reads until nothing has come for `time`.
    #[allow(dead_code, reason = "only the benchmarks use it")]
    pub fn rests(&mut self, time: Duration) -> &mut Self {
        while let Ok(bytes) = self.output.recv_timeout(time) {
            self.parser.process(&bytes);
        }
        self
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    #[track_caller]
    fn read(&mut self, awaited: &str) {
        let Ok(bytes) = self.output.recv_timeout(patience()) else {
            panic!("{awaited:?} never appeared:\n{}", self.screen());
        };
        self.received += bytes.len();
        self.parser.process(&bytes);
        self.tail.drain(..self.tail.len().saturating_sub(8));
        self.tail.extend(bytes);
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser = blank(cols, rows);
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    /// Has the terminal say that it is 0 × 0, while it shows 80 × 24.
    #[allow(dead_code, reason = "the benchmarks do not use it")]
    pub fn report_no_size(&mut self) -> &mut Self {
        self.parser = blank(80, 24);
        self.master.resize(size(0, 0)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let command = format!("kill -s {name} {}", self.id());
        assert!(
            std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success()
        );
        self
    }

    /// Reads to the end, and checks that the program succeeded.
    #[track_caller]
    pub fn succeeds(&mut self) -> &mut Self {
        assert!(self.ends_with_success(), "it failed:\n{}", self.screen());
        self
    }

    /// Reads to the end, and checks that the program failed or was killed.
    #[track_caller]
    pub fn fails(&mut self) -> &mut Self {
        assert!(!self.ends_with_success(), "it succeeded:\n{}", self.screen());
        self
    }

    /// Reads to the end, and says whether the program succeeded.
    #[track_caller]
    pub fn ends_with_success(&mut self) -> bool {
        loop {
            match self.output.recv_timeout(patience()) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap().success(),
                Err(RecvTimeoutError::Timeout) => panic!("it never ended:\n{}", self.screen()),
            }
        }
    }

    /// Whether a shell would be usable: the normal screen, a cursor, and typing echoed by the line.
    pub fn is_restored(&self) -> bool {
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        let screen = self.parser.screen();
        !screen.alternate_screen() && !screen.hide_cursor() && modes.contains("ICANON")
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = self.child.kill();
        }
    }
}
