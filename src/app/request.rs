//! What someone asks for. Each variant is a command, and each field one of its options.

use serde::{Deserialize, Serialize};

use super::{Limb, Person, Press};
use crate::rules::{AtZero, Preset, Rank, choices, limits};

/// A command is named as it is typed: `character add`.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Hit(Hit),
    Heal(Heal),
    Status {
        target: Option<String>,
        share: Option<bool>,
    },
    Roll {
        dice: String,
        note: Option<String>,
        hidden: Option<bool>,
    },
    Treat {
        target: String,
        with: String,
        limb: Option<Limb>,
    },
    Save {
        target: String,
        roll: Option<i64>,
    },
    Undo {
        entry: Option<i64>,
    },
    Log {
        target: Option<String>,
        hidden: Option<bool>,
    },
    Odds {
        target: String,
        damage: String,
    },
    Help {
        topic: Option<Topic>,
    },
    #[serde(rename = "character add")]
    CharacterAdd(NewCharacter),
    #[serde(rename = "character edit")]
    CharacterEdit(CharacterEdit),
    #[serde(rename = "character remove")]
    CharacterRemove {
        target: String,
    },
    #[serde(rename = "character revive")]
    CharacterRevive {
        target: String,
    },
    #[serde(rename = "character import")]
    CharacterImport {
        file: File,
    },
    Round {
        count: Option<i64>,
    },
    Time {
        amount: String,
    },
    Rest {
        amount: Option<String>,
        target: Option<String>,
    },
    #[serde(rename = "npc add")]
    NpcAdd(NewNpcs),
    #[serde(rename = "npc reveal")]
    NpcReveal {
        target: String,
    },
    #[serde(rename = "npc clear")]
    NpcClear {
        all: Option<bool>,
    },
    #[serde(rename = "injury add")]
    InjuryAdd(NewInjury),
    #[serde(rename = "injury edit")]
    InjuryEdit(InjuryEdit),
    #[serde(rename = "injury remove")]
    InjuryRemove {
        target: String,
        injury: String,
    },
    #[serde(rename = "injury roll")]
    InjuryRoll(InjuryRoll),
    #[serde(rename = "table show")]
    TableShow {
        name: Option<String>,
    },
    #[serde(rename = "table upload")]
    TableUpload {
        file: File,
    },
    #[serde(rename = "table use")]
    TableUse {
        name: String,
    },
    #[serde(rename = "table remove")]
    TableRemove {
        name: String,
    },
    #[serde(rename = "campaign show")]
    CampaignShow {},
    #[serde(rename = "campaign gm")]
    CampaignGm {
        add: Option<Person>,
        remove: Option<Person>,
    },
    #[serde(rename = "campaign rules")]
    CampaignRules(RulesChange),
    #[serde(rename = "campaign new")]
    CampaignNew {
        name: Option<String>,
    },
    #[serde(rename = "campaign link")]
    CampaignLink {
        campaign: String,
    },
    #[serde(rename = "campaign unlink")]
    CampaignUnlink {},
    #[serde(rename = "campaign board")]
    CampaignBoard {},
    #[serde(rename = "campaign export")]
    CampaignExport {},
    #[serde(rename = "campaign import")]
    CampaignImport {
        file: File,
    },
    #[serde(rename = "campaign delete")]
    CampaignDelete {},
    #[serde(skip)]
    Press(Press),
}

#[derive(Debug, Clone, Deserialize)]
pub struct Hit {
    pub target: String,
    pub damage: String,
    pub half: Option<String>,
    pub note: Option<String>,
    pub roll: Option<i64>,
    pub limb: Option<Limb>,
    pub hidden: Option<bool>,
    pub modifier: Option<i64>,
    pub tags: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Heal {
    pub target: String,
    pub amount: String,
    pub note: Option<String>,
    pub hidden: Option<bool>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct NewCharacter {
    pub name: String,
    pub hp: String,
    #[serde(flatten)]
    pub details: Details,
}

/// The options that `/character add` and `/character edit` share.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Details {
    pub level: Option<i64>,
    pub save: Option<i64>,
    pub wisdom: Option<i64>,
    pub rank: Option<Rank>,
    pub owner: Option<Person>,
    pub tags: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct CharacterEdit {
    pub target: String,
    pub name: Option<String>,
    pub hp: Option<i64>,
    pub max_hp: Option<i64>,
    pub important: Option<bool>,
    pub hidden: Option<bool>,
    #[serde(flatten)]
    pub details: Details,
}

#[derive(Debug, Clone, Deserialize)]
pub struct NewNpcs {
    pub name: String,
    pub hp: String,
    pub count: Option<i64>,
    pub important: Option<bool>,
    pub hidden: Option<bool>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct NewInjury {
    pub target: String,
    pub description: String,
    pub points: Option<i64>,
    pub duration: Option<String>,
    pub limb: Option<Limb>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct InjuryEdit {
    pub target: String,
    pub injury: String,
    pub description: Option<String>,
    pub points: Option<i64>,
    pub duration: Option<String>,
    pub limb: Option<Limb>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct InjuryRoll {
    pub target: String,
    pub roll: Option<i64>,
    pub limb: Option<Limb>,
    pub modifier: Option<i64>,
    pub tags: Option<String>,
    pub hidden: Option<bool>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct RulesChange {
    pub preset: Option<Preset>,
    pub at_zero: Option<AtZero>,
    pub injury_points: Option<bool>,
    pub rest: Option<String>,
    pub threshold: Option<i64>,
    pub step: Option<i64>,
    pub healing_per_point: Option<i64>,
    pub round_seconds: Option<i64>,
}

choices! {
    /// A page of `/help`.
    Topic {
        Start = "start",
        Dice = "dice",
        Wounds = "wounds",
        Time = "time",
        Undo = "undo",
        Gm = "gm",
        Places = "places",
        Files = "files",
    }
}

/// A file that was uploaded, or that goes with a reply.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// The most that `command` accepts, so that a front end can stop before fetching more.
    pub fn limit(command: &str) -> usize {
        if command == "campaign import" { limits::EXPORT_BYTES } else { limits::FILE_BYTES }
    }
}

/// An option half typed, for which the front end wants suggestions.
#[derive(Debug, Clone)]
pub struct Typing {
    /// As it is typed: `injury edit`.
    pub command: String,
    pub option: String,
    pub text: String,
    /// The command's `target`, where it has been given already.
    pub target: Option<String>,
}

/// Who asks, and where.
#[derive(Debug, Clone)]
pub struct Caller {
    pub person: Person,
    pub manages_server: bool,
    pub place: Place,
    /// Positive, and never used twice. A second delivery of one interaction changes nothing.
    pub interaction: i64,
}

#[derive(Debug, Clone)]
pub enum Place {
    /// `parent` is set for a thread or forum post, and never to a category.
    Channel {
        server: i64,
        id: ChannelId,
        parent: Option<ChannelId>,
        name: String,
    },
    DirectMessage,
}

pub use crate::store::ChannelId;
