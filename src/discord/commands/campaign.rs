//! `/campaign`

use serenity::all::Attachment;

use super::{Context, Handled, ask, ask_with_file, suggest};
use crate::app::{AtZero, Person, Preset, Request, RulesChange};

/// The campaign played here
#[poise::command(
    slash_command,
    subcommands(
        "show", "gm", "rules", "new", "link", "unlink", "board", "export", "import", "delete"
    )
)]
pub async fn campaign(_: Context<'_>) -> Handled {
    Ok(())
}

/// See the GMs, rules, game time and linked channels
#[poise::command(slash_command)]
async fn show(ctx: Context<'_>) -> Handled {
    ask(ctx, Request::CampaignShow {}).await
}

/// Take the GM's seat, share it or hand it over
#[poise::command(slash_command)]
async fn gm(
    ctx: Context<'_>,
    #[description = "Who becomes a GM"] add: Option<Person>,
    #[description = "Who stops being a GM"] remove: Option<Person>,
) -> Handled {
    ask(ctx, Request::CampaignGm { add, remove }).await
}

/// Choose the rules (GM)
#[poise::command(slash_command)]
async fn rules(
    ctx: Context<'_>,
    #[description = "A set of rules; the other options adjust it"] preset: Option<Preset>,
    #[description = "What happens at 0 hp"] at_zero: Option<AtZero>,
    #[description = "Whether big blows leave injury points"] injury_points: Option<bool>,
    #[description = "Healing for a day of rest: full, level, a number or dice"]
    #[autocomplete = "suggest"]
    rest: Option<String>,
    #[description = "The least damage that leaves an injury point"] threshold: Option<i64>,
    #[description = "The further damage for each further point"] step: Option<i64>,
    #[description = "The healing that mends one injury point"] healing_per_point: Option<i64>,
    #[description = "The length of a round, in seconds"] round_seconds: Option<i64>,
) -> Handled {
    let change = RulesChange {
        preset,
        at_zero,
        injury_points,
        rest,
        threshold,
        step,
        healing_per_point,
        round_seconds,
    };
    ask(ctx, Request::CampaignRules(change)).await
}

/// Give this thread its own campaign, or name this one
#[poise::command(slash_command)]
async fn new(ctx: Context<'_>, #[description = "Its name"] name: Option<String>) -> Handled {
    ask(ctx, Request::CampaignNew { name }).await
}

/// Play one of your campaigns here too (GM)
#[poise::command(slash_command)]
async fn link(
    ctx: Context<'_>,
    #[description = "Which campaign"]
    #[autocomplete = "suggest"]
    campaign: String,
) -> Handled {
    ask(ctx, Request::CampaignLink { campaign }).await
}

/// Stop playing a linked campaign here (GM)
#[poise::command(slash_command)]
async fn unlink(ctx: Context<'_>) -> Handled {
    ask(ctx, Request::CampaignUnlink {}).await
}

/// Post a party board that keeps itself current (GM)
#[poise::command(slash_command)]
async fn board(ctx: Context<'_>) -> Handled {
    ask(ctx, Request::CampaignBoard {}).await
}

/// Get the whole campaign as one file (GM)
#[poise::command(slash_command)]
async fn export(ctx: Context<'_>) -> Handled {
    ask(ctx, Request::CampaignExport {}).await
}

/// Load an exported campaign (GM)
#[poise::command(slash_command)]
async fn import(
    ctx: Context<'_>,
    #[description = "A file from /campaign export"] file: Attachment,
) -> Handled {
    ask_with_file(ctx, &file, |file| Request::CampaignImport { file }).await
}

/// Erase everything stored about this campaign (GM)
#[poise::command(slash_command)]
async fn delete(ctx: Context<'_>) -> Handled {
    ask(ctx, Request::CampaignDelete {}).await
}
