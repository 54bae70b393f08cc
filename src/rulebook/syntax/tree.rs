//! Statements and formulas as they were written.

use super::Section;
use super::tokens::Token;
use crate::dice::Role;
use crate::rulebook::fault::Span;
use crate::rulebook::handful::Term;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Unary};

#[derive(Clone, Debug)]
pub(in crate::rulebook) struct Name {
    pub span: Span,
    pub key: String,
}

/// A name after any owners: `defender's weapon's Parry`.
#[derive(Clone, Debug)]
pub(in crate::rulebook) struct Path {
    pub span: Span,
    pub owners: Vec<Name>,
    pub name: Name,
}

#[derive(Debug)]
pub(in crate::rulebook) struct Expr {
    pub span: Span,
    pub form: Form,
    pub parts: Vec<Expr>,
}

#[derive(Debug)]
pub(in crate::rulebook) enum Form {
    Number(Number),
    Truth(bool),
    Book,
    Name(Box<Path>),
    Call(Box<Path>),
    Dice(Term),
    Brackets,
    If,
    And,
    Or,
    Unary(Unary),
    /// Its parts from left to right, with one of these between each two.
    Chain(Vec<Binary>),
}

#[derive(Debug)]
pub(in crate::rulebook) struct Statement {
    pub section: Section,
    pub span: Span,
    pub note: String,
    pub body: Body,
    /// They close with an `End`.
    pub(super) tokens: Vec<Token>,
}

#[derive(Debug)]
pub(in crate::rulebook) enum Body {
    Counter(Name),
    Options(Name, Vec<Name>),
    Field(Name, Expr),
    Helper {
        name: Name,
        values: Vec<Name>,
        formula: Expr,
    },
    /// A line or some changes: only the meaning of the left side can tell which.
    Assignments {
        condition: Option<Expr>,
        list: Vec<Assignment>,
    },
    /// Its fault is reported. It keeps any name that it meant to define, so that the lines which use it stay clear.
    Faulty(Option<Name>),
}

#[derive(Debug)]
pub(in crate::rulebook) struct Assignment {
    pub target: Path,
    pub sign: Sign,
    pub formula: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rulebook) enum Sign {
    Set,
    Add,
    Subtract,
}

impl Name {
    pub(super) fn new(span: Span, text: &str) -> Self {
        Name { span, key: key_of(span.of(text)) }
    }

    /// As it is shown: `No_armor` reads "No armor".
    pub(in crate::rulebook) fn label(&self, text: &str) -> String {
        let written = self.span.of(text);
        if is_plain(written) { written.to_owned() } else { joined(written, ' ').replace('_', " ") }
    }
}

impl Statement {
    pub(in crate::rulebook) fn is_faulty(&self) -> bool {
        matches!(self.body, Body::Faulty(_))
    }
}

impl Expr {
    pub(super) fn leaf(span: Span, form: Form) -> Self {
        Expr { span, form, parts: Vec::new() }
    }

    pub(in crate::rulebook) fn unbracketed(&self) -> &Expr {
        let mut inner = self;
        while let Form::Brackets = inner.form {
            inner = &inner.parts[0];
        }
        inner
    }

    /// The value with which a run of signs starts.
    pub(in crate::rulebook) fn first_value(&self) -> &Expr {
        match (&self.form, self.parts.first()) {
            (Form::Chain(_), Some(first)) => first.first_value(),
            _ => self,
        }
    }

    pub(in crate::rulebook) fn last_value(&self) -> &Expr {
        match (&self.form, self.parts.last()) {
            (Form::Chain(_), Some(last)) => last.last_value(),
            _ => self,
        }
    }

    pub(in crate::rulebook) fn any(&self, fits: &dyn Fn(&Expr) -> bool) -> bool {
        fits(self) || self.parts.iter().any(|part| part.any(fits))
    }

    /// Its words, in brackets unless they can stand beside any sign.
    pub(in crate::rulebook) fn as_a_factor(&self, text: &str) -> String {
        match self.form {
            Form::If | Form::And | Form::Or | Form::Unary(_) | Form::Chain(_) => format!("({})", self.span.of(text)),
            _ => self.span.of(text).to_owned(),
        }
    }

    /// Its words, in brackets unless they can stand beside a plus.
    pub(in crate::rulebook) fn as_a_term(&self, text: &str) -> String {
        if self.is_arithmetic() { self.span.of(text).to_owned() } else { self.as_a_factor(text) }
    }

    fn is_arithmetic(&self) -> bool {
        match &self.form {
            Form::If | Form::And | Form::Or | Form::Unary(Unary::Not) => false,
            Form::Chain(signs) if matches!(signs[0], Binary::Compare(_)) => false,
            Form::Chain(_) | Form::Unary(_) => self.parts.iter().all(Expr::is_arithmetic),
            _ => true,
        }
    }

    /// The number, if it is only a number with or without a minus.
    pub(in crate::rulebook) fn as_number(&self) -> Option<Number> {
        match (&self.form, self.parts.first().map(|part| &part.form)) {
            (Form::Number(number), _) => Some(*number),
            (Form::Unary(Unary::Negate), Some(Form::Number(number))) => Some(number.negated()),
            _ => None,
        }
    }
}

/// A name's key in JSON and spreadsheets: `armor_class`.
pub(crate) fn key_of(name: &str) -> String {
    if is_plain(name) {
        let mut key = name.replace(' ', "_");
        key.make_ascii_lowercase();
        return key;
    }
    joined(name, '_').to_lowercase()
}

/// Whether it is ASCII words with one space between each two. Most names are, and need no splitting.
fn is_plain(name: &str) -> bool {
    name.as_bytes()
        .split(|byte| *byte == b' ')
        .all(|word| !word.is_empty() && word.iter().all(u8::is_ascii_alphanumeric))
}

fn joined(words: &str, between: char) -> String {
    let mut joined = String::with_capacity(words.len());
    for word in words.split(super::tokens::is_space).filter(|word| !word.is_empty()) {
        if !joined.is_empty() {
            joined.push(between);
        }
        joined.push_str(word);
    }
    joined
}

pub(in crate::rulebook) fn role_named(key: &str) -> Option<Role> {
    match key {
        "attacker" => Some(Role::Attacker),
        "defender" => Some(Role::Defender),
        _ => None,
    }
}
