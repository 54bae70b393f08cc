//! Words a line as it was worked out: its values filled in, and only the branch that was taken.

use super::Working;
use crate::dice::{Role, Umpire};
use crate::rulebook::formula::{FormulaTraits, Op};
use crate::rulebook::handful::{DiceQuestion, DiceTerm, Keep, TERM_PARTS};
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Comparison, Unary};
use crate::rulebook::program::{FieldKind, Holder};
use crate::rulebook::run::Run;
use crate::rulebook::setting::Order;
use crate::rulebook::trace::{RolledDice, SHOWN_DICE, Trace};

/// A line shows the insides of this many of its helpers' calls, and as many rounds of a repeat.
const SHOWN_CALLS: usize = 12;
/// A line words this many of its parts, and gives only the values of the rest.
const SHOWN_PARTS: usize = 400;
const SHOWN_DEPTH: usize = 40;

/// How tightly some words hold together, which says where they need brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Clause,
    Sum,
    Product,
    Signed,
    Power,
    Whole,
}

/// Something that each fighter has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FighterProperty {
    Field(usize),
    State(usize),
    Condition(usize),
}

impl FighterProperty {
    fn read_by(op: &Op) -> Option<FighterProperty> {
        match *op {
            Op::Field(field, _)
            | Op::Renumbered(field, ..)
            | Op::DiceField(field, _)
            | Op::IsIn(field, _)
            | Op::Total { field, .. } => Some(FighterProperty::Field(field)),
            Op::State(state, _) => Some(FighterProperty::State(state)),
            Op::Bears(condition, _) => Some(FighterProperty::Condition(condition)),
            _ => None,
        }
    }
}

/// The wording of one statement.
pub(super) struct StatementWords<'r, 'a> {
    pub run: &'r Run<'a>,
    /// What it read of the fighters, so that an owner is named only where both fighters' were.
    read: Vec<(FighterProperty, Role)>,
    /// The names of the values of the helper that is being worded.
    values: &'r [String],
    /// The working of its helpers' calls, which goes before its own.
    calls: Vec<Working>,
    called: usize,
    parts: usize,
    depth: usize,
}

impl<'r, 'a> StatementWords<'r, 'a> {
    pub(super) fn new<'t>(run: &'r Run<'a>, traces: impl IntoIterator<Item = &'t Trace<'a>>) -> Self
    where
        'a: 't,
    {
        let mut read = Vec::new();
        let mut waiting: Vec<&Trace> = traces.into_iter().collect();
        while let Some(trace) = waiting.pop() {
            let Trace::Formula { formula, role, parts, .. } = trace else { continue };
            waiting.extend(parts);
            if let Some(thing) = FighterProperty::read_by(&formula.op).filter(|thing| !read.contains(&(*thing, *role)))
            {
                read.push((thing, *role));
            }
        }
        StatementWords { run, read, values: &[], calls: Vec::new(), called: 0, parts: 0, depth: 0 }
    }

    pub(super) fn finish(self, own: Working, umpire: &mut dyn Umpire) {
        let switch = |(thing, _): &(FighterProperty, Role)| {
            let FighterProperty::Field(field) = *thing else { return None };
            let field = &self.run.book.fields[field];
            (field.holder == Holder::Switches).then(|| field.label.key.clone())
        };
        let switches = self.read.iter().filter_map(switch).collect();
        for call in self.calls {
            umpire.hear(Box::new(Working { is_idle: own.is_idle, ..call }));
        }
        umpire.hear(Box::new(Working { switches, line: self.run.line, ..own }));
    }

    /// What a formula that is only a name is called. For one that asks about a `some of` field, it is that field's name.
    pub(super) fn name(&self, op: &Op, role: Role) -> Option<String> {
        let book = self.run.book;
        let thing = match *op {
            Op::Line(line) => return Some(book.lines[line].label.clone()),
            Op::Value(value) => return self.values.get(value).cloned(),
            Op::Book => return Some("by the book".to_owned()),
            _ => FighterProperty::read_by(op)?,
        };
        let label = match thing {
            FighterProperty::Field(field) => &book.fields[field].label.text,
            FighterProperty::State(state) => book.state_label(state),
            FighterProperty::Condition(condition) => &book.conditions[condition].label.text,
        };
        let both = Role::BOTH.iter().all(|role| self.read.contains(&(thing, *role)));
        // A condition is shown with no value, so only its owner's name can tell whose it is.
        let is_theirs = matches!(thing, FighterProperty::Condition(_)) && role == Role::Defender;
        Some(if both || is_theirs { format!("{}'s {label}", role.title().to_lowercase()) } else { label.to_owned() })
    }

    /// What a word or a test goes by, if it is a name or comes of a table or a helper.
    pub(super) fn source(&mut self, trace: &Trace<'a>) -> Option<String> {
        let Trace::Formula { formula, role, parts, .. } = trace else { return None };
        match formula.op {
            Op::Helper(helper) => Some(self.call(helper, trace)),
            Op::Cell(table) => Some(self.look_up(table, &parts[..2])),
            ref op => self.name(op, *role),
        }
    }

    /// A value as it is shown. A word that the rulebook does not have is the name of `role`'s move.
    pub(super) fn figure(&self, value: Number, traits: FormulaTraits, role: Role) -> String {
        if !traits.contains(FormulaTraits::WORD) {
            return figure(value, traits);
        }
        let word = self.run.book.words.get(value.floor() as usize);
        word.map_or(self.run.setting.move_name(role), |word| &word.text).to_owned()
    }

    /// What a formula came to.
    pub(super) fn shown(&self, trace: &Trace<'a>) -> String {
        let Trace::Formula { formula, value, role, .. } = trace else { return String::new() };
        if let Op::Field(field, _) = formula.op
            && let FieldKind::Options(options) = &self.run.book.fields[field].kind
            && let Some(option) = options.get(value.floor() as usize - 1).filter(|_| !formula.has(FormulaTraits::WORD))
        {
            return option.text.clone();
        }
        self.figure(*value, formula.traits, *role)
    }

    /// Whether there is still room to word a part.
    fn has_room(&mut self) -> bool {
        self.parts += 1;
        self.parts <= SHOWN_PARTS && self.depth < SHOWN_DEPTH
    }

    /// What made a test come out as it did, in statements that are all true.
    pub(super) fn facts(&mut self, trace: &Trace<'a>) -> String {
        let Trace::Formula { formula, value, role, parts } = trace else { return String::new() };
        let yes = value.is_yes();
        let has_room = self.has_room();
        self.depth += 1;
        let facts = match (&formula.op, parts.as_slice()) {
            _ if !has_room => "…".to_owned(),
            (Op::Unary(Unary::Not), [denied]) => self.facts(denied),
            (Op::And | Op::Or, [.., deciding]) if yes == matches!(formula.op, Op::Or) => self.facts(deciding),
            (Op::And | Op::Or, _) => self.each(parts, " and ", &mut Self::facts),
            (Op::Chain(signs), [left, right]) if let [Binary::Compare(sign)] = **signs => {
                self.comparison(left, if yes { sign } else { sign.opposite() }, right)
            }
            (Op::Choice(choice), _) => self.choice(*choice, yes, parts.first()),
            (Op::If, [condition, taken]) if formula.has(FormulaTraits::TEST) => {
                let reason = self.facts(condition);
                if matches!(taken.op(), Some(Op::Number(_))) {
                    reason
                } else {
                    format!("{reason} and {}", self.facts(taken))
                }
            }
            _ if !formula.has(FormulaTraits::TEST) => self.number(trace, Precedence::Sum),
            (Op::Number(_), _) => yes_or_no(yes).to_owned(),
            (Op::Book, _) => format!("{} by the book", yes_or_no(yes)),
            (Op::Pick, [first, taken]) => {
                format!("{} picks {}", self.number(first, Precedence::Sum), self.facts(taken))
            }
            (Op::IsIn(..), [word]) => {
                let field = self.name(&formula.op, *role).unwrap_or_default();
                format!("{} is {}in {field}", self.key(word), if yes { "" } else { "not " })
            }
            _ => {
                let name = self.source(trace).unwrap_or_default();
                if yes { name } else { format!("not {name}") }
            }
        };
        self.depth -= 1;
        facts
    }

    fn comparison(&mut self, left: &Trace<'a>, sign: Comparison, right: &Trace<'a>) -> String {
        if left.has(FormulaTraits::WORD) {
            return self.likeness(left, if sign == Comparison::Is { "is" } else { "is not" }, right);
        }
        let sign = ["=", "≠", "<", "≤", ">", "≥"][sign as usize];
        format!("{} {sign} {}", self.number(left, Precedence::Sum), self.number(right, Precedence::Sum))
    }

    /// "Stance is Calm", or "Kin Elf is not Bane Orc".
    fn likeness(&mut self, left: &Trace<'a>, is: &str, right: &Trace<'a>) -> String {
        let is_bare = |trace: &Trace| matches!(trace.op(), Some(Op::Word(_)));
        let (subject, other) = if is_bare(left) { (right, left) } else { (left, right) };
        let source = if is_bare(other) { self.source(subject) } else { None };
        let subject = source.unwrap_or_else(|| self.number(subject, Precedence::Sum));
        format!("{subject} {is} {}", self.number(other, Precedence::Sum))
    }

    fn choice(&mut self, choice: usize, yes: bool, test: Option<&Trace<'a>>) -> String {
        let owner = self.run.book.choices[choice].owner.title().to_lowercase();
        match test {
            Some(test) => format!("the {owner} says {}, as {}", yes_or_no(yes), self.facts(test)),
            None if self.run.setting.orders[choice] == Order::Never => format!("the {owner}'s standing order is no"),
            None => format!("the {owner} says {}", yes_or_no(yes)),
        }
    }

    pub(super) fn each(
        &mut self,
        parts: &[Trace<'a>],
        between: &str,
        word: &mut dyn FnMut(&mut Self, &Trace<'a>) -> String,
    ) -> String {
        parts.iter().map(|part| word(self, part)).collect::<Vec<_>>().join(between)
    }

    fn listed(&mut self, parts: &[Trace<'a>]) -> String {
        self.each(parts, ", ", &mut |words, part| words.number(part, Precedence::Sum))
    }

    /// A formula as a number, in brackets unless it holds together as tightly as `needed`.
    pub(super) fn number(&mut self, trace: &Trace<'a>, needed: Precedence) -> String {
        let has_room = self.has_room();
        self.depth += 1;
        let (words, hold) = if has_room { self.bare_number(trace, needed) } else { plain(self.shown(trace)) };
        self.depth -= 1;
        if hold < needed { format!("({words})") } else { words }
    }

    fn bare_number(&mut self, trace: &Trace<'a>, needed: Precedence) -> (String, Precedence) {
        let Trace::Formula { formula, value, role, parts } = trace else { return (String::new(), Precedence::Whole) };
        let shown = self.shown(trace);
        let name = self.name(&formula.op, *role);
        let words = match (&formula.op, parts.as_slice()) {
            (Op::Number(_), _) => return plain(shown),
            (Op::Field(field, _), _) if let Some(moved) = self.moved(*field, *role, *value, parts.first()) => {
                return (format!("{} {moved}", name.unwrap_or_default()), Precedence::Sum);
            }
            (Op::DiceField(..), [dice]) => {
                format!("{} {}", name.unwrap_or_default(), self.number(dice, Precedence::Signed))
            }
            (Op::Cell(table), _) => {
                let (keys, cell) = parts.split_at(2);
                format!("{} {}", self.look_up(*table, keys), self.cells(cell).unwrap_or(shown))
            }
            (Op::Total { table, .. }, [column, cells @ ..]) => {
                let table = &self.run.book.tables[*table].label.text;
                format!(
                    "{table}({}, {}) {}",
                    name.unwrap_or_default(),
                    self.key(column),
                    self.cells(cells).unwrap_or(shown)
                )
            }
            (Op::Crowd { of_allies }, _) => {
                format!("{}{} {shown}", if *of_allies { "allies" } else { "enemies" }, self.counted(&formula.parts[0]))
            }
            (op, _)
                if !matches!(op, Op::IsIn(..))
                    && let Some(name) = name =>
            {
                format!("{name} {shown}")
            }
            (Op::Helper(helper), _) => format!("{} {shown}", self.call(*helper, trace)),
            (Op::If | Op::Pick, [first, taken]) => return self.branch(&formula.op, first, taken, needed),
            _ if formula.has(FormulaTraits::TEST) => {
                return (format!("{shown}, as {}", self.facts(trace)), Precedence::Clause);
            }
            (Op::Unary(Unary::Negate), [only]) => {
                return (format!("−{}", self.number(only, Precedence::Power)), Precedence::Signed);
            }
            (Op::Unary(Unary::Percent), [only]) => format!("{}%", self.number(only, Precedence::Whole)),
            (Op::Unary(sign), _) => format!("{}({})", format!("{sign:?}").to_lowercase(), self.listed(parts)),
            (Op::Chain(signs), _) => return self.chain(signs, parts),
            (Op::Repeat, [times, rounds @ ..]) => return self.repeat(times, rounds),
            (Op::Dice(term, asked), _) => {
                let dice = self.dice(*term, &parts[..=TERM_PARTS], (*asked == DiceQuestion::Sum).then_some(*value));
                self.asked(*asked, dice, &parts[TERM_PARTS + 1..], *value)
            }
            (Op::DiceOf(line, asked), _) => {
                let faces: Vec<String> =
                    self.run.kept_by(*line).iter().map(|die| face(die.total, die.explosions > 0)).collect();
                let label = &self.run.book.lines[*line].label;
                self.asked(*asked, format!("{label} [{}]", shortened(faces, SHOWN_DICE, ", ")), parts, *value)
            }
            _ => shown,
        };
        (words, Precedence::Whole)
    }

    /// A branch gives its reason where that was a yes, or where there would otherwise be only a bare number.
    fn branch(&mut self, op: &Op, first: &Trace<'a>, taken: &Trace<'a>, needed: Precedence) -> (String, Precedence) {
        let is_lucky = first.has(FormulaTraits::ROLLS);
        let reason = match op {
            Op::Pick => format!("picked by {}", self.number(first, Precedence::Sum)),
            _ if first.value().is_yes() || is_lucky || matches!(taken.op(), Some(Op::Number(_) | Op::Word(_))) => {
                format!("as {}", self.facts(first))
            }
            _ => return (self.number(taken, needed), Precedence::Whole),
        };
        (format!("{}, {reason}", self.number(taken, Precedence::Sum)), Precedence::Clause)
    }

    fn chain(&mut self, signs: &[Binary], parts: &[Trace<'a>]) -> (String, Precedence) {
        let (hold, first, later) = match signs.first() {
            Some(Binary::Add | Binary::Subtract) => (Precedence::Sum, Precedence::Sum, Precedence::Product),
            Some(Binary::Multiply | Binary::Divide) => (Precedence::Product, Precedence::Product, Precedence::Signed),
            Some(Binary::Power) => (Precedence::Power, Precedence::Whole, Precedence::Power),
            Some(call) => {
                return (format!("{}({})", format!("{call:?}").to_lowercase(), self.listed(parts)), Precedence::Whole);
            }
            None => return (self.number(&parts[0], Precedence::Whole), Precedence::Whole),
        };
        let mut words = self.number(&parts[0], first);
        for (sign, part) in signs.iter().zip(&parts[1..]) {
            words += match sign {
                Binary::Add => " + ",
                Binary::Subtract => " − ",
                Binary::Multiply => " × ",
                Binary::Divide => " ÷ ",
                _ => " ^ ",
            };
            words += &self.number(part, later);
        }
        (words, hold)
    }

    fn repeat(&mut self, times: &Trace<'a>, rounds: &[Trace<'a>]) -> (String, Precedence) {
        let times = self.number(times, Precedence::Whole);
        let mut word = |round: &Trace<'a>| match round {
            Trace::Formula { formula, .. } if formula.has(FormulaTraits::TEST) => self.facts(round),
            _ => self.number(round, Precedence::Clause),
        };
        let rounds = shortened(rounds.iter().take(SHOWN_CALLS + 1).map(&mut word).collect(), SHOWN_CALLS, "; ");
        (
            if rounds.is_empty() { format!("{times} times") } else { format!("{times} times ({rounds})") },
            Precedence::Whole,
        )
    }

    /// "Blow(14)". What went on inside becomes a line of its own.
    fn call(&mut self, helper: usize, trace: &Trace<'a>) -> String {
        let helper = &self.run.book.helpers[helper];
        let Trace::Formula { formula, value, parts, .. } = trace else { return String::new() };
        let Some((inside, values)) = parts.split_last() else { return String::new() };
        let name = |values: String| {
            if values.is_empty() { helper.label.clone() } else { format!("{}({values})", helper.label) }
        };
        let call = name(self.listed(values));
        self.called += 1;
        if self.called <= 3 * SHOWN_CALLS {
            let head = name(self.each(values, ", ", &mut |words, value| words.shown(value)));
            let outer = std::mem::replace(&mut self.values, &helper.values);
            let (result, working) = match (formula.has(FormulaTraits::TEST), value.is_yes()) {
                (true, true) => (head, self.facts(inside)),
                (true, false) => (format!("{head}? No"), self.facts(inside)),
                (false, _) => (format!("{head} {}", self.shown(trace)), self.number(inside, Precedence::Clause)),
            };
            self.values = outer;
            self.calls.push(Working { result, working, line: helper.line, ..Working::default() });
        }
        call
    }

    /// "4d6kh3 [6, 5, (1), 3]", with a dropped die in brackets and one that exploded marked "!".
    fn dice(&mut self, term: DiceTerm, parts: &[Trace<'a>], sum: Option<Number>) -> String {
        let [count, low, high, kept, Trace::Roll(handful, dice)] = parts else { return String::new() };
        let mut part = |part: &Trace<'a>| match part.op() {
            Some(Op::Number(number)) => number.to_string(),
            _ => format!("({})", self.number(part, Precedence::Clause)),
        };
        let mut words = match part(count).as_str() {
            _ if term.is_range => {
                format!("roll({}, {})", self.number(low, Precedence::Sum), self.number(high, Precedence::Sum))
            }
            count => {
                let sides = if handful.low < 0 { "F".to_owned() } else { part(high) };
                let keep =
                    term.keep.map(|keep| format!("k{}{}", if keep == Keep::Highest { "h" } else { "l" }, part(kept)));
                let bang = if term.explodes { "!" } else { "" };
                format!("{}d{sides}{bang}{}", if count == "1" { "" } else { count }, keep.unwrap_or_default())
            }
        };
        let face = |die: &RolledDice| {
            let face = face(die.total, die.rolls > 1);
            if die.is_kept { face } else { format!("({face})") }
        };
        words += &match sum.filter(|_| dice.is_empty() || dice.len() > SHOWN_DICE) {
            Some(sum) => format!(" [{sum} in all]"),
            None => format!(" [{}]", shortened(dice.iter().take(SHOWN_DICE + 1).map(face).collect(), SHOWN_DICE, ", ")),
        };
        words
    }

    fn asked(&mut self, asked: DiceQuestion, dice: String, numbers: &[Trace<'a>], value: Number) -> String {
        match asked {
            DiceQuestion::Sum => dice,
            DiceQuestion::Count => format!("count({dice}, {}) {value}", self.listed(numbers)),
            DiceQuestion::Highest => format!("highest({dice}, {}) {value}", self.listed(numbers)),
        }
    }
}

fn face(total: i64, has_exploded: bool) -> String {
    format!("{}{}", Number::whole(total), if has_exploded { "!" } else { "" })
}

fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}

fn figure(value: Number, traits: FormulaTraits) -> String {
    match value.times(100.into()) {
        Ok(percent) if traits.contains(FormulaTraits::PERCENT) => format!("{percent}%"),
        _ => value.to_string(),
    }
}

fn plain(figure: String) -> (String, Precedence) {
    let hold = if figure.contains('/') {
        Precedence::Product
    } else if figure.starts_with('−') {
        Precedence::Signed
    } else {
        Precedence::Whole
    };
    (figure, hold)
}

fn shortened(mut items: Vec<String>, most: usize, between: &str) -> String {
    if items.len() > most {
        items.truncate(most);
        items.push("…".to_owned());
    }
    items.join(between)
}
