//! Ending a change: it is written in the log, and each audience is told what it may know.

use std::time::{SystemTime, UNIX_EPOCH};

use super::change::Change;
use super::press::Action;
use super::view::{Told, View};
use super::{Answer, Button, Card, Urge, wording};
use crate::rules::{Record, Role};
use crate::store::{Deed, Entry, EntryNumber, Secrecy, TableChange, Write};

/// Something done, before it has a number in the log.
pub struct Act {
    pub deed: Deed,
    pub record: Record,
    /// The least secrecy it needs. The place and the creatures touched may add to it.
    pub secrecy: Secrecy,
    pub note: Option<String>,
    pub table_before: Option<TableChange>,
}

impl Act {
    pub fn new(deed: Deed, record: Record) -> Self {
        Self { deed, record, secrecy: Secrecy::Open, note: None, table_before: None }
    }

    pub fn hidden_if(self, hidden: bool) -> Self {
        Self { secrecy: if hidden { Secrecy::Hidden } else { self.secrecy }, ..self }
    }

    pub fn screened_if(self, screened: bool) -> Self {
        Self {
            secrecy: if screened && self.secrecy == Secrecy::Open {
                Secrecy::Screened
            } else {
                self.secrecy
            },
            ..self
        }
    }

    /// Time passes for everyone, so a step of the clock names no one.
    fn names_a_hidden_npc(&self) -> bool {
        let Record { accounts, before } = &self.record;
        let mut hidden = accounts.iter().filter(|account| account.role == Role::HiddenNpc);
        before.clock.is_none() && hidden.any(|account| before.touched().any(|id| id == account.id))
    }
}

impl Change<'_> {
    pub fn publish(&mut self, act: Act) -> Answer {
        let is_seating = matches!(act.deed, Deed::Seats { .. });
        let names_hidden = act.names_a_hidden_npc();
        let act = act.screened_if(names_hidden).hidden_if(self.is_direct() && !is_seating);
        self.saved.last_entry = EntryNumber(self.saved.last_entry.0 + 1);
        let entry = Entry {
            number: self.saved.last_entry,
            at: SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs()),
            by: self.caller.person.clone(),
            deed: act.deed,
            secrecy: act.secrecy,
            note: act.note,
            accounts: act.record.accounts,
            before: act.record.before,
            table_before: act.table_before,
            undone_by: None,
        };
        let answer = self.tell(&entry);
        self.writes.extend(entry.before.changed().map(Write::Creature));
        self.writes
            .push(Write::NewEntry { entry: Box::new(entry), interaction: self.caller.interaction });
        answer
    }

    fn tell(&self, entry: &Entry) -> Answer {
        let (view, players) = (self.view(), self.players_view());
        let undo = entry
            .deed
            .can_be_undone()
            .then(|| Action::Undo(entry.number).button(view.edition(), Urge::Aside, "Undo"));
        let shared = players.told(entry, None).map(|told| wording::report(&told, players));
        let own = || view.told(entry, Some(self.caller.person.id));
        match shared {
            Some(card) if entry.secrecy == Secrecy::Open => {
                let behind_screen = self
                    .is_gm()
                    .then(own)
                    .flatten()
                    .and_then(|told| behind_screen(told, view, &card));
                Answer {
                    asides: behind_screen.into_iter().collect(),
                    ..Answer::public(card.with(undo))
                }
            }
            shared => {
                let card = own().map_or_else(Card::done, |told| wording::report(&told, view));
                let card = card.with(reveal_button(entry, view, "Reveal")).with(undo);
                // Monsters are often readied well before they come on.
                let announcement =
                    self.caller.channel().zip(shared.filter(|_| entry.deed != Deed::Add));
                Answer { private: !self.is_direct(), announcement, ..Answer::private(card) }
            }
        }
    }
}

/// The NPCs' side of a public reply, if the GM may know more of it than the players were told.
fn behind_screen(mut told: Told, view: View, shared: &Card) -> Option<Card> {
    if wording::report(&told, view).lines == shared.lines {
        return None;
    }
    told.accounts.retain(|account| account.role != Role::Character);
    let mut card = wording::report(&told, view);
    card.buttons
        .retain(|button| !shared.buttons.iter().any(|offered| offered.press == button.press));
    Some(Card { footer: Some("For the GM only".to_owned()), ..card })
}

pub fn reveal_button(entry: &Entry, view: View, label: &str) -> Option<Button> {
    let still_hidden = |id| view.creature(id).is_some_and(|creature| creature.is_hidden());
    let has_ambush =
        entry.deed == Deed::Add && entry.before.added.iter().copied().any(still_hidden);
    let has_news = || {
        entry.secrecy == Secrecy::Hidden
            && entry.deed.is_play()
            && view.once_revealed(entry).is_some()
    };
    (entry.undone_by.is_none() && (has_ambush || has_news()))
        .then(|| Action::Reveal(entry.number).button(view.edition(), Urge::Next, label))
}
