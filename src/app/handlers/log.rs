//! `/log`.

use crate::app::line::say;
use crate::app::press::{Action, Sieve};
use crate::app::publish::reveal_button;
use crate::app::scene::Scene;
use crate::app::stop::Outcome;
use crate::app::{Answer, Card, Line, Tone, Urge, wording};
use crate::store::{Entry, EntryNumber, Secrecy};

const PAGE: usize = 8;
/// Entries fetched at once, and how often, in search of a page that the reader may see.
const BATCH: i64 = 40;
const BATCHES: usize = 100;

pub async fn show(scene: &mut Scene<'_>, target: Option<&str>, only_hidden: bool) -> Outcome {
    let about =
        target.map(|name| scene.view().find(name).map(|creature| creature.id)).transpose()?;
    let (newest, sieve) = (scene.saved.last_entry, Sieve { about, only_hidden });
    Ok(Answer::private(page(scene, newest, sieve).await?))
}

pub async fn turn_to(scene: &mut Scene<'_>, newest: EntryNumber, sieve: Sieve) -> Outcome {
    Ok(Answer { replaces: true, ..Answer::private(page(scene, newest, sieve).await?) })
}

async fn page(scene: &mut Scene<'_>, newest: EntryNumber, sieve: Sieve) -> Outcome<Card> {
    let (entries, unread) = readable(scene, newest, sieve).await?;
    let (view, reader) = (scene.view(), Some(scene.caller.person.id));
    let told = entries.iter().filter_map(|entry| view.told(entry, reader)).take(PAGE);
    let paragraphs: Vec<_> = told.map(|told| wording::log_entry(told, sieve.about)).collect();
    let shown = Card::room_for(
        paragraphs.iter().map(|lines| lines.iter().map(Line::weight).sum::<usize>() + 1),
    )
    .max(1);
    let lines = if entries.is_empty() {
        vec![say!("There is nothing to show here.")]
    } else {
        paragraphs[..shown].join(&Line::default())
    };

    let turn =
        |newest, label| Action::Log { newest, sieve }.button(view.edition(), Urge::Aside, label);
    let newer = (newest < scene.saved.last_entry).then(|| turn(EntryNumber(i64::MAX), "Newest"));
    let older =
        entries.get(shown).map(|entry| entry.number).or(unread).map(|number| turn(number, "Older"));
    let reveals = entries
        .iter()
        .take(shown)
        .filter_map(|entry| reveal_button(entry, view, &format!("Reveal {}", entry.number)));
    Ok(Card::new(Tone::Plain, "Log, newest first", lines).with(newer).with(older).with(reveals))
}

/// One more than a page, so that Older is offered only where it leads somewhere. With
/// them comes where to go on from, if the search stopped short of the first entry.
async fn readable(
    scene: &mut Scene<'_>,
    mut newest: EntryNumber,
    sieve: Sieve,
) -> Outcome<(Vec<Entry>, Option<EntryNumber>)> {
    let mut found = Vec::new();
    for _ in 0..BATCHES {
        let batch = scene.db.entries(scene.saved.id, newest, sieve.about, BATCH).await?;
        let Some(oldest) = batch.last() else { return Ok((found, None)) };
        newest = EntryNumber(oldest.number.0 - 1);
        let is_wanted = |entry: &Entry| !sieve.only_hidden || entry.secrecy == Secrecy::Hidden;
        found.extend(batch.into_iter().filter(is_wanted).filter(|entry| {
            let told = scene.view().told(entry, Some(scene.caller.person.id));
            told.is_some_and(|told| {
                sieve.about.is_none_or(|id| told.accounts.iter().any(|account| account.id == id))
            })
        }));
        if found.len() > PAGE {
            break;
        }
    }
    Ok((found, Some(newest)))
}
