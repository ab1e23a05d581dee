//! Calls to Discord's HTTP API, sent again while there is time.

use std::error::Error;
use std::num::NonZeroU64;
use std::time::Duration;

use serenity::all::{Http, HttpError, StatusCode};
use tokio::time::{Instant, sleep, timeout_at};

use super::message::Message;
use crate::app::{Card, ChannelId};

/// For any call but the first response to an interaction.
const PATIENCE: Duration = Duration::from_secs(15);
const FIRST_PAUSE: Duration = Duration::from_millis(150);

/// Discord's error codes.
pub mod code {
    pub const UNKNOWN_CHANNEL: isize = 10_003;
    pub const UNKNOWN_MESSAGE: isize = 10_008;
    pub const TOO_LATE: isize = 10_062;
    pub const ALREADY_ANSWERED: isize = 40_060;
    pub const THREAD_ARCHIVED: isize = 50_083;
}

/// Why a call failed. Unlike serenity's errors it never holds the address, which may hold a token.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{why} (HTTP {}, code {code})", status.as_u16())]
    Refused { status: StatusCode, code: isize, why: String },
    #[error("{0}")]
    Unreachable(String),
    #[error("{0}")]
    Malformed(String),
}

impl Failure {
    pub fn code(&self) -> Option<isize> {
        if let Self::Refused { code, .. } = self { Some(*code) } else { None }
    }

    pub fn status(&self) -> Option<StatusCode> {
        if let Self::Refused { status, .. } = self { Some(*status) } else { None }
    }

    pub fn may_pass(&self) -> bool {
        let busy = |status: StatusCode| {
            status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error()
        };
        matches!(self, Self::Unreachable(_)) || self.status().is_some_and(busy)
    }
}

impl From<serenity::Error> for Failure {
    fn from(error: serenity::Error) -> Self {
        let why = error.to_string();
        match error {
            serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
                Self::Refused { status: response.status_code, code: response.error.code, why }
            }
            serenity::Error::Http(HttpError::Request(error)) => error.into(),
            _ => Self::Malformed(why),
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let error = error.without_url();
        let mut cause: &dyn Error = &error;
        while let Some(deeper) = cause.source() {
            cause = deeper;
        }
        Self::Unreachable(cause.to_string())
    }
}

pub async fn call<T, F>(attempt: impl FnMut() -> F) -> Result<T, Failure>
where
    F: Future<Output = serenity::Result<T>>,
{
    call_until(Instant::now() + PATIENCE, attempt).await
}

/// Repeats `attempt` after a 429, a 5xx or a broken connection, pausing longer each time.
pub async fn call_until<T, F>(end: Instant, mut attempt: impl FnMut() -> F) -> Result<T, Failure>
where
    F: Future<Output = serenity::Result<T>>,
{
    let mut pause = FIRST_PAUSE;
    loop {
        // serenity's futures are large, and would otherwise be part of every handler's.
        let failure = match timeout_at(end, Box::pin(attempt())).await {
            Ok(Ok(done)) => return Ok(done),
            Ok(Err(error)) => Failure::from(error),
            Err(_) => Failure::Unreachable("no answer in time".to_owned()),
        };
        if !failure.may_pass() || Instant::now() + pause >= end {
            return Err(failure);
        }
        tracing::debug!(%failure, "sending a request again");
        sleep(pause).await;
        pause += pause / 2;
    }
}

/// A plain message, which shows nothing of the command that led to it.
pub async fn post(
    http: &Http,
    channel: ChannelId,
    card: &Card,
) -> Result<serenity::all::Message, Failure> {
    let (channel, message) = (id(channel.0)?, Message::new(card).once());
    call(|| http.send_message(channel, message.files(), &message)).await
}

/// A stored number as one of serenity's ids, whose own constructors panic on 0.
pub fn id<T: From<NonZeroU64>>(stored: i64) -> Result<T, Failure> {
    let id = NonZeroU64::new(stored.cast_unsigned());
    id.map(T::from).ok_or_else(|| Failure::Malformed("0 is not an id".to_owned()))
}
