//! Why some text is not dice. Each sentence shows a form that would work.

use crate::rules::limits;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("Give a number such as 7, or dice such as 1d8+1.")]
    Empty,
    #[error("It stops short after “{0}”. Write dice like 1d8+1.")]
    Unfinished(String),
    #[error("“{0}” does not fit there. Write dice like 1d8+1, and put other text in the note.")]
    Unexpected(String),
    #[error("“{0}” would not change the dice. Use signs, as in 1d8+1, 6d6/2, 1d8*2 or 2d20kh1.")]
    SumInWords(String),
    #[error("It is below zero. Give the amount alone: /hit takes hit points and /heal gives them.")]
    Negative,
    #[error("Use whole numbers, such as 2 or 3.")]
    Fraction,
    #[error("There are no exploding dice. Roll the extra dice and type the total.")]
    Exploding,
    #[error("Two attacks, or doubled? Write “1d6, 1d6” for two blows and 2*1d6 for one doubled.")]
    TimesBeforeDice,
    #[error("Blows, or division? Write “3, 4, 6” for blows and (6d6/2)+1 to divide.")]
    Slashes,
    #[error("Nobody divides by 1. For two blows, write “1d6, 1”.")]
    DivideByOne,
    #[error("Nothing can be divided by 0.")]
    DivideByZero,
    #[error("One number, or two blows? Write 1200 for the number and “1, 200” for two blows.")]
    Thousands,
    #[error("The number, or the roll? Give just one: 7, or 2d6.")]
    AverageOrRoll,
    #[error("A range, or a subtraction? Write it as dice, such as 1d6+1d4, or as one number.")]
    RangeOrDifference,
    #[error("A roll needs at least 1 die with at least 1 side, such as 1d6.")]
    NoDice,
    #[error("Keep at least 1 of the dice and no more than are rolled, as in 4d6kh3.")]
    Keep,
    #[error("Only one amount fits here, such as 23 or 3d8.")]
    Several,
    #[error("“{0}” is not a variable. There are past_zero, injuries, level, modifier and total.")]
    UnknownVariable(String),
    #[error("The limit is {} characters.", limits::DICE_TEXT)]
    TooLong,
    #[error("The limit is {0} dice.")]
    TooManyDice(i64),
    #[error("The limit is 1,000 sides.")]
    TooManySides,
    #[error("The limit is {} levels of brackets.", limits::BRACKETS)]
    TooDeep,
    #[error("The limit is {} blows.", limits::BLOWS)]
    TooManyBlows,
    #[error("It can come to more than the limit of 9,999.")]
    OverHpLimit,
    #[error("It can come to more than the limit of 1,000,000,000.")]
    TooLarge,
}
