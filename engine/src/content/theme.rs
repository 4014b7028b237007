//! Makes a theme for the browser, which is `theme.css` and the pictures beside it, into one style
//! sheet that fetches nothing.

use super::text::{SizeLimit, decode_source};
use crate::diagnostic::{Diagnostic, Location, Result, Source, suggest};
use base64::prelude::{BASE64_STANDARD, Engine};
use cssparser::{ParseError, ParseErrorKind, Parser, Token};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The limit on the size of a theme's files together, and on its sheet with the pictures in it.
pub const THEME_LIMIT: SizeLimit = SizeLimit { mebibytes: 16, subject: "a theme" };
const SHEET_FILE: &str = "theme.css";
const MAX_NESTING: u8 = 32;

/// A type of file that a style sheet can use.
struct MediaType {
    extension: &'static str,
    mime: &'static str,
}

const MEDIA_TYPES: [MediaType; 8] = [
    MediaType { extension: "png", mime: "image/png" },
    MediaType { extension: "gif", mime: "image/gif" },
    MediaType { extension: "jpg", mime: "image/jpeg" },
    MediaType { extension: "jpeg", mime: "image/jpeg" },
    MediaType { extension: "webp", mime: "image/webp" },
    MediaType { extension: "svg", mime: "image/svg+xml" },
    MediaType { extension: "woff", mime: "font/woff" },
    MediaType { extension: "woff2", mime: "font/woff2" },
];

/// The functions besides `url` that take a plain string as an address.
const FETCHING_FUNCTIONS: [&str; 4] = ["image", "image-set", "-webkit-image-set", "src"];

/// A theme's files by name, read but not yet understood.
#[derive(Debug, Clone, Default)]
pub struct ThemeFiles {
    pub folder: PathBuf,
    pub files: BTreeMap<String, Vec<u8>>,
}

fn mime_type(name: &str) -> Option<&'static str> {
    let (_, extension) = name.rsplit_once('.')?;
    let media = MEDIA_TYPES.iter().find(|media| media.extension.eq_ignore_ascii_case(extension))?;
    Some(media.mime)
}

fn is_fetching_function(name: &str) -> bool {
    FETCHING_FUNCTIONS.iter().any(|function| function.eq_ignore_ascii_case(name))
}

/// Whether a file of this name is part of a theme.
pub fn is_theme_file(name: &str) -> bool {
    !name.contains(['/', '\\', ':']) && (name == SHEET_FILE || mime_type(name).is_some())
}

impl ThemeFiles {
    /// Its style sheet with every picture written into it. A theme with no files has no sheet.
    pub fn sheet(&self) -> Result<Option<Arc<str>>, Diagnostic> {
        let source = match self.files.get(SHEET_FILE) {
            Some(bytes) => decode_source(&self.folder.join(SHEET_FILE), bytes)?,
            None if self.files.is_empty() => return Ok(None),
            None => return Err(Self::missing_sheet_error(&self.folder)),
        };

        let mut inliner =
            PictureInliner { theme: self, source: &source, sheet: String::new(), copied_up_to: 0 };
        let mut parser = Parser::new(&source.text);
        parser.set_nested_block_limit(MAX_NESTING);
        inliner.walk(&mut parser)?;

        let sheet = inliner.sheet + &source.text[inliner.copied_up_to..];
        Ok(Some(sheet.into()))
    }

    /// The error for a `folder` that should be a theme and has no style sheet.
    pub fn missing_sheet_error(folder: &Path) -> Diagnostic {
        Diagnostic::error(format!("{} is not a theme: it has no {SHEET_FILE}", folder.display()))
            .hint(format!("a theme is a folder with {SHEET_FILE} and its pictures"))
    }
}

/// Copies a style sheet, and replaces each address with the contents of the file that it names.
struct PictureInliner<'a> {
    theme: &'a ThemeFiles,
    source: &'a Arc<Source>,
    sheet: String,
    /// How many bytes of the source have been copied into the sheet.
    copied_up_to: usize,
}

impl PictureInliner<'_> {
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
                    let name = name.map_err(|_| self.unreadable_address(span))?;
                    self.inline(&name, start..parser.position().byte_index())?;
                }
                Token::BadUrl(_) => return Err(self.unreadable_address(span)),
                Token::AtKeyword(rule) if rule.eq_ignore_ascii_case("import") => {
                    let problem = self.error("a theme cannot import anything", span);
                    return Err(problem.hint(format!("put all its rules in {SHEET_FILE}")));
                }
                Token::Function(function) if is_fetching_function(&function) => {
                    let problem = self.error(format!("a theme cannot use `{function}()`"), span);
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
        let walked =
            parser.parse_nested_block(|inner| self.walk(inner).map_err(ParseError::custom));
        walked.map_err(|error: ParseError<Diagnostic>| match error.kind {
            ParseErrorKind::Custom(problem) => problem,
            ParseErrorKind::Basic(_) => {
                self.error(format!("brackets are over the limit of {MAX_NESTING} deep"), span)
            }
        })
    }

    /// Puts the file `name` in place of the `url(…)` at `span`.
    fn inline(&mut self, name: &str, span: Range<usize>) -> Result<(), Diagnostic> {
        if name.starts_with("data:") {
            return Ok(());
        }

        let name = name.trim_start_matches("./");
        let (Some(mime), Some(bytes)) = (mime_type(name), self.theme.files.get(name)) else {
            return Err(self.unknown_picture(name, span));
        };
        self.sheet += &self.source.text[self.copied_up_to..span.start];
        self.sheet += &format!("url(\"data:{mime};base64,{}\")", BASE64_STANDARD.encode(bytes));
        self.copied_up_to = span.end;

        if self.sheet.len() as u64 > THEME_LIMIT.bytes() {
            let limit = THEME_LIMIT.mebibytes;
            let message = format!("with its pictures, the theme is over the limit of {limit} MiB");
            let hint = "name each picture once, in a `--variable`";
            return Err(self.error(message, span).hint(hint));
        }
        Ok(())
    }

    fn unknown_picture(&self, name: &str, span: Range<usize>) -> Diagnostic {
        let files = &self.theme.files;
        let has_pictures = files.len() > 1;
        let hint = if is_theme_file(name) && has_pictures {
            suggest(name, files.keys().map(String::as_str).filter(|&file| file != SHEET_FILE))
        } else {
            let extensions = MEDIA_TYPES.map(|media| media.extension).join(", ");
            format!("a theme can use only the files beside {SHEET_FILE}: {extensions}")
        };
        self.error(format!("the theme has no picture `{name}`"), span).hint(hint)
    }

    fn unreadable_address(&self, span: Range<usize>) -> Diagnostic {
        self.error("this address cannot be read", span).hint("write it like `url(\"wolf.png\")`")
    }

    fn error(&self, message: impl Into<String>, span: Range<usize>) -> Diagnostic {
        Diagnostic::error(message).at(&Location { source: self.source.clone(), span })
    }
}
