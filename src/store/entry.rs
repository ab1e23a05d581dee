//! One entry in the journal: who did what, and what was there before.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::dice::Roll;
use crate::rules::{Account, Before, Name, Person, PersonId, Role, Rules, Stretch};

/// Counts from 1 in each campaign.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EntryNumber(pub i64);

impl fmt::Display for EntryNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub number: EntryNumber,
    /// Seconds since 1970, in the real world.
    pub at: u64,
    pub by: Person,
    pub deed: Deed,
    pub secrecy: Secrecy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accounts: Vec<Account>,
    pub before: Before,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table_before: Option<TableChange>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undone_by: Option<Person>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Hit {
        rolls: Vec<Roll>,
    },
    Heal {
        rolls: Vec<Roll>,
    },
    Roll {
        rolls: Vec<Roll>,
    },
    Treat,
    Save,
    Add,
    Edit,
    Remove,
    Revive,
    Reveal,
    Injury,
    InjuryRoll,
    /// `last` is the number of the last round that it ended.
    Rounds {
        count: u32,
        last: u32,
    },
    Time {
        stretch: Stretch,
    },
    Rest {
        stretch: Stretch,
    },
    Rules {
        rules: Rules,
    },
    TableUploaded {
        name: Name,
    },
    TableUsed {
        name: Name,
    },
    TableRemoved {
        name: Name,
    },
    Undo {
        entry: EntryNumber,
    },
    Seats {
        added: Option<Person>,
        removed: Option<Person>,
    },
    Named {
        name: Name,
    },
    Linked,
    Unlinked,
    Board,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Secrecy {
    Open,
    /// Its options held a secret. Players get their view of it, without the note.
    Screened,
    /// For the GMs, and for whoever rolled it if it is a plain roll.
    Hidden,
    /// It was hidden, until someone showed the players their view.
    Revealed,
}

/// What was stored under a table's name: `None` if nothing was.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableChange {
    pub name: Name,
    pub source: Option<String>,
}

impl Entry {
    pub fn is_plain_roll_by(&self, person: PersonId) -> bool {
        matches!(self.deed, Deed::Roll { .. }) && self.by.id == person
    }

    pub fn holds_no_secret(&self) -> bool {
        matches!(self.secrecy, Secrecy::Open | Secrecy::Revealed)
            && self.accounts.iter().all(|account| account.role == Role::Character)
    }
}

impl Deed {
    pub fn moves_the_clock(&self) -> bool {
        matches!(self, Self::Rounds { .. } | Self::Time { .. } | Self::Rest { .. })
    }

    /// Part of the game itself, rather than of setting it up or taking something back.
    pub fn is_play(&self) -> bool {
        self.can_be_undone() || matches!(self, Self::Roll { .. })
    }

    pub fn can_be_undone(&self) -> bool {
        !matches!(
            self,
            Self::Roll { .. }
                | Self::Undo { .. }
                | Self::Seats { .. }
                | Self::Named { .. }
                | Self::Linked
                | Self::Unlinked
                | Self::Board
        )
    }
}
