//! Everyone at a glance: the characters worst off first, then the NPCs by name.

use std::cmp::Reverse;

use super::{next_steps, settings, sheet};
use crate::app::line::say;
use crate::app::view::{Sheet, View};
use crate::app::{Card, Line, Tone};
use crate::rules::{Name, Role};

/// Lines under one name, so that no one fills a page alone.
const TROUBLES: usize = 6;

/// One page, counted from 0, and how many there are.
pub fn infirmary<'a>(
    campaign: &Name,
    sheets: impl Iterator<Item = Sheet<'a>>,
    view: View,
    page: usize,
) -> (Card, usize) {
    let (mut sheets, mut npcs): (Vec<_>, Vec<_>) =
        sheets.partition(|sheet| sheet.role == Role::Character);
    sheets.sort_by_cached_key(|sheet| {
        let share = sheet
            .numbers
            .map(|creature| i64::from(creature.hp.0) * 1_000 / i64::from(creature.max_hp.0.max(1)));
        let dies_at = sheet
            .ailments
            .iter()
            .filter(|(injury, _)| injury.may_kill())
            .filter_map(|(injury, _)| injury.deadline())
            .min();
        // The dead can wait.
        (sheet.dead, Reverse(sheet::tone(sheet)), dies_at, share)
    });
    npcs.sort_by_cached_key(|sheet| {
        sheet
            .name
            .split_number()
            .map_or((sheet.name.key(), 0), |(stem, number)| (stem.key(), number))
    });
    let tone =
        sheets.iter().filter(|sheet| !sheet.dead).map(sheet::tone).max().unwrap_or(Tone::Plain);
    let characters = sheets.len();
    sheets.append(&mut npcs);

    let mut paragraphs: Vec<_> = sheets.iter().map(|sheet| paragraph(sheet, view)).collect();
    let weights: Vec<usize> =
        paragraphs.iter().map(|lines| lines.iter().map(Line::weight).sum::<usize>() + 1).collect();
    let mut pages = Vec::new();
    let mut start = 0;
    while start < weights.len() || pages.is_empty() {
        let end =
            (start + Card::room_for(weights[start..].iter().copied()).max(1)).min(weights.len());
        pages.push(std::mem::replace(&mut start, end)..end);
    }
    let number = page.min(pages.len() - 1);
    let shown = pages[number].clone();

    let (mut lines, mut was_long) = (Vec::new(), false);
    for (index, paragraph) in shown.clone().zip(paragraphs.drain(shown.clone())) {
        let is_long = paragraph.len() > 1;
        lines.extend(
            (!lines.is_empty() && (is_long || was_long || index == characters)).then(Line::default),
        );
        lines.extend(paragraph);
        was_long = is_long;
    }
    if lines.is_empty() {
        lines.push(say!("No one is here yet. Begin with `/character add`."));
    }
    let turn = if pages.len() > 1 {
        format!(" · page {} of {}", number + 1, pages.len())
    } else {
        String::new()
    };
    let footer = Some(format!("{}{turn}", settings::clock(view.clock())));
    let card = Card { footer, ..Card::new(tone, campaign.as_str(), lines) };
    let sheets = &sheets[shown];
    (
        card.with(next_steps::treatments_and_saves(sheets, view))
            .with(next_steps::next_round(sheets, view, false)),
        pages.len(),
    )
}

fn paragraph(sheet: &Sheet, view: View) -> Vec<Line> {
    let mut troubles = if sheet.dead { Vec::new() } else { sheet::troubles(sheet, view) };
    if troubles.len() > TROUBLES + 1 {
        let more = troubles.split_off(TROUBLES).len();
        troubles.push(say!("… and {} more: see `/status` with a `target`.", more));
    }
    troubles.insert(0, say!("*{}* ", sheet.name).and(sheet::state(sheet)));
    troubles
}
