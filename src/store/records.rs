//! What is stored about a campaign. A later release may add a field that has a default; any other
//! change needs a migration.

use serde::{Deserialize, Serialize};

use super::EntryNumber;
use crate::rules::{Campaign, Clock, CreatureId, GameTime, Name, Person, PersonId, Rules, Step};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ChannelId(pub i64);

/// The id of the channel where the campaign began.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CampaignId(pub i64);

impl CampaignId {
    pub fn home(self) -> ChannelId {
        ChannelId(self.0)
    }
}

/// A campaign as a command finds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    pub id: CampaignId,
    pub header: Header,
    pub game: Campaign,
    pub gms: Vec<Person>,
    pub last_entry: EntryNumber,
}

impl Saved {
    pub fn seats(&self, person: PersonId) -> bool {
        self.gms.iter().any(|gm| gm.id == person)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub name: Name,
    /// It began in a thread, which does not know its parent's name.
    #[serde(default)]
    pub awaits_name: bool,
    pub server: i64,
    /// The interaction that began or last imported it. Buttons from another edition are stale.
    pub edition: i64,
    pub had_gm: bool,
    pub board: Option<Board>,
    /// Held until a GM has been told.
    pub board_trouble: Option<BoardTrouble>,
}

impl Header {
    pub fn rename(&mut self, name: Name) {
        (self.name, self.awaits_name) = (name, false);
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub channel: ChannelId,
    pub message: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoardTrouble {
    Deleted,
    Forbidden,
}

/// The record in the `campaigns` table: everything but the creatures and the seats.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampaignRecord {
    pub version: u32,
    pub header: Header,
    pub rules: Rules,
    pub clock: Clock,
    pub last_id: u32,
}

impl Saved {
    /// Comparing two of these tells whether the `campaigns` row needs writing.
    pub fn record(&self) -> CampaignRecord {
        let Campaign { rules, clock, last_id, .. } = &self.game;
        CampaignRecord {
            version: 1,
            header: self.header.clone(),
            rules: rules.clone(),
            clock: *clock,
            last_id: *last_id,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Link {
    Channel { name: Name },
    DirectMessages { with: Person },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredTable {
    pub name: Name,
    /// The file as it was uploaded.
    pub source: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The interaction that asked it.
    pub id: i64,
    pub asked: Asked,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asked {
    /// `throws` are the sides and face of each die rolled, so that asking is no reroll.
    DeadlyStep {
        step: Step,
        from: GameTime,
        dying: Vec<CreatureId>,
        throws: Vec<(u32, u32)>,
    },
    Import {
        export: String,
    },
    Delete,
}
