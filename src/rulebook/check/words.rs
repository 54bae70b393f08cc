//! Tells words from numbers, and knows which words a formula can give.

use super::Checker;
use super::names::Meaning;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::label::Label;
use crate::rulebook::program::{FieldKind, NONE};
use crate::rulebook::syntax::{Expr, Form, Name, key_of};

/// A fault lists this many of the words that would have done.
const MOST_LISTED: usize = 12;

/// Some of the rulebook's words, with a bit for each.
#[derive(Clone, Debug, Default)]
pub(super) struct WordSet(Vec<u64>);

impl WordSet {
    pub(super) fn of(words: impl IntoIterator<Item = usize>) -> WordSet {
        let mut all = WordSet::default();
        words.into_iter().for_each(|word| all.insert(word));
        all
    }

    pub(super) fn with(mut self, word: usize) -> WordSet {
        self.insert(word);
        self
    }

    pub(super) fn insert(&mut self, word: usize) {
        if self.0.len() <= word / 64 {
            self.0.resize(word / 64 + 1, 0);
        }
        self.0[word / 64] |= 1 << (word % 64);
    }

    pub(super) fn has(&self, word: usize) -> bool {
        self.0.get(word / 64).is_some_and(|bits| bits >> (word % 64) & 1 == 1)
    }

    pub(super) fn add(&mut self, more: &WordSet) {
        self.0.resize(self.0.len().max(more.0.len()), 0);
        self.0.iter_mut().zip(&more.0).for_each(|(bits, more)| *bits |= more);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len() * 64).filter(|word| self.has(*word))
    }
}

/// What kind of value a formula gives.
#[derive(Clone, Debug, Default)]
pub(super) enum Sort {
    /// Yes and no are numbers too.
    #[default]
    Number,
    Word(WordSet),
    /// Whatever these values of its helper are given. With none it fits anywhere, as what stands in for a fault must.
    Open(Vec<usize>),
}

/// A checked formula, and what it gives.
pub(super) struct CheckedFormula {
    pub formula: Formula,
    pub sort: Sort,
}

impl CheckedFormula {
    pub(super) fn number(formula: Formula) -> CheckedFormula {
        CheckedFormula { formula, sort: Sort::Number }
    }

    pub(super) fn word(word: usize) -> CheckedFormula {
        CheckedFormula {
            formula: Formula::leaf(Op::Word(word), FormulaTraits::empty()),
            sort: Sort::Word(WordSet::of([word])),
        }
    }

    pub(super) fn stand_in() -> CheckedFormula {
        CheckedFormula { formula: stand_in(), sort: Sort::Open(Vec::new()) }
    }
}

/// What a formula's place takes.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'p> {
    Number,
    Anything,
    Word(&'p WordPlace),
}

/// A place that takes a word. There, its own words beat any other name.
pub(super) struct WordPlace {
    pub words: WordSet,
    /// Whose words they are, as it is written. Empty for the rulebook's conditions.
    pub owner: String,
    /// "option", "row", "column" or "condition".
    pub noun: &'static str,
    /// The field whose options they are, if they are one's.
    pub field: Option<usize>,
}

impl Checker<'_> {
    /// The word with this spelling, which is added if it is new.
    pub(super) fn add_word(&mut self, label: &Label) -> usize {
        self.book.word(&label.key).unwrap_or_else(|| {
            let word = self.book.words.len();
            self.book.words.push(label.clone());
            self.book.word_places.insert(label.key.clone(), word);
            word
        })
    }

    pub(super) fn label_at(&self, span: Span) -> Label {
        self.label_of(&Name::new(span, self.text))
    }

    pub(super) fn label_of(&self, name: &Name) -> Label {
        Label { text: self.label(name), key: name.key.clone() }
    }

    pub(super) fn words_of(&self, field: usize) -> WordSet {
        WordSet::of(self.book.fields[field].words.iter().map(|word| *word as usize))
    }

    pub(super) fn sort_of(&self, meaning: Meaning) -> Sort {
        match meaning {
            Meaning::Field(field, _) => match self.book.fields[field].kind {
                FieldKind::Options(_) | FieldKind::Name => Sort::Word(self.words_of(field)),
                _ => Sort::Number,
            },
            Meaning::Value(value) => Sort::Open(vec![value]),
            Meaning::Line(line) => self.line_sorts.get(line).cloned().unwrap_or_default(),
            Meaning::Worked(helper) => self.signatures[helper].gives.clone(),
            Meaning::Faulty => Sort::Open(Vec::new()),
            Meaning::State(..) | Meaning::Bears(..) | Meaning::Helper(_) => Sort::Number,
        }
    }

    /// What a formula gives, if it is a name that stands for something here.
    pub(super) fn sort_named(&self, expr: &Expr) -> Option<Sort> {
        let Form::Name(path) = &expr.unbracketed().form else { return None };
        self.meaning(path).map(|meaning| self.sort_of(meaning))
    }

    /// The word that a formula spells, if it is a bare name.
    pub(super) fn word_spelt(&self, expr: &Expr) -> Option<usize> {
        self.book.word(&expr.as_a_bare_name()?.name.key)
    }

    /// As `word_spelt`, if no other name fits. A number's name does not where it `must_be_one`.
    pub(super) fn word_unless_named(&self, expr: &Expr, must_be_one: bool) -> Option<usize> {
        let word = self.word_spelt(expr)?;
        match self.sort_named(expr) {
            None if must_be_one || self.truth(expr).is_none() => Some(word),
            Some(Sort::Number) if must_be_one => Some(word),
            _ => None,
        }
    }

    /// `expr` spells it. `field` is the one that it is compared with.
    pub(super) fn word(&mut self, word: usize, expr: &Expr, field: Option<usize>) -> CheckedFormula {
        self.note_word(expr.unbracketed().span, field);
        CheckedFormula::word(word)
    }

    /// Gives the value if it is what is wanted, and otherwise reports that.
    pub(super) fn fitted(&mut self, value: CheckedFormula, wanted: Wanted, expr: &Expr) -> CheckedFormula {
        let fault = match (&value.sort, wanted) {
            (Sort::Word(words), Wanted::Number) => self.not_a_number(expr, words),
            (Sort::Number, Wanted::Word(place)) => self.not_among(place, expr.unbracketed().span),
            (Sort::Open(values), Wanted::Number | Wanted::Word(_)) => {
                self.settle_values(values, matches!(wanted, Wanted::Word(_)), expr.span);
                return value;
            }
            _ => return value,
        };
        self.refused(fault)
    }

    pub(super) fn refused(&mut self, fault: Fault) -> CheckedFormula {
        self.faults.push(fault);
        CheckedFormula::stand_in()
    }

    /// Notes that some values of the helper that is being checked are used as words, or as numbers.
    pub(super) fn settle_values(&mut self, values: &[usize], are_words: bool, span: Span) {
        for value in values {
            if self.scope.are_words[*value].replace(are_words) == Some(!are_words) {
                let message =
                    format!("“{}” is used both as a word and as a number in this helper.", span.of(self.text));
                return self.fault(span, message);
            }
        }
    }

    fn not_a_number(&self, expr: &Expr, words: &WordSet) -> Fault {
        let written = expr.span.of(self.text);
        let example = words.iter().find(|word| *word != NONE).unwrap_or(NONE);
        let first = self.with_options(expr).map_or(&self.book.words[example], |(_, _, options)| &options[0]);
        let compared = format!("{} is {}", expr.as_a_factor(self.text), first.text);
        let message = match self.with_options(expr) {
            Some(_) => format!(
                "“{written}” is one of some options, not a number. Compare it, as in “{compared}”, or use it first in “pick”."
            ),
            None => format!("“{written}” gives a word, not a number. Compare it, as in “{compared}”."),
        };
        Fault::new(expr.span, message).mend(&compared)
    }

    /// The fault for what is written where one of a place's words should be.
    pub(super) fn not_among(&self, WordPlace { words, owner, noun, .. }: &WordPlace, span: Span) -> Fault {
        let written = span.of(self.text);
        let labels: Vec<&str> = words
            .iter()
            .filter(|word| *word != NONE || *noun == "option")
            .map(|word| &*self.book.words[word].text)
            .collect();
        let meant = self.nearest(written, &labels);
        let message = match (owner.as_str(), meant) {
            ("", Some(_)) => format!("there is no {noun} “{written}”."),
            ("", None) if key_of(written).contains("_for_") => {
                "a duration is written as in “for 2 turns” or “for d3 rounds”.".to_owned()
            }
            ("", None) if written.starts_with(char::is_alphabetic) && !written.contains(['\'', '’', '(']) => {
                format!("there is no {noun} “{written}”. Give it a section, “Condition {written}:”.")
            }
            ("", None) => format!("“{written}” is a number, and a condition's name should stand here."),
            _ if labels.is_empty() || labels.len() > MOST_LISTED => format!("“{owner}” has no {noun} “{written}”."),
            _ => format!("“{owner}” has no {noun} “{written}”. Its {noun}s are {}.", labels.join(", ")),
        };
        Fault::new(span, message).suggest_for(written, meant)
    }

    /// Checks the results of an `if` or a `pick`, which are all numbers or all words.
    pub(super) fn branches(&mut self, exprs: &[&Expr], wanted: Wanted) -> (Vec<Formula>, Sort) {
        // Whether a bare name is a word may depend on what the other results are, so those go first.
        let may_be_words = !matches!(wanted, Wanted::Number);
        let mut values: Vec<Option<CheckedFormula>> = Vec::new();
        for expr in exprs {
            let waits = may_be_words && self.word_unless_named(expr, true).is_some();
            values.push((!waits).then(|| self.value(expr, wanted)));
        }
        let has = |fits: fn(&Sort) -> bool| values.iter().flatten().any(|value| fits(&value.sort));
        let is_only_a_word = |expr: &&Expr| may_be_words && self.word_unless_named(expr, false).is_some();
        let are_words = matches!(wanted, Wanted::Word(_))
            || has(|sort| matches!(sort, Sort::Word(_)))
            || (!has(|sort| matches!(sort, Sort::Number)) && exprs.iter().any(is_only_a_word));
        let mut formulas = Vec::new();
        let mut words = WordSet::default();
        let mut open = Vec::new();
        let mut has_numbers = false;
        for (expr, value) in exprs.iter().zip(values) {
            let value = value.unwrap_or_else(|| match self.word_spelt(expr).filter(|_| are_words) {
                Some(word) => self.word(word, expr, None),
                None => self.value(expr, Wanted::Number),
            });
            match &value.sort {
                Sort::Word(more) => words.add(more),
                Sort::Open(more) => open.extend(more),
                Sort::Number if are_words => {
                    let message = "this gives a number, and another result gives a word. They must be all numbers or all \
                                   words. For no word, write “None”.";
                    self.fault(expr.span, message);
                }
                Sort::Number => has_numbers = true,
            }
            formulas.push(value.formula);
        }
        (formulas, self.settled(are_words.then_some(words), has_numbers, open, exprs[0].span))
    }

    /// The sort of a formula that can give these `words`, or numbers, or these values of its helper.
    pub(super) fn settled(
        &mut self,
        words: Option<WordSet>,
        has_numbers: bool,
        mut open: Vec<usize>,
        span: Span,
    ) -> Sort {
        crate::schema::sort_by_key(&mut open, |value| *value);
        open.dedup();
        if words.is_none() && !has_numbers {
            return Sort::Open(open);
        }
        self.settle_values(&open, words.is_some(), span);
        match words {
            Some(_) if !open.is_empty() => Sort::Word(WordSet::of(0..self.book.words.len())),
            Some(words) => Sort::Word(words),
            None => Sort::Number,
        }
    }
}

impl Sort {
    /// What a formula of this sort is marked with.
    pub(super) fn traits(&self) -> FormulaTraits {
        if matches!(self, Sort::Word(_)) { FormulaTraits::WORD } else { FormulaTraits::empty() }
    }
}

/// Stands in for a formula whose fault is reported. It will do wherever a value or a test is needed.
pub(super) fn stand_in() -> Formula {
    truth(false)
}

pub(super) fn truth(yes: bool) -> Formula {
    Formula::leaf(Op::Number(yes.into()), FormulaTraits::TEST)
}
