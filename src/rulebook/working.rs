//! Words a line as it was worked out: its values filled in, and only the branch that was taken.

use super::formula::{Formula, Op, Traits};
use super::handful::{Asked, Handful, Keep, TERM_PARTS, Term};
use super::number::Number;
use super::operators::{Binary, Comparison, Unary};
use super::program::{Change, FieldKind, HIT, Holder};
use super::run::Run;
use super::setting::Order;
use super::syntax::Sign;
use crate::dice::{Role, Umpire};

/// More dice than this are given as their sum.
pub(super) const SHOWN_DICE: usize = 20;
/// A line shows the insides of this many of its helpers' calls, and as many rounds of a repeat.
const SHOWN_CALLS: usize = 12;
/// A line words this many of its parts, and gives only the values of the rest.
const SHOWN_PARTS: usize = 400;
const SHOWN_DEPTH: usize = 40;

/// One line of an attack's working.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Working {
    /// Whose state it changes. Their name goes before the result.
    pub owner: Option<Role>,
    /// "Hit", "Roll 14" or "Mana 4 → 2".
    pub result: String,
    pub working: String,
    /// The keys of the switches that it read.
    pub switches: Vec<String>,
    /// The line of the text that it comes of, from 1.
    pub line: usize,
}

/// What happened while a formula was worked out.
#[derive(Clone)]
pub(super) enum Trace<'a> {
    /// `parts` has whatever it worked out on the way, in order.
    Formula { formula: &'a Formula, value: Number, parts: Vec<Trace<'a>> },
    /// It has no dice if they were rolled as one sum.
    Roll(Handful, Vec<Rolled>),
}

#[derive(Clone)]
pub(super) struct Rolled {
    pub total: i64,
    /// More than 1 if it exploded.
    pub rolls: usize,
    pub is_kept: bool,
}

/// How tightly some words hold together, which says where they need brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Clause,
    Sum,
    Product,
    Signed,
    Power,
    Whole,
}

impl Trace<'_> {
    fn value(&self) -> Number {
        if let Trace::Formula { value, .. } = self { *value } else { Number::ZERO }
    }

    fn op(&self) -> Option<&Op> {
        if let Trace::Formula { formula, .. } = self { Some(&formula.op) } else { None }
    }
}

impl<'a> Run<'a> {
    pub(super) fn explain_line(&self, slot: usize, trace: &Trace<'a>, umpire: &mut dyn Umpire) {
        let (line, value, worked) = (&self.book.lines[slot], self.progress.lines[slot], trace.value());
        let mut words = Words::new(self, trace);
        let (result, mut working) = match (line.traits.contains(Traits::TEST), value.is_yes()) {
            (true, true) => (line.label.clone(), words.facts(trace)),
            (true, false) if slot == HIT => ("Miss".to_owned(), words.facts(trace)),
            (true, false) => (format!("{}? No", line.label), words.facts(trace)),
            (false, _) => (format!("{} {}", line.label, figure(value, line.traits)), words.number(trace, Hold::Clause)),
        };
        if value != worked && !line.traits.contains(Traits::TEST) {
            let how = if value.floor() == worked.floor() {
                "rounded down".to_owned()
            } else {
                format!("which stops at {value}")
            };
            working = format!("{working}; that is {worked}, {how}");
        }
        words.finish(Working { result, working, ..Working::default() }, umpire);
    }

    pub(super) fn explain_change(
        &self,
        change: &Change,
        before: i32,
        amount: &Trace<'a>,
        reason: Option<&Trace<'a>>,
        umpire: &mut dyn Umpire,
    ) {
        let (label, after) = (&self.book.state[change.state].label.text, self.current(change.owner, change.state));
        if after == before && !change.formula.has(Traits::ROLLS) {
            return;
        }
        let mut words = Words::new(self, amount);
        let reason = reason.map(|reason| format!(", as {}", words.facts(reason))).unwrap_or_default();
        let working = match change.sign {
            Sign::Set => format!("set to {}{reason}", words.number(amount, Hold::Clause)),
            Sign::Add => format!("up by {}{reason}", words.number(amount, Hold::Clause)),
            Sign::Subtract => format!("down by {}{reason}", words.number(amount, Hold::Clause)),
        };
        let result = format!("{label} {before} → {after}");
        words.finish(Working { owner: Some(change.owner), result, working, ..Working::default() }, umpire);
    }

    pub(super) fn explain_no_change(&self, change: &Change, reason: &Trace<'a>, umpire: &mut dyn Umpire) {
        let mut words = Words::new(self, reason);
        let (result, working) = (format!("{} stays", self.book.state[change.state].label.text), words.facts(reason));
        words.finish(Working { owner: Some(change.owner), result, working, ..Working::default() }, umpire);
    }
}

/// The wording of one statement.
struct Words<'r, 'a> {
    run: &'r Run<'a>,
    /// The fields and state that it read, so that an owner is named only where both fighters' were.
    read: Vec<(bool, usize, Role)>,
    /// The names of the values of the helper that is being worded.
    values: &'r [String],
    /// The working of its helpers' calls, which goes before its own.
    calls: Vec<Working>,
    called: usize,
    parts: usize,
    depth: usize,
}

impl<'r, 'a> Words<'r, 'a> {
    fn new(run: &'r Run<'a>, trace: &Trace<'a>) -> Self {
        let (mut read, mut waiting) = (Vec::new(), vec![trace]);
        while let Some(trace) = waiting.pop() {
            let Trace::Formula { formula, parts, .. } = trace else { continue };
            waiting.extend(parts);
            let seen = match formula.op {
                Op::Field(field, role) | Op::Renumbered(field, role, _) | Op::DiceField(field, role) => {
                    (false, field, role)
                }
                Op::State(state, role) => (true, state, role),
                _ => continue,
            };
            if !read.contains(&seen) {
                read.push(seen);
            }
        }
        Words { run, read, values: &[], calls: Vec::new(), called: 0, parts: 0, depth: 0 }
    }

    fn finish(self, own: Working, umpire: &mut dyn Umpire) {
        let fields =
            self.read.iter().filter(|(is_state, ..)| !is_state).map(|(_, field, _)| &self.run.book.fields[*field]);
        let switches =
            fields.filter(|field| field.holder == Holder::Switches).map(|field| field.label.key.clone()).collect();
        for call in self.calls {
            umpire.hear(Box::new(call));
        }
        umpire.hear(Box::new(Working { switches, line: self.run.line, ..own }));
    }

    /// What a formula that is only a name is called.
    fn name(&self, op: &Op) -> Option<String> {
        let book = self.run.book;
        let (is_state, place, role, label) = match *op {
            Op::Line(line) => return Some(book.lines[line].label.clone()),
            Op::Value(value) => return self.values.get(value).cloned(),
            Op::Book => return Some("by the book".to_owned()),
            Op::State(state, role) => (true, state, role, &book.state[state].label.text),
            Op::Field(field, role) | Op::Renumbered(field, role, _) | Op::DiceField(field, role) => {
                (false, field, role, &book.fields[field].label.text)
            }
            _ => return None,
        };
        let both = Role::BOTH.iter().all(|role| self.read.contains(&(is_state, place, *role)));
        Some(if both { format!("{}'s {label}", role.title().to_lowercase()) } else { label.clone() })
    }

    /// The option that a formula stands for, if it is an option or a field with some.
    fn option(&self, op: &Op) -> Option<&'r str> {
        let (field, number) = match *op {
            Op::Option { field, number } => (field, number),
            Op::Field(field, role) | Op::Renumbered(field, role, _) => {
                (field, self.run.numbers[field][role as usize].floor())
            }
            _ => return None,
        };
        let FieldKind::Options(options) = &self.run.book.fields[field].kind else { return None };
        options.get(number as usize - 1).map(|option| option.text.as_str())
    }

    /// Whether there is still room to word a part.
    fn has_room(&mut self) -> bool {
        self.parts += 1;
        self.parts <= SHOWN_PARTS && self.depth < SHOWN_DEPTH
    }

    /// What made a test come out as it did, in statements that are all true.
    fn facts(&mut self, trace: &Trace<'a>) -> String {
        let Trace::Formula { formula, value, parts } = trace else { return String::new() };
        let (yes, has_room) = (value.is_yes(), self.has_room());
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
            (Op::If, [condition, taken]) if formula.has(Traits::TEST) => {
                let reason = self.facts(condition);
                if matches!(taken.op(), Some(Op::Number(_))) {
                    reason
                } else {
                    format!("{reason} and {}", self.facts(taken))
                }
            }
            _ if !formula.has(Traits::TEST) => self.number(trace, Hold::Sum),
            (Op::Number(_), _) => yes_or_no(yes).to_owned(),
            (Op::Book, _) => format!("{} by the book", yes_or_no(yes)),
            (Op::Pick, [first, taken]) => format!("{} picks {}", self.number(first, Hold::Sum), self.facts(taken)),
            (op, _) => {
                let name = if let Op::Helper(helper) = op {
                    self.call(*helper, trace)
                } else {
                    self.name(op).unwrap_or_default()
                };
                if yes { name } else { format!("not {name}") }
            }
        };
        self.depth -= 1;
        facts
    }

    fn comparison(&mut self, left: &Trace<'a>, sign: Comparison, right: &Trace<'a>) -> String {
        let options = left
            .op()
            .zip(right.op())
            .and_then(|(left, right)| Some((left, self.option(left)?, right, self.option(right)?)));
        if let Some((field, own, other, theirs)) = options {
            let (name, is) =
                (self.name(field).unwrap_or_default(), if sign == Comparison::Is { "is" } else { "is not" });
            return match self.name(other) {
                Some(other) => format!("{name} {own} {is} {other} {theirs}"),
                None => format!("{name} {is} {theirs}"),
            };
        }
        let sign = ["=", "≠", "<", "≤", ">", "≥"][sign as usize];
        format!("{} {sign} {}", self.number(left, Hold::Sum), self.number(right, Hold::Sum))
    }

    fn choice(&mut self, choice: usize, yes: bool, test: Option<&Trace<'a>>) -> String {
        let owner = self.run.book.choices[choice].owner.title().to_lowercase();
        match test {
            Some(test) => format!("the {owner} says {}, as {}", yes_or_no(yes), self.facts(test)),
            None if self.run.setting.orders[choice] == Order::Never => format!("the {owner}'s standing order is no"),
            None => format!("the {owner} says {}", yes_or_no(yes)),
        }
    }

    fn each(
        &mut self,
        parts: &[Trace<'a>],
        between: &str,
        word: &mut dyn FnMut(&mut Self, &Trace<'a>) -> String,
    ) -> String {
        parts.iter().map(|part| word(self, part)).collect::<Vec<_>>().join(between)
    }

    fn listed(&mut self, parts: &[Trace<'a>]) -> String {
        self.each(parts, ", ", &mut |words, part| words.number(part, Hold::Sum))
    }

    /// A formula as a number, in brackets unless it holds together as tightly as `needed`.
    fn number(&mut self, trace: &Trace<'a>, needed: Hold) -> String {
        let has_room = self.has_room();
        self.depth += 1;
        let (words, hold) =
            if has_room { self.bare_number(trace, needed) } else { plain(trace.value(), Traits::empty()) };
        self.depth -= 1;
        if hold < needed { format!("({words})") } else { words }
    }

    fn bare_number(&mut self, trace: &Trace<'a>, needed: Hold) -> (String, Hold) {
        let Trace::Formula { formula, value, parts } = trace else { return (String::new(), Hold::Whole) };
        let shown = figure(*value, formula.traits);
        let words = match (&formula.op, parts.as_slice()) {
            (Op::Number(_), _) => return plain(*value, formula.traits),
            (Op::Field(field, role), _) if self.run.setting.modifier(*field, *role) != 0 => {
                return (self.modified(formula, *value, self.run.setting.modifier(*field, *role)), Hold::Sum);
            }
            (Op::DiceField(..), [dice]) => {
                let dice = self.number(dice, Hold::Signed);
                format!("{} {dice}", self.name(&formula.op).unwrap_or_default())
            }
            (op, _) if let Some(name) = self.name(op) => format!("{name} {}", self.option(op).unwrap_or(&shown)),
            (Op::Helper(helper), _) => format!("{} {shown}", self.call(*helper, trace)),
            (Op::If | Op::Pick, [first, taken]) => return self.branch(&formula.op, first, taken, needed),
            _ if formula.has(Traits::TEST) => return (format!("{shown}, as {}", self.facts(trace)), Hold::Clause),
            (Op::Unary(Unary::Negate), [only]) => {
                return (format!("−{}", self.number(only, Hold::Power)), Hold::Signed);
            }
            (Op::Unary(Unary::Percent), [only]) => format!("{}%", self.number(only, Hold::Whole)),
            (Op::Unary(sign), _) => format!("{}({})", format!("{sign:?}").to_lowercase(), self.listed(parts)),
            (Op::Chain(signs), _) => return self.chain(signs, parts),
            (Op::Repeat, [times, rounds @ ..]) => return self.repeat(times, rounds),
            (Op::Dice(term, asked), _) => {
                let dice = self.dice(*term, &parts[..=TERM_PARTS], (*asked == Asked::Sum).then_some(*value));
                self.asked(*asked, dice, &parts[TERM_PARTS + 1..], *value)
            }
            (Op::DiceOf(line, asked), _) => {
                let line = &self.run.book.lines[*line];
                let kept = line.dice.as_ref().and_then(|dice| self.run.progress.dice.get(dice.place));
                let faces: Vec<String> =
                    kept.into_iter().flatten().map(|die| face(die.total, die.explosions > 0)).collect();
                self.asked(*asked, format!("{} [{}]", line.label, shortened(faces, SHOWN_DICE, ", ")), parts, *value)
            }
            _ => shown,
        };
        (words, Hold::Whole)
    }

    fn modified(&self, field: &Formula, value: Number, modifier: i32) -> String {
        let (base, sign) = (Number::whole(value.floor() - i64::from(modifier)), if modifier < 0 { "−" } else { "+" });
        format!("{} {base} {sign} modifier {}", self.name(&field.op).unwrap_or_default(), modifier.abs())
    }

    /// A branch gives its reason where that was a yes, or where there would otherwise be only a bare number.
    fn branch(&mut self, op: &Op, first: &Trace<'a>, taken: &Trace<'a>, needed: Hold) -> (String, Hold) {
        let is_lucky = matches!(first, Trace::Formula { formula, .. } if formula.has(Traits::ROLLS));
        let reason = match op {
            Op::Pick => format!("picked by {}", self.number(first, Hold::Sum)),
            _ if first.value().is_yes() || is_lucky || matches!(taken.op(), Some(Op::Number(_))) => {
                format!("as {}", self.facts(first))
            }
            _ => return (self.number(taken, needed), Hold::Whole),
        };
        (format!("{}, {reason}", self.number(taken, Hold::Sum)), Hold::Clause)
    }

    fn chain(&mut self, signs: &[Binary], parts: &[Trace<'a>]) -> (String, Hold) {
        let (hold, first, later) = match signs.first() {
            Some(Binary::Add | Binary::Subtract) => (Hold::Sum, Hold::Sum, Hold::Product),
            Some(Binary::Multiply | Binary::Divide) => (Hold::Product, Hold::Product, Hold::Signed),
            Some(Binary::Power) => (Hold::Power, Hold::Whole, Hold::Power),
            Some(call) => {
                return (format!("{}({})", format!("{call:?}").to_lowercase(), self.listed(parts)), Hold::Whole);
            }
            None => return (self.number(&parts[0], Hold::Whole), Hold::Whole),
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

    fn repeat(&mut self, times: &Trace<'a>, rounds: &[Trace<'a>]) -> (String, Hold) {
        let times = self.number(times, Hold::Whole);
        let mut word = |round: &Trace<'a>| match round {
            Trace::Formula { formula, .. } if formula.has(Traits::TEST) => self.facts(round),
            _ => self.number(round, Hold::Clause),
        };
        let rounds = shortened(rounds.iter().take(SHOWN_CALLS + 1).map(&mut word).collect(), SHOWN_CALLS, "; ");
        (if rounds.is_empty() { format!("{times} times") } else { format!("{times} times ({rounds})") }, Hold::Whole)
    }

    /// "Blow(14)". What went on inside becomes a line of its own.
    fn call(&mut self, helper: usize, trace: &Trace<'a>) -> String {
        let helper = &self.run.book.helpers[helper];
        let Trace::Formula { formula, value, parts } = trace else { return String::new() };
        let Some((inside, values)) = parts.split_last() else { return String::new() };
        let name = |values: String| {
            if values.is_empty() { helper.label.clone() } else { format!("{}({values})", helper.label) }
        };
        let call = name(self.listed(values));
        self.called += 1;
        if self.called <= 3 * SHOWN_CALLS {
            let head = name(self.each(values, ", ", &mut |_, value| value.value().to_string()));
            let outer = std::mem::replace(&mut self.values, &helper.values);
            let (result, working) = match (formula.has(Traits::TEST), value.is_yes()) {
                (true, true) => (head, self.facts(inside)),
                (true, false) => (format!("{head}? No"), self.facts(inside)),
                (false, _) => (format!("{head} {}", figure(*value, formula.traits)), self.number(inside, Hold::Clause)),
            };
            self.values = outer;
            self.calls.push(Working { result, working, line: helper.line, ..Working::default() });
        }
        call
    }

    /// "4d6kh3 [6, 5, (1), 3]", with a dropped die in brackets and one that exploded marked "!".
    fn dice(&mut self, term: Term, parts: &[Trace<'a>], sum: Option<Number>) -> String {
        let [count, low, high, kept, Trace::Roll(handful, dice)] = parts else { return String::new() };
        let mut part = |part: &Trace<'a>| match part.op() {
            Some(Op::Number(number)) => number.to_string(),
            _ => format!("({})", self.number(part, Hold::Clause)),
        };
        let mut words = match part(count).as_str() {
            _ if term.is_range => format!("roll({}, {})", self.number(low, Hold::Sum), self.number(high, Hold::Sum)),
            count => {
                let sides = if handful.low < 0 { "F".to_owned() } else { part(high) };
                let keep =
                    term.keep.map(|keep| format!("k{}{}", if keep == Keep::Highest { "h" } else { "l" }, part(kept)));
                let bang = if term.explodes { "!" } else { "" };
                format!("{}d{sides}{bang}{}", if count == "1" { "" } else { count }, keep.unwrap_or_default())
            }
        };
        let face = |die: &Rolled| {
            let face = face(die.total, die.rolls > 1);
            if die.is_kept { face } else { format!("({face})") }
        };
        words += &match sum.filter(|_| dice.is_empty() || dice.len() > SHOWN_DICE) {
            Some(sum) => format!(" [{sum} in all]"),
            None => format!(" [{}]", shortened(dice.iter().take(SHOWN_DICE + 1).map(face).collect(), SHOWN_DICE, ", ")),
        };
        words
    }

    fn asked(&mut self, asked: Asked, dice: String, numbers: &[Trace<'a>], value: Number) -> String {
        match asked {
            Asked::Sum => dice,
            Asked::Count => format!("count({dice}, {}) {value}", self.listed(numbers)),
            Asked::Highest => format!("highest({dice}, {}) {value}", self.listed(numbers)),
        }
    }
}

fn face(total: i64, has_exploded: bool) -> String {
    format!("{}{}", Number::whole(total), if has_exploded { "!" } else { "" })
}

fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}

fn figure(value: Number, traits: Traits) -> String {
    match value.times(100.into()) {
        Ok(percent) if traits.contains(Traits::PERCENT) => format!("{percent}%"),
        _ => value.to_string(),
    }
}

fn plain(value: Number, traits: Traits) -> (String, Hold) {
    let words = figure(value, traits);
    let hold = if words.contains('/') {
        Hold::Product
    } else if value < Number::ZERO {
        Hold::Signed
    } else {
        Hold::Whole
    };
    (words, hold)
}

fn shortened(mut items: Vec<String>, most: usize, between: &str) -> String {
    if items.len() > most {
        items.truncate(most);
        items.push("…".to_owned());
    }
    items.join(between)
}
