//! The rules of `docs/architecture.md` that can be read off the sources.

// The rules.
mod content_names;
mod cycles;
mod layers;
mod libraries;
mod platform;

// What reads the sources for them.
mod imports;
mod paths;
mod sources;
mod tokens;
