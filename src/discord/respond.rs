//! Gets an answer to the person who asked, within Discord's three seconds.
//!
//! A deferred reply's audience is fixed before the app has said what is secret. So a quick answer
//! is sent directly, and a slow one is deferred privately and its public part sent as a follow-up.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use serde::Serialize;
use serenity::all::{Attachment, CommandInteraction, ComponentInteraction, MessageFlags};
use serenity::all::{CreateAttachment, CreateInteractionResponse, Http, InteractionId};
use tokio::time::{Instant, timeout_at};

use super::message::Message;
use super::rest::{self, Failure, code};
use super::{Bot, Context, Handled, board, download, who};
use crate::app::{Answer, BoardJob, Caller, Card, File, Place, Request};

const DEFER_AFTER: Duration = Duration::from_millis(1_800);
const DEADLINE: Duration = Duration::from_secs(3);

const NEW_MESSAGE: u8 = 4;
const EDIT_SOURCE: u8 = 7;

pub async fn ask(ctx: Context<'_>, request: Request) -> Handled {
    Exchange::of(ctx).handle(async { Ok(request) }).await;
    Ok(())
}

pub async fn ask_with_file(
    ctx: Context<'_>,
    attachment: &Attachment,
    request: fn(File) -> Request,
) -> Handled {
    let limit = File::limit(&ctx.command().qualified_name);
    let file = download::fetch(&ctx.data().downloads, attachment, limit);
    let request = async { file.await.map(request).map_err(Answer::from) };
    Exchange::of(ctx).handle(request).await;
    Ok(())
}

/// One interaction, from its arrival to the last message that it causes.
pub struct Exchange<'a> {
    bot: &'a Arc<Bot>,
    http: &'a Arc<Http>,
    caller: Caller,
    id: InteractionId,
    token: &'a str,
    arrived: Instant,
    /// It is a press on a private message, which may therefore be replaced.
    on_private_message: bool,
}

#[derive(Serialize)]
struct Callback<'a> {
    r#type: u8,
    data: &'a Message,
}

impl<'a> Exchange<'a> {
    fn of(ctx: Context<'a>) -> Self {
        Self::of_command(ctx.data(), &ctx.serenity_context().http, ctx.interaction)
    }

    pub fn of_command(
        bot: &'a Arc<Bot>,
        http: &'a Arc<Http>,
        from: &'a CommandInteraction,
    ) -> Self {
        let (caller, arrived) = (who::of_command(from), Instant::now());
        Self {
            bot,
            http,
            caller,
            id: from.id,
            token: &from.token,
            arrived,
            on_private_message: false,
        }
    }

    pub fn of_press(
        bot: &'a Arc<Bot>,
        http: &'a Arc<Http>,
        from: &'a ComponentInteraction,
    ) -> Self {
        let (caller, arrived) = (who::of_press(from), Instant::now());
        let flags = from.message.flags.unwrap_or_default();
        let on_private_message = flags.contains(MessageFlags::EPHEMERAL);
        Self { bot, http, caller, id: from.id, token: &from.token, arrived, on_private_message }
    }

    /// Puts `request` to the app, unless it turns out to be an answer already.
    pub async fn handle(&self, request: impl Future<Output = Result<Request, Answer>> + Send) {
        let mut work = async {
            match request.await {
                Ok(request) => self.consult(request).await,
                Err(refusal) => Some(refusal),
            }
        }
        .boxed();
        let slow = match timeout_at(self.arrived + DEFER_AFTER, &mut work).await {
            Ok(Some(answer)) => return self.answer(answer).await,
            Ok(None) => return,
            Err(_) => tokio::join!(self.defer(), work),
        };
        match slow {
            (Ok(()), Some(answer)) => {
                self.follow_through(self.finish_deferred(&answer).await, &answer).await;
            }
            (not_deferred, Some(answer)) => self.follow_through(not_deferred, &answer).await,
            (Ok(()), None) => {
                let withdraw = || self.http.delete_original_interaction_response(self.token);
                self.note(rest::call(withdraw).await);
            }
            (Err(_), None) => {}
        }
    }

    /// Sends an answer that is ready, as the first response.
    pub async fn answer(&self, answer: Answer) {
        let (kind, message) = match Message::new(&answer.reply) {
            message if answer.replaces && answer.private && self.on_private_message => {
                (EDIT_SOURCE, message)
            }
            message => (NEW_MESSAGE, message.private(answer.private)),
        };
        let callback = Callback { r#type: kind, data: &message };
        let sent = self.respond(&callback, || message.files()).await;
        self.follow_through(sent, &answer).await;
    }

    async fn consult(&self, request: Request) -> Option<Answer> {
        let app = &self.bot.app;
        let mut answer = app.handle(self.caller.clone(), request).await?;
        if let Some(BoardJob::Post { channel, card }) = &answer.board {
            let posted = board::post(self.http, *channel, card).await;
            answer = app.board_posted(self.caller.clone(), posted).await;
        }
        if let Some(BoardJob::Refresh(campaign)) = answer.board {
            board::refresh(self.bot, self.http, campaign);
        }
        Some(answer)
    }

    async fn respond(
        &self,
        body: &(impl Serialize + Sync),
        files: impl Fn() -> Vec<CreateAttachment>,
    ) -> Result<(), Failure> {
        let mut attempts = 0;
        let send = || {
            attempts += 1;
            self.http.create_interaction_response(self.id, self.token, body, files())
        };
        match rest::call_until(self.arrived + DEADLINE, send).await {
            // An earlier attempt got through after all.
            Err(failure) if attempts > 1 && failure.code() == Some(code::ALREADY_ANSWERED) => {
                Ok(())
            }
            sent => sent,
        }
    }

    async fn defer(&self) -> Result<(), Failure> {
        let privately = serenity::all::CreateInteractionResponseMessage::new().ephemeral(true);
        self.respond(&CreateInteractionResponse::Defer(privately), Vec::new).await
    }

    async fn finish_deferred(&self, answer: &Answer) -> Result<(), Failure> {
        let done = Card::done();
        let own = Message::new(if answer.private { &answer.reply } else { &done });
        let http = self.http;
        rest::call(|| http.edit_original_interaction_response(self.token, &own, own.files()))
            .await?;
        if answer.private { Ok(()) } else { self.follow_up(&answer.reply, false).await }
    }

    /// Sends what comes after the reply. The change stands whether or not the reply was `sent`.
    async fn follow_through(&self, sent: Result<(), Failure>, answer: &Answer) {
        let http = self.http;
        let mut told = Ok(());
        if let Some((channel, card)) = &answer.announcement {
            told = rest::post(http, *channel, card).await.map(drop);
        }
        match (&sent, &self.caller.place) {
            (Ok(()), _) => {
                let apology = told.is_err().then(Card::not_announced);
                for aside in answer.asides.iter().chain(&apology) {
                    self.note(self.follow_up(aside, true).await);
                }
            }
            // Discord has told the caller that nothing happened, and they would do it again.
            (Err(failure), Place::Channel { id, .. })
                if !answer.private && failure.code() == Some(code::TOO_LATE) =>
            {
                self.note(rest::post(http, *id, &answer.reply).await.map(drop));
            }
            (Err(_), _) => {}
        }
        self.note(sent.and(told));
    }

    async fn follow_up(&self, card: &Card, private: bool) -> Result<(), Failure> {
        let message = Message::new(card).private(private);
        let send = || self.http.create_followup_message(self.token, &message, message.files());
        rest::call(send).await.map(drop)
    }

    fn note(&self, sent: Result<(), Failure>) {
        if let Err(failure) = sent {
            tracing::warn!(interaction = self.id.get(), %failure, "a message was not delivered");
        }
    }
}
