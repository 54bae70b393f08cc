//! What a pasted line is made of.

pub(super) const FATE: (i32, i32) = (-1, 1);

/// Dice notation, such as `5d10` or `2d20kh1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PastedTerm {
    pub count: usize,
    /// The lowest and highest face.
    pub faces: (i32, i32),
    /// Whatever keeps, explodes, rolls again or counts successes, in lower case.
    pub options: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct PastedNumber {
    /// As it was written, so that `00` stays apart from `0`, and `2.5` can be refused.
    pub digits: String,
    pub sign: Option<char>,
    /// Crossed out, as bots show a die that was dropped.
    pub struck: bool,
}

impl PastedNumber {
    pub(super) fn text(&self) -> String {
        if self.sign == Some('-') { format!("-{}", self.digits) } else { self.digits.clone() }
    }

    /// Too long a number, or a fraction, counts as 0 here, and is refused once it is used as a face.
    pub(super) fn value(&self) -> i64 {
        self.text().parse::<i32>().unwrap_or(0).into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PastedPiece {
    Term(PastedTerm),
    /// Numbers with only signs, commas and spaces between them.
    Run {
        numbers: Vec<PastedNumber>,
        bracketed: bool,
    },
    /// `=`, an arrow or "total": a lone number after it is the total.
    TotalFollows,
    /// An arrow that points back at the total.
    TotalPrecedes,
    /// "rolled": a lone number after it is the total, or the face where there is nothing else.
    Rolled,
    /// A colon or "rolls", after which a list is the faces.
    Lead,
    /// `* 2` or `/ 2`.
    Factor(String),
    /// Dice taken away, or a count of successes.
    NotASum,
    /// A number that is part of a name, a target or the like, and so is neither a die nor a total.
    Label(PastedNumber),
    /// "5 dice".
    Count(usize),
    /// "DC", "bonus" or the like: the number after it is no die.
    NotADie,
    Word,
    /// The end of one roll among several.
    Break,
}
