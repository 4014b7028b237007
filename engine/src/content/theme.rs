//! A theme for the browser: `theme.css` and the pictures beside it, made into one style sheet that
//! needs nothing from anywhere.

use super::text::{SizeLimit, decode_source};
use crate::diagnostic::{Diagnostic, Location, Result, Source, suggest};
use base64::prelude::{BASE64_STANDARD, Engine};
use cssparser::{ParseError, ParseErrorKind, Parser, Token};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most that a theme's files are together, and that its sheet is with the pictures in it.
pub const THEME_LIMIT: SizeLimit = SizeLimit { mebibytes: 16, subject: "a theme" };
const SHEET: &str = "theme.css";
const DEPTH: u8 = 32;

const MEDIA: [(&str, &str); 8] = [
    ("png", "image/png"),
    ("gif", "image/gif"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
    ("woff", "font/woff"),
    ("woff2", "font/woff2"),
];

/// The functions besides `url` that take a plain string as an address.
const FETCHING: [&str; 4] = ["image", "image-set", "-webkit-image-set", "src"];

/// A theme's files by name, read but not yet understood.
#[derive(Debug, Clone, Default)]
pub struct ThemeFiles {
    pub folder: PathBuf,
    pub files: BTreeMap<String, Vec<u8>>,
}

fn media_type(name: &str) -> Option<&'static str> {
    let (_, extension) = name.rsplit_once('.')?;
    Some(MEDIA.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension))?.1)
}

/// Whether a file of this name is part of a theme.
pub fn is_theme_file(name: &str) -> bool {
    !name.contains(['/', '\\', ':']) && (name == SHEET || media_type(name).is_some())
}

impl ThemeFiles {
    /// Its style sheet with every picture written into it, unless it has no files at all.
    pub fn sheet(&self) -> Result<Option<Arc<str>>, Diagnostic> {
        let source = match self.files.get(SHEET) {
            Some(bytes) => decode_source(&self.folder.join(SHEET), bytes)?,
            None if self.files.is_empty() => return Ok(None),
            None => return Err(Self::missing(&self.folder)),
        };
        let mut inliner = Inliner { theme: self, source: &source, sheet: String::new(), done: 0 };
        let mut parser = Parser::new(&source.text);
        parser.set_nested_block_limit(DEPTH);
        inliner.walk(&mut parser)?;
        Ok(Some((inliner.sheet + &source.text[inliner.done..]).into()))
    }

    /// The error for a `folder` that was to be a theme.
    pub fn missing(folder: &Path) -> Diagnostic {
        Diagnostic::error(format!("{} is not a theme: it has no {SHEET}", folder.display()))
            .hint(format!("a theme is a folder with {SHEET} and its pictures"))
    }
}

struct Inliner<'a> {
    theme: &'a ThemeFiles,
    source: &'a Arc<Source>,
    sheet: String,
    /// How many bytes of the source are in the sheet.
    done: usize,
}

impl Inliner<'_> {
    /// Reads tokens as a browser does, so that no escape or comment hides an address.
    fn walk(&mut self, parser: &mut Parser) -> Result<(), Diagnostic> {
        loop {
            let start = parser.position().byte_index();
            let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else {
                return Ok(());
            };
            let span = start..parser.position().byte_index();
            match token {
                Token::UnquotedUrl(name) => self.inline(&name, span)?,
                Token::Function(function) if function.eq_ignore_ascii_case("url") => {
                    let name = parser.parse_nested_block(|inner| {
                        Ok::<_, ParseError<()>>(inner.expect_string_cloned()?)
                    });
                    let name = name.map_err(|_| self.malformed(span))?;
                    self.inline(&name, start..parser.position().byte_index())?;
                }
                Token::BadUrl(_) => return Err(self.malformed(span)),
                Token::AtKeyword(rule) if rule.eq_ignore_ascii_case("import") => {
                    let problem = self.error("a theme cannot import anything", span);
                    return Err(problem.hint(format!("put all its rules in {SHEET}")));
                }
                Token::Function(it) if FETCHING.contains(&&*it.to_ascii_lowercase()) => {
                    let problem = self.error(format!("a theme cannot use `{it}()`"), span);
                    return Err(problem.hint("name one picture with `url()`"));
                }
                Token::Function(_)
                | Token::ParenthesisBlock
                | Token::SquareBracketBlock
                | Token::CurlyBracketBlock => self.walk_block(parser, span)?,
                _ => {}
            }
        }
    }

    fn walk_block(&mut self, parser: &mut Parser, span: Range<usize>) -> Result<(), Diagnostic> {
        let walked = parser.parse_nested_block(|it| self.walk(it).map_err(ParseError::custom));
        walked.map_err(|error: ParseError<Diagnostic>| match error.kind {
            ParseErrorKind::Custom(problem) => problem,
            ParseErrorKind::Basic(_) => {
                self.error(format!("brackets are over the limit of {DEPTH} deep"), span)
            }
        })
    }

    /// Puts the file `name` in place of the `url(…)` at `span`.
    fn inline(&mut self, name: &str, span: Range<usize>) -> Result<(), Diagnostic> {
        if name.starts_with("data:") {
            return Ok(());
        }
        let (name, files) = (name.trim_start_matches("./"), &self.theme.files);
        let Some((media, bytes)) = media_type(name).zip(files.get(name)) else {
            let hint = if is_theme_file(name) && files.len() > 1 {
                suggest(name, files.keys().map(String::as_str).filter(|&it| it != SHEET))
            } else {
                let kinds = MEDIA.map(|(extension, _)| extension).join(", ");
                format!("a theme can use only the files beside {SHEET}: {kinds}")
            };
            return Err(self.error(format!("the theme has no picture `{name}`"), span).hint(hint));
        };
        self.sheet += &self.source.text[self.done..span.start];
        self.sheet += &format!("url(\"data:{media};base64,{}\")", BASE64_STANDARD.encode(bytes));
        self.done = span.end;
        if self.sheet.len() as u64 > THEME_LIMIT.bytes() {
            let message = format!(
                "with its pictures, the theme is over the limit of {} MiB",
                THEME_LIMIT.mebibytes
            );
            return Err(self
                .error(message, span)
                .hint("name each picture once, in a `--variable`"));
        }
        Ok(())
    }

    fn malformed(&self, span: Range<usize>) -> Diagnostic {
        self.error("this address cannot be read", span).hint("write it like `url(\"wolf.png\")`")
    }

    fn error(&self, message: impl Into<String>, span: Range<usize>) -> Diagnostic {
        Diagnostic::error(message).at(&Location { source: self.source.clone(), span })
    }
}
