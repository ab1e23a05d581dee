//! `/table`

use serenity::all::Attachment;

use super::{Context, Handled, ask, ask_with_file, suggest};
use crate::app::Request;

/// Injury tables
#[poise::command(slash_command, subcommands("show", "upload", "use_table", "remove"))]
pub async fn table(_: Context<'_>) -> Handled {
    Ok(())
}

/// See a table with its odds, and get its file
#[poise::command(slash_command)]
async fn show(
    ctx: Context<'_>,
    #[description = "Which table; the one in use by default"]
    #[autocomplete = "suggest"]
    name: Option<String>,
) -> Handled {
    ask(ctx, Request::TableShow { name }).await
}

/// Check a table of your own and put it to use (GM)
#[poise::command(slash_command)]
async fn upload(
    ctx: Context<'_>,
    #[description = "A TOML file; /table show gives one to start from"] file: Attachment,
) -> Handled {
    ask_with_file(ctx, &file, |file| Request::TableUpload { file }).await
}

/// Change to another table (GM)
#[poise::command(slash_command, rename = "use")]
async fn use_table(
    ctx: Context<'_>,
    #[description = "Which table"]
    #[autocomplete = "suggest"]
    name: String,
) -> Handled {
    ask(ctx, Request::TableUse { name }).await
}

/// Remove an uploaded table (GM)
#[poise::command(slash_command)]
async fn remove(
    ctx: Context<'_>,
    #[description = "Which table"]
    #[autocomplete = "suggest"]
    name: String,
) -> Handled {
    ask(ctx, Request::TableRemove { name }).await
}
