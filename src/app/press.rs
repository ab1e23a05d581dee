//! What a button asks for. Buttons outlive the process, so a verb and its numbers never change.

use std::fmt;
use std::str::FromStr;

use super::{Button, Urge};
use crate::rules::{CreatureId, GameTime, InjuryId};
use crate::store::EntryNumber;

/// Written as `1:edition:verb:numbers`. It grants nothing: rights are checked on every press.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Press {
    pub(super) edition: i64,
    pub(super) action: Action,
}

/// Each holds enough of the state it was offered in for a second press to be told from the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Undo(EntryNumber),
    Reveal(EntryNumber),
    Treat { creature: CreatureId, injury: InjuryId, remedy: usize, copies: u32 },
    Save { creature: CreatureId, checks_due: u8 },
    Round { now: GameTime },
    Confirm { question: i64 },
    Cancel { question: i64 },
    Status { page: usize },
    Log { newest: EntryNumber, sieve: Sieve },
    TakeSeat,
}

/// Which entries a page of the log shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Sieve {
    pub about: Option<CreatureId>,
    pub only_hidden: bool,
}

impl Action {
    pub(super) fn button(self, edition: i64, urge: Urge, label: impl Into<String>) -> Button {
        Button { label: label.into(), urge, press: Press { edition, action: self } }
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1:{}:", self.edition)?;
        match self.action {
            Action::Undo(entry) => write!(f, "undo:{entry}"),
            Action::Reveal(entry) => write!(f, "reveal:{entry}"),
            Action::Treat { creature, injury, remedy, copies } => {
                write!(f, "treat:{}:{}:{remedy}:{copies}", creature.0, injury.0)
            }
            Action::Save { creature, checks_due } => write!(f, "save:{}:{checks_due}", creature.0),
            Action::Round { now } => write!(f, "round:{}", now.0),
            Action::Confirm { question } => write!(f, "confirm:{question}"),
            Action::Cancel { question } => write!(f, "cancel:{question}"),
            Action::Status { page } => write!(f, "status:{page}"),
            Action::Log { newest, sieve: Sieve { about, only_hidden } } => {
                let verb = if only_hidden { "hidden" } else { "log" };
                write!(f, "{verb}:{newest}:{}", about.map_or(0, |id| id.0))
            }
            Action::TakeSeat => write!(f, "seat"),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct UnknownButton;

impl FromStr for Press {
    type Err = UnknownButton;

    fn from_str(text: &str) -> Result<Self, UnknownButton> {
        fn number<T: FromStr>(text: &str) -> Result<T, UnknownButton> {
            text.parse().map_err(|_| UnknownButton)
        }
        let parts: Vec<_> = text.split(':').collect();
        let ["1", edition, rest @ ..] = &parts[..] else { return Err(UnknownButton) };
        let action = match rest {
            ["undo", entry] => Action::Undo(EntryNumber(number(entry)?)),
            ["reveal", entry] => Action::Reveal(EntryNumber(number(entry)?)),
            ["treat", creature, injury, remedy, copies] => Action::Treat {
                creature: CreatureId(number(creature)?),
                injury: InjuryId(number(injury)?),
                remedy: number(remedy)?,
                copies: number(copies)?,
            },
            ["save", creature, due] => {
                Action::Save { creature: CreatureId(number(creature)?), checks_due: number(due)? }
            }
            ["round", now] => Action::Round { now: GameTime(number(now)?) },
            ["confirm", question] => Action::Confirm { question: number(question)? },
            ["cancel", question] => Action::Cancel { question: number(question)? },
            ["status", page] => Action::Status { page: number(page)? },
            [verb @ ("log" | "hidden"), newest, about] => {
                let about = Some(CreatureId(number(about)?)).filter(|id| id.0 > 0);
                Action::Log {
                    newest: EntryNumber(number(newest)?),
                    sieve: Sieve { about, only_hidden: *verb == "hidden" },
                }
            }
            ["seat"] => Action::TakeSeat,
            _ => return Err(UnknownButton),
        };
        Ok(Self { edition: number(edition)?, action })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_already_posted_keep_their_meaning() {
        let (creature, entry) = (CreatureId(3), EntryNumber(12));
        let log =
            |about, only_hidden| Action::Log { newest: entry, sieve: Sieve { about, only_hidden } };
        let posted = [
            ("1:7:undo:12", Action::Undo(entry)),
            ("1:7:reveal:12", Action::Reveal(entry)),
            (
                "1:7:treat:3:4:2:1",
                Action::Treat { creature, injury: InjuryId(4), remedy: 2, copies: 1 },
            ),
            ("1:7:save:3:0", Action::Save { creature, checks_due: 0 }),
            ("1:7:round:30", Action::Round { now: GameTime(30) }),
            ("1:7:confirm:99", Action::Confirm { question: 99 }),
            ("1:7:cancel:99", Action::Cancel { question: 99 }),
            ("1:7:status:2", Action::Status { page: 2 }),
            ("1:7:log:12:0", log(None, false)),
            ("1:7:log:12:3", log(Some(creature), false)),
            ("1:7:hidden:12:0", log(None, true)),
            ("1:7:seat", Action::TakeSeat),
        ];
        for (text, action) in posted {
            let press = Press { edition: 7, action };
            assert_eq!((text.parse(), press.to_string()), (Ok(press), text.to_owned()));
        }
        for text in ["", "1", "2:7:seat", "1:7:undo", "1:7:undo:x", "1:7:status:-1"] {
            assert_eq!(text.parse::<Press>(), Err(UnknownButton));
        }
    }
}
