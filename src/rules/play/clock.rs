//! Moving game time. Things happen in the order of their deadlines, so that the same dice give the
//! same result in steps as in one jump.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Play;
use crate::rules::injury::Ending;
use crate::rules::{
    Creature, CreatureId, DurationError, GameTime, InjuryId, Refusal, Rules, Stretch, Unit,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// The only step that leaves the fight going.
    Rounds(u32),
    Time(Stretch),
    Rest {
        stretch: Stretch,
        resting: Vec<CreatureId>,
    },
}

impl Step {
    pub fn seconds(&self, rules: &Rules) -> u64 {
        match self {
            Self::Rounds(count) => u64::from(*count) * Unit::Round.seconds(rules),
            Self::Time(stretch) | Self::Rest { stretch, .. } => stretch.seconds(rules),
        }
    }
}

type Due = (GameTime, InjuryId, CreatureId);

fn next_due(creature: &Creature) -> Option<Due> {
    creature
        .injuries
        .iter()
        .filter_map(|injury| Some((injury.deadline()?, injury.id, creature.id)))
        .min()
}

impl Play<'_> {
    pub fn pass(&mut self, step: &Step) -> Result<(), Refusal> {
        let start = self.campaign.clock;
        self.record.before.clock.get_or_insert(start);
        let seconds = step.seconds(&self.campaign.rules);
        let fighting = matches!(step, Step::Rounds(_));
        self.campaign.clock.rounds = match step {
            Step::Rounds(count) => start.rounds.saturating_add(*count),
            _ => self.end_fight().map(|()| 0)?,
        };
        let mut due = self.campaign.creatures.iter().filter_map(next_due).collect();
        let Step::Rest { resting, .. } = step else {
            return self.run_until(start.now.after(seconds), fighting, &mut due);
        };
        if !seconds.is_multiple_of(Unit::DAY) {
            return Err(DurationError::NotWholeDays.into());
        }
        for day in 1..=seconds / Unit::DAY {
            self.run_until(start.now.after(day * Unit::DAY), fighting, &mut due)?;
            for id in resting {
                // An NPC is touched even when whole, so that a reply says nothing of its hp.
                let is_due = |creature: &Creature| {
                    creature.needs_healing() || (day == 1 && creature.npc.is_some())
                };
                if self.campaign.creature(*id).is_some_and(is_due) {
                    self.patient(*id)?.rest();
                }
            }
        }
        Ok(())
    }

    fn end_fight(&mut self) -> Result<(), Refusal> {
        let is_affected = |creature: &&Creature| {
            creature.injuries.iter().any(|injury| injury.ends == Ending::WithTheFight)
        };
        let affected: Vec<_> = self
            .campaign
            .creatures
            .iter()
            .filter(is_affected)
            .map(|creature| creature.id)
            .collect();
        affected.into_iter().try_for_each(|id| self.patient(id)?.end_fight())
    }

    /// `due` holds each creature's next deadline.
    fn run_until(
        &mut self,
        end: GameTime,
        fighting: bool,
        due: &mut BTreeSet<Due>,
    ) -> Result<(), Refusal> {
        while let Some((time, injury, id)) = due.first().copied().filter(|(time, ..)| *time <= end)
        {
            due.pop_first();
            self.campaign.clock.now = self.campaign.clock.now.max(time);
            let mut patient = self.patient(id)?;
            patient.run_out(injury)?;
            if !fighting {
                patient.end_fight()?;
            }
            due.extend(next_due(patient.creature));
        }
        self.campaign.clock.now = end;
        Ok(())
    }
}
