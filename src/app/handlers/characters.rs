//! `/character`.

use crate::app::change::Change;
use crate::app::files::roster;
use crate::app::line::say;
use crate::app::lookup::ids;
use crate::app::publish::Act;
use crate::app::stop::{Outcome, refuse};
use crate::app::{CharacterEdit, File, NewCharacter, input, wording};
use crate::rules::dice::Blow;
use crate::rules::{CreatureId, Edit, Hp, Name, Refusal, limits};
use crate::store::Deed;

pub fn add(change: &mut Change, new: &NewCharacter) -> Outcome {
    let name = input::read("a name", &new.name, Name::of_creature)?;
    let hp = input::read("hp", &new.hp, input::maximum_hp)?;
    admit(change, vec![(name, hp, input::details(&new.details)?)])
}

pub fn import(change: &mut Change, file: &File) -> Outcome {
    let view = change.view();
    let taken = |name: &Name| view.creatures().any(|creature| creature.name.key() == name.key());
    let characters = roster::read(&file.bytes, taken)
        .map_err(|problems| wording::bad_file("roster", &problems))?;
    let mut answer = admit(change, characters)?;
    let ownerless = change
        .is_gm()
        .then(|| say!("Any player may play them until `/character edit` gives them an `owner`."));
    answer.reply.lines.splice(0..0, ownerless);
    Ok(answer)
}

fn admit(change: &mut Change, characters: Vec<(Name, Blow, Edit)>) -> Outcome {
    characters.iter().try_for_each(|(name, ..)| need_free(change, name, None))?;
    let adder = (!change.is_gm()).then(|| change.caller.person.clone());
    let record = change.play(|play| {
        characters.into_iter().try_for_each(|(name, hp, details)| {
            play.add_character(
                name,
                &hp,
                Edit { owner: details.owner.or_else(|| adder.clone()), ..details },
            )
        })
    })?;
    Ok(change.publish(Act::new(Deed::Add, record)))
}

pub fn edit(change: &mut Change, asked: &CharacterEdit) -> Outcome {
    let targets = change.view().targets(&asked.target)?;
    targets.iter().try_for_each(|creature| change.need_own(creature, "edit"))?;
    let edit = Edit {
        name: asked
            .name
            .as_deref()
            .map(|name| input::read("a name", name, Name::of_creature))
            .transpose()?,
        hp: input::number("hp", asked.hp, -limits::HP..=limits::HP)?.map(Hp),
        max_hp: input::positive_hp("max_hp", asked.max_hp)?,
        important: asked.important,
        hidden: asked.hidden,
        ..input::details(&asked.details)?
    };
    if edit == Edit::default() {
        return Err(refuse(
            "There is nothing to set",
            say!("Add an option, such as `level`, `max_hp` or `name`."),
        ));
    }
    for creature in &targets {
        edit.name.iter().try_for_each(|name| need_free(change, name, Some(creature.id)))?;
        let max_hp = edit.max_hp.unwrap_or(creature.max_hp);
        // Discord sends `+5` as 5.
        if max_hp < creature.max_hp && edit.level.is_some_and(|level| level > creature.level) {
            let advice = say!(
                "`max_hp` is the new total, now {}. To lower it, leave out `level`.",
                creature.max_hp
            );
            return Err(refuse("A higher level, but fewer hit points?", advice));
        }
        if edit.hp.is_some_and(|hp| hp > max_hp) {
            let advice = say!(
                "Here `hp` is current hit points, which go up to {}. Use `max_hp` to raise that.",
                max_hp
            );
            return Err(refuse(format!("That is over {}'s maximum", creature.name), advice));
        }
    }
    let (has_npc, targets) = (targets.iter().any(|creature| creature.npc.is_some()), ids(&targets));
    let record =
        change.play(|play| targets.iter().try_for_each(|id| play.edit(*id, edit.clone())))?;
    Ok(change.publish(Act::new(Deed::Edit, record).screened_if(has_npc)))
}

pub fn remove(change: &mut Change, target: &str) -> Outcome {
    let targets = change.view().targets(target)?;
    targets.iter().try_for_each(|creature| change.need_own(creature, "remove"))?;
    let targets = ids(&targets);
    let record = change.play(|play| targets.iter().try_for_each(|id| play.remove(*id)))?;
    Ok(change.publish(Act::new(Deed::Remove, record)))
}

pub fn revive(change: &mut Change, target: &str) -> Outcome {
    change.need_gm("raise the dead")?;
    let targets = change.view().targets(target)?;
    targets.iter().try_for_each(|creature| change.need_gm_over(creature, "revive"))?;
    let targets = ids(&targets);
    let record = change.play(|play| targets.iter().try_for_each(|id| play.revive(*id)))?;
    Ok(change.publish(Act::new(Deed::Revive, record)))
}

/// The rules let anyone take a hidden NPC's name. A GM can see it, and is told instead.
fn need_free(change: &Change, name: &Name, claimant: Option<CreatureId>) -> Outcome<()> {
    let holder = change.saved.game.named(name).filter(|holder| Some(holder.id) != claimant);
    match holder.and_then(|holder| change.view().creature(holder.id)) {
        Some(holder) => {
            Err(wording::refusal(&Refusal::NameTaken(holder.name.clone()), change.view()))
        }
        None => Ok(()),
    }
}
