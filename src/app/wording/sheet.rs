//! How one creature stands.

use super::{bar, counted, events, listed, next_steps};
use crate::app::line::say;
use crate::app::view::{Sheet, View};
use crate::app::{Card, Line, Tone};
use crate::rules::{AtZero, Creature, Hp, Injury, Limb, Mark, Prognosis, Role};

pub fn sheet(sheet: &Sheet, view: View) -> Card {
    let mut lines = vec![state(sheet)];
    lines.extend(troubles(sheet, view));
    if let Some(creature) = sheet.numbers {
        lines.push(Line::default());
        lines.extend(particulars(creature));
    }
    let sheets = std::slice::from_ref(sheet);
    let buttons = next_steps::treatments_and_saves(sheets, view);
    Card::new(tone(sheet), sheet.name.as_str(), lines)
        .with(buttons)
        .with(next_steps::next_round(sheets, view, false))
}

/// For players, an NPC's colour comes only from what they can see.
pub fn tone(sheet: &Sheet) -> Tone {
    let ails = |holds: fn(&Injury) -> bool| sheet.ailments.iter().any(|(injury, _)| holds(injury));
    match sheet.numbers {
        _ if sheet.dead => Tone::Dead,
        Some(_) if ails(Injury::may_kill) => Tone::Dying,
        _ if sheet.down => Tone::Grave,
        Some(creature) if creature.hp.0 * 4 <= creature.max_hp.0 || creature.is_unconscious() => {
            Tone::Grave
        }
        _ if ails(|injury| !injury.is_for_good()) => Tone::Hurt,
        Some(creature) if creature.needs_healing() => Tone::Hurt,
        Some(_) => Tone::Well,
        None => Tone::Plain,
    }
}

pub fn hp_bar(hp: Hp, max: Hp) -> Line {
    say!("`{}` ", bar(f64::from(hp.0) / f64::from(max.0.max(1))))
}

/// Hit points, where they may be known, and the one word that matters most.
pub fn state(sheet: &Sheet) -> Line {
    let word = match tone(sheet) {
        Tone::Dead => Some(say!("*Dead*")),
        Tone::Dying => Some(say!("*Dying*")),
        _ if sheet.down => Some(say!("*Down*")),
        _ => sheet.numbers.is_none().then(|| say!("NPC")),
    };
    let hp =
        sheet.numbers.filter(|creature| !creature.dead || creature.npc.is_none()).map(|creature| {
            hp_bar(creature.hp, creature.max_hp).and(say!("*{}/{}*", creature.hp, creature.max_hp))
        });
    let hidden = (sheet.role == Role::HiddenNpc).then(|| say!("hidden"));
    [hp, word, hidden]
        .into_iter()
        .flatten()
        .reduce(|line, part| line.and(say!(" · ")).and(part))
        .unwrap_or_default()
}

pub fn troubles(sheet: &Sheet, view: View) -> Vec<Line> {
    let mut lines = ailments(sheet, view);
    if !sheet.dead {
        lines.extend(
            [below_zero(sheet, view), handicaps(sheet), needs(sheet, view)].into_iter().flatten(),
        );
    }
    lines
}

/// What can kill comes first.
pub fn ailments(sheet: &Sheet, view: View) -> Vec<Line> {
    let mut ailments: Vec<_> = sheet.ailments.iter().collect();
    ailments.sort_by_key(|(injury, _)| !injury.may_kill());
    let points = |injury: &Injury| match injury.points {
        0 => Line::default(),
        _ if sheet.numbers.is_none() => Line::default(),
        points => say!(" · {}", counted(points, "injury point")).and(progress(injury, view)),
    };
    ailments
        .into_iter()
        .map(|(injury, condition)| say!("• ").and(events::condition(condition)).and(points(injury)))
        .collect()
}

fn progress(injury: &Injury, view: View) -> Line {
    if injury.progress > Hp::ZERO {
        say!(", {} of {} paid on the next", injury.progress, view.rules().healing_per_point)
    } else {
        Line::default()
    }
}

pub fn points_left(sheet: &Sheet, view: View) -> Option<Line> {
    let creature = sheet.numbers.filter(|creature| !creature.dead)?;
    let oldest = creature.injuries.iter().find(|injury| injury.points > 0)?;
    Some(
        say!("*{}* left", counted(creature.injury_points(), "injury point"))
            .and(progress(oldest, view)),
    )
}

pub fn below_zero(sheet: &Sheet, view: View) -> Option<Line> {
    let creature = sheet.numbers.filter(|creature| {
        !creature.dead && creature.hp < Hp::ZERO && view.rules().at_zero == AtZero::Negative
    })?;
    let line = say!(
        "Below zero: {}% off every ability; dies at {}.",
        creature.rank.penalty(creature.hp),
        creature.rank.dead_at()
    );
    Some(match creature.checks_due {
        0 => line,
        1 => line.and(say!(" *A check to stay conscious is due.*")),
        due => line.and(say!(" *{} checks to stay conscious are due.*", due)),
    })
}

fn handicaps(sheet: &Sheet) -> Option<Line> {
    let injuries = || sheet.ailments.iter().map(|(injury, _)| *injury);
    let useless = || injuries().filter(|injury| injury.mark.is_some_and(Mark::is_on_limb));
    let legs = || useless().filter(|injury| injury.limb.is_some_and(Limb::is_leg));
    let arm = |arm: Limb| useless().any(|injury| injury.limb == Some(arm));
    let arms = match (arm(Limb::LeftArm), arm(Limb::RightArm)) {
        (true, true) => Some("can use no weapon or shield"),
        (true, false) => Some("cannot use a weapon or shield with the left arm"),
        (false, true) => Some("cannot use a weapon or shield with the right arm"),
        (false, false) => None,
    };
    let walking = match () {
        () if injuries().any(|injury| injury.mark == Some(Mark::Unconscious)) => {
            Some("must be carried")
        }
        () if legs().any(|injury| !injury.wooden_leg) => Some("cannot walk"),
        () => legs().next().map(|_| "walks at half speed"),
    };
    let mut text =
        listed(&walking.into_iter().chain(arms).map(str::to_owned).collect::<Vec<_>>(), "and");
    text.get_mut(..1)?.make_ascii_uppercase();
    Some(say!("{}.", text))
}

/// Left out for the dying, who need something else first, and for the rank and file.
fn needs(sheet: &Sheet, view: View) -> Option<Line> {
    let creature =
        sheet.numbers.filter(|creature| !creature.is_ordinary_npc() && !creature.is_dying())?;
    match Prognosis::of(creature, view.rules(), view.clock().now) {
        Prognosis { healing: 0, days: None | Some(0) } => None,
        Prognosis { healing: 0, days: Some(days) } => {
            Some(say!("Fit in about {}.", counted(days, "day")))
        }
        // A rest passes an NPC by unless it is named.
        Prognosis { healing, .. } if creature.npc.is_some() => {
            Some(say!("Needs {} healing.", healing))
        }
        Prognosis { healing, days: None } => Some(say!("Needs {} healing.", healing)),
        Prognosis { healing, days: Some(days) } => Some(say!(
            "Needs {} healing. Fit after about {} of rest.",
            healing,
            counted(days, "day")
        )),
    }
}

fn particulars(creature: &Creature) -> Vec<Line> {
    let (save, wisdom) = (
        creature.save.unwrap_or(Creature::USUAL_SAVE),
        creature.wisdom.unwrap_or(Creature::USUAL_WISDOM),
    );
    let mut lines = vec![say!(
        "Level {} {} · save {} · Wisdom {}",
        creature.level,
        creature.rank,
        save,
        wisdom
    )];
    lines.extend((!creature.tags.is_empty()).then(|| say!("Tags: {}", creature.tags)));
    lines.push(match (&creature.owner, creature.npc) {
        (_, Some(npc)) if npc.important => say!("An important NPC: follows the rule for 0 hp."),
        (_, Some(_)) => say!("An ordinary NPC: dies at 0 hp."),
        (Some(owner), None) => say!("Played by {}.", owner),
        (None, None) => say!("Anyone may play them."),
    });
    lines
}
