//! `/npc`.

use crate::app::change::Change;
use crate::app::line::say;
use crate::app::lookup::{COMMAS, ids};
use crate::app::publish::Act;
use crate::app::stop::{Outcome, refuse};
use crate::app::{NewNpcs, input};
use crate::rules::{Creature, CreatureId, Event, Name, Npc, fold, limits};
use crate::store::Deed;

pub fn add(change: &mut Change, new: &NewNpcs) -> Outcome {
    change.need_seat("add NPCs")?;
    let name = input::read("a name", &new.name, Name::of_creature)?;
    let hp = input::read("hp", &new.hp, input::maximum_hp)?;
    let count = input::number("count", new.count, 1..=limits::TARGETS)?.unwrap_or(1);
    let hidden = new.hidden.unwrap_or(change.is_direct());
    let npc = Npc { important: new.important == Some(true), hidden, numbered: false };
    let record = change.play(|play| play.add_npcs(&name, count, &hp, npc))?;
    Ok(change.publish(Act::new(Deed::Add, record).screened_if(true)))
}

/// A pack's name, such as `Goblin`, stands for all of it that is hidden.
pub fn reveal(change: &mut Change, target: &str) -> Outcome {
    change.need_seat("reveal NPCs")?;
    let (view, mut targets) = (change.view(), Vec::new());
    for name in target.split(COMMAS).filter(|name| !name.trim().is_empty()) {
        let key = fold(name);
        let in_pack = |creature: &&Creature| {
            creature.is_hidden()
                && (creature.name.key() == key
                    || creature.name.split_number().is_some_and(|(stem, _)| stem.key() == key))
        };
        let pack: Vec<_> = view.creatures().filter(in_pack).collect();
        targets.extend(if pack.is_empty() { view.targets(name)? } else { pack });
    }
    let mut targets = ids(&if targets.is_empty() { view.targets(target)? } else { targets });
    targets.sort();
    targets.dedup();
    show(change, &targets)
}

pub fn show(change: &mut Change, targets: &[CreatureId]) -> Outcome {
    let record = change.play(|play| play.reveal(targets))?;
    // The number that was typed would tell how many others are waiting.
    let renumbered = record
        .accounts
        .iter()
        .flat_map(|account| &account.events)
        .any(|event| matches!(event, Event::Renamed { .. }));
    Ok(change.publish(Act::new(Deed::Reveal, record).screened_if(renumbered)))
}

pub fn clear(change: &mut Change, all: bool) -> Outcome {
    change.need_seat("clear NPCs")?;
    let goes = |creature: &&Creature| {
        if all { creature.is_ordinary_npc() } else { creature.npc.is_some() && creature.dead }
    };
    let targets: Vec<_> =
        change.view().creatures().filter(goes).map(|creature| creature.id).collect();
    if targets.is_empty() {
        let advice = say!(
            "`/npc clear` removes the dead ones, and with `all` every one that is not important."
        );
        return Err(refuse("There are no NPCs to clear", advice));
    }
    let record = change.play(|play| targets.iter().try_for_each(|id| play.remove(*id)))?;
    Ok(change.publish(Act::new(Deed::Remove, record)))
}
