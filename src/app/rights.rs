//! Who may do what. Commands and their buttons ask the same questions here.

use super::line::say;
use super::press::Action;
use super::scene::Scene;
use super::stop::{Outcome, Stop, refuse, refuse_with};
use super::{Button, Urge};
use crate::rules::Creature;

impl Scene<'_> {
    /// Only the seat shows secrets. Managing the server does not.
    pub fn is_gm(&self) -> bool {
        self.saved.seats(self.caller.person.id)
    }

    /// Until a campaign has had a GM, everyone runs it.
    pub fn runs_the_game(&self) -> bool {
        self.is_gm() || !self.saved.header.had_gm
    }

    /// `deed` finishes the sentence "Only a GM can".
    pub fn need_gm(&self, deed: &str) -> Outcome<()> {
        if self.runs_the_game() { Ok(()) } else { Err(self.ask_a_gm(deed)) }
    }

    /// For whatever involves a secret.
    pub fn need_seat(&self, deed: &str) -> Outcome<()> {
        if self.is_gm() { Ok(()) } else { Err(self.ask_a_gm(deed)) }
    }

    pub fn need_gm_or_manager(&self, deed: &str) -> Outcome<()> {
        if self.caller.manages_server { Ok(()) } else { self.need_seat(deed) }
    }

    /// An NPC's numbers are secret, so its sheet needs the seat even where no one has had it.
    pub fn need_gm_over(&self, creature: &Creature, deed: &str) -> Outcome<()> {
        if creature.npc.is_some() {
            self.need_seat(&format!("{deed} an NPC"))
        } else {
            self.need_gm(&format!("{deed} a character"))
        }
    }

    pub fn need_own(&self, creature: &Creature, deed: &str) -> Outcome<()> {
        match &creature.owner {
            _ if creature.npc.is_some() => self.need_gm_over(creature, deed),
            Some(owner) if owner.id != self.caller.person.id && !self.runs_the_game() => {
                Err(refuse(
                    format!("{} is not yours", creature.name),
                    say!("Only {} or a GM can {} them.", owner, deed),
                ))
            }
            _ => Ok(()),
        }
    }

    pub fn need_campaign(&self) -> Outcome<()> {
        if !self.is_direct() || self.is_gm() {
            return Ok(());
        }
        let advice = say!(
            "Take the GM's seat in your game's channel with `/campaign gm`, then use `/campaign link` here."
        );
        Err(refuse("No campaign is linked here", advice))
    }

    fn ask_a_gm(&self, deed: &str) -> Stop {
        let gms: Vec<_> = self.saved.gms.iter().map(ToString::to_string).collect();
        let may_sit = gms.is_empty() && (!self.saved.header.had_gm || self.caller.manages_server);
        let advice = match &gms[..] {
            [] if may_sit => {
                say!("The GM's seat is empty. Take it if you run this game, then try again.")
            }
            [] => say!(
                "The GM's seat is empty. Someone who manages the server can fill it with `/campaign gm`."
            ),
            _ => say!("Ask {}.", gms.join(" or ")),
        };
        let seat = may_sit.then(seat_button);
        refuse_with(format!("Only a GM can {deed}"), vec![advice], seat)
    }
}

pub fn seat_button() -> Button {
    Action::TakeSeat.button(0, Urge::Next, "Take the GM's seat")
}
