//! The command line. Each subcommand reads its arguments, calls another module, prints what came of
//! that, and returns a status.

mod arena;
mod arguments;
mod capture;
mod chart;
mod describe;
mod dispatch;
mod encounter;
mod export;
mod fuel_text;
mod hunt;
mod mod_command;
mod mod_store;
mod mod_test;
mod output;
mod page_file;
mod play;
mod replay;
mod replay_page;
mod run;
mod serve;
mod sim;
mod status;
mod theme;
mod verify;
mod verify_text;

pub use dispatch::main;
