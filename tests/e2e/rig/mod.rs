//! A small Discord on loopback, a database and a folder, for running the real binary.

mod api;
pub mod database;
pub mod gateway;
mod process;
mod seat;
mod world;

use std::time::Duration;

use axum::serve::ListenerExt;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::process::Command;

pub use self::process::{BINARY, Bot};
pub use self::seat::{Asked, Seat, user};
pub use self::world::{INTERACTION_TOKEN, Message, Outage, Shared, TOKEN, World};

/// Only ever reached by a test that is failing.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Rig {
    pub world: Shared,
    pub folder: TempDir,
    pub database: String,
}

impl Rig {
    /// On whichever engine the environment asks for.
    pub async fn new() -> Self {
        let mut rig = Self::on_sqlite().await;
        rig.database = database::fresh(rig.folder.path()).await;
        rig
    }

    pub async fn on_sqlite() -> Self {
        let (world, folder) = (Shared::default(), TempDir::new().unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        world.change(|world| world.address = listener.local_addr().unwrap().to_string());
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, api::routes(world.clone())).into_future());
        Self { world, database: database::sqlite(folder.path()), folder }
    }

    /// The binary, with nothing in its environment but this rig.
    pub fn command(&self) -> Command {
        self.program(BINARY)
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .kill_on_drop(true)
            .env_clear()
            .env("DISCORD_TOKEN", TOKEN)
            .env("DISCORD_API_URL", self.world.read(|world| format!("http://{}", world.address)))
            .env("DATABASE_URL", &self.database);
        command
    }

    pub async fn start(&self) -> Bot {
        self.start_as(&mut self.command()).await
    }

    pub async fn start_as(&self, command: &mut Command) -> Bot {
        let bot = Bot::spawn(command);
        bot.logs("Invite the bot").await;
        bot
    }

    pub async fn until(&self, what: &str, holds: impl Fn(&World) -> bool) {
        patiently(&self.world, what, |world| holds(world).then_some(())).await;
    }

    pub async fn find<T>(&self, what: &str, find: impl Fn(&World) -> Option<T>) -> T {
        patiently(&self.world, what, find).await
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let faults = self.world.read(|world| world.faults.clone());
        assert!(std::thread::panicking() || faults.is_empty(), "Discord would object: {faults:?}");
    }
}

async fn patiently<T>(world: &Shared, what: &str, find: impl Fn(&World) -> Option<T>) -> T {
    let (mut changes, mut found) = (world.0.subscribe(), None);
    let search = changes.wait_for(|world| {
        found = find(world);
        found.is_some()
    });
    drop(tokio::time::timeout(PATIENCE, search).await);
    found.unwrap_or_else(|| panic!("gave up waiting for {what}"))
}
