//! What everyone at the table uses.

use super::{Context, Handled, ask, suggest};
use crate::app::{Heal, Hit, Limb, Request, Topic};

/// Deal damage, and see what it does
#[poise::command(slash_command)]
pub async fn hit(
    ctx: Context<'_>,
    #[description = "Who is hit: a name, several with commas, or party"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "A number or dice: 7, 2d6+1, 1d3/1d3/1d8"] damage: String,
    #[description = "Others who take half of the same roll"]
    #[autocomplete = "suggest"]
    half: Option<String>,
    #[description = "What it was, for the log"] note: Option<String>,
    #[description = "The table roll, if you made it with real dice"] roll: Option<i64>,
    #[description = "The limb struck, if the table asks for one"] limb: Option<Limb>,
    #[description = "Keep the dice and the note from the players"] hidden: Option<bool>,
    #[description = "Added to the roll, on tables that use it"] modifier: Option<i64>,
    #[description = "Tags for your own table: fire, edged"] tags: Option<String>,
) -> Handled {
    let hit = Hit { target, damage, half, note, roll, limb, hidden, modifier, tags };
    ask(ctx, Request::Hit(hit)).await
}

/// Heal, and see where each point goes
#[poise::command(slash_command)]
pub async fn heal(
    ctx: Context<'_>,
    #[description = "Who is healed: a name, several with commas, or party"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "A number or dice: 5, 1d6+1"] amount: String,
    #[description = "What it was, for the log"] note: Option<String>,
    #[description = "Keep the dice and the note from the players"] hidden: Option<bool>,
) -> Handled {
    ask(ctx, Request::Heal(Heal { target, amount, note, hidden })).await
}

/// See how everyone is, or one creature in full
#[poise::command(slash_command)]
pub async fn status(
    ctx: Context<'_>,
    #[description = "One creature to see in full"]
    #[autocomplete = "suggest"]
    target: Option<String>,
    #[description = "Show it to everyone here"] share: Option<bool>,
) -> Handled {
    ask(ctx, Request::Status { target, share }).await
}

/// Roll dice
#[poise::command(slash_command)]
pub async fn roll(
    ctx: Context<'_>,
    #[description = "Such as 2d6, d20+1 or d%"] dice: String,
    #[description = "What the roll is for"] note: Option<String>,
    #[description = "Only you and the GMs see it"] hidden: Option<bool>,
) -> Handled {
    ask(ctx, Request::Roll { dice, note, hidden }).await
}

/// Treat a wound
#[poise::command(slash_command)]
pub async fn treat(
    ctx: Context<'_>,
    #[description = "Who is treated"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "Such as tourniquet, cautery or wooden leg"]
    #[autocomplete = "suggest"]
    with: String,
    #[description = "Which limb, if several need it"] limb: Option<Limb>,
) -> Handled {
    ask(ctx, Request::Treat { target, with, limb }).await
}

/// Make the save or check that is due
#[poise::command(slash_command)]
pub async fn save(
    ctx: Context<'_>,
    #[description = "Who makes it"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "The d20, if you rolled a real one"] roll: Option<i64>,
) -> Handled {
    ask(ctx, Request::Save { target, roll }).await
}

/// Take back a mistake
#[poise::command(slash_command)]
pub async fn undo(
    ctx: Context<'_>,
    #[description = "A number from /log; your latest by default"] entry: Option<i64>,
) -> Handled {
    ask(ctx, Request::Undo { entry }).await
}

/// See who did what, with the dice
#[poise::command(slash_command)]
pub async fn log(
    ctx: Context<'_>,
    #[description = "Only what touched this creature"]
    #[autocomplete = "suggest"]
    target: Option<String>,
    #[description = "Only the hidden entries that you may see"] hidden: Option<bool>,
) -> Handled {
    ask(ctx, Request::Log { target, hidden }).await
}

/// See the exact chances of what a blow would do
#[poise::command(slash_command)]
pub async fn odds(
    ctx: Context<'_>,
    #[description = "Who would be hit"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "A number or dice: 7, 2d6+1"] damage: String,
) -> Handled {
    ask(ctx, Request::Odds { target, damage }).await
}

/// How to start, and the rules in force
#[poise::command(slash_command)]
pub async fn help(
    ctx: Context<'_>,
    #[description = "What to read about"] topic: Option<Topic>,
) -> Handled {
    ask(ctx, Request::Help { topic }).await
}
