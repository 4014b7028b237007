//! The real program under limits of the system's, with a measure of what it took.

use super::sized;
use crate::rig::{Folder, Output};
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const FOUR_GIB: &str = "--as=4294967296";
/// A limit on the size of files under which mods still load: it also binds the files in memory
/// that wasmtime keeps their data in.
pub const LEAST_ROOM: usize = 100_000;

pub struct Measured {
    pub output: Output,
    pub time: Duration,
    /// The most that was seen resident.
    pub mib: u64,
}

/// What a shell runs to start its arguments under `limit`. A write past a limit on the size of
/// files is then cut short and fails, as on a full disk.
pub fn script(limit: &str) -> String {
    format!("trap '' XFSZ; exec prlimit {limit} \"$0\" \"$@\"")
}

/// A line of `/proc/…/status`, in MiB.
pub fn memory(process: &str, line: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib: u64 = status.split_once(line)?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib >> 10)
}

/// Runs `shiver` with the words of `line`, under an option of `prlimit`.
#[track_caller]
pub fn run(folder: &Folder, limit: &str, line: &str) -> Measured {
    let mut shell = Command::new("sh");
    shell.args(["-c", &script(limit), env!("CARGO_BIN_EXE_shiver")]);
    let start = Instant::now();
    let command = folder.prepare(&mut shell, line).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let read =
        |pipe: Box<dyn Read + Send>| std::thread::spawn(|| std::io::read_to_string(pipe).unwrap());
    let stdout = read(Box::new(child.stdout.take().unwrap()));
    let stderr = read(Box::new(child.stderr.take().unwrap()));
    // Past this, it has hung. A million seeds take about five minutes.
    let guard = Duration::from_secs(60 * sized(5, 30));
    let mut mib = 0;
    while child.try_wait().unwrap().is_none() {
        mib = memory(&child.id().to_string(), "VmHWM:").unwrap_or(mib);
        if start.elapsed() > guard {
            child.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let time = start.elapsed();
    let status = child.wait().unwrap();
    let stdout = stdout.join().unwrap();
    let stderr = stderr.join().unwrap();
    let Some(status) = status.code() else { panic!("shiver {line}: {status}\n{stderr}") };
    Measured { output: Output { status, stdout, stderr }, time, mib }
}

impl Measured {
    /// What it printed with `--json`. It must have succeeded.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.output.status, 0, "{:.2000}", self.output.stderr);
        serde_json::from_str(&self.output.stdout).unwrap()
    }
}

impl std::fmt::Display for Measured {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ms, {} MiB", self.time.as_millis(), self.mib)
    }
}

/// Does `test`, which is all of the calling test, in a process of its own under the cap of 4 GiB.
#[track_caller]
pub fn capped(test: impl FnOnce()) {
    let mut command = Command::new("prlimit");
    command.arg(FOUR_GIB).arg(std::env::current_exe().unwrap());
    run_in_child(command, test);
}

/// Does `test`, which is all of the calling test, in a process where no other test is running.
#[track_caller]
pub fn alone(test: impl FnOnce()) {
    run_in_child(Command::new(std::env::current_exe().unwrap()), test);
}

/// Has `command`, which starts this program again, run only the calling test. There it does `test`.
#[track_caller]
fn run_in_child(mut command: Command, test: impl FnOnce()) {
    const IS_CHILD: &str = "SHIVER_TEST_IS_CHILD";
    if std::env::var_os(IS_CHILD).is_some() {
        return test();
    }
    let output = command
        .arg(std::thread::current().name().unwrap())
        .args(["--exact", "--include-ignored", "--nocapture"])
        .env(IS_CHILD, "1")
        .output()
        .unwrap();
    let printed = [output.stdout, output.stderr].concat();
    let printed = String::from_utf8_lossy(&printed);
    crate::rig::assert_has(&printed, &["ok. 1 passed"]);
    // What the test measured is passed on, without the test harness's own words.
    for line in printed.lines() {
        if let Some(start) = line.find("limit ").or(line.find("soak: ")) {
            println!("{}", &line[start..]);
        }
    }
}
