//! What can be wrong with a table file.

use crate::rules::dice::DiceError;
use crate::rules::{DurationError, NameError, limits};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("Line {line}: {fault}")]
pub struct Problem {
    pub line: usize,
    pub fault: Fault,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("This is not TOML: {0}. Text goes in straight quotes, as in roll = \"2d6\".")]
    Syntax(String),
    #[error("This version reads format = 1 only.")]
    Format,
    #[error("“{key}” is not a key here. There are: {known}.")]
    UnknownKey { key: String, known: String },
    #[error("“{0}” is missing.")]
    Missing(&'static str),
    #[error("“{key}” must be {expected}.")]
    Kind { key: String, expected: &'static str },
    #[error("“{given}” must be one of: {known}.")]
    Choice { given: String, known: String },
    #[error("“{0}” is here twice.")]
    Twice(String),
    #[error("The limit here is {0} {1}.")]
    Limit(usize, &'static str),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Dice(#[from] DiceError),
    #[error("{0} An effect can also last “the fight”, “until cleared” or “for good”.")]
    Duration(#[from] DurationError),
    #[error(
        "“{0}” is not a range. Write 7, 5-6, 2 or less, or 12 or more; for a save, passed or failed."
    )]
    Range(String),
    #[error(
        "“{0}” is not an outcome. There are: die; gain EFFECT; gain EFFECT, 2 times; roll on TABLE; \
         add 1d4 hp; lose 1d4 hp; set hp to 0; strike PLACE."
    )]
    Outcome(String),
    #[error("There is no [tables.{0}].")]
    UnknownTable(String),
    #[error("There is no [effects.{0}].")]
    UnknownEffect(String),
    #[error("“{0}” leads back to itself, which is a loop.")]
    Loop(String),
    #[error("There is a gap: no row for {0}.")]
    Gap(String),
    #[error(
        "This row overlaps the one on line {0}. Part them, or set all_rows = true on the table."
    )]
    Overlap(usize),
    #[error(
        "That is too much work for one roll: over {} outcomes, or a chain of over {}.",
        limits::ROLL_WORK,
        limits::CHAIN
    )]
    TooMuchWork,
    #[error(
        "That is too much work to follow one effect: over {} rows and outcomes.",
        limits::SEQUEL_SIZE
    )]
    SequelTooLarge,
    #[error(
        "This effect never runs out, so “then” would never happen. Give it a time or “the fight”."
    )]
    NeverFollows,
}
