//! Makes a theme for the browser, which is `theme.css` or `sprites.toml` and the files that they
//! name, into one style sheet that fetches nothing.

use super::text::{SizeLimit, decode_source};
use super::theme_address::ThemeAddress;
use super::theme_sprites::{SPRITES_FILE, Sprites};
use crate::diagnostic::{Diagnostic, Location, Result, Source, suggest};
use base64::prelude::{BASE64_STANDARD, Engine};
use cssparser::{ParseError, ParseErrorKind, Parser, Token};
use std::collections::{BTreeMap, BTreeSet};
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

const MEDIA_TYPES: [MediaType; 10] = [
    MediaType { extension: "png", mime: "image/png" },
    MediaType { extension: "gif", mime: "image/gif" },
    MediaType { extension: "jpg", mime: "image/jpeg" },
    MediaType { extension: "jpeg", mime: "image/jpeg" },
    MediaType { extension: "webp", mime: "image/webp" },
    MediaType { extension: "svg", mime: "image/svg+xml" },
    MediaType { extension: "woff", mime: "font/woff" },
    MediaType { extension: "woff2", mime: "font/woff2" },
    MediaType { extension: "ttf", mime: "font/ttf" },
    MediaType { extension: "otf", mime: "font/otf" },
];

/// The functions besides `url` that take a plain string as an address.
const FETCHING_FUNCTIONS: [&str; 4] = ["image", "image-set", "-webkit-image-set", "src"];

/// The functions that may stand directly inside those, besides `url` and the gradients. Any other,
/// such as `var`, could stand for a string that is never checked.
const HARMLESS_FUNCTIONS: [&str; 2] = ["type", "calc"];

/// A theme's files by their paths in it, read but not yet understood.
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

/// Whether a file at this path in a theme's folder can be part of the theme.
fn is_theme_file(path: &str) -> bool {
    let stays_inside = path.split('/').all(|step| !["", ".", ".."].contains(&step));
    let is_known = path == SHEET_FILE || path == SPRITES_FILE || mime_type(path).is_some();
    stays_inside && is_known && !path.contains(['\\', ':'])
}

/// Whether a file is part of a theme even if nothing in the theme names it. These are the files that
/// Shiver 0.1 read. It ignored the others, so a theme may keep large originals among them.
fn is_always_read(path: &str) -> bool {
    let is_later_font = matches!(mime_type(path), Some("font/ttf" | "font/otf"));
    !path.contains('/') && !is_later_font
}

fn data_address(mime: &str, bytes: &[u8], fragment: &str) -> String {
    format!("\"data:{mime};base64,{}{fragment}\"", BASE64_STANDARD.encode(bytes))
}

impl ThemeFiles {
    /// Reads a theme from `folder`, which has files at `paths`. `read` gives the bytes of one.
    pub fn read<'a>(
        folder: PathBuf,
        paths: impl Iterator<Item = &'a str>,
        mut read: impl FnMut(&str) -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (always_read, others): (Vec<&str>, Vec<&str>) =
            paths.filter(|path| is_theme_file(path)).partition(|path| is_always_read(path));
        let mut total_size = 0;
        let mut add = |theme: &mut Self, path: &str| {
            let bytes = read(path)?;
            total_size += bytes.len() as u64;
            theme.files.insert(path.into(), bytes);
            THEME_LIMIT.check(total_size, &theme.folder)
        };

        let mut theme = Self { folder, files: BTreeMap::new() };
        for path in always_read {
            add(&mut theme, path)?;
        }
        let named = if others.is_empty() { BTreeSet::new() } else { theme.named_files() };
        for path in others.into_iter().filter(|&path| named.contains(path)) {
            add(&mut theme, path)?;
        }
        Ok(theme)
    }

    /// The paths that the theme names, up to its first mistake. [`Self::sheet`] reports that.
    fn named_files(&self) -> BTreeSet<String> {
        let mut named = BTreeSet::new();
        if let Ok(Some(source)) = self.source(SHEET_FILE) {
            let mut inliner = PictureInliner::new(self, &source, String::new());
            inliner.only_listed = Some(&mut named);
            _ = inliner.finish();
        }
        if let Ok(Some(source)) = self.source(SPRITES_FILE)
            && let Ok(sprites) = Sprites::parse(&source)
        {
            named.extend(sprites.sheets.iter().map(|sheet| sheet.picture.text().to_owned()));
        }
        named
    }

    fn source(&self, name: &str) -> Result<Option<Arc<Source>>, Diagnostic> {
        let bytes = self.files.get(name);
        bytes.map(|bytes| decode_source(&self.folder.join(name), bytes)).transpose()
    }

    /// Its style sheet with every picture written into it. A theme with no files has no sheet.
    pub fn sheet(&self) -> Result<Option<Arc<str>>, Diagnostic> {
        if self.files.is_empty() {
            return Ok(None);
        }
        // The sprites come first, so that the theme's own rules win over theirs.
        let sprites =
            self.source(SPRITES_FILE)?.map(|source| self.sprites_css(&source)).transpose()?;
        let sheet = match (self.source(SHEET_FILE)?, sprites) {
            (Some(source), sprites) => {
                PictureInliner::new(self, &source, sprites.unwrap_or_default()).finish()?
            }
            (None, Some(sprites)) => sprites,
            (None, None) => return Err(Self::missing_sheet_error(&self.folder)),
        };
        Ok(Some(sheet.into()))
    }

    fn sprites_css(&self, source: &Arc<Source>) -> Result<String, Diagnostic> {
        let sprites = Sprites::parse(source)?;
        let mut css = sprites.shading_css();
        for sheet in &sprites.sheets {
            let (name, location) = (sheet.picture.text(), &sheet.picture.location);
            let (Some(mime), Some(bytes)) = (mime_type(name), self.files.get(name)) else {
                return Err(self.unknown_picture(name, None).at(location));
            };
            css += &sprites.sheet_css(sheet, &data_address(mime, bytes, ""));
            if css.len() as u64 > THEME_LIMIT.bytes() {
                return Err(too_large_error().at(location));
            }
        }
        Ok(css)
    }

    fn unknown_picture(&self, name: &str, fetcher: Option<&str>) -> Diagnostic {
        let files = self.files.keys().map(String::as_str);
        let mut pictures = files.filter(|file| mime_type(file).is_some()).peekable();
        let hint = if is_theme_file(name) && !name.contains('/') && pictures.peek().is_some() {
            suggest(name, pictures)
        } else {
            let extensions = MEDIA_TYPES.map(|media| media.extension).join(", ");
            format!(
                "a theme can use only the files beside {SHEET_FILE}, and in folders there: {extensions}"
            )
        };
        let mut message = format!("the theme has no picture `{name}`");
        if let Some(function) = fetcher {
            message += &format!(", so it cannot use `{function}()` with that");
        }
        Diagnostic::error(message).hint(hint)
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
            .hint(format!("a theme is a folder with {SHEET_FILE} or {SPRITES_FILE}, and pictures"))
    }
}

fn too_large_error() -> Diagnostic {
    let limit = THEME_LIMIT.mebibytes;
    Diagnostic::error(format!("with its pictures, the theme is over the limit of {limit} MiB"))
        .hint(format!("name each picture in one rule, or a sheet of them in {SPRITES_FILE}"))
}

/// Copies a style sheet, and replaces each address with the contents of the file that it names.
struct PictureInliner<'a> {
    theme: &'a ThemeFiles,
    source: &'a Arc<Source>,
    sheet: String,
    /// How many bytes of the source have been copied into the sheet.
    copied_up_to: usize,
    /// If there is this, the files are not written into the sheet, and their paths are added here.
    only_listed: Option<&'a mut BTreeSet<String>>,
}

impl<'a> PictureInliner<'a> {
    /// The copy is added to `sheet`.
    fn new(theme: &'a ThemeFiles, source: &'a Arc<Source>, sheet: String) -> Self {
        Self { theme, source, sheet, copied_up_to: 0, only_listed: None }
    }

    fn finish(mut self) -> Result<String, Diagnostic> {
        let text = &self.source.text;
        let mut parser = Parser::new(text);
        parser.set_nested_block_limit(MAX_NESTING);
        self.walk(&mut parser, None)?;
        Ok(self.sheet + &text[self.copied_up_to..])
    }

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
        if let Some(listed) = &mut self.only_listed {
            listed.insert(name);
            return Ok(());
        }
        let (Some(mime), Some(bytes)) = (mime_type(&name), self.theme.files.get(&name)) else {
            return Err(self.theme.unknown_picture(&name, fetcher).at(&self.location(span)));
        };
        let data = data_address(mime, bytes, &fragment);
        self.sheet += &self.source.text[self.copied_up_to..span.start];
        self.sheet += &if fetcher.is_some() { data } else { format!("url({data})") };
        self.copied_up_to = span.end;

        if self.sheet.len() as u64 > THEME_LIMIT.bytes() {
            return Err(too_large_error().at(&self.location(span)));
        }
        Ok(())
    }

    fn unreadable_address(&self, span: Range<usize>) -> Diagnostic {
        self.error("this address cannot be read", span).hint("write it like `url(\"wolf.png\")`")
    }

    fn error(&self, message: impl Into<String>, span: Range<usize>) -> Diagnostic {
        Diagnostic::error(message).at(&self.location(span))
    }

    fn location(&self, span: Range<usize>) -> Location {
        Location { source: self.source.clone(), span }
    }
}
