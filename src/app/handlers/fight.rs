//! `/hit`, `/heal` and `/roll`.

use crate::app::change::Change;
use crate::app::lookup::{ids, too_many_targets};
use crate::app::publish::Act;
use crate::app::stop::Outcome;
use crate::app::{Heal, Hit, input, wording};
use crate::rules::dice::{Blows, Roll};
use crate::rules::{Creature, Hp, Record, Refusal, limits};
use crate::store::Deed;

pub async fn hit(change: &mut Change<'_>, hit: &Hit) -> Outcome {
    let hidden = hides(change, hit.hidden)?;
    if hit.roll.is_some() {
        change.need_gm("give a table roll made with real dice")?;
    }
    let view = change.view();
    let halved =
        hit.half.as_deref().map(|names| view.targets(names)).transpose()?.unwrap_or_default();
    let mut struck = view.targets(&hit.target)?;
    // `target:party half:Ann` means that Ann saved.
    struck.retain(|creature| halved.iter().all(|other| other.id != creature.id));
    let targets = [&struck[..], &halved[..]].concat();
    if targets.len() > limits::TARGETS {
        return Err(too_many_targets());
    }
    for character in targets.iter().filter(|creature| creature.npc.is_none()) {
        change.need_own(character, "hit")?;
    }
    need_living(change, &targets)?;
    let damage = input::read("damage", &hit.damage, Blows::parse_hp)?;
    let note = input::note(hit.note.as_deref(), damage.note)?;
    let mut circumstances =
        input::circumstances(hit.roll, hit.limb, hit.modifier, hit.tags.as_deref())?;
    // A character's sheet is public, so a secret note must not end up on it.
    let note_is_secret =
        hidden || change.is_direct() || targets.iter().any(|creature| creature.is_hidden());
    circumstances.description = note.clone().filter(|_| !note_is_secret);
    let (in_full, targets) = (struck.len(), ids(&targets));

    let table = change.table_in_use().await?;
    let rolls: Vec<_> = damage.blows.iter().map(|blow| blow.roll_hp(change.dice)).collect();
    let blows = amounts(&rolls);
    let record = change.play(|play| {
        let mut each = targets.iter().enumerate();
        each.try_for_each(|(index, id)| {
            play.hit(*id, &blows, index >= in_full, &table, &mut circumstances)
        })
    })?;
    Ok(change.publish(Act { note, ..Act::new(Deed::Hit { rolls }, record) }.hidden_if(hidden)))
}

pub fn heal(change: &mut Change, heal: &Heal) -> Outcome {
    let hidden = hides(change, heal.hidden)?;
    let targets = change.view().targets(&heal.target)?;
    need_living(change, &targets)?;
    let targets = ids(&targets);
    let healing = input::read("healing", &heal.amount, Blows::parse_hp)?;
    let note = input::note(heal.note.as_deref(), healing.note)?;
    let rolls: Vec<_> = healing.blows.iter().map(|part| part.roll_hp(change.dice)).collect();
    let amount = amounts(&rolls).into_iter().fold(Hp::ZERO, |sum, part| sum + part);
    let record = change.play(|play| targets.iter().try_for_each(|id| play.heal(*id, amount)))?;
    Ok(change.publish(Act { note, ..Act::new(Deed::Heal { rolls }, record) }.hidden_if(hidden)))
}

pub fn roll(change: &mut Change, dice: &str, note: Option<&str>, hidden: Option<bool>) -> Outcome {
    let dice = input::read("dice", dice, Blows::parse)?;
    let note = input::note(note, dice.note)?;
    let rolls = dice.blows.iter().map(|part| part.roll(change.dice)).collect();
    Ok(change.publish(
        Act { note, ..Act::new(Deed::Roll { rolls }, Record::default()) }
            .hidden_if(hidden == Some(true)),
    ))
}

pub fn hides(change: &Change, hidden: Option<bool>) -> Outcome<bool> {
    if hidden == Some(true) {
        change.need_seat("hide an action on a creature").map(|()| true)
    } else {
        Ok(false)
    }
}

/// A corpse among the living is passed over, but one alone is most likely the wrong name.
fn need_living(change: &Change, targets: &[&Creature]) -> Outcome<()> {
    match targets {
        [only] if only.dead => Err(wording::refusal(&Refusal::Dead(only.id), change.view())),
        _ => Ok(()),
    }
}

fn amounts(rolls: &[Roll]) -> Vec<Hp> {
    rolls.iter().map(|roll| Hp::from_total(roll.total)).collect()
}
