//! The rules as they fall on one creature.

mod blow;
mod effects;
mod healing;
mod table_roll;

pub use table_roll::Circumstances;

use super::dice::Dice;
use super::{Creature, Cure, Event, GameTime, Injury, InjuryId, Refusal, Rules, limits};

/// A creature, with all that a rule needs to change it and to say what it did.
pub struct Patient<'a> {
    pub creature: &'a mut Creature,
    pub rules: &'a Rules,
    pub now: GameTime,
    pub last_id: &'a mut u32,
    pub dice: &'a mut dyn Dice,
    pub events: &'a mut Vec<Event>,
    /// Outcomes that the command may still set off.
    pub work_left: &'a mut u32,
}

impl Patient<'_> {
    pub fn new_id(&mut self) -> InjuryId {
        *self.last_id = self.last_id.saturating_add(1);
        InjuryId(*self.last_id)
    }

    pub fn add(&mut self, injury: Injury) -> Result<(), Refusal> {
        if self.creature.injuries.len() >= limits::SHEET {
            return Err(Refusal::TooManyInjuries(self.creature.id));
        }
        self.creature.injuries.push(injury);
        Ok(())
    }

    pub fn end(&mut self, id: InjuryId, by: Cure) -> Option<Injury> {
        let index = self.creature.injuries.iter().position(|injury| injury.id == id)?;
        let injury = self.creature.injuries.remove(index);
        self.tell_ended(&injury, by);
        Some(injury)
    }

    /// Ends one copy of an injury.
    pub fn clear_one(&mut self, id: InjuryId, by: Cure) -> Result<(), Refusal> {
        let injury = self.injury(id)?;
        if injury.repeats == 0 {
            self.end(id, by);
        } else {
            injury.repeats -= 1;
            let injury = injury.clone();
            self.tell_ended(&injury, by);
        }
        Ok(())
    }

    pub fn injury(&mut self, id: InjuryId) -> Result<&mut Injury, Refusal> {
        self.creature.injuries.iter_mut().find(|injury| injury.id == id).ok_or(Refusal::Gone)
    }

    /// Wounds stay on the dead, for whoever raises them. Countdowns and passing states go.
    pub fn die(&mut self, of: Option<String>) {
        self.creature.dead = true;
        self.creature.checks_due = 0;
        self.creature.injuries.retain(|injury| !injury.may_kill() && !injury.is_passing());
        self.events.push(Event::Died { of });
    }

    fn tell_ended(&mut self, injury: &Injury, by: Cure) {
        let had_points = injury.ends == super::Ending::WithItsPoints;
        self.events.push(Event::Ended { label: injury.title(), mark: injury.mark, by, had_points });
    }
}
