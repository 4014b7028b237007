//! From an expression's text to its meaning, or to the exact characters at fault.

use super::tokens::{self, Token};
use super::{Binary, Formula, Op, Pieces, Read, Statement, Verb};
use crate::diagnostic::{Diagnostic, suggest};
use shiver_sdk::Id;
use std::ops::Range;

const NESTING: usize = 64;
const DICE: i32 = 100;
const SIDES: i32 = 1_000_000;

/// The operators, from those that bind least.
const OPERATORS: [&[(&str, Binary)]; 5] = {
    use Binary::*;
    [
        &[("||", Or)],
        &[("&&", And)],
        &[
            ("==", Equal),
            ("!=", Unequal),
            ("<", Less),
            ("<=", AtMost),
            (">", Greater),
            (">=", AtLeast),
        ],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};
const COMPARISONS: usize = 2;

type MakeRead = fn(Id) -> Read;

/// The functions that take a name, each with the table that it is from.
const READS: [(&str, &str, MakeRead); 5] = [
    ("has", "item", Read::Has),
    ("status", "status", Read::Status),
    ("flag", "flag", Read::Flag),
    ("met", "encounter", Read::Met),
    ("stat", "stat", Read::Stat),
];
const VERBS: [(&str, &str, Verb); 6] = [
    ("give", "item", Verb::Give),
    ("take", "item", Verb::Take),
    ("apply", "status", Verb::Apply),
    ("cure", "status", Verb::Cure),
    ("spawn", "monster", Verb::Spawn),
    ("start", "encounter", Verb::Start),
];

/// What is wrong, and in which bytes.
#[derive(Debug)]
pub struct Flaw(pub Diagnostic, pub Range<usize>);

type Parsed<T = ()> = Result<T, Flaw>;

/// A name that the text uses, which is yet to be looked up.
#[derive(Debug)]
pub struct Name {
    pub table: &'static str,
    pub span: Range<usize>,
    /// Whether it stands alone, as a stat may, and not inside a function.
    pub is_alone: bool,
    pub is_set: bool,
}

pub struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    ops: Vec<Op>,
    allows_dice: bool,
    pub(super) names: Vec<Name>,
}

fn flaw<T>(span: Range<usize>, message: impl Into<String>, hint: impl Into<String>) -> Parsed<T> {
    Err(Flaw(Diagnostic::error(message).hint(hint), span))
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, depth: 0, ops: Vec::new(), allows_dice: true, names: Vec::new() }
    }

    pub fn expression(&mut self) -> Parsed<Formula> {
        let formula = self.formula()?;
        self.expect("", "an operator").map(|()| formula)
    }

    pub fn weight(&mut self) -> Parsed<Formula> {
        self.allows_dice = false;
        self.expression()
    }

    pub fn effects(&mut self) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        while self.peek().0 != Token::End {
            statements.push(self.statement()?);
            if !self.eat(";") {
                self.expect("", "`;`")?;
            }
        }
        Ok(statements)
    }

    pub fn template(&mut self) -> Parsed<Pieces> {
        let mut pieces = Vec::new();
        while let Some(length) = self.text[self.at..].find('{') {
            let mut words = self.text[self.at..][..length].replace("}}", "}");
            self.at += length + 1;
            if self.text[self.at..].starts_with('{') {
                self.at += 1;
                words.push('{');
                pieces.push((words, None));
            } else {
                pieces.push((words, Some(self.formula()?)));
                self.expect("}", "`}`")?;
            }
        }
        pieces.push((self.text[self.at..].replace("}}", "}"), None));
        Ok(Pieces(pieces))
    }

    fn peek(&mut self) -> (Token, &'a str, Range<usize>) {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        let (token, length) = tokens::next(&self.text[self.at..]);
        (token, &self.text[self.at..][..length], self.at..self.at + length)
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let (_, text, span) = self.peek();
        if text == wanted {
            self.at = span.end;
        }
        text == wanted
    }

    fn expect(&mut self, wanted: &str, described: &str) -> Parsed {
        if self.eat(wanted) { Ok(()) } else { self.unexpected(described) }
    }

    fn unexpected<T>(&mut self, wanted: &str) -> Parsed<T> {
        let (token, text, span) = self.peek();
        let hint = match text {
            "=" => "to compare, write `==`".into(),
            "&" | "and" => "write `&&`".into(),
            "|" | "or" => "write `||`".into(),
            "++" | "--" | "+=" | "-=" => {
                "only a stat or a flag can be changed, in an `effect`".into()
            }
            "." => "numbers are whole".into(),
            "\"" | "'" => "write names without quotes".into(),
            _ => format!("put {wanted} here"),
        };
        let found = if token == Token::End { "the end".into() } else { format!("`{text}`") };
        flaw(span, format!("expected {wanted}, found {found}"), hint)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let (Token::Word, word, span) = self.peek() else {
            return self.unexpected("a stat or a command");
        };
        self.at = span.end;
        let is_call = self.peek().1 == "(";
        if let Some(&(_, table, verb)) = VERBS.iter().find(|it| is_call && it.0 == word) {
            let name = self.argument(table)?;
            let takes_number = !matches!(verb, Verb::Cure | Verb::Start);
            let number = if takes_number && self.eat(",") { Some(self.formula()?) } else { None };
            return self.expect(")", "`)`").map(|()| Statement::Do(verb, name, number));
        }
        let place = self.read(word, span.clone(), &VERBS.map(|it| it.0))?;
        let (Read::Stat(_) | Read::Flag(_), Some(name)) = (&place, self.names.last_mut()) else {
            let hint = "change a stat or a flag, or use `give`, `take`, `apply` or `cure`";
            return flaw(span, format!("`{word}` cannot be changed"), hint);
        };
        name.is_set = true;
        let signs = ["=", "+=", "-=", "++", "--"];
        let Some(sign) = signs.into_iter().find(|sign| self.eat(sign)) else {
            return self.unexpected("`=`, `+=`, `-=`, `++` or `--`");
        };
        let is_step = ["++", "--"].contains(&sign);
        let mut amount = if is_step { Formula(vec![Op::Number(1)]) } else { self.formula()? };
        amount.0.extend(sign.starts_with('-').then_some(Op::Negate));
        Ok(if sign == "=" { Statement::Set(place, amount) } else { Statement::Add(place, amount) })
    }

    fn formula(&mut self) -> Parsed<Formula> {
        self.operators(0).map(|()| Formula(std::mem::take(&mut self.ops)))
    }

    fn operators(&mut self, level: usize) -> Parsed {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        self.operators(level + 1)?;
        for count in 0.. {
            let (_, text, span) = self.peek();
            let Some(&(_, binary)) = operators.iter().find(|it| it.0 == text) else { break };
            if level == COMPARISONS && count > 0 {
                return flaw(span, "comparisons cannot be chained", "join them with `&&`");
            }
            self.at = span.end;
            self.operators(level + 1)?;
            self.ops.push(Op::Binary(binary));
        }
        Ok(())
    }

    /// Parses what is inside the sign or function at `span`.
    fn nested(&mut self, span: Range<usize>, inside: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.depth == NESTING {
            return flaw(
                span,
                format!("this is nested over the limit of {NESTING} deep"),
                "simplify it",
            );
        }
        self.depth += 1;
        inside(self).map(|()| self.depth -= 1)
    }

    fn operand(&mut self) -> Parsed {
        let (token, text, span) = self.peek();
        if matches!(token, Token::Sign | Token::End) && !["(", "!", "-"].contains(&text) {
            return self.unexpected("a number or a name");
        }
        self.at = span.end;
        let op = match (token, text) {
            (_, "(") => {
                self.nested(span, |parser| parser.operators(0))?;
                return self.expect(")", "`)`");
            }
            (_, "!") => self.nested(span, Self::operand).map(|()| Op::Not)?,
            (_, "-") => self.nested(span, Self::operand).map(|()| Op::Negate)?,
            (_, "true" | "false") => Op::Number((text == "true").into()),
            (_, "min" | "max") if self.eat("(") => {
                for end in [",", ")"] {
                    self.nested(span.clone(), |parser| parser.operators(0))?;
                    self.expect(end, &format!("`{end}`"))?;
                }
                Op::Binary(if text == "min" { Binary::Min } else { Binary::Max })
            }
            (Token::Number, _) => match text.parse() {
                Ok(number) => Op::Number(number),
                _ => {
                    return flaw(
                        span,
                        "this number is too large",
                        format!("the limit is {}", i32::MAX),
                    );
                }
            },
            (Token::Dice, _) => self.dice(text, span)?,
            _ => Op::Read(self.read(text, span, &["min", "max"])?),
        };
        self.ops.push(op);
        Ok(())
    }

    fn dice(&self, text: &str, span: Range<usize>) -> Parsed<Op> {
        let (count, sides) = text.split_once('d').unwrap_or_default();
        match (if count.is_empty() { Ok(1) } else { count.parse() }, sides.parse()) {
            _ if !self.allows_dice => {
                flaw(span, "a weight cannot roll dice", "it is a chance already")
            }
            (Ok(count @ 1..=DICE), Ok(sides @ 1..=SIDES)) => Ok(Op::Roll { count, sides }),
            _ => flaw(
                span,
                "these dice are out of range",
                format!("the limits are 1d1 and {DICE}d{SIDES}"),
            ),
        }
    }

    /// What `word` reads. `others` are the further functions that could stand where it does.
    fn read(&mut self, word: &str, span: Range<usize>, others: &[&'static str]) -> Parsed<Read> {
        if self.peek().1 == "(" {
            let Some(&(_, table, make)) = READS.iter().find(|it| it.0 == word) else {
                let known = READS.iter().map(|it| it.0).chain(others.iter().copied());
                return flaw(span, format!("unknown function `{word}`"), suggest(word, known));
            };
            let name = self.argument(table)?;
            return self.expect(")", "`)`").map(|()| make(name));
        }
        Ok(match word {
            "depth" => Read::Depth,
            "turn" => Read::Turn,
            _ => {
                self.names.push(Name { table: "stat", span, is_alone: true, is_set: false });
                Read::Stat(word.into())
            }
        })
    }

    /// An opening parenthesis, and the name after it.
    fn argument(&mut self, table: &'static str) -> Parsed<Id> {
        self.expect("(", "`(`")?;
        let start = self.peek().2.start;
        let span = start..start + tokens::id(&self.text[start..]);
        if span.is_empty() || span.len() > 128 {
            return self.unexpected(&format!("the {table}'s name"));
        }
        self.at = span.end;
        self.names.push(Name { table, span: span.clone(), is_alone: false, is_set: false });
        Ok(self.text[span].into())
    }
}
