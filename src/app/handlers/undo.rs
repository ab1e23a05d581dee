//! `/undo`: putting back what an entry found, where nothing later depends on it.

use crate::app::change::Change;
use crate::app::line::say;
use crate::app::publish::Act;
use crate::app::stop::{Outcome, Stop, refuse, refuse_with};
use crate::app::view::View;
use crate::app::wording;
use crate::rules::{Account, Before, Campaign, Event, HpChange, Record, Refusal, Role, limits};
use crate::store::{Deed, Entry, EntryNumber, Secrecy, Write};

pub async fn undo(change: &mut Change<'_>, number: Option<i64>) -> Outcome {
    let (campaign, last) = (change.saved.id, change.saved.last_entry);
    let reach = number.map_or(limits::UNDO, |number| {
        last.0.saturating_sub(number).saturating_add(1).clamp(0, limits::UNDO)
    });
    let mut later = change.db.entries(campaign, last, None, reach).await?;
    let index = position(change, &later, number)?;
    let mut entry = later.remove(index);
    later.truncate(index);
    need_right(change, &entry)?;
    if let Some(blocker) =
        later.iter().find(|later| stands(later) && entry.before.is_blocked_by(&later.before))
    {
        return Err(in_the_way(change, &entry, blocker));
    }
    let restored = change
        .saved
        .game
        .clone()
        .restored(&entry.before)
        .map_err(|refusal| unrestorable(change, &entry, &refusal, &later))?;

    let accounts = entry
        .accounts
        .iter()
        .map(|account| put_back(account, &change.saved.game, &restored))
        .collect();
    change.saved.game = restored;
    change.writes.extend(
        entry
            .before
            .changed()
            .map(Write::Creature)
            .chain(entry.table_before.clone().map(Write::Table)),
    );
    // The clock's mark makes this news to the players, whoever else it touched.
    let record =
        Record { accounts, before: Before { clock: entry.before.clock, ..Before::default() } };
    let act = Act::new(Deed::Undo { entry: entry.number }, record);
    let was_unseen = change.players_view().told(&entry, None).is_none()
        || entry.deed == Deed::Add && entry.secrecy == Secrecy::Screened;
    let act = act
        .hidden_if(entry.secrecy == Secrecy::Hidden || was_unseen)
        .screened_if(entry.secrecy == Secrecy::Screened);
    let taken_back = |view: View| {
        view.told(&entry, None).map(|told| say!("Taken back: {}", wording::headline(&told)))
    };
    let (own, shared) = (taken_back(change.view()), taken_back(change.players_view()));
    let mut answer = change.publish(act);
    if let Some((_, card)) = &mut answer.announcement {
        card.lines.splice(0..0, shared.clone());
    }
    answer
        .reply
        .lines
        .splice(0..0, if answer.private || change.is_direct() { own } else { shared });
    entry.undone_by = Some(change.caller.person.clone());
    change.writes.push(Write::ChangedEntry(Box::new(entry)));
    Ok(answer)
}

fn stands(entry: &Entry) -> bool {
    entry.undone_by.is_none() && entry.deed.can_be_undone()
}

/// `recent` is newest first.
fn position(change: &Change, recent: &[Entry], number: Option<i64>) -> Outcome<usize> {
    let caller = change.caller.person.id;
    let is_seen = |entry: &Entry| change.view().told(entry, Some(caller)).is_some();
    let Some(number) = number else {
        let is_change = |entry: &Entry| {
            entry.undone_by.is_none()
                && !matches!(entry.deed, Deed::Roll { .. } | Deed::Undo { .. })
        };
        let own = recent
            .iter()
            .position(|entry| entry.by.id == caller && is_change(entry) && is_seen(entry));
        return own.ok_or_else(|| {
            refuse(
                "You have nothing to undo",
                say!("`/log` shows the entries, and `/undo entry:` takes one's number."),
            )
        });
    };
    // One answer for an entry that is hidden, too old or not there.
    recent
        .iter()
        .position(|entry| entry.number == EntryNumber(number) && is_seen(entry))
        .ok_or_else(|| {
            refuse(
                format!("There is no entry {number} to undo"),
                say!("Undo reaches the last {} entries. `/log` shows their numbers.", limits::UNDO),
            )
        })
}

fn need_right(change: &Change, entry: &Entry) -> Outcome<()> {
    if let Some(person) = &entry.undone_by {
        return Err(refuse(
            format!("Entry {} is undone already", entry.number),
            say!("{} took it back.", person),
        ));
    }
    if !entry.deed.can_be_undone() {
        let advice = say!(
            "Plain rolls, undos, seats, names, links and the board stay in the log. To change one, give the command again."
        );
        return Err(refuse(format!("Entry {} cannot be undone", entry.number), advice));
    }
    let touched = |account: &&Account| entry.before.touched().any(|id| id == account.id);
    let is_everyday = matches!(
        entry.deed,
        Deed::Hit { .. } | Deed::Heal { .. } | Deed::Treat | Deed::Add | Deed::Edit | Deed::Remove
    );
    let is_luck = |event: &Event| matches!(event, Event::TableRolled { .. } | Event::Tried { .. });
    // First, or the wording would tell whose entries touched a hidden NPC.
    if entry.by.id != change.caller.person.id {
        change.need_gm("undo someone else's entry")?;
    }
    if entry.accounts.iter().filter(touched).any(|account| account.role != Role::Character) {
        change.need_seat("undo what touched an NPC")
    } else if entry.accounts.iter().flat_map(|account| &account.events).any(is_luck) {
        change.need_gm("undo a table roll or a save")
    } else if is_everyday {
        Ok(())
    } else {
        change.need_gm("undo that")
    }
}

fn in_the_way(change: &Change, entry: &Entry, blocker: &Entry) -> Stop {
    let headline = |entry| {
        change
            .view()
            .told(entry, Some(change.caller.person.id))
            .map(|told| wording::headline(&told))
    };
    let (Some(wanted), Some(later)) = (headline(entry), headline(blocker)) else {
        return ask_the_gm();
    };
    let advice = match need_right(change, blocker) {
        Ok(()) => say!(
            "Take that back first with `/undo entry:{}`, or pick another from `/log`.",
            blocker.number
        ),
        Err(_) => say!("Ask the GM."),
    };
    let lines = vec![
        say!("You asked to undo entry {}: *{}*.", entry.number, wanted),
        say!(
            "Entry {} came later and still stands: *{}*, by {}.",
            blocker.number,
            later,
            blocker.by
        ),
        advice,
    ];
    refuse_with(format!("Entry {} is in the way", blocker.number), lines, None)
}

fn ask_the_gm() -> Stop {
    refuse("That cannot be undone from here", say!("Ask the GM."))
}

fn unrestorable(change: &Change, entry: &Entry, refusal: &Refusal, later: &[Entry]) -> Stop {
    let Refusal::NameTaken(name) = refusal else { return wording::refusal(refusal, change.view()) };
    let Some(holder) =
        change.saved.game.named(name).and_then(|holder| change.view().creature(holder.id))
    else {
        return ask_the_gm();
    };
    match later
        .iter()
        .find(|entry| stands(entry) && entry.before.touched().any(|id| id == holder.id))
    {
        Some(blocker) => in_the_way(change, entry, blocker),
        None => wording::refusal(refusal, change.view()),
    }
}

fn put_back(account: &Account, was: &Campaign, restored: &Campaign) -> Account {
    let Some(now) = restored.creature(account.id) else {
        return Account { hp: None, events: vec![Event::Removed], ..account.clone() };
    };
    let from = was.creature(account.id).map_or(now.hp, |creature| creature.hp);
    let hp = Some(HpChange { from, to: now.hp, max: now.max_hp });
    Account { id: now.id, name: now.name.clone(), role: now.role(), hp, events: Vec::new() }
}
