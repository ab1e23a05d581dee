//! How the database can fail.

use sqlx::migrate::MigrateError;

/// No message holds the URL of a server, which may have a password in it.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("DATABASE_URL must look like sqlite://sawbones.db or postgres://user@host/database")]
    Url,
    #[error(
        "the database was written by a newer release of Sawbones, and has been left untouched: upgrade to open it"
    )]
    Newer,
    #[error("cannot open the database for writing: {0}")]
    Database(#[from] sqlx::Error),
    #[error("cannot bring the database up to date: {0}")]
    Migration(#[from] MigrateError),
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("too many commands are waiting for the database")]
    Busy,
    /// Nothing was changed, and the next command would fare no better.
    #[error("the database is locked or out of reach: {0}")]
    Unavailable(String),
    #[error("the commit failed, and may or may not have been kept: {0}")]
    Uncertain(String),
    #[error("the database refused: {0}")]
    Database(sqlx::Error),
    #[error("a stored record cannot be read: {0}")]
    Record(#[from] serde_json::Error),
    #[error("the channel changed campaign during the command")]
    Moved,
    #[error("the command panicked")]
    Panicked,
}

/// SQLite's busy, locked and full, with their extended codes; PostgreSQL's lock time-out, full
/// disk and shutdowns.
const OUTAGES: [&str; 11] =
    ["5", "6", "13", "261", "517", "773", "55P03", "53100", "57P01", "57P02", "57P03"];

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        let is_outage = match &error {
            sqlx::Error::Database(cause) => {
                cause.code().is_some_and(|code| OUTAGES.contains(&&*code))
            }
            other => matches!(
                other,
                sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed
            ),
        };
        if is_outage { Self::Unavailable(error.to_string()) } else { Self::Database(error) }
    }
}
