//! Routes each interaction, and sees that none goes without an answer.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use poise::{FrameworkContext, FrameworkError, FrameworkOptions};
use serenity::all::{Client, Context, Framework, FullEvent, Http, Interaction, async_trait};

use super::recent::Recent;
use super::respond::Exchange;
use super::{Bot, Handled, commands};
use crate::app::{Mishap, Request};

/// Stands before poise, to turn away repeats and to count the work that is under way.
pub struct Dispatcher {
    bot: Arc<Bot>,
    recent: Recent,
    poise: poise::Framework<Arc<Bot>, Infallible>,
}

impl Dispatcher {
    pub fn new(bot: Arc<Bot>) -> Self {
        let options = FrameworkOptions {
            commands: commands::all(),
            event_handler: |framework, event| on_event(framework, event).boxed(),
            on_error: |error| on_error(error).boxed(),
            initialize_owners: false,
            // Otherwise poise remembers when each user last ran each command, for ever.
            manual_cooldowns: true,
            ..FrameworkOptions::default()
        };
        let shared = Arc::clone(&bot);
        let poise = poise::Framework::new(options, |_, _, _| async { Ok(shared) }.boxed());
        Self { bot, recent: Recent::default(), poise }
    }
}

#[async_trait]
impl Framework for Dispatcher {
    async fn init(&mut self, client: &Client) {
        self.poise.init(client).await;
    }

    async fn dispatch(&self, ctx: Context, event: FullEvent) {
        // Taken before the check below, so that a stop either waits for this or is seen by it.
        let accepted = self.bot.work.token();
        if let FullEvent::InteractionCreate { interaction } = &event {
            if !self.recent.is_new(interaction.id().get()) {
                return;
            }
            if self.bot.stopping.is_cancelled() {
                drop(accepted);
                return refuse(&self.bot, &ctx.http, interaction, Mishap::Stopping).boxed().await;
            }
        }
        self.poise.dispatch(ctx, event).await;
    }
}

async fn refuse(bot: &Arc<Bot>, http: &Arc<Http>, interaction: &Interaction, why: Mishap) {
    let exchange = match interaction {
        Interaction::Command(command) => Exchange::of_command(bot, http, command),
        Interaction::Component(press) => Exchange::of_press(bot, http, press),
        _ => return,
    };
    exchange.answer(why.into()).await;
}

/// poise neither routes buttons nor catches a panic here.
async fn on_event(
    framework: FrameworkContext<'_, Arc<Bot>, Infallible>,
    event: &FullEvent,
) -> Handled {
    if let FullEvent::InteractionCreate { interaction: Interaction::Component(press) } = event {
        let http = &framework.serenity_context.http;
        let exchange = Exchange::of_press(framework.user_data, http, press);
        let request = async {
            press.data.custom_id.parse().map(Request::Press).map_err(|_| Mishap::Unknown.into())
        };
        if AssertUnwindSafe(exchange.handle(request).boxed()).catch_unwind().await.is_err() {
            exchange.answer(fault(press.id.into()).into()).boxed().await;
        }
    }
    Ok(())
}

async fn on_error(error: FrameworkError<'_, Arc<Bot>, Infallible>) {
    let (FrameworkContext { user_data: bot, serenity_context, .. }, interaction) =
        match (&error, error.ctx()) {
            (FrameworkError::UnknownInteraction { framework, interaction, .. }, _) => {
                (*framework, *interaction)
            }
            (_, Some(poise::Context::Application(ctx))) => (ctx.framework, ctx.interaction),
            // The rest are about text commands, of which there are none.
            _ => return,
        };
    let why = if let FrameworkError::CommandPanic { .. } = error {
        fault(interaction.id.into())
    } else {
        tracing::warn!(command = interaction.data.name, "a command does not match its definition");
        Mishap::Unknown
    };
    if interaction.data.autocomplete().is_none() {
        Exchange::of_command(bot, &serenity_context.http, interaction).answer(why.into()).await;
    }
}

/// The panic's own message has been printed just before this.
fn fault(reference: i64) -> Mishap {
    tracing::error!(reference, "a handler panicked");
    Mishap::Fault { reference }
}
