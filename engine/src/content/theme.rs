//! Makes a theme for the browser, which is `theme.css` and the pictures beside it, into one style
//! sheet that fetches nothing.

use super::text::{SizeLimit, decode_source};
use super::theme_address::ThemeAddress;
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

/// The functions that may stand directly inside those, besides `url` and the gradients. Any other,
/// such as `var`, could stand for a string that is never checked.
const HARMLESS_FUNCTIONS: [&str; 2] = ["type", "calc"];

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

fn is_harmless_function(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_gradient = name.ends_with("-gradient") && !name.starts_with("--");
    is_gradient || HARMLESS_FUNCTIONS.contains(&&*name) || is_fetching_function(&name)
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
        inliner.walk(&mut parser, None)?;

        let sheet = inliner.sheet + &source.text[inliner.copied_up_to..];
        Ok(Some(sheet.into()))
    }

    fn resolve(&self, address: &str) -> ThemeAddress {
        // A file whose own name has `%`, `?` or `#` may be named just as it is.
        let name = address.trim_start_matches("./");
        if self.files.contains_key(name) {
            return ThemeAddress::File { name: name.into(), fragment: String::new() };
        }
        ThemeAddress::parse(address, &self.folder.file_name().unwrap_or_default().to_string_lossy())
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
    /// Reads tokens as a browser does, so that no escape or comment hides an address. `fetcher` is
    /// the name of the function that they are directly inside, if that takes a string as an address.
    fn walk(&mut self, parser: &mut Parser, fetcher: Option<&str>) -> Result<(), Diagnostic> {
        loop {
            let start = parser.position().byte_index();
            let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else {
                return Ok(());
            };
            let span = start..parser.position().byte_index();
            match (token, fetcher) {
                (Token::UnquotedUrl(address), _) => self.inline(&address, span, None)?,
                (Token::QuotedString(address), Some(_)) => self.inline(&address, span, fetcher)?,
                (Token::Function(function), _) if function.eq_ignore_ascii_case("url") => {
                    let address = parser.parse_nested_block(|inner| {
                        let address = inner.expect_string_cloned()?;
                        // Any modifiers after it say how to fetch the file, which is not fetched.
                        while inner.next().is_ok() {}
                        Ok::<_, ParseError<()>>(address)
                    });
                    let address = address.map_err(|_| self.unreadable_address(span))?;
                    self.inline(&address, start..parser.position().byte_index(), None)?;
                }
                (Token::BadUrl(_), _) => return Err(self.unreadable_address(span)),
                (Token::AtKeyword(rule), _) if rule.eq_ignore_ascii_case("import") => {
                    let problem = self.error("a theme cannot import anything", span);
                    return Err(problem.hint(format!("put all its rules in {SHEET_FILE}")));
                }
                (Token::AtKeyword(rule), None) if rule.eq_ignore_ascii_case("namespace") => {
                    // The address of a namespace is only a name.
                    _ = parser.try_parse(|parser| {
                        _ = parser.try_parse(Parser::expect_ident_cloned);
                        parser.expect_url()?;
                        parser.expect_semicolon()
                    });
                }
                (Token::Function(function), Some(fetcher)) if !is_harmless_function(&function) => {
                    let message = format!("a theme cannot use `{function}()` in `{fetcher}()`");
                    return Err(self.error(message, span).hint("name the picture itself there"));
                }
                (Token::Function(function), _) if is_fetching_function(&function) => {
                    self.walk_block(parser, span, Some(&function))?;
                }
                (
                    Token::Function(_)
                    | Token::ParenthesisBlock
                    | Token::SquareBracketBlock
                    | Token::CurlyBracketBlock,
                    _,
                ) => self.walk_block(parser, span, None)?,
                _ => {}
            }
        }
    }

    fn walk_block(
        &mut self,
        parser: &mut Parser,
        span: Range<usize>,
        fetcher: Option<&str>,
    ) -> Result<(), Diagnostic> {
        let walked = parser
            .parse_nested_block(|inner| self.walk(inner, fetcher).map_err(ParseError::custom));
        walked.map_err(|error: ParseError<Diagnostic>| match error.kind {
            ParseErrorKind::Custom(problem) => problem,
            ParseErrorKind::Basic(_) => {
                self.error(format!("brackets are over the limit of {MAX_NESTING} deep"), span)
            }
        })
    }

    /// Puts the file that `address` names in place of the text at `span`. That is a string inside
    /// the function `fetcher`, or else a `url(…)`.
    fn inline(
        &mut self,
        address: &str,
        span: Range<usize>,
        fetcher: Option<&str>,
    ) -> Result<(), Diagnostic> {
        let ThemeAddress::File { name, fragment } = self.theme.resolve(address) else {
            return Ok(());
        };
        let (Some(mime), Some(bytes)) = (mime_type(&name), self.theme.files.get(&name)) else {
            return Err(self.unknown_picture(&name, span, fetcher));
        };
        let data = format!("\"data:{mime};base64,{}{fragment}\"", BASE64_STANDARD.encode(bytes));
        self.sheet += &self.source.text[self.copied_up_to..span.start];
        self.sheet += &if fetcher.is_some() { data } else { format!("url({data})") };
        self.copied_up_to = span.end;

        if self.sheet.len() as u64 > THEME_LIMIT.bytes() {
            let limit = THEME_LIMIT.mebibytes;
            let message = format!("with its pictures, the theme is over the limit of {limit} MiB");
            let hint = "name each picture once, in a `--variable`";
            return Err(self.error(message, span).hint(hint));
        }
        Ok(())
    }

    fn unknown_picture(&self, name: &str, span: Range<usize>, fetcher: Option<&str>) -> Diagnostic {
        let files = &self.theme.files;
        let has_pictures = files.len() > 1;
        let hint = if is_theme_file(name) && has_pictures {
            suggest(name, files.keys().map(String::as_str).filter(|&file| file != SHEET_FILE))
        } else {
            let extensions = MEDIA_TYPES.map(|media| media.extension).join(", ");
            format!("a theme can use only the files beside {SHEET_FILE}: {extensions}")
        };
        let mut message = format!("the theme has no picture `{name}`");
        if let Some(function) = fetcher {
            message += &format!(", so it cannot use `{function}()` with that");
        }
        self.error(message, span).hint(hint)
    }

    fn unreadable_address(&self, span: Range<usize>) -> Diagnostic {
        self.error("this address cannot be read", span).hint("write it like `url(\"wolf.png\")`")
    }

    fn error(&self, message: impl Into<String>, span: Range<usize>) -> Diagnostic {
        Diagnostic::error(message).at(&Location { source: self.source.clone(), span })
    }
}
