//! A database for one test.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use sqlx::{AnyConnection, AssertSqlSafe, Connection};

const SERVER: &str = "SAWBONES_TEST_POSTGRES";

/// On the PostgreSQL server that the environment names, or else in a SQLite file in `folder`.
pub async fn fresh(folder: &Path) -> String {
    if std::env::var_os(SERVER).is_some() { postgres().await } else { sqlite(folder) }
}

pub fn sqlite(folder: &Path) -> String {
    format!("sqlite://{}/bot.db", folder.display())
}

pub fn server() -> String {
    std::env::var(SERVER).expect("SAWBONES_TEST_POSTGRES must name a PostgreSQL server")
}

pub async fn postgres() -> String {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_nanos();
    let name = format!("e2e_{now}_{}", MADE.fetch_add(1, Ordering::Relaxed));
    execute(&server(), &format!("CREATE DATABASE {name}")).await.close().await.unwrap();
    let mut url = reqwest::Url::parse(&server()).unwrap();
    url.set_path(&name);
    url.into()
}

pub async fn connect(url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    AnyConnection::connect(url).await.unwrap()
}

pub async fn execute(url: &str, sql: &str) -> AnyConnection {
    let mut connection = connect(url).await;
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
    connection
}

/// Holds up every change until the connection is closed.
pub async fn lock(url: &str) -> AnyConnection {
    let postgres = url.starts_with("postgres");
    execute(
        url,
        if postgres { "BEGIN; LOCK campaigns IN EXCLUSIVE MODE" } else { "BEGIN IMMEDIATE" },
    )
    .await
}
