//! Who is in the campaign and what they are called. A hidden NPC never holds a name or a number
//! in a way that a player could notice.

use super::Play;
use crate::rules::dice::{Blow, Roll};
use crate::rules::{Creature, CreatureId, Event, Hp, Name, Npc, Person, Rank, Refusal, Tags};

/// Values to set on a creature. The rest stay as they are.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Edit {
    pub name: Option<Name>,
    pub hp: Option<Hp>,
    pub max_hp: Option<Hp>,
    pub level: Option<u8>,
    pub save: Option<u8>,
    pub wisdom: Option<u8>,
    pub rank: Option<Rank>,
    pub owner: Option<Person>,
    pub tags: Option<Tags>,
    pub important: Option<bool>,
    pub hidden: Option<bool>,
}

impl Edit {
    fn apply(self, creature: &mut Creature) {
        creature.name = self.name.unwrap_or(creature.name.clone());
        let max_hp = self.max_hp.unwrap_or(creature.max_hp);
        let raised =
            if creature.dead { Hp::ZERO } else { (max_hp - creature.max_hp).max(Hp::ZERO) };
        (creature.hp, creature.max_hp) =
            (self.hp.unwrap_or(creature.hp + raised).min(max_hp), max_hp);
        creature.level = self.level.unwrap_or(creature.level);
        creature.save = self.save.or(creature.save);
        creature.wisdom = self.wisdom.or(creature.wisdom);
        creature.rank = self.rank.unwrap_or(creature.rank);
        creature.owner = self.owner.or(creature.owner.take());
        creature.tags = self.tags.unwrap_or(std::mem::take(&mut creature.tags));
        if let Some(npc) = &mut creature.npc {
            npc.important = self.important.unwrap_or(npc.important);
            npc.hidden |= self.hidden == Some(true);
        }
    }
}

/// The values that an edit reports, as they are shown.
fn values(creature: &Creature) -> [(&'static str, String); 10] {
    let or_none =
        |text: Option<String>| text.filter(|text| !text.is_empty()).unwrap_or("none".to_owned());
    let yes_no = |holds: bool| if holds { "yes" } else { "no" }.to_owned();
    [
        ("Name", creature.name.to_string()),
        ("Maximum hp", creature.max_hp.to_string()),
        ("Level", creature.level.to_string()),
        ("Save", creature.save.unwrap_or(Creature::USUAL_SAVE).to_string()),
        ("Wisdom", creature.wisdom.unwrap_or(Creature::USUAL_WISDOM).to_string()),
        ("Rank", creature.rank.to_string()),
        ("Owner", or_none(creature.owner.as_ref().map(Person::to_string))),
        ("Tags", or_none(Some(creature.tags.to_string()))),
        ("Important", yes_no(!creature.is_ordinary_npc())),
        ("Hidden", yes_no(creature.is_hidden())),
    ]
}

impl Play<'_> {
    /// A hidden NPC that holds the name gives it up.
    pub fn add_character(&mut self, name: Name, hp: &Blow, details: Edit) -> Result<(), Refusal> {
        self.free(&name, None)?;
        let roll = hp.roll_hp(self.dice);
        self.admit(name, roll, None, details)
    }

    /// Several, or one more of a pack that is already there, are numbered.
    pub fn add_npcs(
        &mut self,
        name: &Name,
        count: usize,
        hp: &Blow,
        npc: Npc,
    ) -> Result<(), Refusal> {
        let last = self.last_number(name, npc.hidden);
        let numbered = count > 1
            || self.pack(name).any(|(c, _)| c.npc.is_some() && (npc.hidden || !c.is_hidden()));
        let numbers = (1..=count as u32).map(|n| last.saturating_add(n));
        let names: Vec<_> =
            numbers.map(|n| if numbered { name.followed_by(n) } else { name.clone() }).collect();
        let mut ousted = Vec::new();
        for name in names {
            ousted.extend(self.holder_of(&name, None)?);
            let roll = hp.roll_hp(self.dice);
            self.admit(name, roll, Some(Npc { numbered, ..npc }), Edit::default())?;
        }
        ousted.into_iter().try_for_each(|id| self.displace(id))
    }

    /// Sets off no rule.
    pub fn edit(&mut self, id: CreatureId, edit: Edit) -> Result<(), Refusal> {
        let reveals = edit.hidden == Some(false)
            && self.campaign.creature(id).is_some_and(Creature::is_hidden);
        if let Some(name) = &edit.name {
            self.free(name, Some(id))?;
        }
        let mut patient = self.patient(id)?;
        if patient.creature.dead && edit.hp.is_some() {
            return Err(Refusal::Dead(id));
        }
        match &mut patient.creature.npc {
            Some(npc) => npc.numbered &= edit.name.is_none(),
            None if edit.important.or(edit.hidden).is_some() => return Err(Refusal::NotAnNpc(id)),
            None => {}
        }
        let before = values(patient.creature);
        edit.apply(patient.creature);
        let changes =
            before.into_iter().zip(values(patient.creature)).filter(|(old, new)| old != new);
        patient
            .events
            .extend(changes.map(|((field, from), (_, to))| Event::edited(field, from, to)));
        patient.set_hp(patient.creature.hp);
        if reveals { self.reveal(&[id]) } else { self.check_room() }
    }

    pub fn remove(&mut self, id: CreatureId) -> Result<(), Refusal> {
        self.patient(id)?.events.push(Event::Removed);
        self.campaign.creatures.retain(|creature| creature.id != id);
        Ok(())
    }

    /// One of a pack takes the number after the last that the players have seen.
    pub fn reveal(&mut self, ids: &[CreatureId]) -> Result<(), Refusal> {
        let mut ousted = Vec::new();
        for &id in ids {
            let creature = self.campaign.creature(id).ok_or(Refusal::Gone)?;
            let npc = creature.npc.filter(|npc| npc.hidden).ok_or(Refusal::NotHidden(id))?;
            let name = match creature.name.split_number().filter(|_| npc.numbered) {
                Some((stem, _)) => {
                    stem.followed_by(self.last_number(&stem, false).saturating_add(1))
                }
                None => creature.name.clone(),
            };
            ousted.extend(self.holder_of(&name, Some(id))?.filter(|holder| !ids.contains(holder)));
            let patient = self.patient(id)?;
            let from = std::mem::replace(&mut patient.creature.name, name);
            patient
                .events
                .extend((from != patient.creature.name).then_some(Event::Renamed { from }));
            patient.creature.npc = Some(Npc { hidden: false, ..npc });
            patient.events.push(Event::Revealed);
        }
        ousted.into_iter().try_for_each(|id| self.displace(id))?;
        self.check_room()
    }

    fn admit(
        &mut self,
        name: Name,
        hp: Roll,
        npc: Option<Npc>,
        details: Edit,
    ) -> Result<(), Refusal> {
        self.campaign.last_id = self.campaign.last_id.saturating_add(1);
        let id = CreatureId(self.campaign.last_id);
        let mut creature =
            Creature { npc, ..Creature::new(id, name, Hp::from_total(hp.total).max(Hp::ONE)) };
        details.apply(&mut creature);
        self.record.events_of(&creature).push(Event::Added { roll: hp.has_dice().then_some(hp) });
        self.record.before.added.push(id);
        self.campaign.creatures.push(creature);
        self.check_room()
    }

    fn check_room(&self) -> Result<(), Refusal> {
        if self.campaign.is_overfull() { Err(Refusal::TooManyCreatures) } else { Ok(()) }
    }

    /// The hidden NPC that would have to give up `name`. Anyone else who holds it keeps it.
    fn holder_of(
        &self,
        name: &Name,
        claimant: Option<CreatureId>,
    ) -> Result<Option<CreatureId>, Refusal> {
        match self.campaign.named(name).filter(|holder| Some(holder.id) != claimant) {
            Some(holder) if !holder.is_hidden() => Err(Refusal::NameTaken(holder.name.clone())),
            holder => Ok(holder.map(|holder| holder.id)),
        }
    }

    fn free(&mut self, name: &Name, claimant: Option<CreatureId>) -> Result<(), Refusal> {
        self.holder_of(name, claimant)?.map_or(Ok(()), |holder| self.displace(holder))
    }

    fn displace(&mut self, id: CreatureId) -> Result<(), Refusal> {
        let index = self.campaign.position(id).map_err(|_| Refusal::Gone)?;
        let from = self.campaign.creatures[index].name.clone();
        let stem = from.split_number().map_or(from.clone(), |(stem, _)| stem);
        let first = u64::from(self.last_number(&stem, true).max(1)) + 1;
        let free =
            (first..).map(|n| stem.followed_by(n)).find(|name| self.campaign.named(name).is_none());
        let creature = &mut self.campaign.creatures[index];
        creature.name = free.ok_or(Refusal::TooManyCreatures)?;
        if self.record.before.displaced.iter().all(|(other, _)| *other != id) {
            self.record.before.displaced.push((id, from.clone()));
        }
        self.record.events_of(creature).push(Event::Renamed { from });
        Ok(())
    }

    /// Everyone called `stem` and a number.
    fn pack(&self, stem: &Name) -> impl Iterator<Item = (&Creature, u32)> {
        self.campaign.creatures.iter().filter_map(move |creature| {
            let (_, number) = creature.name.split_number()?;
            (stem.followed_by(number).key() == creature.name.key()).then_some((creature, number))
        })
    }

    fn last_number(&self, stem: &Name, with_hidden: bool) -> u32 {
        let counted = self.pack(stem).filter(|(creature, _)| with_hidden || !creature.is_hidden());
        counted.map(|(_, number)| number).max().unwrap_or(0)
    }
}
