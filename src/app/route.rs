//! Which handler serves which request.

use super::change::Change;
use super::handlers::*;
use super::press::Action;
use super::scene::Scene;
use super::stop::{Outcome, stale};
use super::{Mishap, Press, Request, Topic};

/// A request that changes nothing, and so need not wait for those that do.
pub enum Reading<'a> {
    Status { target: Option<&'a str>, share: bool },
    Log { target: Option<&'a str>, hidden: bool },
    Odds { target: &'a str, damage: &'a str },
    Help(Option<Topic>),
    Table { name: Option<&'a str> },
    Campaign,
    Export,
    Page(Press),
}

impl<'a> Reading<'a> {
    pub fn of(request: &'a Request) -> Option<Self> {
        Some(match request {
            Request::Status { target, share } => {
                Self::Status { target: target.as_deref(), share: *share == Some(true) }
            }
            Request::Log { target, hidden } => {
                Self::Log { target: target.as_deref(), hidden: *hidden == Some(true) }
            }
            Request::Odds { target, damage } => Self::Odds { target, damage },
            Request::Help { topic } => Self::Help(*topic),
            Request::TableShow { name } => Self::Table { name: name.as_deref() },
            Request::CampaignShow {} => Self::Campaign,
            Request::CampaignExport {} => Self::Export,
            Request::Press(
                press @ Press { action: Action::Status { .. } | Action::Log { .. }, .. },
            ) => Self::Page(*press),
            _ => return None,
        })
    }
}

pub async fn read(scene: &mut Scene<'_>, reading: Reading<'_>) -> Outcome {
    if !matches!(reading, Reading::Help(_)) {
        scene.need_campaign()?;
    }
    match reading {
        Reading::Status { target, share } => status::show(scene, target, share),
        Reading::Log { target, hidden } => log::show(scene, target, hidden).await,
        Reading::Odds { target, damage } => odds::show(scene, target, damage).await,
        Reading::Help(topic) => Ok(help::show(scene, topic)),
        Reading::Table { name } => tables::show(scene, name).await,
        Reading::Campaign => campaign::show(scene).await,
        Reading::Export => export::export(scene).await,
        Reading::Page(press) => match current(scene, press)? {
            Action::Status { page } => Ok(status::turn_to(scene, page)),
            Action::Log { newest, sieve } => log::turn_to(scene, newest, sieve).await,
            _ => Ok(Mishap::Unknown.into()),
        },
    }
}

pub async fn change(change: &mut Change<'_>, request: &Request) -> Outcome {
    if !matches!(request, Request::CampaignLink { .. }) {
        change.need_campaign()?;
    }
    match request {
        Request::Hit(hit) => fight::hit(change, hit).await,
        Request::Heal(heal) => fight::heal(change, heal),
        Request::Roll { dice, note, hidden } => fight::roll(change, dice, note.as_deref(), *hidden),
        Request::Treat { target, with, limb } => care::treat(change, target, with, *limb),
        Request::Save { target, roll } => care::save(change, target, *roll),
        Request::Undo { entry } => undo::undo(change, *entry).await,
        Request::CharacterAdd(new) => characters::add(change, new),
        Request::CharacterEdit(edit) => characters::edit(change, edit),
        Request::CharacterRemove { target } => characters::remove(change, target),
        Request::CharacterRevive { target } => characters::revive(change, target),
        Request::CharacterImport { file } => characters::import(change, file),
        Request::Round { count } => clock::round(change, *count),
        Request::Time { amount } => clock::time(change, amount),
        Request::Rest { amount, target } => {
            clock::rest(change, amount.as_deref(), target.as_deref())
        }
        Request::NpcAdd(new) => npcs::add(change, new),
        Request::NpcReveal { target } => npcs::reveal(change, target),
        Request::NpcClear { all } => npcs::clear(change, *all == Some(true)),
        Request::InjuryAdd(new) => injuries::add(change, new),
        Request::InjuryEdit(edit) => injuries::edit(change, edit),
        Request::InjuryRemove { target, injury } => injuries::remove(change, target, injury),
        Request::InjuryRoll(roll) => injuries::roll(change, roll).await,
        Request::TableUpload { file } => tables::upload(change, file).await,
        Request::TableUse { name } => tables::choose(change, name).await,
        Request::TableRemove { name } => tables::remove(change, name).await,
        Request::CampaignGm { add, remove } => seats::change(change, add.as_ref(), remove.as_ref()),
        Request::CampaignRules(rules) => campaign::rules(change, rules),
        Request::CampaignNew { name } => places::new(change, name.as_deref()).await,
        Request::CampaignLink { campaign } => places::link(change, campaign).await,
        Request::CampaignUnlink {} => places::unlink(change).await,
        Request::CampaignBoard {} => board::post(change),

        Request::CampaignImport { file } => transfer::import(change, file).await,
        Request::CampaignDelete {} => transfer::ask_to_delete(change),
        Request::Press(press) => pressed(change, *press).await,
        Request::Status { .. }
        | Request::Log { .. }
        | Request::Odds { .. }
        | Request::Help { .. }
        | Request::TableShow { .. }
        | Request::CampaignExport {}
        | Request::CampaignShow {} => Ok(Mishap::Unknown.into()),
    }
}

async fn pressed(change: &mut Change<'_>, press: Press) -> Outcome {
    match current(change, press)? {
        Action::Undo(entry) => undo::undo(change, Some(entry.0)).await,
        Action::Reveal(entry) => reveal::reveal(change, entry).await,
        Action::Treat { creature, injury, remedy, copies } => {
            care::treat_pressed(change, creature, injury, remedy, copies)
        }
        Action::Save { creature, checks_due } => care::save_pressed(change, creature, checks_due),
        Action::Round { now } => clock::round_pressed(change, now),
        Action::Confirm { question } => questions::confirm(change, question).await,
        Action::Cancel { question } => questions::cancel(change, question).await,
        Action::TakeSeat => seats::change(change, None, None),
        Action::Status { .. } | Action::Log { .. } => Ok(Mishap::Unknown.into()),
    }
}

/// The seat is offered before a campaign is stored, and so before it has an edition.
fn current(scene: &Scene, press: Press) -> Outcome<Action> {
    if press.edition == scene.saved.header.edition || press.action == Action::TakeSeat {
        Ok(press.action)
    } else {
        Err(stale("It belongs to a campaign that is no longer played here."))
    }
}
