//! Errors and warnings with a place and a hint.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use shiver_sdk::Text;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// A file's name and text, for showing a place in it.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Some bytes of a [`Source`].
#[derive(Debug, Clone)]
pub struct Location {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Location {
    /// The text that it covers.
    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    /// A part of it, in bytes from its start.
    pub fn part(&self, span: Range<usize>) -> Self {
        let start = self.span.start;
        Self { source: self.source.clone(), span: start + span.start..start + span.end }
    }

    /// Its first line, which is all that is worth underlining of a long value.
    fn headline(&self) -> Range<usize> {
        let text = &self.source.text;
        let start = text.floor_char_boundary(self.span.start);
        let end = text.ceil_char_boundary(self.span.end).max(start);
        start..text[start..end].find('\n').map_or(end, |length| start + length)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.source.text[..self.headline().start].matches('\n').count() + 1;
        write!(f, "{}:{line}", self.source.name)
    }
}

/// One thing that is wrong.
#[derive(Debug, Clone)]
pub struct Diagnostic(Box<Parts>);

#[derive(Debug, Clone)]
struct Parts {
    is_warning: bool,
    message: String,
    place: Option<Location>,
    hint: Option<String>,
    also: Option<(Location, String)>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Parts { is_warning: false, message, place: None, hint: None, also: None }))
    }

    pub fn warning(message: impl Into<String>) -> Self {
        let mut warning = Self::error(message);
        warning.0.is_warning = true;
        warning
    }

    /// A failure to `verb` the file at `path`.
    pub fn io(verb: &str, path: &Path, error: &std::io::Error) -> Self {
        Self::error(format!("cannot {verb} {}: {error}", path.display()))
    }

    /// Gives it a place, unless it already has a more exact one.
    pub fn at(mut self, place: &Location) -> Self {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }

    /// Says what to do about it.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Shows a second place.
    pub fn also(mut self, place: &Location, label: impl Into<String>) -> Self {
        self.0.also = Some((place.clone(), label.into()));
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn hint_text(&self) -> &str {
        self.0.hint.as_deref().unwrap_or_default()
    }

    /// The message and hint in one line, for where there is no room for a snippet.
    pub fn brief(&self) -> String {
        match &self.0.hint {
            Some(hint) => format!("{}; {hint}", self.0.message),
            None => self.0.message.clone(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { is_warning, message, place, hint, also } = &*self.0;
        let level = if *is_warning { Level::WARNING } else { Level::ERROR };
        let (message, hint) = (Text::clipped(message), hint.as_deref().map(Text::clipped));
        let Some(place) = place else {
            write!(f, "{}: {message}", if *is_warning { "warning" } else { "error" })?;
            return hint.map_or(Ok(()), |hint| write!(f, "\n  help: {hint}"));
        };
        let mut group = Group::with_title(level.primary_title(&*message));
        let second =
            also.iter().map(|(place, label)| (place, AnnotationKind::Context, Some(&**label)));
        for (place, kind, label) in
            [(place, AnnotationKind::Primary, hint.as_deref())].into_iter().chain(second)
        {
            let snippet = Snippet::source(&place.source.text).path(&place.source.name);
            group = group.element(snippet.annotation(kind.span(place.headline()).label(label)));
        }
        let report = Renderer::plain().render(&[group]);
        report.lines().enumerate().try_for_each(|(n, line)| {
            write!(f, "{}{}", if n == 0 { "" } else { "\n" }, Text::clipped(line))
        })
    }
}

impl serde::Serialize for Diagnostic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Parts { is_warning, message, place, hint, .. } = &*self.0;
        let level = if *is_warning { "warning" } else { "error" };
        let place = place.as_ref().map(Location::to_string);
        serde_json::json!({ "level": level, "message": message, "place": place, "hint": hint })
            .serialize(serializer)
    }
}

/// Why something could not be done: one problem or several, each shown with its place and a hint.
#[derive(Debug, Clone)]
pub struct Error {
    pub problems: Vec<Diagnostic>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    const SHOWN: usize = 20;

    /// Fails if there are any `problems`.
    pub fn check(problems: Vec<Diagnostic>) -> Result<()> {
        if problems.is_empty() { Ok(()) } else { Err(Self { problems }) }
    }
}

impl From<Diagnostic> for Error {
    fn from(problem: Diagnostic) -> Self {
        Self { problems: vec![problem] }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown: Vec<String> = Vec::new();
        for problem in self.problems.iter().take(Self::SHOWN).map(Diagnostic::to_string) {
            // A mistake in a definition comes up again in each one that extends it.
            if !shown.contains(&problem) {
                shown.push(problem);
            }
        }
        f.write_str(&shown.join("\n\n"))?;
        match self.problems.len().saturating_sub(Self::SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n\n… and {more} more"),
        }
    }
}

impl std::error::Error for Error {}

impl std::error::Error for Diagnostic {}

/// The one of `known` that `name` is most likely a slip for. An id also matches by its bare name.
pub fn near_miss<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > 128 {
        return None;
    }
    let bare = |id: &str| id.rsplit(':').next().unwrap_or_default().to_lowercase();
    let distance =
        |id: &str| (strsim::osa_distance(&bare(name), &bare(id)), strsim::osa_distance(name, id));
    let tolerance = (bare(name).len() / 3).max(1);
    let scored = known.into_iter().take(2000).map(|id| (distance(id), id));
    scored.min().filter(|&((bare, _), _)| bare <= tolerance).map(|(_, id)| id)
}

/// A hint for an unknown `name`: its near miss, or else what there is to choose from.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    if let Some(meant) = near_miss(name, known.clone()) {
        return format!("did you mean `{meant}`?");
    }
    let some: Vec<String> = known.into_iter().take(41).map(|name| format!("`{name}`")).collect();
    match some.len() {
        0 => "there are none".into(),
        1 => format!("there is only {}", some[0]),
        2..=40 => format!("expected one of {}", some.join(", ")),
        _ => format!("expected one of {}, …", some[..40].join(", ")),
    }
}
