//! The `shiver` program.

fn main() -> std::process::ExitCode {
    shiver::main()
}
