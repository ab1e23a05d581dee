//! The Reveal button: the players get their view of the very roll that was hidden.

use super::npcs;
use crate::app::change::Change;
use crate::app::line::say;
use crate::app::publish::reveal_button;
use crate::app::stop::{Outcome, stale};
use crate::app::{Answer, Card, Tone, wording};
use crate::rules::Creature;
use crate::store::{EntryNumber, Secrecy, Write};

pub async fn reveal(change: &mut Change<'_>, number: EntryNumber) -> Outcome {
    let campaign = change.saved.id;
    let entry = change.db.entry(campaign, number).await?;
    if !entry.as_ref().is_some_and(|entry| entry.is_plain_roll_by(change.caller.person.id)) {
        change.need_seat("reveal that")?;
    }
    let mut entry = entry.filter(|entry| reveal_button(entry, change.view(), "").is_some());
    let Some(entry) = &mut entry else {
        return Err(stale("That has been revealed already, or taken back."));
    };

    let mut ambush = entry.before.added.clone();
    ambush.retain(|id| change.saved.game.creature(*id).is_some_and(Creature::is_hidden));
    if !ambush.is_empty() {
        return npcs::show(change, &ambush);
    }
    entry.secrecy = Secrecy::Revealed;
    let players = change.players_view();
    let card =
        players.told(entry, None).map_or_else(Card::done, |told| wording::report(&told, players));
    change.writes.push(Write::ChangedEntry(Box::new(entry.clone())));
    if !change.is_direct() {
        return Ok(Answer::public(card));
    }
    let told = Card::new(
        Tone::Plain,
        "Revealed",
        vec![say!("The players' view goes to the campaign's own channel.")],
    );
    Ok(Answer { announcement: Some((campaign.home(), card)), ..Answer::public(told) })
}
