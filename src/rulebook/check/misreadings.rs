//! Formulas that can be worked out, but hardly as their writer meant. Each is a fault that offers what was likely meant,
//! and a spelling that says plainly what it does.

use super::Checker;
use crate::rulebook::fault::{Fault, Span};
use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::handful::{DiceQuestion, Handful, TERM_PARTS};
use crate::rulebook::number::Number;
use crate::rulebook::operators::{Binary, Comparison, Unary};
use crate::rulebook::program::Action;
use crate::rulebook::syntax::{Expr, Form};

/// How much of the lines above is looked through to tell what a name rolls.
const MOST_LOOKED_AT: usize = 200;

/// Two whole numbers with nothing but a hyphen between them, the lesser first.
struct Range {
    span: Span,
    low: i64,
    high: i64,
}

impl Checker<'_> {
    /// `formula` is what `expr` has been read as. Its parts have been looked at already.
    pub(super) fn doubt(&mut self, expr: &Expr, formula: &Formula) {
        let found = match (&expr.form, &formula.op) {
            (Form::Chain(signs), Op::Chain(_)) if let [Binary::Compare(sign)] = signs[..] => {
                self.compared_with_a_range(sign, expr, formula);
                self.roll_against_a_percentage(expr, formula).or_else(|| self.explodes_on(expr))
            }
            (Form::Chain(_), _) => {
                let ranges: Vec<Fault> = self.ranges(expr).map(Range::fault).collect();
                return self.misreadings.extend(ranges);
            }
            (Form::Dice(_), _) => self.digit_dice(expr),
            (Form::Unary(Unary::Not), _) => self.not_as_a_call(expr),
            (Form::Call(path), Op::Chain(signs)) if signs.is_empty() && path.name.key != "sum" => {
                self.best_of_one(&path.name.key, expr, &formula.parts[0])
            }
            (Form::Call(_) | Form::If, _) => {
                expr.parts.windows(2).find_map(|pair| self.decimal_comma(&pair[0], &pair[1]))
            }
            _ => None,
        };
        self.misreadings.extend(found);
    }

    /// The factor at one end of a product if a space sets it apart, or else the formula itself.
    fn end_of<'e>(&self, expr: &'e Expr, is_last: bool) -> &'e Expr {
        let (Form::Chain(signs), [.., before, last]) = (&expr.form, &expr.parts[..]) else { return expr };
        let (end, gap) = match is_last {
            true => (last, before.span.until(last.span)),
            false => (&expr.parts[0], expr.parts[0].span.until(expr.parts[1].span)),
        };
        let is_a_product = matches!(signs[0], Binary::Multiply | Binary::Divide);
        if is_a_product && gap.of(self.text).contains(' ') { end } else { expr }
    }

    /// `1-3`, which is −2.
    fn ranges(&self, expr: &Expr) -> impl Iterator<Item = Range> {
        expr.parts.windows(2).filter_map(|pair| {
            let ends = [self.end_of(&pair[0], true), self.end_of(&pair[1], false)];
            let [low, high] = ends.map(|end| end.as_number().filter(|number| number.is_whole()).map(Number::floor));
            let is_hyphen = matches!(ends[0].span.until(ends[1].span).of(self.text), "-" | "–" | "−");
            let range = Range { span: ends[0].span.to(ends[1].span), low: low?, high: high? };
            (is_hyphen && range.low < range.high && range.high > 0).then_some(range)
        })
    }

    /// `Roll is 19-20` has been found as a range. It is no roll, so it needs another mend.
    fn compared_with_a_range(&mut self, sign: Comparison, expr: &Expr, formula: &Formula) {
        let other = expr.parts[1].unbracketed();
        let Some(Range { span, low, high }) = self.ranges(other).find(|range| range.span == other.span) else { return };
        let subject = expr.parts[0].span.of(self.text);
        let roll = &formula.parts[0];
        let (from, to, joint) = if sign == Comparison::Is { (">=", "<=", "and") } else { ("<", ">", "or") };
        let meant = match self.bounds(roll, &mut { MOST_LOOKED_AT }) {
            _ if !matches!(sign, Comparison::Is | Comparison::IsNot) => None,
            Some((_, most)) if most <= high => Some(format!("{subject} {from} {low}")),
            Some((least, _)) if least >= low => Some(format!("{subject} {to} {high}")),
            _ if roll.has(FormulaTraits::ROLLS | FormulaTraits::CHOICE) => None,
            _ => Some(format!("({subject} {from} {low} {joint} {subject} {to} {high})")),
        };
        let Some(found) = self.misreadings.iter_mut().rfind(|fault| fault.span() == span) else { return };
        let advice = match &meant {
            Some(meant) => format!("Write “{meant}”."),
            None => format!("Give the roll a line, and test it as in “Roll >= {low} and Roll <= {high}”."),
        };
        let fault = Fault::new(span, format!("“{low}-{high}” is {low} minus {high}, not a range. {advice}"));
        let fault = Fault { literal: found.literal.take(), ..fault };
        *found = if let Some(meant) = meant { fault.mend_at(expr.span, &meant) } else { fault };
    }

    /// `d100 <= 80%`, which is never.
    fn roll_against_a_percentage(&self, expr: &Expr, formula: &Formula) -> Option<Fault> {
        let side = formula.parts.iter().position(|part| part.has(FormulaTraits::PERCENT))?;
        let faces = self.faces_rolled(&formula.parts[1 - side], &mut { MOST_LOOKED_AT })?;
        let share = &expr.parts[side];
        let (hundredfold, literal) = match share.form {
            Form::Unary(Unary::Percent) => {
                let figure = share.parts[0].span.of(self.text);
                (figure.to_owned(), format!("{figure} / 100"))
            }
            _ => (format!("{} * 100", share.as_a_factor(self.text)), format!("{} * 1", share.as_a_factor(self.text))),
        };
        let cause = "a percentage is a fraction, so 80% is 0.8, and this compares one with whole dice.";
        let fault = match faces {
            100 => Fault::new(share.span, format!("{cause} Write “{hundredfold}”.")).mend(&hundredfold),
            _ => Fault::new(share.span, format!("{cause} For a chance, write “d100 <= 80”.")),
        };
        Some(fault.or_literally(&literal))
    }

    /// `d10!>8`, which elsewhere explodes on 8 or more. With several dice it is not read at all.
    fn explodes_on(&self, expr: &Expr) -> Option<Fault> {
        let dice = expr.parts[0].last_value();
        let sign = dice.span.until(expr.parts[1].span).of(self.text);
        let explodes = matches!(dice.form, Form::Dice(_)) && dice.span.of(self.text).ends_with('!');
        if !explodes || !sign.starts_with(['>', '<', '≥', '≤']) {
            return None;
        }
        let target = expr.parts[1].first_value().span;
        let term = dice.span.of(self.text);
        let rest = Span { start: dice.span.end, end: target.end }.of(self.text);
        let message = format!(
            "other tools say this way which faces explode. Here only the top face does: write “{term}”. To compare the \
             roll, put a space before “{}”.",
            sign.trim()
        );
        Some(Fault::new(dice.span.to(target), message).mend(term).or_literally(&format!("{term} {rest}")))
    }

    /// `d66`, which in most games is two dice read as digits.
    fn digit_dice(&self, expr: &Expr) -> Option<Fault> {
        let faces = expr.parts[2].span;
        let (digits, meant) = match faces.of(self.text) {
            "66" => ("tens and ones", "(d6 * 10 + d6)"),
            "666" => ("hundreds, tens and ones", "(d6 * 100 + d6 * 10 + d6)"),
            _ => return None,
        };
        let figure = faces.of(self.text);
        let message = format!(
            "a “d{figure}” is usually six-sided dice read as {digits}: “{meant}”. For one die with {figure} faces, write “d({figure})”."
        );
        let term = Span { start: faces.start - 1, ..faces };
        let fault = Fault::new(term, message).or_literally(&format!("d({figure})"));
        let is_alone = faces.end == expr.span.end && matches!(expr.span.until_start_of(term).of(self.text), "" | "1");
        Some(if is_alone { fault.mend_at(expr.span, meant) } else { fault })
    }

    /// `NOT(Dodged) * 5`, where `not` takes in the whole product.
    fn not_as_a_call(&self, expr: &Expr) -> Option<Fault> {
        let Form::Chain(signs) = &expr.parts[0].form else { return None };
        let first = expr.parts[0].first_value();
        let word = expr.span.until_start_of(first.span).of(self.text);
        if matches!(signs[0], Binary::Compare(_))
            || !matches!(first.form, Form::Brackets)
            || !word.eq_ignore_ascii_case("not")
        {
            return None;
        }
        let span = expr.span.to(first.span);
        let inside = first.span.of(self.text);
        let message = format!(
            "“{word}” denies all of the arithmetic after it. To deny only the bracket, write “({word}{inside})”."
        );
        Some(Fault::new(span, message).mend(&format!("({word}{inside})")).or_literally(&format!("{word} {inside}")))
    }

    /// `max(weapon's Dice)`, which is one roll.
    fn best_of_one(&self, call: &str, expr: &Expr, only: &Formula) -> Option<Fault> {
        if !only.has(FormulaTraits::BY_LUCK) || only.has(FormulaTraits::BOOK | FormulaTraits::CHOICE) {
            return None;
        }
        let value = expr.parts[0].span.of(self.text);
        let [die, keep, roll, most] =
            if call == "max" { ["highest", "kh", "better", "most"] } else { ["lowest", "kl", "worse", "least"] };
        let is_one = |count: &Formula| matches!(count.op, Op::Number(Number::ONE));
        let meant = match (&expr.parts[0].form, &only.op) {
            (Form::Dice(term), _) if term.keep.is_none() && !is_one(&only.parts[0]) => {
                Some((format!("its {die} die"), format!("{value}{keep}")))
            }
            (_, Op::Line(line)) if call == "max" && self.is_only_dice(*line) => {
                Some(("its highest die".to_owned(), format!("highest({value}, 1)")))
            }
            _ if only.has(FormulaTraits::ROLLS) => {
                Some((format!("the {roll} of two rolls"), format!("{call}({value}, {value})")))
            }
            _ => None,
        };
        let advice = meant.as_ref().map(|(what, meant)| format!(" For {what}, write “{meant}”.")).unwrap_or_default();
        let message = format!("“{call}” of one roll is just that roll, not the {most} that it can be.{advice}");
        let fault = Fault::new(expr.span, message).or_literally(&format!("({value})"));
        Some(if let Some((_, meant)) = meant { fault.mend(&meant) } else { fault })
    }

    /// `max(Might * 1,5, 1)`. Nobody multiplies by 1 or 0.
    fn decimal_comma(&self, value: &Expr, next: &Expr) -> Option<Fault> {
        let whole = value.last_value().span;
        let is_a_factor = value.span.until_start_of(whole).of(self.text).trim_end().ends_with(['*', '×', '/', '÷']);
        let digits = next.span.of(self.text).bytes().take_while(u8::is_ascii_digit).count();
        let span = Span { end: next.span.start + digits, ..whole };
        let (ones, decimals) = span.of(self.text).split_once(',')?;
        let is_a_decimal = matches!(ones, "0" | "1") && decimals.len() == digits && digits > 0;
        let message = format!("a comma separates values. Decimals follow a point, as in “{ones}.{decimals}”.");
        (is_a_decimal && is_a_factor).then(|| {
            Fault::new(span, message).mend(&format!("{ones}.{decimals}")).or_literally(&format!("{ones}, {decimals}"))
        })
    }

    pub(super) fn formula_of(&self, line: usize) -> Option<&Formula> {
        match &self.book.statements.get(self.book.lines[line].statement)?.action {
            Action::Line(own, formula) if *own == line => Some(formula),
            _ => None,
        }
    }

    /// The least and the most that some plain dice can come to.
    fn bounds(&self, formula: &Formula, room: &mut usize) -> Option<(i64, i64)> {
        *room = room.checked_sub(1)?;
        match formula.op {
            Op::Line(line) if !self.book.lines[line].rounds_down => self.bounds(self.formula_of(line)?, room),
            Op::If | Op::Pick => formula.parts[1..].iter().try_fold((i64::MAX, i64::MIN), |(least, most), branch| {
                let (low, high) = self.bounds(branch, room)?;
                Some((least.min(low), most.max(high)))
            }),
            Op::Dice(term, DiceQuestion::Sum) if !term.explodes => {
                let numbers: Vec<Number> = formula.parts[..TERM_PARTS].iter().map(literal).collect::<Option<_>>()?;
                let Handful { kept, low, high, .. } = Handful::new(term, &numbers).ok()?;
                Some((kept as i64 * low, kept as i64 * high))
            }
            _ => None,
        }
    }

    /// The top face of a die that a formula is, or adds to.
    fn faces_rolled(&self, formula: &Formula, room: &mut usize) -> Option<i64> {
        *room = room.checked_sub(1)?;
        let parts = match &formula.op {
            Op::Line(line) => return self.faces_rolled(self.formula_of(*line)?, room),
            Op::Dice(_, DiceQuestion::Sum) => {
                return literal(&formula.parts[2]).map(Number::floor).filter(|top| *top > 1);
            }
            Op::If | Op::Pick => &formula.parts[1..],
            Op::Chain(signs) if matches!(signs.first(), Some(Binary::Add | Binary::Subtract)) => &formula.parts,
            _ => return None,
        };
        parts.iter().find_map(|part| self.faces_rolled(part, room))
    }
}

fn literal(formula: &Formula) -> Option<Number> {
    if let Op::Number(number) = formula.op { Some(number) } else { None }
}

impl Range {
    fn fault(self) -> Fault {
        let Range { span, low, high } = self;
        let roll = format!("roll({low}, {high})");
        let difference = format!("{low} - {high}");
        let message = format!(
            "“{low}-{high}” is {low} minus {high}. For a roll from {low} to {high}, write “{roll}”. To subtract, write “{difference}”."
        );
        Fault::new(span, message).mend(&roll).or_literally(&difference)
    }
}
