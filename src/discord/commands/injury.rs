//! `/injury`

use super::{Context, Handled, ask, suggest};
use crate::app::{InjuryEdit, InjuryRoll, Limb, NewInjury, Request};

/// Give, change and remove injuries (GM)
#[poise::command(slash_command, subcommands("add", "edit", "remove", "roll"))]
pub async fn injury(_: Context<'_>) -> Handled {
    Ok(())
}

/// Give an injury, a poison or a disease (GM)
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "Who"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "What it is"] description: String,
    #[description = "Injury points to heal"] points: Option<i64>,
    #[description = "Such as 3 rounds, 2 weeks or for good"]
    #[autocomplete = "suggest"]
    duration: Option<String>,
    #[description = "A limb that it puts out of use"] limb: Option<Limb>,
) -> Handled {
    ask(ctx, Request::InjuryAdd(NewInjury { target, description, points, duration, limb })).await
}

/// Change an injury (GM)
#[poise::command(slash_command)]
async fn edit(
    ctx: Context<'_>,
    #[description = "Who"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "Which injury"]
    #[autocomplete = "suggest"]
    injury: String,
    #[description = "A new description"] description: Option<String>,
    #[description = "Injury points to heal"] points: Option<i64>,
    #[description = "Such as 3 rounds, 2 weeks or for good"]
    #[autocomplete = "suggest"]
    duration: Option<String>,
    #[description = "A limb that it puts out of use"] limb: Option<Limb>,
) -> Handled {
    let edit = InjuryEdit { target, injury, description, points, duration, limb };
    ask(ctx, Request::InjuryEdit(edit)).await
}

/// Remove an injury, or a condition such as shock (GM)
#[poise::command(slash_command)]
async fn remove(
    ctx: Context<'_>,
    #[description = "Who"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "Which injury or condition"]
    #[autocomplete = "suggest"]
    injury: String,
) -> Handled {
    ask(ctx, Request::InjuryRemove { target, injury }).await
}

/// Roll on the injury table without a blow (GM)
#[poise::command(slash_command)]
async fn roll(
    ctx: Context<'_>,
    #[description = "Who"]
    #[autocomplete = "suggest"]
    target: String,
    #[description = "The table roll, if you made it with real dice"] roll: Option<i64>,
    #[description = "Added to the roll, on tables that use it"] modifier: Option<i64>,
    #[description = "Tags for your own table: fire, edged"] tags: Option<String>,
    #[description = "Keep the dice from the players"] hidden: Option<bool>,
    #[description = "The limb struck, if the table asks for one"] limb: Option<Limb>,
) -> Handled {
    ask(ctx, Request::InjuryRoll(InjuryRoll { target, roll, limb, modifier, tags, hidden })).await
}
