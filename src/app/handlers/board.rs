//! `/campaign board`: one message with the players' view, kept current.

use crate::app::change::Change;
use crate::app::line::say;
use crate::app::publish::Act;
use crate::app::stop::{Outcome, refuse};
use crate::app::view::{Audience, View};
use crate::app::{
    Answer, BoardJob, BoardTrouble, BoardView, CampaignId, Card, ChannelId, Posted, Tone, wording,
};
use crate::rules::Record;
use crate::store::{Board, Db, Deed, Saved, StoreError, Write};

pub fn post(change: &mut Change) -> Outcome {
    let job = BoardJob::Post { channel: channel(change)?, card: card(&change.saved) };
    Ok(Answer { board: Some(job), ..Answer::private(Card::done()) })
}

pub fn posted(change: &mut Change, posted: Posted) -> Outcome {
    let (message, advice) = match posted {
        Posted::Pinned { message } => (message, say!("It is pinned, and keeps itself current.")),
        Posted::Unpinned { message } => (
            message,
            say!("It keeps itself current. Pin it yourself, or give me Pin Messages here."),
        ),
        Posted::Refused => {
            return Err(refuse(
                "I could not post the board",
                say!("Give me View Channel, Send Messages and Embed Links here, then try again."),
            ));
        }
    };
    let channel = channel(change)?;
    change.saved.header.board = Some(Board { channel, message });
    change.saved.header.board_trouble = None;
    change.publish(Act::new(Deed::Board, Record::default()));
    Ok(Answer::private(Card::new(Tone::Plain, "The board is up", vec![advice])))
}

pub fn current(saved: &Saved) -> Option<BoardView> {
    saved.header.board.map(|Board { channel, message }| BoardView {
        channel,
        message,
        card: card(saved),
    })
}

/// Stops editing `message`, unless a newer board has taken its place.
pub async fn failed(
    mut db: Db<'_>,
    campaign: CampaignId,
    message: i64,
    trouble: BoardTrouble,
) -> Result<(), StoreError> {
    let Some(mut saved) = db.lock_by_id(campaign).await? else { return Ok(()) };
    if saved.header.board.take_if(|board| board.message == message).is_some() {
        saved.header.board_trouble = Some(trouble);
        db.write(&saved, &Write::Campaign).await?;
    }
    Ok(())
}

pub fn trouble(trouble: BoardTrouble) -> Card {
    let advice = match trouble {
        BoardTrouble::Deleted => {
            say!("Its message was deleted. `/campaign board` posts a new one.")
        }
        BoardTrouble::Forbidden => {
            say!("I may no longer edit it. Give me View Channel there, then use `/campaign board`.")
        }
    };
    Card::new(Tone::Refusal, "The party board has stopped", vec![advice])
}

fn channel(change: &Change) -> Outcome<ChannelId> {
    change.need_gm("post the board")?;
    change.caller.channel().ok_or_else(|| {
        refuse("A board is for the players", say!("Use this command in their channel."))
    })
}

fn card(saved: &Saved) -> Card {
    let view = View::of(saved, Audience::Players);
    let (mut card, pages) = wording::infirmary(&saved.header.name, view.sheets(), view, 0);
    if let Some(footer) = card.footer.as_mut().filter(|_| pages > 1) {
        footer.push_str(" · /status has the rest");
    }
    Card { buttons: Vec::new(), ..card }.fitted()
}
