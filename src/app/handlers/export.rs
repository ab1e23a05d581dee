//! `/campaign export`.

use crate::app::files::export::Export;
use crate::app::line::say;
use crate::app::scene::Scene;
use crate::app::stop::{Outcome, refuse};
use crate::app::{Answer, Card, File, Line, Tone, files, wording};
use crate::rules::limits;
use crate::store::{EntryNumber, Saved, StoreError};

const SECRETS: &str = "export a campaign that holds secrets";

pub async fn export(scene: &mut Scene<'_>) -> Outcome {
    scene.need_gm("export the campaign")?;
    let campaign = scene.saved.id;
    let mut export = Export::new(scene.saved.header.name.clone(), scene.saved.game.clone());
    // An imported campaign can hold NPCs before it has a GM.
    if export.game.creatures.iter().any(|creature| creature.npc.is_some()) {
        scene.need_seat(SECRETS)?;
    }
    for name in scene.db.table_names(campaign).await? {
        export.tables.extend(scene.db.table(campaign, &name).await?);
    }
    let mut room =
        limits::EXPORT_BYTES.saturating_sub(export.to_bytes().map_err(StoreError::from)?.len());
    let mut newest = scene.saved.last_entry;
    while export.log_complete && newest.0 > 0 {
        let batch = scene.db.entries(campaign, newest, None, 500).await?;
        newest = EntryNumber(batch.last().map_or(0, |oldest| oldest.number.0 - 1));
        for entry in batch {
            if !entry.holds_no_secret() {
                scene.need_seat(SECRETS)?;
            }
            let size = serde_json::to_vec(&entry).map_err(StoreError::from)?.len() + 1;
            export.log_complete &= size < room;
            room = room.saturating_sub(size);
            export.log.extend(export.log_complete.then_some(entry));
        }
    }
    export.log.reverse();
    // This holds no lock, so that a large export keeps no other campaign waiting.
    let moment = |saved: &Saved| (saved.header.edition, saved.last_entry);
    if scene.db.load_by_id(campaign).await?.is_some_and(|now| moment(&now) != moment(&scene.saved))
    {
        return Err(refuse("The game moved on during the export", say!("Try again.")));
    }

    let mut lines = vec![
        summary(&export),
        say!("It holds the GM's secrets. `/campaign import` loads it, here or on another host."),
    ];
    lines.extend(
        (!export.log_complete)
            .then(|| say!("The whole log would not fit, so it has the newest part.")),
    );
    let file = File {
        name: files::file_name(&export.name, "json"),
        bytes: export.to_bytes().map_err(StoreError::from)?,
    };
    Ok(Answer::private(Card {
        file: Some(file),
        ..Card::new(Tone::Plain, format!("Export of {}", export.name), lines)
    }))
}

fn summary(export: &Export) -> Line {
    let counts = [
        (export.game.creatures.len(), "creature"),
        (export.tables.len(), "table"),
        (export.log.len(), "log entry"),
    ];
    say!("{}.", wording::listed(&counts.map(|(count, what)| wording::counted(count, what)), "and"))
}
