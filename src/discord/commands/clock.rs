//! Game time.

use super::{Context, Handled, ask, suggest};
use crate::app::Request;

/// End the round (GM)
#[poise::command(slash_command)]
pub async fn round(
    ctx: Context<'_>,
    #[description = "How many rounds; 1 by default"] count: Option<i64>,
) -> Handled {
    ask(ctx, Request::Round { count }).await
}

/// Let game time pass (GM)
#[poise::command(slash_command)]
pub async fn time(
    ctx: Context<'_>,
    #[description = "Such as 2 turns, 3 days or 1w 2d"]
    #[autocomplete = "suggest"]
    amount: String,
) -> Handled {
    ask(ctx, Request::Time { amount }).await
}

/// Pass whole days of rest, and heal (GM)
#[poise::command(slash_command)]
pub async fn rest(
    ctx: Context<'_>,
    #[description = "Such as 3 days or 2 weeks; a day by default"]
    #[autocomplete = "suggest"]
    amount: Option<String>,
    #[description = "Who rests; every character by default"]
    #[autocomplete = "suggest"]
    target: Option<String>,
) -> Handled {
    ask(ctx, Request::Rest { amount, target }).await
}
