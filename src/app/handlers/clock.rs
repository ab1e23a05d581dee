//! `/round`, `/time` and `/rest`.

use std::collections::VecDeque;

use super::questions;
use crate::app::change::Change;
use crate::app::line::say;
use crate::app::lookup::ids;
use crate::app::publish::Act;
use crate::app::stop::{Outcome, stale};
use crate::app::{Dice, input, wording};
use crate::rules::{
    Creature, CreatureId, Duration, Event, GameTime, Play, Step, Stretch, Unit, limits,
};
use crate::store::{Asked, Deed};

pub fn round(change: &mut Change, count: Option<i64>) -> Outcome {
    change.need_gm("end a round")?;
    let rules = change.view().rules();
    let most =
        u32::try_from(limits::YEARS * Unit::Year.seconds(rules) / Unit::Round.seconds(rules))
            .unwrap_or(u32::MAX);
    let count = input::number("count", count, 1..=most)?.unwrap_or(1);
    pass(change, Step::Rounds(count), &[], Vec::new())
}

pub fn round_pressed(change: &mut Change, offered_at: GameTime) -> Outcome {
    change.need_gm("end a round")?;
    if change.view().clock().now != offered_at {
        return Err(stale("That round has ended already. Use the newest button, or /round."));
    }
    round(change, None)
}

pub fn time(change: &mut Change, amount: &str) -> Outcome {
    change.need_gm("pass time")?;
    let stretch = stretch(change, amount)?;
    pass(change, Step::Time(stretch), &[], Vec::new())
}

pub fn rest(change: &mut Change, amount: Option<&str>, target: Option<&str>) -> Outcome {
    change.need_gm("call a rest")?;
    let amount = amount.unwrap_or("1").trim();
    let is_bare_number = amount.chars().all(|c| c.is_ascii_digit());
    let stretch = stretch(
        change,
        &if is_bare_number { format!("{amount} days") } else { amount.to_owned() },
    )?;
    let view = change.view();
    let resting = match target {
        Some(names) => view.find_all(names)?,
        None => view.creatures().filter(|creature| creature.is_in_party()).collect(),
    };
    let resting = ids(&resting);
    pass(change, Step::Rest { stretch, resting }, &[], Vec::new())
}

fn stretch(change: &mut Change, typed: &str) -> Outcome<Stretch> {
    let rules = &change.scene.saved.game.rules;
    input::read("a length of time", typed, |typed| {
        Ok::<_, crate::rules::DurationError>(
            typed.parse::<Duration>()?.settle(rules, change.dice)?.0,
        )
    })
}

/// Asks first if more than a round would kill anyone but the `agreed`. The dice fall as in
/// `throws`, so that the answer is about the very step that was asked about.
pub fn pass(
    change: &mut Change,
    step: Step,
    agreed: &[CreatureId],
    throws: Vec<(u32, u32)>,
) -> Outcome {
    let mut game = change.saved.game.clone();
    let mut dice = Remembered { replay: throws.into(), thrown: Vec::new(), fresh: change.dice };
    let mut play = Play::new(&mut game, &mut dice);
    let played = play.pass(&step).map(|()| play.finish());
    let throws = dice.thrown;
    let record = played.map_err(|refusal| wording::refusal(&refusal, change.view()))?;

    let view = change.view();
    let dies = |event: &Event| matches!(event, Event::Died { .. });
    let dying = record.accounts.iter().filter(|account| account.events.iter().any(dies));
    let dying: Vec<_> = dying.filter_map(|account| view.creature(account.id)).collect();
    let is_long = step.seconds(view.rules()) > Unit::Round.seconds(view.rules());
    if is_long && dying.iter().any(|creature| !agreed.contains(&creature.id)) {
        let names: Vec<_> =
            dying.iter().take(20).map(|creature| creature.name.to_string()).collect();
        let others = if dying.len() > names.len() { ", among others" } else { "" };
        let lines = vec![
            say!("*{}* would die in that time{}.", wording::listed(&names, "and"), others),
            say!("Confirm to go on, or cancel to `/treat` them first or go `/round` by round."),
        ];
        let asked = Asked::DeadlyStep { step, from: view.clock().now, dying: ids(&dying), throws };
        return Ok(questions::ask(change, asked, "Let them die?", lines));
    }

    let (deed, names_hidden) = match step {
        Step::Rounds(count) => (Deed::Rounds { count, last: game.clock.rounds }, false),
        Step::Time(stretch) => (Deed::Time { stretch }, false),
        Step::Rest { stretch, resting } => (
            Deed::Rest { stretch },
            resting.iter().filter_map(|id| game.creature(*id)).any(Creature::is_hidden),
        ),
    };
    change.saved.game = game;
    Ok(change.publish(Act::new(deed, record).screened_if(names_hidden)))
}

struct Remembered<'a> {
    replay: VecDeque<(u32, u32)>,
    thrown: Vec<(u32, u32)>,
    fresh: &'a mut dyn Dice,
}

impl Dice for Remembered<'_> {
    fn face(&mut self, sides: u32) -> u32 {
        /// Years of rest for a whole roster throw millions, which a question must not store.
        const MOST_KEPT: usize = 10_000;
        let earlier = self.replay.pop_front().filter(|(thrown, _)| *thrown == sides);
        let face = earlier.map_or_else(|| self.fresh.face(sides), |(_, face)| face);
        self.thrown.extend((self.thrown.len() < MOST_KEPT).then_some((sides, face)));
        face
    }
}
