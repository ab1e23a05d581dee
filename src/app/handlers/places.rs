//! `/campaign new`, `link` and `unlink`: where a campaign is played.

use crate::app::change::Change;
use crate::app::line::say;
use crate::app::publish::Act;
use crate::app::rights::seat_button;
use crate::app::scene::Scene;
use crate::app::stop::{Outcome, refuse};
use crate::app::{CampaignId, Place, input, lookup};
use crate::rules::{Name, Record, limits};
use crate::store::{Deed, Link, Saved, StoreError, Write};

pub async fn new(change: &mut Change<'_>, name: Option<&str>) -> Outcome {
    let name = name.map(|typed| input::read("a name", typed, Name::new)).transpose()?;
    let (address, campaign) = (change.caller.address(), change.saved.id);
    let is_linked =
        change.db.links(campaign).await?.iter().any(|(place, _)| *place == address.inner);
    if address.inner != address.outer && address.inner != campaign.0 && !is_linked {
        need_say(change, "give a thread its own campaign")?;
        // Or a player could take the seat from under the GM who began it.
        let gms = Vec::from_iter(change.is_gm().then(|| change.caller.person.clone()));
        change.writes.extend(gms.iter().cloned().map(Write::Seat));
        let mut saved =
            Saved { id: CampaignId(address.inner), gms, ..change.caller.blank_campaign() };
        saved.header.had_gm = !saved.gms.is_empty();
        change.begin(saved);
    } else {
        change.need_gm("name the campaign")?;
        if name.is_none() {
            return Err(refuse(
                "There is a campaign here already",
                say!("Add `name` to rename it. In a thread, this command begins a new one."),
            ));
        }
    }
    let name = name.unwrap_or_else(|| change.saved.header.name.clone());
    change.saved.header.rename(name.clone());
    let mut answer = change.publish(Act::new(Deed::Named { name }, Record::default()));
    if !change.saved.header.had_gm {
        answer.reply.lines.push(say!("It has no GM yet."));
        answer.reply.buttons.push(seat_button());
    } else if !change.is_stored() {
        answer.reply.lines = vec![say!("{} is its GM.", change.caller.person)];
    }
    Ok(answer)
}

pub async fn link(change: &mut Change<'_>, typed: &str) -> Outcome {
    let campaigns = linkable(change).await?;
    if campaigns.is_empty() {
        return Err(refuse(
            "You run no campaign that can be linked here",
            say!("Take the seat with `/campaign gm` in its own channel first."),
        ));
    }
    let among: Vec<_> = campaigns.iter().map(|(id, name)| (*id, name.as_str())).collect();
    let (campaign, place) =
        (lookup::pick("campaign of yours", typed, &among)?, change.caller.address().inner);
    if change.is_stored() && campaign == change.saved.id {
        return Err(refuse(
            "That campaign is played here already",
            say!("Use this command in the other channel."),
        ));
    }
    let link = match &change.caller.place {
        Place::DirectMessage => Link::DirectMessages { with: change.caller.person.clone() },
        Place::Channel { name, .. } => {
            need_say(change, "link this channel")?;
            if change.saved.id.0 == place && !change.saved.game.creatures.is_empty() {
                return Err(refuse(
                    "This channel has a game of its own",
                    say!("Link an empty channel, or `/campaign delete` this one first."),
                ));
            }
            Link::Channel { name: Name::shortened(name) }
        }
    };
    if change.db.links(campaign).await?.len() >= limits::LINKS {
        return Err(refuse(
            "Too many links",
            say!("The limit is {}. Use `/campaign unlink` in one of them.", limits::LINKS),
        ));
    }
    let saved = change.db.lock_by_id(campaign).await?.ok_or(StoreError::Moved)?;
    change.switch_to(saved);
    change.need_seat("link a campaign")?;
    // Its own channel needs no link, only the one that led elsewhere taken away.
    change.writes.push(Write::Link(place, link));
    change.writes.extend((place == campaign.0).then_some(Write::Unlink(place)));
    let mut answer = change.publish(Act::new(Deed::Linked, Record::default()));
    answer.reply.title = format!("{} is played here too", change.saved.header.name);
    answer.reply.lines =
        vec![say!("`/status` shows how it stands. `/campaign unlink` ends the link.")];
    answer
        .reply
        .lines
        .extend(change.is_direct().then(|| say!("The players are not told what you do here.")));
    Ok(answer)
}

pub async fn unlink(change: &mut Change<'_>) -> Outcome {
    change.need_gm_or_manager("unlink a channel")?;
    let (place, campaign) = (change.caller.address().inner, change.saved.id);
    if change.db.links(campaign).await?.iter().all(|(linked, _)| *linked != place) {
        return Err(refuse(
            "This place is not linked",
            say!("Use it where `/campaign link` was used. `/campaign show` lists those places."),
        ));
    }
    change.writes.push(Write::Unlink(place));
    Ok(change.publish(Act::new(Deed::Unlinked, Record::default())))
}

/// The caller's campaigns that may be played here. Two with one name are told apart by their ids.
pub async fn linkable(scene: &mut Scene<'_>) -> Outcome<Vec<(CampaignId, String)>> {
    let mut campaigns = scene.db.campaigns_of(scene.caller.person.id).await?;
    if let Place::Channel { server, .. } = scene.caller.place {
        campaigns.retain(|(_, header)| header.server == server);
    }
    let is_shared = |name: &Name| {
        campaigns.iter().filter(|(_, other)| other.name.key() == name.key()).count() > 1
    };
    let label = |id: CampaignId, name: &Name| {
        if is_shared(name) { format!("{name} ({})", id.0) } else { name.to_string() }
    };
    Ok(campaigns.iter().map(|(id, header)| (*id, label(*id, &header.name))).collect())
}

/// Taking a place from the campaign that is played there.
fn need_say(scene: &Scene, deed: &str) -> Outcome<()> {
    if scene.runs_the_game() { Ok(()) } else { scene.need_gm_or_manager(deed) }
}
