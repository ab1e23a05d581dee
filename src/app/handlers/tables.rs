//! `/table`.

use crate::app::change::Change;
use crate::app::line::say;
use crate::app::publish::Act;
use crate::app::scene::Scene;
use crate::app::stop::{Outcome, refuse};
use crate::app::{Answer, Card, File, files, lookup, wording};
use crate::rules::table::{Table, Trigger};
use crate::rules::{AtZero, Name, Record, Rules, fold, limits};
use crate::store::{Deed, StoreError, TableChange, Write};

pub const BUILT_IN: &str = "Fisher";

pub async fn show(scene: &mut Scene<'_>, name: Option<&str>) -> Outcome {
    let in_use = scene.saved.game.rules.table.clone();
    let name = match name {
        Some(typed) => find(scene, typed).await?,
        None => in_use.clone(),
    };
    let (table, source) = scene.table(name.as_ref()).await?;
    let file = Some(File {
        name: files::file_name(&table.name, "toml"),
        bytes: source.as_bytes().to_vec(),
    });
    let card = tokio::task::spawn_blocking(move || wording::table(&table, name == in_use));
    Ok(Answer::private(Card { file, ..card.await.map_err(|_| StoreError::Panicked)? }))
}

pub async fn upload(change: &mut Change<'_>, file: &File) -> Outcome {
    change.need_gm("upload a table")?;
    let source =
        files::text(&file.bytes).map_err(|problem| wording::bad_file("table", &[problem]))?;
    let table = Table::read(&source).map_err(|problems| wording::bad_file("table", &problems))?;
    let name = if table.name.key() == fold(BUILT_IN) {
        table.name.followed_by("(edited)")
    } else {
        table.name.clone()
    };
    let campaign = change.saved.id;
    let names = change.db.table_names(campaign).await?;
    let name = names.iter().find(|stored| stored.key() == name.key()).cloned().unwrap_or(name);
    if !names.contains(&name) && names.len() >= limits::TABLES {
        return Err(refuse(
            "Too many tables",
            say!("The limit is {}. Make room with `/table remove`.", limits::TABLES),
        ));
    }
    let record = put_to_use(change, Some(name.clone()), table.trigger)?;
    let table_before = store(change, &name, Some(source)).await?;
    Ok(change.publish(Act { table_before, ..Act::new(Deed::TableUploaded { name }, record) }))
}

pub async fn choose(change: &mut Change<'_>, typed: &str) -> Outcome {
    change.need_gm("choose the table")?;
    let name = find(change, typed).await?;
    let (table, _) = change.table(name.as_ref()).await?;
    let record = put_to_use(change, name.clone(), table.trigger)?;
    Ok(change.publish(Act::new(
        Deed::TableUsed { name: name.unwrap_or_else(|| table.name.clone()) },
        record,
    )))
}

pub async fn remove(change: &mut Change<'_>, typed: &str) -> Outcome {
    change.need_gm("remove a table")?;
    let Some(name) = find(change, typed).await? else {
        return Err(refuse(
            "Fisher's table is built in",
            say!("To play without it, `/table use` another, or change `/campaign rules`."),
        ));
    };
    let mut rules = change.saved.game.rules.clone();
    rules.table.take_if(|in_use| *in_use == name);
    let record = change.play(|play| play.change_rules(rules))?;
    let table_before = store(change, &name, None).await?;
    Ok(change.publish(Act { table_before, ..Act::new(Deed::TableRemoved { name }, record) }))
}

/// `None` is the built-in table.
async fn find(scene: &mut Scene<'_>, typed: &str) -> Outcome<Option<Name>> {
    let names = scene.db.table_names(scene.saved.id).await?;
    let among: Vec<_> =
        names.iter().map(|name| (Some(name), name.as_str())).chain([(None, BUILT_IN)]).collect();
    Ok(lookup::pick("table", typed, &among)?.cloned())
}

/// A table that a blow sets off would never be rolled under another rule for 0 hp.
fn put_to_use(change: &mut Change, table: Option<Name>, trigger: Trigger) -> Outcome<Record> {
    let rules = change.saved.game.rules.clone();
    let at_zero = if trigger == Trigger::ByHand { rules.at_zero } else { AtZero::Table };
    change.play(|play| play.change_rules(Rules { table, at_zero, ..rules }))
}

async fn store(
    change: &mut Change<'_>,
    name: &Name,
    source: Option<String>,
) -> Outcome<Option<TableChange>> {
    let campaign = change.saved.id;
    let earlier = change.db.table(campaign, name).await?.map(|stored| stored.source);
    change.writes.push(Write::Table(TableChange { name: name.clone(), source }));
    Ok(Some(TableChange { name: name.clone(), source: earlier }))
}
