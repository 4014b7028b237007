//! `shiver mod`, and `--native`.

mod mistakes;
mod native;
mod schemas;
mod sharing;
mod templates;
mod unused_data;
