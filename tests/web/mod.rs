//! `serve`, `export` and `replay --html`, as far as they can be tested with no browser.
//! `tests/browser` has the rest.

mod export;
mod export_game;
#[cfg(target_os = "linux")]
mod hanging_up;
mod playing;
mod requests;
mod resuming;
mod screens;
pub mod served;
mod sprites;
mod themes;

const CRYPT: &str = "map = '''
##############
#@..........s#
##############'''
legend.s = 'core:skeleton'";
