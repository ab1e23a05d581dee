//! Why a command ends early.

use super::{Answer, Button, Card, Line, Tone};
use crate::store::StoreError;

pub type Outcome<T = Answer> = Result<T, Stop>;

#[derive(Debug)]
pub enum Stop {
    /// Private, and nothing has changed.
    Refused(Box<Card>),
    Store(StoreError),
}

/// `title` names the cause, and `advice` what would work.
pub fn refuse(title: impl Into<String>, advice: Line) -> Stop {
    refuse_with(title, vec![advice], None)
}

pub fn refuse_with(title: impl Into<String>, lines: Vec<Line>, button: Option<Button>) -> Stop {
    let footer = Some("Nothing changed.".to_owned());
    Stop::Refused(Box::new(Card { footer, ..Card::new(Tone::Refusal, title, lines) }.with(button)))
}

/// For a button that the game has moved on from.
pub fn stale(why: &str) -> Stop {
    refuse("That button is out of date", Line::plain(why))
}

impl Stop {
    pub fn answer(self) -> Result<Answer, StoreError> {
        match self {
            Self::Refused(card) => Ok(Answer::private(*card)),
            Self::Store(error) => Err(error),
        }
    }
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}
