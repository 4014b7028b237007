//! The `shiver` program.

/// The system's allocator asks the kernel for a thread's memory a page at a time, which slows loading.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    shiver::main()
}
