//! `/injury`: the GM's own injuries, and overruling the table's.

use crate::app::change::Change;
use crate::app::line::{clip, say};
use crate::app::lookup::{self, ids};
use crate::app::publish::Act;
use crate::app::stop::{Outcome, refuse};
use crate::app::{InjuryEdit, InjuryRoll, Limb, NewInjury, input};
use crate::rules::{Creature, CreatureId, Injury, InjuryId, Overruling, limits};
use crate::store::Deed;

pub fn add(change: &mut Change, new: &NewInjury) -> Outcome {
    let targets = patients(change, &new.target)?;
    let parts = overruling(Some(&new.description), new.points, new.duration.as_deref(), new.limb)?;
    if parts.description.is_none() {
        return Err(refuse(
            "An injury needs a description",
            say!("Say what it is, such as `description:Sprained ankle`."),
        ));
    }
    let (has_npc, targets) = (targets.iter().any(|creature| creature.npc.is_some()), ids(&targets));
    let record = change
        .play(|play| targets.iter().try_for_each(|id| play.add_injury(*id, parts.clone())))?;
    Ok(change.publish(Act::new(Deed::Injury, record).screened_if(has_npc)))
}

pub fn edit(change: &mut Change, edit: &InjuryEdit) -> Outcome {
    let (id, injury, is_npc) = find(change, &edit.target, &edit.injury)?;
    let parts =
        overruling(edit.description.as_deref(), edit.points, edit.duration.as_deref(), edit.limb)?;
    if parts == Overruling::default() {
        return Err(refuse(
            "There is nothing to set",
            say!("Add `description`, `points`, `duration` or `limb`."),
        ));
    }
    let record = change.play(|play| play.edit_injury(id, injury, parts))?;
    Ok(change.publish(Act::new(Deed::Injury, record).screened_if(is_npc)))
}

pub fn remove(change: &mut Change, target: &str, injury: &str) -> Outcome {
    let (id, injury, is_npc) = find(change, target, injury)?;
    let record = change.play(|play| play.remove_injury(id, injury))?;
    Ok(change.publish(Act::new(Deed::Injury, record).screened_if(is_npc)))
}

pub async fn roll(change: &mut Change<'_>, roll: &InjuryRoll) -> Outcome {
    let mut targets = patients(change, &roll.target)?;
    if targets.iter().any(|creature| !creature.dead) {
        // Passing over a hidden corpse would leave its name in a public command.
        targets.retain(|creature| !creature.dead || creature.is_hidden());
    }
    let targets = ids(&targets);
    let hidden = super::fight::hides(change, roll.hidden)?;
    let mut circumstances =
        input::circumstances(roll.roll, roll.limb, roll.modifier, roll.tags.as_deref())?;
    let table = change.table_in_use().await?;
    let record = change.play(|play| {
        targets.iter().try_for_each(|id| play.roll_table(*id, &table, &mut circumstances))
    })?;
    Ok(change.publish(Act::new(Deed::InjuryRoll, record).hidden_if(hidden)))
}

/// The name of each of a creature's injuries. Two that read alike are numbered.
pub fn names(creature: &Creature) -> Vec<(InjuryId, String)> {
    let titles: Vec<_> =
        creature.injuries.iter().map(|injury| clip(&Injury::title(injury), 90)).collect();
    let name = |(index, title): (usize, &String)| match titles
        .iter()
        .filter(|other| *other == title)
        .count()
    {
        1 => title.clone(),
        _ => format!("{}. {title}", index + 1),
    };
    creature
        .injuries
        .iter()
        .map(|injury| injury.id)
        .zip(titles.iter().enumerate().map(name))
        .collect()
}

fn patients<'c>(change: &'c Change, target: &str) -> Outcome<Vec<&'c Creature>> {
    change.need_gm("set injuries by hand")?;
    let targets = change.view().targets(target)?;
    targets.iter().try_for_each(|creature| change.need_gm_over(creature, "set injuries on"))?;
    Ok(targets)
}

fn find(change: &Change, target: &str, typed: &str) -> Outcome<(CreatureId, InjuryId, bool)> {
    patients(change, target)?;
    let creature = change.view().find(target)?;
    let names = names(creature);
    if names.is_empty() {
        return Err(refuse(
            format!("{} has no injuries", creature.name),
            say!("`/injury add` gives one."),
        ));
    }
    let among: Vec<_> = names.iter().map(|(id, name)| (*id, name.as_str())).collect();
    Ok((creature.id, lookup::pick("injury", typed, &among)?, creature.npc.is_some()))
}

fn overruling(
    description: Option<&str>,
    points: Option<i64>,
    duration: Option<&str>,
    limb: Option<Limb>,
) -> Outcome<Overruling> {
    Ok(Overruling {
        description: input::text("description", description)?,
        points: input::number("points", points, 0..=limits::HP.unsigned_abs())?,
        lasting: duration.map(|typed| input::read("a duration", typed, str::parse)).transpose()?,
        limb,
    })
}
