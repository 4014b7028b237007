//! The real server, and a page without a browser.

use crate::rig::Folder;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

/// Only a test that is failing ever waits this long.
const PATIENCE: Duration = Duration::from_secs(240);

pub struct Served {
    /// With the port.
    pub host: String,
    pub token: String,
    child: Child,
}

impl Served {
    /// Starts `shiver serve` with the words of `line`.
    pub fn start(folder: &Folder, line: &str) -> Self {
        Self::start_with(Command::new(env!("CARGO_BIN_EXE_shiver")), folder, line)
    }

    /// Starts it with `command`, whose last word so far is the program.
    pub fn start_with(mut command: Command, folder: &Folder, line: &str) -> Self {
        let mut child = command
            .arg("serve")
            .args(line.split_whitespace())
            .current_dir(folder.path(""))
            .env("SHIVER_HOME", folder.path("home"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let mut parts = address.split('/').skip(2).map(String::from);
        let host = parts.next().unwrap_or_default();
        let token = parts.next().unwrap_or_default();
        let mut served = Self { host, token, child };
        assert!(!served.token.is_empty(), "{}", served.ends());
        served
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The head of the answer to `request`, in which `HOST` and `TOKEN` are its own.
    pub fn answer(&self, request: &str) -> String {
        let request = request.replace("HOST", &self.host).replace("TOKEN", &self.token);
        let mut stream = self.connect();
        // It may refuse before it has read everything.
        _ = stream.write_all(request.replace('\n', "\r\n").as_bytes());
        let lines = BufReader::new(stream).lines().map(Result::unwrap);
        lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// Opens the socket as a page does, and waits for the first frame.
    pub fn tab(&self) -> Tab {
        let Self { host, token, .. } = self;
        let mut request = format!("ws://{host}/{token}/socket").into_client_request().unwrap();
        request.headers_mut().insert("origin", format!("http://{host}").parse().unwrap());
        let (socket, _) = tungstenite::client(request, self.connect()).unwrap();
        let mut tab = Tab { socket, sent: 0, frame: Value::Null, received: Vec::new() };
        tab.send(json!({ "size": { "columns": 80, "rows": 24, "tiles": [40, 15] } }));
        tab
    }

    pub fn signal(&self, name: &str) {
        let command = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    pub fn interrupt(&mut self) -> String {
        self.signal("INT");
        self.ends()
    }

    /// Waits for it to succeed, and gives what it said on standard error.
    #[track_caller]
    pub fn ends(&mut self) -> String {
        let mut said = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        assert!(self.child.wait().unwrap().success(), "{said}");
        said
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub struct Tab {
    socket: WebSocket<TcpStream>,
    sent: u64,
    pub frame: Value,
    /// Every message so far.
    pub received: Vec<Value>,
}

impl Tab {
    /// Waits for the next message, or gives the code with which the socket is closed.
    pub fn read(&mut self) -> Result<(), u16> {
        let message: Value = match self.socket.read().unwrap() {
            Message::Close(frame) => return Err(frame.unwrap().code.into()),
            message => serde_json::from_slice(&message.into_data()).unwrap(),
        };
        if let Some(frame) = message.get("frame") {
            self.frame = frame.clone();
        }
        self.received.push(message);
        Ok(())
    }

    /// Sends `input`, and waits for the frame that answers it.
    pub fn send(&mut self, input: Value) -> &mut Self {
        self.socket.send(Message::text(input.to_string())).unwrap();
        self.sent += 1;
        while self.frame["heard"] != self.sent {
            self.read().unwrap();
        }
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.send(json!({ "key": if key == '\t' { "Tab".into() } else { key.to_string() } }));
        }
        self
    }

    /// Presses `key` until the game stops, and gives the reason that it sends.
    pub fn press_until_failure(&mut self, key: &str) -> String {
        loop {
            self.socket.send(Message::text(json!({ "key": key }).to_string())).unwrap();
            self.read().unwrap();
            if let Some(reason) = self.received.last().unwrap()["failure"].as_str() {
                return reason.into();
            }
        }
    }

    /// Sends `message`, and gives the code with which the socket is then closed.
    pub fn closing_after(mut self, message: impl Into<Message>) -> u16 {
        self.socket.send(message.into()).unwrap();
        std::iter::repeat_with(|| self.read()).find_map(Result::err).unwrap()
    }

    /// The classes of a cell of the level.
    pub fn classes(&self, x: i64, y: i64) -> &str {
        let [left, top, width] = [0, 1, 2].map(|n| self.frame["view"][n].as_i64().unwrap());
        let look = self.frame["cells"][((y - top) * width + x - left) as usize].as_u64().unwrap();
        self.frame["looks"][look as usize][1].as_str().unwrap()
    }

    /// The words of a region of the frame, such as `sidebar`, or of its `panel`.
    pub fn text(&self, name: &str) -> String {
        let mut texts = self.frame["texts"].as_array().unwrap().iter();
        let region = texts.find(|text| text["name"] == name).unwrap_or(&self.frame[name]);
        let mut words = String::new();
        for line in region["lines"].as_array().into_iter().flatten() {
            words
                .extend(line.as_array().unwrap().iter().map(|span| span["text"].as_str().unwrap()));
            words.push('\n');
        }
        words
    }

    /// The style sheets that it was sent last, other than the bundled one.
    pub fn themes(&self) -> Value {
        let last = self.received.iter().rev().find_map(|message| message["themes"].as_array());
        let mut themes = last.cloned().unwrap_or_default();
        themes.retain(|theme| !theme.as_str().unwrap().contains("setting-tiles-pictures"));
        themes.into()
    }
}
