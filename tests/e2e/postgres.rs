//! What only PostgreSQL can do.

use std::collections::BTreeSet;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::rig::{Rig, database};

#[tokio::test]
#[ignore = "needs SAWBONES_TEST_POSTGRES"]
async fn two_processes_write_to_one_campaign_at_once() {
    let mut rig = Rig::on_sqlite().await;
    rig.database = database::postgres().await;
    let start =
        async |id| rig.start_as(rig.command().env("SHARD_COUNT", "2").env("SHARD_IDS", id)).await;
    let _bots = tokio::join!(start("0"), start("1"));

    // The server is on shard 1, and direct messages always come to shard 0.
    let gm = rig.table(900).await;
    let privately = gm.in_direct_message();
    let offered = privately.suggestions("campaign link", "campaign", json!({"campaign": ""})).await;
    privately.run("campaign link", json!({"campaign": offered[0]})).await;

    let mut seen = BTreeSet::new();
    for _ in 0..10 {
        for hit in Vec::from_iter((0..10).flat_map(|_| [gm.hit(1), privately.hit(1)])) {
            seen.insert(hit.reply().await.hp(900));
        }
    }
    assert_eq!(seen, BTreeSet::from_iter(700..900));
    gm.caleb().await.says("700/900");
    privately.caleb().await.says("700/900");
}

#[tokio::test]
#[ignore = "needs SAWBONES_TEST_POSTGRES"]
async fn the_bot_outlasts_a_restart_of_the_server() {
    let (mut rig, server) = (Rig::on_sqlite().await, OwnServer::create().await);
    rig.database = format!("postgres://postgres@127.0.0.1:{}/postgres", server.port);
    server.start();
    let _bot = rig.start().await;
    let gm = rig.table(23).await;

    assert!(server.stop());
    server.start();
    gm.hit(4).reply().await.says("19/23");

    assert!(server.stop());
    assert!(gm.hit(10).reply().await.private);
    server.start();
    gm.hit(1).reply().await.says("18/23");
}

/// A server that no other test is using, run from the same programs as the shared one.
struct OwnServer {
    programs: PathBuf,
    folder: TempDir,
    /// PostgreSQL refuses to run as root, so root borrows the shared server's user.
    user: Option<u32>,
    port: u16,
}

impl OwnServer {
    async fn create() -> Self {
        let mut shared = database::connect(&database::server()).await;
        let (programs, data): (String, String) = sqlx::query_as(
            "SELECT setting, current_setting('data_directory') FROM pg_config WHERE name = 'BINDIR'",
        )
        .fetch_one(&mut shared)
        .await
        .unwrap();
        let user =
            rustix::process::geteuid().is_root().then(|| std::fs::metadata(data).unwrap().uid());
        let folder = TempDir::new().unwrap();
        chown(&folder, user, None).unwrap();
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let server = Self { programs: programs.into(), folder, user, port };
        assert!(server.pg_ctl(&[
            "init",
            "-o",
            "--username=postgres --auth=trust --no-sync -E UTF8"
        ]));
        server
    }

    fn start(&self) {
        let options = format!("-h 127.0.0.1 -p {} -k ''", self.port);
        assert!(self.pg_ctl(&["start", "--log=log", "-o", &options]));
    }

    fn stop(&self) -> bool {
        self.pg_ctl(&["stop", "--mode=fast"])
    }

    fn pg_ctl(&self, arguments: &[&str]) -> bool {
        let mut command = Command::new(self.programs.join("pg_ctl"));
        if let Some(user) = self.user {
            command.uid(user);
        }
        command.current_dir(&self.folder).args(["--silent", "--pgdata=data"]).args(arguments);
        command.status().unwrap().success()
    }
}

impl Drop for OwnServer {
    fn drop(&mut self) {
        self.stop();
    }
}
