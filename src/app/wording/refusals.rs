//! What the rules will not do, and what would work.

use std::fmt::Display;

use crate::app::Line;
use crate::app::line::{clip, say};
use crate::app::stop::{Stop, refuse, refuse_with};
use crate::app::view::View;
use crate::rules::{CreatureId, Refusal, limits};

pub fn refusal(refusal: &Refusal, view: View) -> Stop {
    let of = |id: &CreatureId, what: &str| {
        format!(
            "{} {what}",
            view.creature(*id).map_or("Someone", |creature| creature.name.as_str())
        )
    };
    match refusal {
        Refusal::Gone => {
            refuse("That is no longer there", say!("`/status` shows how things stand."))
        }
        Refusal::Dead(id) => refuse(
            of(id, "is dead"),
            say!("A GM can `/character revive` them, or `/undo` what killed them."),
        ),
        Refusal::NotDead(id) => refuse(of(id, "is alive"), say!("`/heal` restores hit points.")),
        Refusal::NotAnNpc(id) => refuse(
            of(id, "is not an NPC"),
            say!("Leave out `important` and `hidden`, which are for NPCs."),
        ),
        Refusal::NotHidden(id) => {
            refuse(of(id, "is not hidden"), say!("`/status` marks those who are."))
        }
        Refusal::NameTaken(name) => refuse(
            format!("The name {name} is taken"),
            say!("Choose another name, or rename them with `/character edit`."),
        ),
        Refusal::TooManyCreatures => refuse(
            "The campaign is full",
            say!(
                "The limit is {} creatures. Make room with `/npc clear` or `/character remove`.",
                limits::CREATURES
            ),
        ),
        Refusal::TooManyInjuries(id) => refuse(
            of(id, "has too many injuries"),
            say!("The limit is {}. Make room with `/injury remove`.", limits::INJURIES),
        ),
        Refusal::TooMuchWork => refuse(
            "That sets off too much at once",
            say!("Use fewer targets, fewer blows or a shorter step."),
        ),
        Refusal::LimbGone(id, limb) => refuse(
            of(id, &format!("has lost the {limb}")),
            say!("Choose another `limb`, or leave it out."),
        ),
        Refusal::StillBleeding(id) => {
            refuse(of(id, "is still bleeding"), say!("Stop the bleeding first, with `/treat`."))
        }
        Refusal::ImpossibleRoll(bounds) => refuse(
            "The dice cannot show that",
            say!(
                "`roll` goes from {} to {} here: the dice alone, with nothing added.",
                bounds.low,
                bounds.high
            ),
        ),
        Refusal::NoSaveDue(id) => refuse(
            of(id, "has no save to make"),
            say!("For any other saving throw, use `/roll dice:d20`."),
        ),
        Refusal::SaveWhileUnconscious(id) => {
            refuse(of(id, "is unconscious"), say!("They can try once they wake."))
        }
        Refusal::SavedThisRound(id) => {
            refuse(of(id, "has tried this round"), say!("They can try again after `/round`."))
        }
        Refusal::RoundsCounting => refuse(
            "Rounds are being counted down",
            say!("Change the length of a round once those countdowns are over."),
        ),
        Refusal::Duration(why) => refuse("I cannot use that length of time", Line::plain(why)),
    }
}

/// `kind` is what the file should have been, such as "roster".
pub fn bad_file(kind: &str, problems: &[impl Display]) -> Stop {
    let lines =
        problems.iter().map(|problem| Line::plain(clip(&problem.to_string(), 400))).collect();
    refuse_with(format!("I cannot use that {kind}"), lines, None)
}
