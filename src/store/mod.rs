//! All SQL. A campaign is stored as its present state, and a journal of how it got there.

pub mod backup;
mod bulk;
mod connect;
pub mod copy;
mod entry;
mod error;
mod read;
mod records;
mod write;
mod writer;

use sqlx::AnyPool;
use sqlx::pool::PoolConnection;

pub use entry::{Deed, Entry, EntryNumber, Secrecy, TableChange};
pub use error::{OpenError, StoreError};
pub use read::{Address, Db};
pub use records::{
    Asked, Board, BoardTrouble, CampaignId, CampaignRecord, ChannelId, Header, Link, Question,
    Saved, StoredTable,
};
pub use write::Write;
pub use writer::{Job, Writer};

#[derive(Clone)]
pub struct Store {
    readers: AnyPool,
    writers: AnyPool,
}

impl Store {
    /// Creates the database if need be, and brings it up to date.
    pub async fn open(url: &str) -> Result<Self, OpenError> {
        let writers = connect::migrated(url).await?;
        let readers = connect::readers(url, &writers)?;
        Ok(Self { readers, writers })
    }

    /// A connection that never waits for a change to finish.
    pub async fn reader(&self) -> Result<PoolConnection<sqlx::Any>, StoreError> {
        Ok(self.readers.acquire().await?)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}
