//! `/npc`

use super::{Context, Handled, ask, suggest};
use crate::app::{NewNpcs, Request};

/// Monsters and other NPCs (GM)
#[poise::command(slash_command, subcommands("add", "reveal", "clear"))]
pub async fn npc(_: Context<'_>) -> Handled {
    Ok(())
}

/// Add an NPC, or a pack of them (GM)
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "Such as Goblin"] name: String,
    #[description = "A number, or dice to roll for each"] hp: String,
    #[description = "How many; they are numbered"] count: Option<i64>,
    #[description = "Rolls on the table instead of dying at 0 hp"] important: Option<bool>,
    #[description = "Unknown to the players until revealed"] hidden: Option<bool>,
) -> Handled {
    ask(ctx, Request::NpcAdd(NewNpcs { name, hp, count, important, hidden })).await
}

/// Show a hidden NPC to the players (GM)
#[poise::command(slash_command)]
async fn reveal(
    ctx: Context<'_>,
    #[description = "Who"]
    #[autocomplete = "suggest"]
    target: String,
) -> Handled {
    ask(ctx, Request::NpcReveal { target }).await
}

/// Remove the dead NPCs (GM)
#[poise::command(slash_command)]
async fn clear(
    ctx: Context<'_>,
    #[description = "The living too, except important ones"] all: Option<bool>,
) -> Handled {
    ask(ctx, Request::NpcClear { all }).await
}
