//! Works out how long each line is needed, and how much of its dice, so that exact odds can merge paths early.
//! It also finds what each rule reads of `Use:`, and which conditions can move each field.

use crate::rulebook::formula::{Formula, FormulaTraits, Op};
use crate::rulebook::handful::DiceQuestion;
use crate::rulebook::program::{ATTACK, Action, FieldKind, Holder, LineDice, Rulebook};

/// Spelling a question's numbers out stops at this many operations.
const MOST_SPELT_OUT: usize = 200;

pub(super) fn trace(book: &mut Rulebook) {
    follow_shifts(book);
    forget_lines(book);
    keep_dice(book);
    for place in 0..book.rules.len() {
        let rule = &book.rules[place];
        let mut lines = book.reads(rule.statements.start..rule.end()).lines;
        lines.retain(|line| is_of_use(book, *line));
        book.rules[place].read_of_use = lines;
    }
    if book.base.is_some() {
        let rule = &book.rules[ATTACK];
        let first = rule.allowed.map_or(rule.statements.start, |line| book.lines[line].statement);
        book.read_in_attack = book.reads(first..rule.end());
        book.read_after = book.reads(book.rules[ATTACK].after.clone());
    }
}

fn is_of_use(book: &Rulebook, line: usize) -> bool {
    book.lines[line].is_written && book.using.statements.contains(&book.lines[line].statement)
}

fn follow_shifts(book: &mut Rulebook) {
    for (place, condition) in book.conditions.iter().enumerate() {
        for shift in &condition.shifts {
            book.fields[shift.field].moved_by |= 1 << place;
        }
    }
    for place in book.sheet.clone() {
        let FieldKind::Derived(formula) = &book.fields[place].kind else { continue };
        let mut moved_by = 0;
        formula.visit(&mut |part| {
            if let Op::Field(field, _) = part.op {
                moved_by |= book.fields[field].moved_by;
            }
        });
        let is_the_bases = book.fields[place].is_the_bases;
        // Any of the base's numbers may follow from one of its own that has a new default.
        for (other, field) in book.fields.iter_mut().enumerate().filter(|(_, field)| !field.is_maximum) {
            if other == place || (is_the_bases && field.is_the_bases && field.holder == Holder::Sheet) {
                field.moved_by |= moved_by;
            }
        }
    }
}

fn forget_lines(book: &mut Rulebook) {
    let mut last_read: Vec<usize> = book.lines.iter().map(|line| line.statement).collect();
    let mut last_called = vec![0; book.helpers.len()];
    let mut note = |formula: &Formula, when: usize, last_called: &mut [usize]| {
        formula.visit(&mut |part| match part.op {
            Op::Line(line) | Op::DiceOf(line, _) => last_read[line] = last_read[line].max(when),
            Op::Helper(helper) => last_called[helper] = last_called[helper].max(when),
            _ => {}
        });
    };
    for (when, statement) in book.statements.iter().enumerate() {
        for formula in statement.action.formulas() {
            note(formula, when, &mut last_called);
        }
    }
    // A helper is called only from below, so going upwards finds each one's last call before its formula is read.
    for (place, helper) in book.helpers.iter().enumerate().rev() {
        note(&helper.formula, last_called[place], &mut last_called);
    }

    for (line, when) in last_read.into_iter().enumerate() {
        if !book.is_a_result(line) {
            book.statements[when].forgets.push(line);
        }
    }
}

fn keep_dice(book: &mut Rulebook) {
    let mut asked: Vec<(usize, DiceQuestion, Vec<Formula>)> = Vec::new();
    let of_helpers = book.helpers.iter().map(|helper| &helper.formula);
    for formula in book.statements.iter().flat_map(|statement| statement.action.formulas()).chain(of_helpers) {
        formula.visit(&mut |part| match part.op {
            Op::DiceOf(line, question) => asked.push((line, question, part.parts.clone())),
            Op::Line(line) => asked.push((line, DiceQuestion::Sum, Vec::new())),
            _ => {}
        });
    }
    let mut place = 0;
    for line in 0..book.lines.len() {
        let of_line = || asked.iter().filter(|(asked_of, ..)| *asked_of == line);
        if of_line().all(|(_, question, _)| *question == DiceQuestion::Sum) {
            continue;
        }
        let rolled = book.lines[line].statement;
        let foreseen = |(_, question, numbers): &(usize, DiceQuestion, Vec<Formula>)| {
            let mut room = MOST_SPELT_OUT;
            Some((
                *question,
                numbers.iter().map(|number| foreseen(book, number, rolled, &mut room)).collect::<Option<_>>()?,
            ))
        };

        let mut questions: Option<Vec<_>> = of_line().map(foreseen).collect();
        if let Some(questions) = questions.as_mut().filter(|_| book.is_a_result(line)) {
            questions.push((DiceQuestion::Sum, Vec::new()));
        }
        book.lines[line].dice = Some(LineDice { place, questions });
        place += 1;
    }
}

/// `formula` in terms of what is known at the statement `rolled`, if nothing after that can change its value.
fn foreseen(book: &Rulebook, formula: &Formula, rolled: usize, room: &mut usize) -> Option<Formula> {
    *room = room.checked_sub(1)?;
    match formula.op {
        Op::State(..)
        | Op::Bears(..)
        | Op::Crowd { .. }
        | Op::DiceField(..)
        | Op::Value(_)
        | Op::Helper(_)
        | Op::DiceOf(..) => None,
        Op::Line(line) if book.is_an_outcome(line) => None,
        // The dice of `Use:` serve every target.
        _ if book.using.statements.contains(&rolled) && !matches!(formula.op, Op::Number(_)) => None,
        // The base may revise its own numbers and readable names as the attack goes on.
        Op::Field(field, _) if field < book.first_target || book.fields[field].moved_by != 0 => None,
        _ if formula.has(FormulaTraits::ROLLS | FormulaTraits::BOOK | FormulaTraits::CHOICE) => None,
        Op::Line(line) if book.lines[line].statement >= rolled => {
            let later = &book.lines[line];
            let mut hits = book.rules.iter().map(|rule| &book.lines[rule.hit]);
            let may_be_skipped = hits.any(|hit| hit.is_written && (rolled..later.statement).contains(&hit.statement));
            let is_plain = !later.rounds_down && !later.is_verdict && !may_be_skipped;
            match &book.statements[later.statement].action {
                Action::Line(_, formula) if is_plain => foreseen(book, formula, rolled, room),
                _ => None,
            }
        }
        _ => {
            let parts = formula.parts.iter().map(|part| foreseen(book, part, rolled, room)).collect::<Option<_>>()?;
            Some(Formula::new(formula.op.clone(), parts, formula.traits))
        }
    }
}
