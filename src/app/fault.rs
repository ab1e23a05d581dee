//! Answers for what goes wrong outside the game. Each says whether anything changed.

use super::line::say;
use super::{Answer, Card, Line, Mishap, Tone};
use crate::store::StoreError;

pub fn answer(error: &StoreError, reference: i64) -> Answer {
    if let StoreError::Busy = error {
        return sorry("I am busy, nothing changed", say!("Try again in a moment."));
    }
    tracing::error!(reference, %error, "a command failed");
    match error {
        StoreError::Uncertain(_) => Mishap::Fault { reference }.into(),
        _ => referring(say!("Nothing changed. Try again in a moment."), reference),
    }
}

impl From<Mishap> for Answer {
    fn from(mishap: Mishap) -> Self {
        match mishap {
            Mishap::FileTooLarge { limit } => sorry(
                "That file is too large",
                say!("The limit is {}. Nothing changed.", size(limit)),
            ),
            Mishap::FileUnreadable => {
                sorry("I could not fetch that file", say!("Nothing changed. Attach it again."))
            }
            Mishap::Unknown => sorry(
                "I do not know that one",
                say!("Nothing changed. `/help` shows what I can do."),
            ),
            Mishap::Stopping => {
                sorry("I am restarting", say!("Nothing changed. Try again in a minute."))
            }
            Mishap::Fault { reference } => referring(
                say!(
                    "The change may or may not have been kept. Check `/log` before you try again."
                ),
                reference,
            ),
        }
    }
}

pub fn size(bytes: usize) -> String {
    match bytes / 1024 {
        kib if kib >= 1024 => format!("{} MiB", kib / 1024),
        kib => format!("{kib} KiB"),
    }
}

fn referring(what_changed: Line, reference: i64) -> Answer {
    let mut answer = sorry("Something went wrong", what_changed);
    answer
        .reply
        .lines
        .push(say!("If it keeps happening, give the host this reference: `{}`", reference));
    answer
}

fn sorry(title: &str, line: Line) -> Answer {
    Answer::private(Card::new(Tone::Refusal, title, vec![line]))
}
