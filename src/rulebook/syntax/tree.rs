//! Statements and formulas as they were written.

use super::Section;
use super::name::Name;
use super::tokens::Token;
use crate::dice::Role;
use crate::rulebook::fault::Span;
use crate::rulebook::handful::DiceTerm;
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Unary};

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
    Dice(DiceTerm),
    Brackets,
    If,
    And,
    Or,
    Unary(Unary),
    /// Its parts from left to right, with one of these between each two.
    Chain(Vec<Binary>),
}

#[derive(Debug)]
pub(in crate::rulebook) struct ParsedStatement {
    pub section: Section,
    /// The place of its section's heading.
    pub heading: usize,
    pub span: Span,
    pub note: String,
    pub body: Body,
    /// It ends with “, granted”.
    pub is_granted: bool,
    /// They close with an `End`.
    pub(super) tokens: Vec<Token>,
}

#[derive(Debug)]
pub(in crate::rulebook) enum Body {
    /// With its range, if it is given one.
    Counter(Name, Option<(Span, [i64; 2])>),
    /// `Lasts = 3 turns`: a number, and whether it counts rounds.
    Lasts(Name, Expr, bool),
    /// `Damage takes = Guard, HP`.
    Takes(Name, Vec<Name>),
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
        list: Vec<Clause>,
    },
    /// Its fault is reported. It keeps any name that it meant to define, so that the lines which use it stay clear.
    Faulty(Option<Name>),
}

/// One of the things that share a line, with commas between.
#[derive(Debug)]
pub(in crate::rulebook) enum Clause {
    Assignment(Assignment),
    Phrase(Phrase),
}

/// A change in words.
#[derive(Debug)]
pub(in crate::rulebook) struct Phrase {
    pub span: Span,
    pub verb: Span,
    pub owner: Option<Role>,
    pub deed: ParsedChange,
}

#[derive(Debug)]
pub(in crate::rulebook) enum ParsedChange {
    /// With any duration, and whether that counts rounds.
    Gets(Expr, Option<(Expr, bool)>),
    Loses(Expr),
    StrikesBack,
    StrikesAgain,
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

impl ParsedStatement {
    pub(in crate::rulebook) fn is_faulty(&self) -> bool {
        matches!(self.body, Body::Faulty(_))
    }

    /// Its assignment, if it is one and nothing else.
    pub(in crate::rulebook) fn lone_assignment(&self) -> Option<&Assignment> {
        match &self.body {
            Body::Assignments { condition: None, list } if let [Clause::Assignment(only)] = &list[..] => Some(only),
            _ => None,
        }
    }

    /// The name with which it starts, unless that is a change in words.
    pub(in crate::rulebook) fn first_name(&self) -> Option<&Name> {
        match &self.body {
            Body::Counter(name, _)
            | Body::Lasts(name, ..)
            | Body::Takes(name, _)
            | Body::Options(name, _)
            | Body::Field(name, _)
            | Body::Helper { name, .. } => Some(name),
            Body::Faulty(name) => name.as_ref(),
            Body::Assignments { list, .. } => match list.first()? {
                Clause::Assignment(first) => Some(&first.target.name),
                Clause::Phrase(_) => None,
            },
        }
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

    /// The name, if it is only a name with no owner.
    pub(in crate::rulebook) fn as_a_bare_name(&self) -> Option<&Path> {
        match &self.unbracketed().form {
            Form::Name(path) if path.owners.is_empty() => Some(path),
            _ => None,
        }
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

pub(in crate::rulebook) fn role_named(key: &str) -> Option<Role> {
    match key {
        "attacker" => Some(Role::Attacker),
        "defender" => Some(Role::Defender),
        _ => None,
    }
}

/// As `role_named`, for a word before `'s` or a verb. Only there do `user` and `target` mean fighters.
pub(in crate::rulebook) fn owner_named(word: &str) -> Option<Role> {
    match word.to_ascii_lowercase().as_str() {
        "user" => Some(Role::Attacker),
        "target" => Some(Role::Defender),
        key => role_named(key),
    }
}
