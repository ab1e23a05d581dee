//! `/treat` and `/save`, and their buttons.

use crate::app::change::Change;
use crate::app::line::{clip, say};
use crate::app::publish::Act;
use crate::app::stop::{Outcome, refuse, stale};
use crate::app::{Limb, lookup, wording};
use crate::rules::{CreatureId, GameTime, InjuryId, fold};
use crate::store::Deed;

pub fn treat(change: &mut Change, target: &str, with: &str, limb: Option<Limb>) -> Outcome {
    let view = change.view();
    let sheet = view.sheet(view.find(target)?);
    let mut wounds: Vec<_> = sheet.ailments.iter().map(|(injury, _)| *injury).collect();
    wounds.retain(|injury| limb.is_none() || injury.limb == limb);
    wounds.sort_by_key(|injury| injury.deadline().unwrap_or(GameTime(u64::MAX)));
    // Of two wounds with one remedy, the one that kills sooner gets it.
    let mut remedies: Vec<((InjuryId, usize), &str)> = Vec::new();
    for wound in wounds {
        for (index, remedy) in wound.remedies().into_iter().enumerate() {
            if remedies.iter().all(|(_, known)| *known != remedy) {
                remedies.push(((wound.id, index), remedy));
            }
        }
    }
    if remedies.is_empty() {
        let place = limb.map(|limb| format!(" on the {limb}")).unwrap_or_default();
        let advice = say!(
            "`/status` shows what ails them. `/heal` restores hit points, and `/rest` mends bones."
        );
        return Err(refuse(format!("{} has nothing to treat{place}", sheet.name), advice));
    }
    let key = fold(with);
    let key = if key.starts_with("cauter") { "cauter" } else { &key };
    let initials = |remedy: &str| {
        fold(&remedy.split_whitespace().filter_map(|word| word.chars().next()).collect::<String>())
    };
    let by_initials = remedies.iter().find(|(_, remedy)| key.len() > 1 && initials(remedy) == key);
    let picked =
        lookup::pick("treatment", by_initials.map_or(key, |(_, remedy)| remedy), &remedies);
    let (injury, remedy) = picked.map_err(|_| {
        let names: Vec<_> = remedies.iter().map(|(_, remedy)| (*remedy).to_owned()).collect();
        refuse(
            format!("I cannot treat {} with “{}”", sheet.name, clip(with, 40)),
            say!("Use {}.", wording::listed(&names, "or")),
        )
    })?;
    let id = sheet.id;
    apply(change, id, injury, remedy)
}

pub fn treat_pressed(
    change: &mut Change,
    id: CreatureId,
    injury: InjuryId,
    remedy: usize,
    copies: u32,
) -> Outcome {
    let wound = change
        .view()
        .creature(id)
        .filter(|creature| !creature.dead)
        .and_then(|creature| creature.injury(injury));
    match wound {
        Some(wound) if wound.copies() == copies && remedy < wound.remedies().len() => {
            apply(change, id, injury, remedy)
        }
        _ => Err(stale(
            "That wound has been treated, or is past treating. /status shows how things stand.",
        )),
    }
}

fn apply(change: &mut Change, id: CreatureId, injury: InjuryId, remedy: usize) -> Outcome {
    let record = change.play(|play| play.treat(id, injury, remedy))?;
    Ok(change.publish(Act::new(Deed::Treat, record)))
}

pub fn save(change: &mut Change, target: &str, roll: Option<i64>) -> Outcome {
    let id = change.view().find(target)?.id;
    make_save(change, id, roll, None)
}

pub fn save_pressed(change: &mut Change, id: CreatureId, checks_due: u8) -> Outcome {
    make_save(change, id, None, Some(checks_due))
}

fn make_save(
    change: &mut Change,
    id: CreatureId,
    roll: Option<i64>,
    checks_offered: Option<u8>,
) -> Outcome {
    let view = change.view();
    let creature =
        view.creature(id).ok_or_else(|| wording::refusal(&crate::rules::Refusal::Gone, view))?;
    change.need_own(creature, "save for")?;
    if checks_offered.is_some_and(|offered| offered != creature.checks_due) {
        return Err(stale(
            "That check has been made, or another is due. /save makes the one that is.",
        ));
    }
    // That an NPC has a check to make says how low its hp are.
    let is_npc = creature.npc.is_some();
    let record = change.play(|play| play.save(id, roll))?;
    Ok(change.publish(Act::new(Deed::Save, record).screened_if(is_npc)))
}
