//! The one place that decides who may know what. Replies are worded from a `Sheet` or a `Told`,
//! and only this file can make either.

use crate::rules::{
    Account, AtZero, Clock, Condition, Creature, CreatureId, Ending, Event, Hp, Injury, Name,
    Outlook, PersonId, Role, Rules,
};
use crate::store::{Deed, Entry, Saved, Secrecy};

/// Who can read the reply, which is not always who asked for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Gm,
    Players,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    saved: &'a Saved,
    audience: Audience,
}

/// A creature as the audience may know it.
pub struct Sheet<'a> {
    pub id: CreatureId,
    pub name: &'a Name,
    pub role: Role,
    pub dead: bool,
    pub down: bool,
    /// The `Condition` is for showing. The `Injury` is uncut, and is for buttons and order.
    pub ailments: Vec<(&'a Injury, Condition)>,
    /// The whole record, where the audience may know its numbers.
    pub numbers: Option<&'a Creature>,
    _made_here: Seal,
}

/// An entry as the audience may know it.
pub struct Told<'e> {
    /// Uncut: its own `note` and `accounts` are never shown.
    pub entry: &'e Entry,
    pub note: Option<&'e str>,
    pub accounts: Vec<Account>,
    _made_here: Seal,
}

/// Private, so that no other file can make a `Sheet` or a `Told`.
struct Seal;

impl<'a> View<'a> {
    pub fn of(saved: &'a Saved, audience: Audience) -> Self {
        Self { saved, audience }
    }

    pub fn rules(self) -> &'a Rules {
        &self.saved.game.rules
    }

    pub fn clock(self) -> Clock {
        self.saved.game.clock
    }

    pub fn edition(self) -> i64 {
        self.saved.header.edition
    }

    pub fn creatures(self) -> impl Iterator<Item = &'a Creature> {
        self.saved.game.creatures.iter().filter(move |creature| self.knows_of(creature))
    }

    pub fn creature(self, id: CreatureId) -> Option<&'a Creature> {
        self.saved.game.creature(id).filter(|creature| self.knows_of(creature))
    }

    pub fn sheets(self) -> impl Iterator<Item = Sheet<'a>> {
        self.creatures().map(move |creature| self.sheet(creature))
    }

    pub fn sheet(self, creature: &'a Creature) -> Sheet<'a> {
        let is_open = self.audience == Audience::Gm || creature.npc.is_none();
        let shows = |injury: &&Injury| is_open || injury.ends != Ending::WithItsPoints;
        let ailment = |injury: &'a Injury| {
            let condition = injury.condition(self.clock().now, self.rules());
            (injury, if is_open { condition } else { seen_from_outside(&condition) })
        };
        Sheet {
            id: creature.id,
            name: &creature.name,
            role: creature.role(),
            dead: creature.dead,
            down: !creature.dead
                && creature.hp <= Hp::ZERO
                && self.rules().at_zero == AtZero::Table,
            ailments: creature.injuries.iter().filter(shows).map(ailment).collect(),
            numbers: is_open.then_some(creature),
            _made_here: Seal,
        }
    }

    /// `None` if the audience may not know that it happened. `reader` is set for a private reply.
    pub fn told<'e>(self, entry: &'e Entry, reader: Option<PersonId>) -> Option<Told<'e>> {
        let is_own_roll = reader.is_some_and(|reader| entry.is_plain_roll_by(reader));
        if self.audience == Audience::Gm || is_own_roll {
            return Some(Told {
                entry,
                note: entry.note.as_deref(),
                accounts: entry.accounts.clone(),
                _made_here: Seal,
            });
        }
        if entry.secrecy == Secrecy::Hidden { None } else { self.once_revealed(entry) }
    }

    /// What the players would be told of `entry` if it were not hidden.
    pub fn once_revealed<'e>(self, entry: &'e Entry) -> Option<Told<'e>> {
        let is_hidden = |account: &Account| {
            account.role == Role::HiddenNpc
                || self.saved.game.creature(account.id).is_some_and(Creature::is_hidden)
        };
        let is_news_in_itself =
            matches!(entry.deed, Deed::Heal { .. } | Deed::InjuryRoll | Deed::Undo { .. })
                && entry.before.clock.is_none();
        let seen = |account: &Account| {
            if account.role == Role::Character {
                return Some(account.clone());
            }
            let events: Vec<_> = account.events.iter().filter_map(seen_of_an_npc).collect();
            (is_news_in_itself || !events.is_empty()).then(|| Account {
                hp: None,
                events,
                ..account.clone()
            })
        };
        let accounts: Vec<_> =
            entry.accounts.iter().filter(|account| !is_hidden(account)).filter_map(seen).collect();
        let keeps_note =
            entry.secrecy != Secrecy::Screened && !entry.accounts.iter().any(is_hidden);
        let is_news =
            !accounts.is_empty() || entry.accounts.is_empty() || entry.before.clock.is_some();
        is_news.then(|| Told {
            entry,
            note: entry.note.as_deref().filter(|_| keeps_note),
            accounts,
            _made_here: Seal,
        })
    }

    fn knows_of(self, creature: &Creature) -> bool {
        self.audience == Audience::Gm || !creature.is_hidden()
    }
}

/// What anyone in the room would see. There is no catch-all arm, so a new event needs a decision.
fn seen_of_an_npc(event: &Event) -> Option<Event> {
    match event {
        Event::Struck { .. }
        | Event::Unaffected
        | Event::Dropped
        | Event::WoodenLegFitted
        | Event::Revived
        | Event::Revealed
        | Event::Removed
        | Event::Ended { had_points: false, .. } => Some(event.clone()),
        Event::Died { .. } => Some(Event::Died { of: None }),
        Event::Added { .. } => Some(Event::Added { roll: None }),
        Event::Gained { condition, has_points: false, .. } => Some(Event::Gained {
            condition: seen_from_outside(condition),
            roll: None,
            has_points: false,
        }),
        Event::Gained { has_points: true, .. }
        | Event::Ended { had_points: true, .. }
        | Event::PointsGained { .. }
        | Event::TableRolled { .. }
        | Event::ModifierUnused
        | Event::HpAdded { .. }
        | Event::HpLost { .. }
        | Event::HpSet { .. }
        | Event::Healed { .. }
        | Event::RestRolled { .. }
        | Event::Tried { .. }
        | Event::Edited { .. }
        | Event::Renamed { .. } => None,
    }
}

fn seen_from_outside(condition: &Condition) -> Condition {
    Condition {
        id: condition.id,
        label: condition.label.clone(),
        text: None,
        copies: 1,
        outlook: Outlook::Untold,
    }
}
