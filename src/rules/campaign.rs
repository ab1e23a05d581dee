//! The state of a game, and putting back an earlier part of it.

use serde::{Deserialize, Serialize};

use super::{Creature, CreatureId, GameTime, Name, Refusal, Rules, limits};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    pub rules: Rules,
    pub clock: Clock,
    /// The last id given to a creature or an injury. Undo leaves it, so no id is used twice.
    pub last_id: u32,
    /// In order of id.
    pub creatures: Vec<Creature>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub now: GameTime,
    /// Rounds ended since the last fight did.
    pub rounds: u32,
}

/// Earlier copies of all that one command touched.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Before {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creatures: Vec<Creature>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<CreatureId>,
    /// Hidden NPCs that gave up a name, with that name. They do not count as touched, or a
    /// player's undo would give them away.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub displaced: Vec<(CreatureId, Name)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
}

impl Before {
    pub fn touched(&self) -> impl Iterator<Item = CreatureId> {
        self.creatures.iter().map(|creature| creature.id).chain(self.added.iter().copied())
    }

    /// Every creature whose record is different after the command, or after its undo.
    pub fn changed(&self) -> impl Iterator<Item = CreatureId> {
        self.touched().chain(self.displaced.iter().map(|(id, _)| *id))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the command that `later` belongs to stops this one from being undone.
    pub fn is_blocked_by(&self, later: &Self) -> bool {
        let affects_all = |before: &Self| before.clock.is_some() || before.rules.is_some();
        affects_all(later)
            || (affects_all(self) && !later.is_empty())
            || later.touched().any(|id| self.touched().any(|own| own == id))
    }
}

impl Campaign {
    pub fn creature(&self, id: CreatureId) -> Option<&Creature> {
        self.creatures.get(self.position(id).ok()?)
    }

    pub fn named(&self, name: &Name) -> Option<&Creature> {
        let key = name.key();
        self.creatures.iter().find(|creature| creature.name.key() == key)
    }

    /// Hidden NPCs are counted apart, so that no player meets the limit because of them.
    pub fn is_overfull(&self) -> bool {
        let hidden = self.creatures.iter().filter(|creature| creature.is_hidden()).count();
        hidden.max(self.creatures.len() - hidden) > limits::CREATURES
    }

    pub(super) fn position(&self, id: CreatureId) -> Result<usize, usize> {
        self.creatures.binary_search_by_key(&id, |creature| creature.id)
    }

    pub fn restored(mut self, before: &Before) -> Result<Self, Refusal> {
        self.creatures.retain(|creature| before.touched().all(|id| id != creature.id));
        self.creatures.extend(before.creatures.iter().cloned());
        self.creatures.sort_by_key(|creature| creature.id);
        self.give_names_back(before)?;
        self.clock = before.clock.unwrap_or(self.clock);
        self.rules = before.rules.clone().unwrap_or(self.rules);
        if self.is_overfull() { Err(Refusal::TooManyCreatures) } else { Ok(self) }
    }

    /// An NPC that has been revealed since, or whose old name is in use, keeps the one it has.
    fn give_names_back(&mut self, before: &Before) -> Result<(), Refusal> {
        let mut renamed = self.clone();
        for (id, name) in &before.displaced {
            let still_hidden =
                |creature: &&mut Creature| creature.id == *id && creature.is_hidden();
            if let Some(creature) = renamed.creatures.iter_mut().find(still_hidden) {
                creature.name = name.clone();
            }
        }
        if renamed.shared_name().is_none() {
            *self = renamed;
        }
        self.shared_name().map_or(Ok(()), |name| Err(Refusal::NameTaken(name.clone())))
    }

    pub(super) fn shared_name(&self) -> Option<&Name> {
        let mut seen = std::collections::HashSet::new();
        self.creatures.iter().map(|creature| &creature.name).find(|name| !seen.insert(name.key()))
    }
}
