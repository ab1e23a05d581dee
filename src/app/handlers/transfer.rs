//! `/campaign import` and `delete`, which erase what was there.

use super::questions;
use crate::app::change::Change;
use crate::app::files::export::Export;
use crate::app::line::say;
use crate::app::stop::Outcome;
use crate::app::{Answer, Card, File, Tone, wording};
use crate::rules::{Campaign, limits};
use crate::store::{Asked, EntryNumber, StoreError, TableChange, Write};

pub async fn import(change: &mut Change<'_>, file: &File) -> Outcome {
    let campaign = change.saved.id;
    let has_played = change
        .db
        .entries(campaign, EntryNumber(i64::MAX), None, limits::UNDO)
        .await?
        .iter()
        .any(|entry| entry.deed.is_play());
    let is_empty = !has_played && change.saved.game == Campaign::default();
    if !is_empty || !change.runs_the_game() {
        change.need_gm_or_manager("import over a campaign")?;
    }
    let export = read(&file.bytes)?;
    if is_empty {
        return Ok(load(change, export));
    }
    let lines = vec![
        say!(
            "*{}* would take the place of everything in *{}*, log and all. This cannot be undone.",
            export.name,
            change.saved.header.name
        ),
        say!("`/campaign export` keeps a copy first."),
    ];
    let export = serde_json::to_string(&export).map_err(StoreError::from)?;
    Ok(questions::ask(change, Asked::Import { export }, "Replace this campaign?", lines))
}

pub fn replace(change: &mut Change, export: &[u8]) -> Outcome {
    change.need_gm_or_manager("import over a campaign")?;
    let line = say!("{} imported a file in place of all that was here.", change.caller.person);
    let notice =
        Card::new(Tone::Plain, format!("{} is replaced", change.saved.header.name), vec![line]);
    let channel = change.caller.channel().unwrap_or(change.saved.id.home());
    Ok(Answer {
        replaces: true,
        announcement: Some((channel, notice)),
        ..load(change, read(export)?)
    })
}

fn read(bytes: &[u8]) -> Outcome<Export> {
    Export::read(bytes).map_err(|problem| wording::bad_file("export", &[problem]))
}

/// Seats, links and the board belong to the place, and stay as they are.
fn load(change: &mut Change, export: Export) -> Answer {
    let party = export.game.creatures.iter().filter(|creature| creature.npc.is_none());
    let names: Vec<_> = party.take(30).map(|creature| creature.name.to_string()).collect();
    let mut lines =
        vec![say!("`/status` shows how everyone is. The file gives no one a GM's seat.")];
    lines.splice(
        0..0,
        (!names.is_empty()).then(|| say!("With {}.", wording::listed(&names, "and"))),
    );
    let card = Card::new(Tone::Well, format!("Imported {}", export.name), lines);

    change.writes.push(Write::EraseGame);
    change.writes.extend(export.game.creatures.iter().map(|creature| Write::Creature(creature.id)));
    let tables = export
        .tables
        .into_iter()
        .map(|table| TableChange { name: table.name, source: Some(table.source) });
    change.writes.extend(tables.map(Write::Table).chain([Write::ImportedEntries(export.log)]));
    change.saved.game = export.game;
    change.saved.header.rename(export.name);
    change.scene.saved.header.edition = change.caller.interaction;
    Answer::private(card)
}

pub fn ask_to_delete(change: &mut Change) -> Outcome {
    change.need_gm_or_manager("delete the campaign")?;
    let lines = vec![
        say!(
            "Everything stored about *{}* would be erased: creatures, log, tables, seats and links.",
            change.saved.header.name
        ),
        say!("This cannot be undone. `/campaign export` keeps a copy first."),
    ];
    Ok(questions::ask(change, Asked::Delete, "Delete this campaign?", lines))
}

pub fn delete(change: &mut Change) -> Outcome {
    change.need_gm_or_manager("delete the campaign")?;
    change.writes.extend([Write::EraseGame, Write::EraseCampaign]);
    let line = say!("{} erased everything stored about it.", change.caller.person);
    Ok(Answer::public(Card::new(
        Tone::Plain,
        format!("{} is deleted", change.saved.header.name),
        vec![line],
    )))
}
