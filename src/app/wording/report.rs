//! An entry in words: as the reply to its command, and in the log.

use super::accounts::{self, in_brief, name};
use super::{dice, events, headline, next_steps, settings, sheet};
use crate::app::line::{clip, say};
use crate::app::view::{Sheet, Told, View};
use crate::app::{Card, Line, Tone};
use crate::rules::{Account, CreatureId};
use crate::store::{Deed, Secrecy};

const LOG_LINES: usize = 6;

pub fn report(told: &Told, view: View) -> Card {
    let sheet_of =
        |account: &Account| view.creature(account.id).map(|creature| view.sheet(creature));
    let is_clock = told.entry.deed.moves_the_clock();
    let in_a_fight = matches!(told.entry.deed, Deed::Rounds { .. });
    let mut lines = accounts::after(preamble(told), told, view);
    let sheets: Vec<_> = if is_clock {
        view.sheets().collect()
    } else {
        told.accounts.iter().filter_map(sheet_of).collect()
    };
    if is_clock {
        lines.extend(countdowns(&sheets, in_a_fight, !lines.is_empty()));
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
    buttons.extend(next_steps::next_round(&sheets, view, in_a_fight));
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
                && !entry.deed.moves_the_clock()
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

/// Who has how long, the deadliest first, and who has a save to make.
fn countdowns(sheets: &[Sheet], in_a_fight: bool, after_others: bool) -> Vec<Line> {
    let mut running = Vec::new();
    for sheet in sheets.iter().filter(|sheet| !sheet.dead && sheet.numbers.is_some()) {
        let of = |line| say!("*{}* · ", sheet.name).and(line);
        for (injury, condition) in &sheet.ailments {
            let is_pressing = injury.is_counted_in_rounds() || injury.may_kill() || injury.save;
            if is_pressing || (!in_a_fight && injury.deadline().is_some()) {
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
