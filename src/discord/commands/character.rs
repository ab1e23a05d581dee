//! `/character`

use serenity::all::Attachment;

use super::{Context, Handled, ask, ask_with_file, suggest};
use crate::app::{CharacterEdit, Details, NewCharacter, Person, Rank, Request};

/// Add and change characters
#[poise::command(slash_command, subcommands("add", "edit", "remove", "revive", "import"))]
pub async fn character(_: Context<'_>) -> Handled {
    Ok(())
}

/// Add a character
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "Their name"] name: String,
    #[description = "Maximum hit points: a number or dice"] hp: String,
    #[description = "Level, which sets healing by rest"] level: Option<i64>,
    #[description = "Saving throw against death, on a d20"] save: Option<i64>,
    #[description = "Wisdom, for staying conscious below 0 hp"] wisdom: Option<i64>,
    #[description = "How far below 0 hp they can survive"] rank: Option<Rank>,
    #[description = "The player they belong to"] owner: Option<Person>,
    #[description = "Tags for your own table: dwarf, helmet"] tags: Option<String>,
) -> Handled {
    let details = Details { level, save, wisdom, rank, owner, tags };
    ask(ctx, Request::CharacterAdd(NewCharacter { name, hp, details })).await
}

/// Set values on any creature, without setting off a rule
#[poise::command(slash_command)]
async fn edit(
    ctx: Context<'_>,
    #[description = "Who"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "A new name"] name: Option<String>,
    #[description = "Current hit points"] hp: Option<i64>,
    #[description = "Maximum hit points; a rise adds to current hp too"] max_hp: Option<i64>,
    #[description = "Level, which sets healing by rest"] level: Option<i64>,
    #[description = "Saving throw against death, on a d20"] save: Option<i64>,
    #[description = "Wisdom, for staying conscious below 0 hp"] wisdom: Option<i64>,
    #[description = "How far below 0 hp they can survive"] rank: Option<Rank>,
    #[description = "The player they belong to"] owner: Option<Person>,
    #[description = "Replaces their tags; none clears them"] tags: Option<String>,
    #[description = "For an NPC: rolls on the table like a character"] important: Option<bool>,
    #[description = "For an NPC: unknown to the players"] hidden: Option<bool>,
) -> Handled {
    let details = Details { level, save, wisdom, rank, owner, tags };
    let edit = CharacterEdit { target, name, hp, max_hp, important, hidden, details };
    ask(ctx, Request::CharacterEdit(edit)).await
}

/// Remove a creature from the campaign
#[poise::command(slash_command)]
async fn remove(
    ctx: Context<'_>,
    #[description = "Who"]
    #[autocomplete = "suggest"]
    target: String,
) -> Handled {
    ask(ctx, Request::CharacterRemove { target }).await
}

/// Bring back the dead (GM)
#[poise::command(slash_command)]
async fn revive(
    ctx: Context<'_>,
    #[description = "Who"]
    #[autocomplete = "suggest"]
    target: String,
) -> Handled {
    ask(ctx, Request::CharacterRevive { target }).await
}

/// Add a roster from a spreadsheet
#[poise::command(slash_command)]
async fn import(
    ctx: Context<'_>,
    #[description = "A CSV file with name and hp columns"] file: Attachment,
) -> Handled {
    ask_with_file(ctx, &file, |file| Request::CharacterImport { file }).await
}
