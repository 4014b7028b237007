//! `shiver mod`, and `--native`.

mod mistakes;
mod native;
mod schemas;
mod sharing;
mod templates;
