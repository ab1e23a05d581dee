//! One command's worth of play: it changes a campaign, and records what it did and what was there.

mod care;
mod clock;
mod overrule;
mod roster;

pub use clock::Step;
pub use overrule::Overruling;
pub use roster::Edit;

use super::dice::Dice;
use super::patient::Patient;
use super::table::Table;
use super::{
    Account, Before, Campaign, Circumstances, Creature, CreatureId, Event, Hp, HpChange, Injury,
    Refusal, Rules, limits,
};

/// After a refusal the campaign is half changed, and must be thrown away.
pub struct Play<'a> {
    campaign: &'a mut Campaign,
    dice: &'a mut dyn Dice,
    record: Record,
    work_left: u32,
}

#[derive(Debug, Clone, Default)]
pub struct Record {
    pub accounts: Vec<Account>,
    pub before: Before,
}

impl<'a> Play<'a> {
    pub fn new(campaign: &'a mut Campaign, dice: &'a mut dyn Dice) -> Self {
        Self { campaign, dice, record: Record::default(), work_left: limits::COMMAND_WORK }
    }

    pub fn finish(mut self) -> Record {
        for account in &mut self.record.accounts {
            let Some(now) = self.campaign.creature(account.id) else { continue };
            let before = self.record.before.creatures.iter().find(|old| old.id == account.id);
            (account.name, account.role) = (now.name.clone(), now.role());
            account.hp = Some(HpChange {
                from: before.map_or(now.hp, |old| old.hp),
                to: now.hp,
                max: now.max_hp,
            });
        }
        self.record
    }

    /// Each blow is judged alone.
    pub fn hit(
        &mut self,
        id: CreatureId,
        blows: &[Hp],
        halved: bool,
        table: &Table,
        circumstances: &mut Circumstances,
    ) -> Result<(), Refusal> {
        let mut patient = self.patient(id)?;
        if patient.creature.dead {
            patient.events.push(Event::Unaffected);
            return Ok(());
        }
        check_limb(patient.creature, circumstances)?;
        for blow in blows {
            let damage = if halved { blow.halved() } else { *blow };
            patient.events.push(Event::Struck { damage, halved });
            patient.take_blow(damage, table, circumstances)?;
        }
        Ok(())
    }

    pub fn heal(&mut self, id: CreatureId, amount: Hp) -> Result<(), Refusal> {
        let mut patient = self.patient(id)?;
        if patient.creature.dead {
            patient.events.push(Event::Unaffected);
        }
        patient.heal(amount);
        Ok(())
    }

    /// Rolls on the table without a blow.
    pub fn roll_table(
        &mut self,
        id: CreatureId,
        table: &Table,
        circumstances: &mut Circumstances,
    ) -> Result<(), Refusal> {
        let mut patient = self.living(id)?;
        check_limb(patient.creature, circumstances)?;
        patient.roll_table(table, Hp::ZERO - patient.creature.hp, circumstances)
    }

    /// Rolls for no one and kills no one.
    pub fn change_rules(&mut self, rules: Rules) -> Result<(), Refusal> {
        let mut injuries = self.campaign.creatures.iter().flat_map(|creature| &creature.injuries);
        if rules.round_seconds != self.campaign.rules.round_seconds
            && injuries.any(Injury::is_counted_in_rounds)
        {
            return Err(Refusal::RoundsCounting);
        }
        let earlier = std::mem::replace(&mut self.campaign.rules, rules);
        self.record.before.rules.get_or_insert(earlier);
        Ok(())
    }

    /// The only way to change a creature, so that nothing changes without an earlier copy.
    fn patient(&mut self, id: CreatureId) -> Result<Patient<'_>, Refusal> {
        let index = self.campaign.position(id).map_err(|_| Refusal::Gone)?;
        let Campaign { rules, clock, last_id, creatures } = &mut *self.campaign;
        let creature = &mut creatures[index];
        if self.record.before.touched().all(|touched| touched != id) {
            self.record.before.creatures.push(creature.clone());
        }
        let events = self.record.events_of(creature);
        Ok(Patient {
            creature,
            rules,
            now: clock.now,
            last_id,
            dice: self.dice,
            events,
            work_left: &mut self.work_left,
        })
    }

    fn living(&mut self, id: CreatureId) -> Result<Patient<'_>, Refusal> {
        Some(self.patient(id)?).filter(|patient| !patient.creature.dead).ok_or(Refusal::Dead(id))
    }
}

impl Record {
    fn events_of(&mut self, creature: &Creature) -> &mut Vec<Event> {
        let index =
            self.accounts.iter().position(|account| account.id == creature.id).unwrap_or_else(
                || {
                    let (name, role) = (creature.name.clone(), creature.role());
                    self.accounts.push(Account {
                        id: creature.id,
                        name,
                        role,
                        hp: None,
                        events: Vec::new(),
                    });
                    self.accounts.len() - 1
                },
            );
        &mut self.accounts[index].events
    }
}

/// Refused before any die is rolled, or the refusal would be a free reroll.
fn check_limb(creature: &Creature, circumstances: &Circumstances) -> Result<(), Refusal> {
    match circumstances.limb {
        Some(limb) if creature.has_lost(limb) => Err(Refusal::LimbGone(creature.id, limb)),
        _ => Ok(()),
    }
}
