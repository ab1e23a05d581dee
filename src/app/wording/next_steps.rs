//! Buttons for what a table would do next.

use crate::app::line::clip;
use crate::app::press::Action;
use crate::app::view::{Sheet, View};
use crate::app::{Button, Urge};

/// Leaves room on a card for Next round, Reveal, Undo and page turns.
const MOST: usize = 10;

/// A label names the creature or the limb only where there is more than one to choose from.
pub fn treatments_and_saves(sheets: &[Sheet], view: View) -> Vec<Button> {
    let living = || sheets.iter().filter(|sheet| !sheet.dead);
    let needs_care = |sheet: &&Sheet| {
        sheet.ailments.iter().any(|(injury, _)| injury.save || !injury.treatments.is_empty())
            || sheet.numbers.is_some_and(|creature| creature.checks_due > 0)
    };
    let are_several = living().filter(needs_care).count() > 1;
    let whose = |label: String, sheet: &Sheet| {
        if are_several || (sheets.len() > 1 && label == "Save") {
            format!("{label}: {}", clip(sheet.name.as_str(), 24))
        } else {
            label
        }
    };
    let mut buttons = Vec::new();
    for sheet in living() {
        // A wooden leg is fitted in town, by command.
        let treatable: Vec<_> = sheet
            .ailments
            .iter()
            .map(|(injury, _)| injury)
            .filter(|injury| !injury.treatments.is_empty())
            .collect();
        for injury in &treatable {
            for (remedy, name) in injury.treatments.iter().enumerate() {
                let place = injury
                    .limb
                    .filter(|_| treatable.len() > 1)
                    .map(|limb| format!(" ({limb})"))
                    .unwrap_or_default();
                let action = Action::Treat {
                    creature: sheet.id,
                    injury: injury.id,
                    remedy,
                    copies: injury.copies(),
                };
                buttons.push((
                    remedy,
                    action.button(
                        view.edition(),
                        Urge::Help,
                        whose(format!("{name}{place}"), sheet),
                    ),
                ));
            }
        }
    }
    for (sheet, creature) in living().filter_map(|sheet| Some((sheet, sheet.numbers?))) {
        let now = view.clock().now;
        let may_save = creature
            .next_save(now)
            .is_some_and(|injury| injury.tried != Some(now) && creature.may_save_against(injury));
        if may_save || (creature.checks_due > 0 && !creature.is_unconscious()) {
            let action = Action::Save { creature: sheet.id, checks_due: creature.checks_due };
            buttons.push((
                0,
                action.button(view.edition(), Urge::Next, whose("Save".to_owned(), sheet)),
            ));
        }
    }
    if buttons.len() > MOST {
        // Everyone's first remedy comes before anyone's second.
        buttons.sort_by_key(|(remedy, _)| *remedy);
    }
    buttons.into_iter().take(MOST).map(|(_, button)| button).collect()
}

pub fn next_round(sheets: &[Sheet], view: View, in_a_fight: bool) -> Option<Button> {
    let waits = |sheet: &Sheet| {
        sheet.numbers.is_some()
            && !sheet.dead
            && sheet.ailments.iter().any(|(injury, _)| injury.is_counted_in_rounds() || injury.save)
    };
    (in_a_fight || sheets.iter().any(waits)).then(|| {
        Action::Round { now: view.clock().now }.button(view.edition(), Urge::Next, "Next round")
    })
}
