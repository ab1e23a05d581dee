//! `/campaign show` and `/campaign rules`.

use crate::app::change::Change;
use crate::app::line::say;
use crate::app::publish::Act;
use crate::app::scene::Scene;
use crate::app::stop::Outcome;
use crate::app::{Answer, Card, Line, RulesChange, Tone, input, wording};
use crate::rules::dice::{Blow, DiceError};
use crate::rules::{Rest, fold, limits};
use crate::store::{Deed, Link};

pub async fn show(scene: &mut Scene<'_>) -> Outcome {
    let links = scene.db.links(scene.saved.id).await?;
    let gms: Vec<_> = scene.saved.gms.iter().map(ToString::to_string).collect();
    let mut lines = vec![match &gms[..] {
        [] => say!("*GM:* no one. `/campaign gm` takes the seat."),
        _ => say!("*GM:* {}", wording::listed(&gms, "and")),
    }];
    lines.push(say!("*Game time:* {}", wording::clock(scene.view().clock())));
    let place = |(_, link): &(i64, Link)| match link {
        Link::Channel { name } => format!("#{name}"),
        Link::DirectMessages { with } => format!("direct messages with {with}"),
    };
    lines.push(Line::default());
    lines.extend(wording::rules(scene.view().rules()));
    lines.extend(links.iter().map(|link| say!("*Also played in* {}", place(link))));
    Ok(Answer::private(Card::new(Tone::Plain, scene.saved.header.name.as_str(), lines)))
}

pub fn rules(change: &mut Change, asked: &RulesChange) -> Outcome {
    change.need_gm("change the rules")?;
    let mut rules = change.saved.game.rules.clone();
    if let Some(preset) = asked.preset {
        rules.adopt(preset);
    }
    rules.at_zero = asked.at_zero.unwrap_or(rules.at_zero);
    rules.injury_points = asked.injury_points.unwrap_or(rules.injury_points);
    rules.rest = asked
        .rest
        .as_deref()
        .map(|typed| input::read("a day's rest", typed, rest))
        .transpose()?
        .unwrap_or(rules.rest);
    rules.threshold = input::positive_hp("threshold", asked.threshold)?.unwrap_or(rules.threshold);
    rules.step = input::positive_hp("step", asked.step)?.unwrap_or(rules.step);
    rules.healing_per_point = input::positive_hp("healing_per_point", asked.healing_per_point)?
        .unwrap_or(rules.healing_per_point);
    rules.round_seconds =
        input::number("round_seconds", asked.round_seconds, 1..=limits::ROUND_SECONDS)?
            .unwrap_or(rules.round_seconds);
    if rules == change.saved.game.rules {
        return Ok(Answer::private(Card::new(
            Tone::Plain,
            "The rules stay as they are",
            wording::rules(&rules),
        )));
    }
    let record = change.play(|play| play.change_rules(rules.clone()))?;
    Ok(change.publish(Act::new(Deed::Rules { rules }, record)))
}

fn rest(typed: &str) -> Result<Rest, String> {
    let amount = match fold(typed).as_str() {
        "full" | "all" | "everything" => return Ok(Rest::Full),
        "level" => return Ok(Rest::Level),
        _ => {
            Blow::parse_hp(typed)
                .map_err(|why| format!("It is full, level, a number or dice. {why}"))?
                .expr
        }
    };
    if amount.dice_count() > limits::REST_DICE {
        return Err(DiceError::TooManyDice(limits::REST_DICE).to_string());
    }
    // It is stored as text, so it must read back.
    amount.to_string().parse().map(Rest::Amount).map_err(|why: DiceError| why.to_string())
}
