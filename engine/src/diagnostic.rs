//! Errors and warnings that say where the problem is and what to do about it.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use shiver_sdk::Text;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// The most problems that an [`Error`] shows in full.
const MAX_PROBLEMS_SHOWN: usize = 20;
/// The most names that a hint lists.
const MAX_NAMES_LISTED: usize = 60;
/// These two limits bound the time that is spent looking for a near miss.
const MAX_NAMES_COMPARED: usize = 2000;
const MAX_COMPARED_NAME_BYTES: usize = 128;

/// A file's name and text, which are needed to show a location in it.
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

    /// A part of it. `span` is counted in bytes from its start.
    pub fn part(&self, span: Range<usize>) -> Self {
        let start = self.span.start;
        Self { source: self.source.clone(), span: start + span.start..start + span.end }
    }

    /// The span of its first line, which is all that is worth underlining of a long value.
    fn first_line(&self) -> Range<usize> {
        let text = &self.source.text;
        let start = text.floor_char_boundary(self.span.start);
        let end = text.ceil_char_boundary(self.span.end).max(start);
        match text[start..end].find('\n') {
            Some(length) => start..start + length,
            None => start..end,
        }
    }

    /// Its file, with its first line underlined and labelled.
    fn snippet<'a>(
        &'a self,
        kind: AnnotationKind,
        label: Option<&'a str>,
    ) -> Snippet<'a, Annotation<'a>> {
        let annotation = kind.span(self.first_line()).label(label);
        Snippet::source(&self.source.text).path(&self.source.name).annotation(annotation)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let before = &self.source.text[..self.first_line().start];
        let line = before.matches('\n').count() + 1;
        write!(f, "{}:{line}", self.source.name)
    }
}

/// One thing that is wrong. It is boxed, so that a `Result` that can hold one stays small.
#[derive(Debug, Clone)]
pub struct Diagnostic(Box<DiagnosticFields>);

#[derive(Debug, Clone)]
struct DiagnosticFields {
    severity: Severity,
    message: String,
    location: Option<Location>,
    hint: Option<String>,
    related: Option<RelatedLocation>,
}

#[derive(Debug, Clone, Copy)]
enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// A second location that helps to explain a problem.
#[derive(Debug, Clone)]
struct RelatedLocation {
    location: Location,
    label: String,
}

impl Diagnostic {
    fn new(severity: Severity, message: String) -> Self {
        let fields =
            DiagnosticFields { severity, message, location: None, hint: None, related: None };
        Self(Box::new(fields))
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    /// Something that is worth knowing, but may well be intended.
    pub fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message.into())
    }

    pub fn is_note(&self) -> bool {
        matches!(self.0.severity, Severity::Note)
    }

    /// A failure to do something to the file at `path`. `verb` is a word such as "read".
    pub fn io(verb: &str, path: &Path, error: &std::io::Error) -> Self {
        Self::error(format!("cannot {verb} {}: {error}", path.display()))
    }

    /// Gives it a location, unless it already has a more exact one.
    pub fn at(mut self, location: &Location) -> Self {
        if self.0.location.is_none() {
            self.0.location = Some(location.clone());
        }
        self
    }

    /// Says what to do about it.
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Shows a second location, with a label.
    pub fn also_at(mut self, location: &Location, label: impl Into<String>) -> Self {
        self.0.related = Some(RelatedLocation { location: location.clone(), label: label.into() });
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// The message, followed by the file and the line if it has a location.
    pub fn with_place(&self) -> String {
        match &self.0.location {
            Some(location) => format!("{} ({location})", self.0.message),
            None => self.0.message.clone(),
        }
    }

    /// Its hint, which is empty if it has none.
    pub fn hint_text(&self) -> &str {
        self.0.hint.as_deref().unwrap_or_default()
    }

    /// The message and the hint in one line, for where there is no room for a snippet.
    pub fn brief(&self) -> String {
        match &self.0.hint {
            Some(hint) => format!("{}; {hint}", self.0.message),
            None => self.0.message.clone(),
        }
    }
}

/// Messages and snippets can quote a mod's files. They pass through [`Text`], which limits their
/// length and removes anything that could control a terminal.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let DiagnosticFields { severity, message, location, hint, related } = &*self.0;
        let message = Text::clipped(message);
        let hint = hint.as_deref().map(Text::clipped);

        let Some(location) = location else {
            write!(f, "{}: {message}", severity.name())?;
            if let Some(hint) = hint {
                write!(f, "\n  help: {hint}")?;
            }
            return Ok(());
        };

        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(&*message));
        group = group.element(location.snippet(AnnotationKind::Primary, hint.as_deref()));
        if let Some(RelatedLocation { location, label }) = related {
            group = group.element(location.snippet(AnnotationKind::Context, Some(label)));
        }

        let report = Renderer::plain().render(&[group]);
        for (index, line) in report.lines().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            write!(f, "{}", Text::clipped(line))?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

impl serde::Serialize for Diagnostic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let DiagnosticFields { severity, message, location, hint, .. } = &*self.0;
        let json = serde_json::json!({
            "level": severity.name(),
            "message": message,
            "place": location.as_ref().map(Location::to_string),
            "hint": hint,
        });
        json.serialize(serializer)
    }
}

/// Why something could not be done: one problem or several, each shown with its place and a hint.
#[derive(Debug, Clone)]
pub struct Error {
    pub problems: Vec<Diagnostic>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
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
        for problem in self.problems.iter().take(MAX_PROBLEMS_SHOWN) {
            let text = problem.to_string();
            // A mistake in a definition comes up again in each one that extends it.
            if !shown.contains(&text) {
                shown.push(text);
            }
        }
        f.write_str(&shown.join("\n\n"))?;

        if self.problems.len() > MAX_PROBLEMS_SHOWN {
            write!(f, "\n\n… and {} more", self.problems.len() - MAX_PROBLEMS_SHOWN)?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// How far a known name is from a misspelt one. The order of the fields decides which is nearest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SpellingDistance<'a> {
    /// The number of edits between the two, ignoring case and any mod's name.
    bare_edits: usize,
    exact_edits: usize,
    known_name: &'a str,
}

/// The one of `known` that `name` is most likely a misspelling of. An id also matches by its bare
/// name.
pub fn near_miss<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > MAX_COMPARED_NAME_BYTES {
        return None;
    }
    let bare_name = bare_lowercase(name);
    let distances = known.into_iter().take(MAX_NAMES_COMPARED).map(|known_name| SpellingDistance {
        bare_edits: strsim::osa_distance(&bare_name, &bare_lowercase(known_name)),
        exact_edits: strsim::osa_distance(name, known_name),
        known_name,
    });
    let nearest = distances.min()?;

    let tolerance = (bare_name.len() / 3).max(1);
    if nearest.bare_edits <= tolerance { Some(nearest.known_name) } else { None }
}

fn bare_lowercase(id: &str) -> String {
    id.rsplit(':').next().unwrap_or_default().to_lowercase()
}

/// A hint for an unknown `name`: its near miss, or else what there is to choose from.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    if let Some(meant) = near_miss(name, known.clone()) {
        return format!("did you mean `{meant}`?");
    }

    let mut known = known.into_iter();
    let listed: Vec<String> =
        known.by_ref().take(MAX_NAMES_LISTED).map(|name| format!("`{name}`")).collect();
    match listed.as_slice() {
        [] => "there are none".into(),
        [only] => format!("there is only {only}"),
        _ if known.next().is_some() => format!("expected one of {}, …", listed.join(", ")),
        _ => format!("expected one of {}", listed.join(", ")),
    }
}
