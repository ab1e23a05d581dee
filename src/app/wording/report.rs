//! An entry in words: as the reply to its command, and in the log.

use super::{counted, dice, events, listed, next_steps, settings, sheet};
use crate::app::line::{clip, say};
use crate::app::view::{Sheet, Told, View};
use crate::app::{Card, Line, Tone};
use crate::rules::dice::Roll;
use crate::rules::{Account, CreatureId, Event, Role};
use crate::store::{Deed, Secrecy};

/// Past this many creatures, those with little to tell get one line, so that a fireball fits a phone.
const FEW: usize = 2;
/// Creatures that get a paragraph. More would push the rest off the card.
const IN_FULL: usize = 6;
const LOG_LINES: usize = 6;

pub fn report(told: &Told, view: View) -> Card {
    let sheet_of =
        |account: &Account| view.creature(account.id).map(|creature| view.sheet(creature));
    let is_clock = is_clock(&told.entry.deed);
    let mut lines = preamble(told);
    let is_alone =
        told.accounts.len() == 1 && !is_clock && !matches!(told.entry.deed, Deed::Undo { .. });
    let is_roll_call = matches!(told.entry.deed, Deed::Add | Deed::Remove | Deed::Reveal);
    let (mut told_in_full, mut was_in_full) = (0, false);
    for account in &told.accounts {
        let sheet = sheet_of(account);
        if is_alone {
            lines.extend(in_full(account, sheet.as_ref(), told, view));
            break;
        }
        let is_few = told.accounts.len() <= FEW && !is_roll_call;
        let is_in_full = is_few || (told_in_full < IN_FULL && is_eventful(account, sheet.as_ref()));
        lines.extend(lines.last().filter(|_| is_in_full || was_in_full).map(|_| Line::default()));
        if is_in_full {
            lines.push(name(account));
            lines.extend(in_full(account, sheet.as_ref(), told, view));
        } else {
            lines.push(in_brief(name(account), account));
        }
        (told_in_full, was_in_full) = (told_in_full + usize::from(is_in_full), is_in_full);
    }
    let sheets: Vec<_> = if is_clock {
        view.sheets().collect()
    } else {
        told.accounts.iter().filter_map(sheet_of).collect()
    };
    if is_clock {
        lines.extend(countdowns(&sheets, !lines.is_empty()));
    }
    if lines.is_empty() {
        lines.push(if is_clock { say!("Nothing ran out.") } else { say!("By {}.", told.entry.by) });
    }
    let is_concerned =
        |sheet: &&Sheet| !sheet.dead || told.accounts.iter().any(|account| account.id == sheet.id);
    let tone = sheets.iter().filter(is_concerned).map(sheet::tone).max().unwrap_or(Tone::Plain);
    let secrecy =
        if told.entry.secrecy == Secrecy::Hidden { " · hidden from the players" } else { "" };
    let time =
        if is_clock { format!(" · {}", settings::clock(view.clock())) } else { String::new() };
    let mut buttons = next_steps::treatments_and_saves(&sheets, view);
    buttons.extend(next_steps::next_round(
        &sheets,
        view,
        matches!(told.entry.deed, Deed::Rounds { .. }),
    ));
    let footer = Some(format!("Entry {}{time}{secrecy}", told.entry.number));
    Card { footer, buttons, ..Card::new(tone, headline(told), lines) }
}

/// `about` narrows it to one creature.
pub fn log_entry(mut told: Told, about: Option<CreatureId>) -> Vec<Line> {
    let entry = told.entry;
    let mut head = say!("*{}. {}* · {}", entry.number, clip(&headline(&told), 100), entry.by);
    if entry.secrecy == Secrecy::Hidden {
        head = head.and(say!(" · hidden"));
    }
    if let Some(person) = &entry.undone_by {
        head = head.and(say!(" · *undone* by {}", person));
    }
    told.accounts.retain(|account| about.is_none_or(|id| account.id == id));
    let mut lines = preamble(&told);
    match &told.accounts[..] {
        [only]
            if about.is_none()
                && !is_clock(&entry.deed)
                && !matches!(entry.deed, Deed::Undo { .. }) =>
        {
            lines.extend(Some(in_brief(Line::default(), only)).filter(|line| !line.0.is_empty()));
        }
        several => lines.extend(several.iter().map(|account| in_brief(name(account), account))),
    }
    if lines.len() > LOG_LINES + 1 {
        let more = lines.split_off(LOG_LINES).len();
        lines.push(say!("… and {} more. `/log` with a `target` shows one creature.", more));
    }
    lines.insert(0, head);
    lines
}

pub fn headline(told: &Told) -> String {
    let concerned = || {
        told.accounts
            .iter()
            .filter(|account| !matches!(account.events[..], [Event::Renamed { .. }]))
    };
    let names: Vec<_> = concerned().map(|account| account.name.to_string()).collect();
    let who =
        if names.len() > 2 { counted(names.len(), "creature") } else { listed(&names, "and") };
    let verb = |one: &str, several: &str| {
        format!("{who} {}", if names.len() == 1 { one } else { several })
    };
    let totals = |rolls: &[Roll]| {
        rolls.iter().map(|roll| roll.total.to_string()).collect::<Vec<_>>().join(", ")
    };
    match &told.entry.deed {
        Deed::Hit { rolls } => match &told.accounts[..] {
            [only] if !blows(only).is_empty() => format!("{who} takes {}", blows(only)),
            _ => format!("{} damage to {who}", totals(rolls)),
        },
        Deed::Heal { rolls } => format!(
            "{} healing for {who}",
            rolls.iter().fold(0, |sum: i64, roll| sum.saturating_add(roll.total))
        ),
        Deed::Roll { rolls } => format!("{} rolls {}", told.entry.by, totals(rolls)),
        Deed::Treat => verb("is treated", "are treated"),
        Deed::Save => verb("tries a save", "try a save"),
        Deed::Add if concerned().all(|account| account.role == Role::HiddenNpc) => {
            verb("waits, hidden", "wait, hidden")
        }
        Deed::Add => verb("joins the game", "join the game"),
        Deed::Edit if concerned().all(|account| account.events.contains(&Event::Revealed)) => {
            verb("appears", "appear")
        }
        Deed::Edit => verb("is edited", "are edited"),
        Deed::Remove => verb("leaves the game", "leave the game"),
        Deed::Revive => verb("is revived", "are revived"),
        Deed::Reveal => verb("appears", "appear"),
        Deed::Injury => format!("Injuries of {who}"),
        Deed::InjuryRoll => verb("rolls on the table", "roll on the table"),
        Deed::Rounds { count: 1, last } => format!("Round {last} ends"),
        Deed::Rounds { count, last } => {
            format!("Rounds {} to {last} end", last.saturating_sub(count.saturating_sub(1)))
        }
        Deed::Time { stretch } => format!("{stretch} later"),
        Deed::Rest { stretch } => format!("{stretch} of rest"),
        Deed::Rules { .. } => "The rules change".to_owned(),
        Deed::TableUploaded { name } => format!("The table {name} is uploaded and in use"),
        Deed::TableUsed { name } => format!("The table {name} is in use"),
        Deed::TableRemoved { name } => format!("The table {name} is removed"),
        Deed::Undo { entry } => format!("Entry {entry} is undone"),
        Deed::Seats { added, removed } => {
            let changes = [
                added.as_ref().map(|gm| format!("{gm} is now a GM")),
                removed.as_ref().map(|gm| format!("{gm} is no longer a GM")),
            ];
            listed(&changes.into_iter().flatten().collect::<Vec<_>>(), "and")
        }
        Deed::Named { name } => format!("This campaign is {name}"),
        Deed::Linked => "The campaign is linked to another place".to_owned(),
        Deed::Unlinked => "A place is unlinked from the campaign".to_owned(),
        Deed::Board => "The party board is posted".to_owned(),
    }
}

/// What holds for the whole command: the dice, the note, the new rules.
fn preamble(told: &Told) -> Vec<Line> {
    let mut lines = match &told.entry.deed {
        Deed::Roll { rolls } => rolls.iter().map(dice::fell).collect(),
        Deed::Hit { rolls } | Deed::Heal { rolls } => {
            let worked = rolls.iter().filter(|roll| dice::working(roll) != roll.total.to_string());
            worked
                .map(dice::fell)
                .reduce(|line, next| line.and(say!(" · ")).and(next))
                .into_iter()
                .collect()
        }
        Deed::Rules { rules } => settings::rules(rules),
        Deed::TableUploaded { .. } | Deed::TableUsed { .. } => vec![say!(
            "`/table show` gives its rows and odds. Wounds already dealt stay as they are."
        )],
        _ => Vec::new(),
    };
    lines.extend(told.note.map(|note| say!("“{}”", note)));
    lines
}

fn is_clock(deed: &Deed) -> bool {
    matches!(deed, Deed::Rounds { .. } | Deed::Time { .. } | Deed::Rest { .. })
}

fn is_eventful(account: &Account, sheet: Option<&Sheet>) -> bool {
    let is_wound = |event: &Event| {
        matches!(event, Event::Gained { .. } | Event::TableRolled { .. } | Event::Ended { .. })
    };
    let has_check =
        sheet.and_then(|sheet| sheet.numbers).is_some_and(|creature| creature.checks_due > 0);
    has_check || account.events.iter().any(is_wound)
}

/// Injury points and the end of shock mean little on the dead.
fn event_lines(account: &Account) -> impl Iterator<Item = (&Event, Line)> {
    let died = account.events.iter().any(|event| matches!(event, Event::Died { .. }));
    let matters = move |event: &&Event| {
        !(died
            && matches!(event, Event::PointsGained { .. } | Event::Dropped | Event::Ended { .. }))
    };
    account
        .events
        .iter()
        .filter(matters)
        .filter_map(|event| Some((event, events::line(event, account.role)?)))
}

fn blows(account: &Account) -> String {
    let blow = |event: &Event| match event {
        Event::Struck { damage, halved } => {
            Some(format!("{damage}{}", if *halved { " (half)" } else { "" }))
        }
        _ => None,
    };
    account.events.iter().filter_map(blow).collect::<Vec<_>>().join(", ")
}

fn name(account: &Account) -> Line {
    let hidden = if account.role == Role::HiddenNpc { " (hidden)" } else { "" };
    let takes = Some(blows(account))
        .filter(|blows| !blows.is_empty())
        .map(|blows| format!(" takes {blows}"));
    say!("*{}*{}{}", account.name, hidden, takes.unwrap_or_default())
}

fn hit_points(account: &Account) -> Option<Line> {
    let hp = account.hp?;
    Some(if hp.from == hp.to {
        say!("*{}/{}*", hp.to, hp.max)
    } else {
        say!("{} → *{}/{}*", hp.from, hp.to, hp.max)
    })
}

fn in_full(account: &Account, sheet: Option<&Sheet>, told: &Told, view: View) -> Vec<Line> {
    let has_moved = account.hp.is_some_and(|hp| hp.from != hp.to);
    let shows_hp = has_moved
        || !matches!(told.entry.deed, Deed::Rounds { .. } | Deed::Time { .. } | Deed::Save);
    let bar = account.hp.filter(|_| shows_hp).map(|hp| sheet::hp_bar(hp.to, hp.max));
    let mut lines: Vec<_> =
        bar.zip(hit_points(account)).map(|(bar, hp)| bar.and(hp)).into_iter().collect();
    for (event, line) in event_lines(account) {
        let begins_a_result =
            told.accounts.len() == 1 && matches!(event, Event::TableRolled { .. });
        lines.extend((begins_a_result && !lines.is_empty()).then(Line::default));
        lines.push(line);
    }
    let Some(sheet) = sheet else { return lines };
    if matches!(told.entry.deed, Deed::Undo { .. }) {
        lines.extend(sheet::ailments(sheet, view));
    } else if matches!(told.entry.deed, Deed::Heal { .. } | Deed::Rest { .. }) {
        lines.extend(sheet::points_left(sheet, view));
    }
    lines.extend(sheet::below_zero(sheet, view));
    lines
}

fn in_brief(lead: Line, account: &Account) -> Line {
    const MOST: usize = 8;
    let is_advice = |event: &Event| matches!(event, Event::Dropped | Event::ModifierUnused);
    let mut events: Vec<_> =
        event_lines(account).filter(|(event, _)| !is_advice(event)).map(|(_, line)| line).collect();
    // The last events are the gravest.
    events.drain(..events.len().saturating_sub(MOST));
    let is_down =
        account.hp.is_none() && event_lines(account).any(|(event, _)| *event == Event::Dropped);
    let parts =
        hit_points(account).into_iter().chain(is_down.then(|| say!("*Down*"))).chain(events);
    parts.fold(lead, |line, part| {
        if line.0.is_empty() {
            return part;
        }
        let has_bullet = part.0.first().is_some_and(|span| span.text.starts_with('•'));
        line.and(if has_bullet { say!(" ") } else { say!(" · ") }).and(part)
    })
}

/// Who has how long, the deadliest first, and who has a save to make.
fn countdowns(sheets: &[Sheet], after_others: bool) -> Vec<Line> {
    let mut running = Vec::new();
    for sheet in sheets.iter().filter(|sheet| !sheet.dead && sheet.numbers.is_some()) {
        let of = |line| say!("*{}* · ", sheet.name).and(line);
        for (injury, condition) in &sheet.ailments {
            if injury.deadline().is_some() || injury.save {
                running.push((
                    (!injury.may_kill(), injury.deadline()),
                    of(events::condition(condition)),
                ));
            }
        }
        if sheet.numbers.is_some_and(|creature| creature.checks_due > 0) {
            running.push(((true, None), of(say!("A check to stay conscious is due."))));
        }
    }
    running.sort_by_key(|(urgency, _)| *urgency);
    let gap = (after_others && !running.is_empty()).then(Line::default);
    gap.into_iter().chain(running.into_iter().map(|(_, line)| line)).collect()
}
