//! Suggestions for an option half typed. They are made from the caller's view, like any reply.

use super::handlers::{injuries, places, tables};
use super::scene::Scene;
use super::stop::Outcome;
use super::{Typing, lookup};
use crate::rules::{Creature, fold};

/// Discord's limits.
const MOST: usize = 25;
const LONGEST: usize = 100;

pub async fn suggest(scene: &mut Scene<'_>, typing: &Typing) -> Outcome<Vec<String>> {
    let words = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect::<Vec<_>>();
    if typing.option != "campaign" {
        scene.need_campaign()?;
    }
    let (mut settled, mut last) = ("", typing.text.as_str());
    let mut candidates = match (typing.command.as_str(), typing.option.as_str()) {
        (_, "target" | "half") => {
            (settled, last) =
                last.split_at(last.trim_end_matches(|c| !lookup::COMMAS.contains(&c)).len());
            targets(scene, &typing.command, settled)
        }
        (_, "with") => remedies(scene, typing.target.as_deref()),
        (_, "injury") => {
            let creature = scene.view().find(typing.target.as_deref().unwrap_or_default())?;
            scene.need_gm_over(creature, "set injuries on")?;
            injuries::names(creature).into_iter().map(|(_, name)| name).collect()
        }
        (_, "campaign") => {
            places::linkable(scene).await?.into_iter().map(|(_, name)| name).collect()
        }
        (command, "name") => {
            let names = scene.db.table_names(scene.saved.id).await?;
            let built_in = (command != "table remove").then(|| tables::BUILT_IN.to_owned());
            names.iter().map(ToString::to_string).chain(built_in).collect()
        }
        ("rest", "amount") => words(&["1 day", "2 days", "3 days", "1 week", "2 weeks", "1 month"]),
        ("time", "amount") => words(&["1 turn", "2 turns", "1 hour", "8 hours", "1 day", "1 week"]),
        (_, "duration") => words(&[
            "1d6 rounds",
            "1 turn",
            "1 day",
            "1 week",
            "the fight",
            "until cleared",
            "for good",
        ]),
        (_, "rest") => words(&["full", "level", "1", "1d3"]),
        _ => Vec::new(),
    };
    let key = fold(last);
    candidates.retain(|candidate| {
        lookup::begins(&key, candidate) || lookup::is_short_for(&key, candidate)
    });
    let whole = candidates.into_iter().map(|candidate| {
        if settled.is_empty() { candidate } else { format!("{} {candidate}", settled.trim()) }
    });
    Ok(whole.filter(|whole| whole.encode_utf16().count() <= LONGEST).take(MOST).collect())
}

fn targets(scene: &Scene, command: &str, settled: &str) -> Vec<String> {
    let view = scene.view();
    let named = view.find_all(settled).unwrap_or_default();
    let suits = |creature: &&Creature| match command {
        "character revive" => creature.dead,
        "npc reveal" => creature.is_hidden(),
        "hit" | "heal" | "treat" | "save" | "odds" | "rest" | "injury roll" => !creature.dead,
        _ => true,
    };
    let mut creatures: Vec<_> = view
        .creatures()
        .filter(suits)
        .filter(|creature| named.iter().all(|other| other.id != creature.id))
        .collect();
    let is_own = |creature: &Creature| {
        creature.owner.as_ref().is_some_and(|owner| owner.id == scene.caller.person.id)
    };
    // In a fight the monsters are hit most, and a long roster would push them off the list.
    creatures
        .sort_by_key(|creature| (!is_own(creature), creature.npc.is_some() != (command == "hit")));
    let takes_party = matches!(command, "hit" | "heal" | "rest")
        && creatures.iter().filter(|creature| creature.is_in_party()).count() > 1;
    creatures
        .iter()
        .map(|creature| creature.name.to_string())
        .chain(takes_party.then(|| "party".to_owned()))
        .collect()
}

fn remedies(scene: &Scene, target: Option<&str>) -> Vec<String> {
    let view = scene.view();
    let patient = target.and_then(|name| view.find(name).ok());
    let mut remedies = Vec::new();
    for sheet in view
        .sheets()
        .filter(|sheet| !sheet.dead && patient.is_none_or(|patient| patient.id == sheet.id))
    {
        for remedy in
            sheet.ailments.iter().flat_map(|(injury, _)| injury.remedies()).map(str::to_owned)
        {
            if !remedies.contains(&remedy) {
                remedies.push(remedy);
            }
        }
    }
    remedies
}
