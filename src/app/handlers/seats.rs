//! `/campaign gm`.

use crate::app::change::Change;
use crate::app::line::say;
use crate::app::publish::Act;
use crate::app::stop::{Outcome, refuse};
use crate::app::{Person, Place};
use crate::rules::{Record, limits};
use crate::store::{Deed, Write};

pub fn change(change: &mut Change, add: Option<&Person>, remove: Option<&Person>) -> Outcome {
    if change.saved.header.had_gm {
        change.need_gm_or_manager("seat or unseat a GM")?;
    }
    let added = add.or(remove.is_none().then_some(&change.caller.person)).cloned();
    if let Some(person) = added.as_ref().filter(|person| change.saved.seats(person.id)) {
        return Err(refuse(
            format!("{person} is a GM already"),
            say!("`add` seats someone else, and `remove` unseats them."),
        ));
    }
    if let Some(person) = remove.filter(|person| !change.saved.seats(person.id)) {
        return Err(refuse(
            format!("{person} is not a GM here"),
            say!("`/campaign show` says who is."),
        ));
    }
    change.saved.gms.retain(|gm| remove.is_none_or(|person| person.id != gm.id));
    change.saved.gms.extend(added.clone());
    if change.saved.gms.len() > limits::GMS {
        return Err(refuse("Too many GMs", say!("The limit is {}.", limits::GMS)));
    }
    change.saved.header.had_gm = true;
    change.writes.extend(
        remove
            .map(|person| Write::Unseat(person.id))
            .into_iter()
            .chain(added.clone().map(Write::Seat)),
    );

    let mut answer = change
        .publish(Act::new(Deed::Seats { added, removed: remove.cloned() }, Record::default()));
    // The players must hear of it, even if it was done in a channel that they cannot read.
    let home = change.saved.id.home();
    let is_at_home = matches!(change.caller.place, Place::Channel { id, .. } if id == home);
    answer.announcement = (!is_at_home).then(|| (home, answer.reply.clone()));
    Ok(answer)
}
