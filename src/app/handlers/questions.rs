//! Asking before something grave. A question is stored, so its buttons outlive a restart.

use super::{clock, transfer};
use crate::app::change::Change;
use crate::app::line::say;
use crate::app::press::Action;
use crate::app::stop::{Outcome, stale};
use crate::app::{Answer, Card, Line, Tone, Urge};
use crate::store::{Asked, Question, Write};

/// It takes the place of any question that the caller has left open.
pub fn ask(change: &mut Change, asked: Asked, title: &str, lines: Vec<Line>) -> Answer {
    let (question, edition) = (change.caller.interaction, change.saved.header.edition);
    change.writes.push(Write::Ask(change.scene.caller.person.id, Question { id: question, asked }));
    Answer::private(Card::new(Tone::Question, title, lines).with([
        Action::Confirm { question }.button(edition, Urge::Danger, "Confirm"),
        Action::Cancel { question }.button(edition, Urge::Aside, "Cancel"),
    ]))
}

pub async fn confirm(change: &mut Change<'_>, question: i64) -> Outcome {
    match take(change, question).await? {
        Asked::DeadlyStep { step, from, dying, throws } => {
            change.need_gm("pass time")?;
            if change.view().clock().now != from {
                return Err(stale("The clock has moved since I asked. Give the command again."));
            }
            clock::pass(change, step, &dying, throws)
        }
        Asked::Import { export } => transfer::replace(change, export.as_bytes()),
        Asked::Delete => transfer::delete(change),
    }
}

pub async fn cancel(change: &mut Change<'_>, question: i64) -> Outcome {
    take(change, question).await?;
    Ok(Answer {
        replaces: true,
        ..Answer::private(Card::new(Tone::Plain, "Cancelled", vec![say!("Nothing changed.")]))
    })
}

async fn take(change: &mut Change<'_>, question: i64) -> Outcome<Asked> {
    let (campaign, person) = (change.saved.id, change.caller.person.id);
    let open = change.db.question(campaign, person).await?.filter(|open| open.id == question);
    change.writes.push(Write::Answered(person));
    open.map(|open| open.asked).ok_or_else(|| {
        stale("That question has been answered, or a newer one has taken its place.")
    })
}
