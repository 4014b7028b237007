//! The `log!` macro, which a mod uses in place of `println!`.

/// Sends one line of [`log!`](crate::log) to the host. Under `cargo test`, where there is no host,
/// the line goes to standard error.
pub fn log(line: std::fmt::Arguments) {
    #[cfg(shiver_guest)]
    super::guest::log(&line.to_string());
    #[cfg(not(shiver_guest))]
    super::native::log(&line.to_string());
}

/// Prints a line for debugging. It takes the same arguments as `println!`, which prints nothing in
/// the sandbox.
///
/// `shiver run` shows the lines on standard error. They are not recorded.
#[macro_export]
macro_rules! log {
    ($($argument:tt)*) => { $crate::abi::log(::std::format_args!($($argument)*)) };
}
