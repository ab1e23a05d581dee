//! Connections, and the few settings in which the two engines differ.

use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::Migrator;
use sqlx::{AnyPool, Executor};

use super::OpenError;

static MIGRATOR: Migrator = sqlx::migrate!();

const WAIT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Sqlite,
    /// SQLite in memory, which lives as long as its one connection.
    Memory,
    Postgres,
}

impl Engine {
    pub fn of(url: &str) -> Result<Self, OpenError> {
        match url.split_once(':') {
            Some(("sqlite", rest)) if rest.contains(":memory:") => Ok(Self::Memory),
            Some(("sqlite", _)) => Ok(Self::Sqlite),
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres),
            _ => Err(OpenError::Url),
        }
    }
}

/// Connects on first use, and creates nothing.
pub fn pool(url: &str, connections: u32) -> Result<AnyPool, OpenError> {
    sqlx::any::install_default_drivers();
    let engine = Engine::of(url)?;
    let settings = match engine {
        Engine::Sqlite | Engine::Memory => "PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST",
        Engine::Postgres => "SET lock_timeout = '5s'; SET client_min_messages = warning",
    };
    let options = AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(WAIT)
        .idle_timeout(None)
        .max_lifetime(None)
        // A server may have restarted since the connection was last used. A file has not.
        .test_before_acquire(engine == Engine::Postgres)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        });
    options.connect_lazy(url).map_err(|_| OpenError::Url)
}

/// One connection to a database that exists, is up to date and can be written.
pub async fn migrated(url: &str) -> Result<AnyPool, OpenError> {
    let is_file = Engine::of(url)? == Engine::Sqlite;
    let creating = format!("{url}{}mode=rwc", if url.contains('?') { '&' } else { '?' });
    let url = if is_file { &creating } else { url };
    let pool = pool(url, 1)?;
    // The pool would retry a refused connection in silence, and then report only a time-out.
    drop(<sqlx::AnyConnection as sqlx::Connection>::connect(url).await?);
    refuse_newer(&pool).await?;
    if is_file {
        pool.execute("PRAGMA journal_mode = WAL").await?;
    }
    MIGRATOR.run(&pool).await?;
    pool.execute("UPDATE campaigns SET revision = revision WHERE id = 0").await?;
    Ok(pool)
}

/// Looks before anything is written.
pub async fn refuse_newer(pool: &AnyPool) -> Result<(), OpenError> {
    // A database with no such table is new; any other fault will show when it is migrated.
    let applied: Vec<i64> = sqlx::query_scalar("SELECT version FROM _sqlx_migrations")
        .fetch_all(pool)
        .await
        .unwrap_or_default();
    if applied.iter().all(|version| MIGRATOR.version_exists(*version)) {
        Ok(())
    } else {
        Err(OpenError::Newer)
    }
}

pub(super) fn readers(url: &str, writers: &AnyPool) -> Result<AnyPool, OpenError> {
    match Engine::of(url)? {
        Engine::Memory => Ok(writers.clone()),
        Engine::Sqlite => pool(url, 2),
        Engine::Postgres => pool(url, 4),
    }
}
