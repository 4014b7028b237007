//! Parses the text of an expression, or finds the exact characters at fault.

use super::error::{ExpressionError, error_at};
use super::formula::{
    BinaryOp, Formula, FormulaOp, Statement, TemplatePart, TemplateParts, Variable,
};
use super::functions::{VARIABLE_FUNCTIONS, VERB_FUNCTIONS, VerbFunction};
use super::operators::Precedence;
use super::tokens::{Token, TokenKind, id_length, token_at};
use crate::diagnostic::suggest;
use shiver_sdk::Id;
use std::ops::Range;

const MAX_NESTING: usize = 64;
const MAX_DICE: i32 = 100;
const MAX_SIDES: i32 = 1_000_000;
const MAX_ID_BYTES: usize = 128;

type Result<T = ()> = std::result::Result<T, ExpressionError>;

/// A name in the text that has yet to be looked up.
#[derive(Debug)]
pub struct NameUse {
    pub table: &'static str,
    pub span: Range<usize>,
    /// Whether it stands alone, as a stat may, and not inside a function.
    pub stands_alone: bool,
    /// Whether a statement changes what it names.
    pub is_assigned: bool,
}

pub struct ExpressionParser<'a> {
    source: &'a str,
    /// How many bytes of the source have been parsed.
    position: usize,
    nesting: usize,
    /// The formula that is being parsed, so far.
    ops: Vec<FormulaOp>,
    allows_dice: bool,
    names: Vec<NameUse>,
}

impl<'a> ExpressionParser<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            source,
            position: 0,
            nesting: 0,
            ops: Vec::new(),
            allows_dice: true,
            names: Vec::new(),
        }
    }

    /// Parses the whole source as one expression.
    pub fn expression(&mut self) -> Result<Formula> {
        let formula = self.formula()?;
        self.expect_end("an operator")?;
        Ok(formula)
    }

    /// Parses the whole source as one expression with no dice.
    pub fn weight(&mut self) -> Result<Formula> {
        self.allows_dice = false;
        self.expression()
    }

    /// Parses the whole source as statements that are separated by semicolons.
    pub fn effects(&mut self) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        while self.peek().kind != TokenKind::End {
            statements.push(self.statement()?);
            if !self.eat(";") {
                self.expect_end("`;`")?;
            }
        }
        Ok(statements)
    }

    /// Parses the whole source as a text with expressions in braces. A doubled brace stands for
    /// itself.
    pub fn template(&mut self) -> Result<TemplateParts> {
        let mut parts = Vec::new();
        while let Some(length) = self.rest().find('{') {
            let mut words = self.rest()[..length].replace("}}", "}");
            self.position += length + 1;
            if self.rest().starts_with('{') {
                self.position += 1;
                words.push('{');
                parts.push(TemplatePart { words, formula: None });
            } else {
                parts.push(TemplatePart { words, formula: Some(self.formula()?) });
                self.expect("}")?;
            }
        }
        parts.push(TemplatePart { words: self.rest().replace("}}", "}"), formula: None });
        Ok(TemplateParts(parts))
    }

    /// The names in what has been parsed, in the order in which they are written.
    pub(super) fn into_names(self) -> Vec<NameUse> {
        self.names
    }

    fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    /// Skips any spaces, and gives the next token without passing it.
    fn peek(&mut self) -> Token<'a> {
        self.position = self.source.len() - self.rest().trim_start().len();
        token_at(self.source, self.position)
    }

    /// Passes the next token if it is `wanted`, and says whether it was.
    fn eat(&mut self, wanted: &str) -> bool {
        let token = self.peek();
        if token.text != wanted {
            return false;
        }
        self.position = token.span.end;
        true
    }

    fn expect(&mut self, sign: &str) -> Result {
        if self.eat(sign) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    /// Fails unless the source ends here. `alternative` says what else could have come.
    fn expect_end(&mut self, alternative: &str) -> Result {
        if self.peek().kind == TokenKind::End { Ok(()) } else { Err(self.unexpected(alternative)) }
    }

    /// The error for the next token, which is not what was `wanted`.
    fn unexpected(&mut self, wanted: &str) -> ExpressionError {
        let token = self.peek();
        let hint = match token.text {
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
        let found = if token.kind == TokenKind::End {
            "the end".into()
        } else {
            format!("`{}`", token.text)
        };
        error_at(token.span, format!("expected {wanted}, found {found}"), hint)
    }

    fn statement(&mut self) -> Result<Statement> {
        let word = self.peek();
        if word.kind != TokenKind::Word {
            return Err(self.unexpected("a stat or a command"));
        }
        self.position = word.span.end;

        if self.peek().text == "("
            && let Some(function) = VERB_FUNCTIONS.iter().find(|verb| verb.name == word.text)
        {
            return self.verb_call(function);
        }
        self.assignment(word)
    }

    fn verb_call(&mut self, function: &VerbFunction) -> Result<Statement> {
        let id = self.first_argument(function.table)?;
        let mut number = None;
        if function.takes_number && self.eat(",") {
            number = Some(self.formula()?);
        }
        self.expect(")")?;
        Ok(Statement::Do(function.verb, id, number))
    }

    /// Parses the rest of a statement that changes the stat or the flag that starts with `word`.
    fn assignment(&mut self, word: Token) -> Result<Statement> {
        let target = self.variable(&word, &VERB_FUNCTIONS.map(|verb| verb.name))?;
        if !matches!(target, Variable::Stat(_) | Variable::Flag(_)) {
            let hint = "change a stat or a flag, or use `give`, `take`, `apply` or `cure`";
            return Err(error_at(word.span, format!("`{}` cannot be changed", word.text), hint));
        }
        if let Some(name) = self.names.last_mut() {
            name.is_assigned = true;
        }

        if self.eat("=") {
            return Ok(Statement::Set(target, self.formula()?));
        }
        let amount = if self.eat("+=") {
            self.formula()?
        } else if self.eat("-=") {
            negated(self.formula()?)
        } else if self.eat("++") {
            Formula::constant(1)
        } else if self.eat("--") {
            negated(Formula::constant(1))
        } else {
            return Err(self.unexpected("`=`, `+=`, `-=`, `++` or `--`"));
        };
        Ok(Statement::Add(target, amount))
    }

    fn formula(&mut self) -> Result<Formula> {
        self.subexpression()?;
        Ok(Formula { ops: std::mem::take(&mut self.ops) })
    }

    fn subexpression(&mut self) -> Result {
        self.operator_chain(Precedence::Or)
    }

    /// Parses one or more terms that are joined by operators of this `precedence`.
    fn operator_chain(&mut self, precedence: Precedence) -> Result {
        self.term(precedence)?;
        let mut has_operator = false;
        loop {
            let sign = self.peek();
            let Some(operator) = precedence.operator(sign.text) else { return Ok(()) };
            if precedence == Precedence::Comparison && has_operator {
                let message = "comparisons cannot be chained";
                return Err(error_at(sign.span, message, "join them with `&&`"));
            }
            has_operator = true;

            self.position = sign.span.end;
            self.term(precedence)?;
            self.ops.push(FormulaOp::Binary(operator));
        }
    }

    /// Parses what stands on one side of an operator of this `precedence`.
    fn term(&mut self, precedence: Precedence) -> Result {
        match precedence.tighter() {
            Some(tighter) => self.operator_chain(tighter),
            None => self.operand(),
        }
    }

    /// Parses what is inside the sign or the function `opener`, within the limit on nesting.
    fn nested(&mut self, opener: &Token, parse_inside: fn(&mut Self) -> Result) -> Result {
        if self.nesting == MAX_NESTING {
            let message = format!("this is nested over the limit of {MAX_NESTING} deep");
            return Err(error_at(opener.span.clone(), message, "simplify it"));
        }
        self.nesting += 1;
        parse_inside(self)?;
        self.nesting -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Result {
        let token = self.peek();
        let is_prefix = matches!(token.text, "(" | "!" | "-");
        if matches!(token.kind, TokenKind::Sign | TokenKind::End) && !is_prefix {
            return Err(self.unexpected("a number or a name"));
        }
        self.position = token.span.end;

        let op = match token.text {
            "(" => {
                self.nested(&token, Self::subexpression)?;
                return self.expect(")");
            }
            "!" => {
                self.nested(&token, Self::operand)?;
                FormulaOp::Not
            }
            "-" => {
                self.nested(&token, Self::operand)?;
                FormulaOp::Negate
            }
            "true" => FormulaOp::Number(1),
            "false" => FormulaOp::Number(0),
            "min" if self.eat("(") => self.two_arguments(&token, BinaryOp::Min)?,
            "max" if self.eat("(") => self.two_arguments(&token, BinaryOp::Max)?,
            _ if token.kind == TokenKind::Number => number(token)?,
            _ if token.kind == TokenKind::Dice => self.dice(token)?,
            _ => FormulaOp::Read(self.variable(&token, &["min", "max"])?),
        };
        self.ops.push(op);
        Ok(())
    }

    /// Parses the rest of a call to `function`, after its opening parenthesis.
    fn two_arguments(&mut self, function: &Token, operator: BinaryOp) -> Result<FormulaOp> {
        self.nested(function, Self::subexpression)?;
        self.expect(",")?;
        self.nested(function, Self::subexpression)?;
        self.expect(")")?;
        Ok(FormulaOp::Binary(operator))
    }

    fn dice(&self, token: Token) -> Result<FormulaOp> {
        if !self.allows_dice {
            return Err(error_at(
                token.span,
                "a weight cannot roll dice",
                "it is a chance already",
            ));
        }
        let (count, sides) = token.text.split_once('d').unwrap_or_default();
        let count = if count.is_empty() { "1" } else { count };
        if let Ok(count @ 1..=MAX_DICE) = count.parse()
            && let Ok(sides @ 1..=MAX_SIDES) = sides.parse()
        {
            return Ok(FormulaOp::Roll { count, sides });
        }
        let hint = format!("the limits are 1d1 and {MAX_DICE}d{MAX_SIDES}");
        Err(error_at(token.span, "these dice are out of range", hint))
    }

    /// Parses the variable that starts with `word`. `other_functions` could also stand here, so the
    /// hint for an unknown function offers them too.
    fn variable(&mut self, word: &Token, other_functions: &[&'static str]) -> Result<Variable> {
        if self.peek().text == "(" {
            return self.variable_call(word, other_functions);
        }
        match word.text {
            "depth" => Ok(Variable::Depth),
            "turn" => Ok(Variable::Turn),
            stat => {
                self.names.push(NameUse {
                    table: "stat",
                    span: word.span.clone(),
                    stands_alone: true,
                    is_assigned: false,
                });
                Ok(Variable::Stat(stat.into()))
            }
        }
    }

    fn variable_call(
        &mut self,
        word: &Token,
        other_functions: &[&'static str],
    ) -> Result<Variable> {
        let Some(function) = VARIABLE_FUNCTIONS.iter().find(|known| known.name == word.text) else {
            let names = VARIABLE_FUNCTIONS.iter().map(|known| known.name);
            let hint = suggest(word.text, names.chain(other_functions.iter().copied()));
            let message = format!("unknown function `{}`", word.text);
            return Err(error_at(word.span.clone(), message, hint));
        };
        let id = self.first_argument(function.table)?;
        self.expect(")")?;
        Ok((function.variable)(id))
    }

    /// Parses an opening parenthesis and the name after it, which is from `table`.
    fn first_argument(&mut self, table: &'static str) -> Result<Id> {
        self.expect("(")?;
        let start = self.peek().span.start;
        let span = start..start + id_length(self.rest());
        if span.is_empty() || span.len() > MAX_ID_BYTES {
            return Err(self.unexpected(&format!("the {table}'s name")));
        }
        self.position = span.end;

        let id = self.source[span.clone()].into();
        self.names.push(NameUse { table, span, stands_alone: false, is_assigned: false });
        Ok(id)
    }
}

fn number(token: Token) -> Result<FormulaOp> {
    let Ok(number) = token.text.parse() else {
        let hint = format!("the limit is {}", i32::MAX);
        return Err(error_at(token.span, "this number is too large", hint));
    };
    Ok(FormulaOp::Number(number))
}

fn negated(mut formula: Formula) -> Formula {
    formula.ops.push(FormulaOp::Negate);
    formula
}
