//! The engine names nothing of the standard library that reaches a platform.

use super::sources::{ENGINE, SourceFile, assert_no_violations, read_crate};

const PLATFORM_MODULES: [&str; 5] = ["env", "fs", "net", "process", "thread"];
const CLOCKS: [&str; 2] = ["Instant", "SystemTime"];

fn violations(file: &SourceFile) -> Vec<String> {
    let mut violations = Vec::new();
    for path in &file.paths {
        if let [library, module, ..] = &path.segments[..]
            && library == "std"
            && PLATFORM_MODULES.contains(&module.as_str())
        {
            violations.push(format!("{}:{}: std::{module}", file.name, path.line));
        }
    }
    for token in &file.tokens {
        if CLOCKS.iter().any(|clock| token.is(clock)) {
            violations.push(format!("{}:{}: {}", file.name, token.line, token.text));
        }
    }
    violations
}

#[test]
fn the_engine_names_no_file_system_thread_process_network_or_clock() {
    let files = read_crate(ENGINE);
    assert!(!files.is_empty());
    let violations: Vec<String> = files.iter().flat_map(violations).collect();
    assert_no_violations(&violations);
}

#[test]
fn an_import_a_call_and_a_clock_are_caught() {
    let source = "use std::{fmt, fs::File};
        fn wait(until: Instant) { ::std::thread::park() } // No std::env here.";
    assert_eq!(
        violations(&SourceFile::parse("a.rs", source)),
        ["a.rs:1: std::fs", "a.rs:2: std::thread", "a.rs:2: Instant"]
    );
}
