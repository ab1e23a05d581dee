//! The database under strain, its backups, and other releases' data.

use serde_json::json;
use sqlx::Connection;

use crate::rig::{Rig, database};
use crate::startup::fails;

#[tokio::test]
async fn a_slow_database_gets_private_deferrals_and_leaks_nothing() {
    let rig = Rig::new().await;
    let _bot = rig.start().await;
    let gm = rig.table(23).await;
    let lock = database::lock(&rig.database).await;
    let open = gm.hit(4);
    let secret = gm.send("npc add", json!({"name": "Lurker", "hp": "30", "hidden": true}));
    for asked in [&open, &secret] {
        let deferral = &asked.messages(1).await[0];
        assert!(deferral.is_loading() && deferral.private);
    }

    lock.close().await.unwrap();
    assert!(!open.reply().await.says("19/23").private);
    assert!(secret.reply().await.says("Lurker").private);
    assert_eq!(secret.messages(1).await.len(), 1);
}

#[tokio::test]
async fn a_database_that_stays_locked_fails_the_command_and_not_the_bot() {
    let rig = Rig::new().await;
    let _bot = rig.start().await;
    let gm = rig.table(23).await;
    let lock = database::lock(&rig.database).await;
    assert!(gm.hit(4).reply().await.private);
    lock.close().await.unwrap();
    gm.hit(1).reply().await.says("22/23");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_fails_the_command_and_not_the_bot() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};

    let rig = Rig::on_sqlite().await;
    // With this signal ignored, a write past the limit on file size fails as on a full disk.
    let script = ["-c", "trap '' XFSZ; exec \"$0\"", crate::rig::BINARY];
    let bot = rig.start_as(rig.program("/bin/sh").args(script)).await;
    let gm = rig.table(23).await;
    let usual = getrlimit(Resource::Fsize);
    prlimit(Some(bot.pid()), Resource::Fsize, Rlimit { current: Some(1), ..usual }).unwrap();
    assert!(gm.hit(4).reply().await.private);
    prlimit(Some(bot.pid()), Resource::Fsize, usual).unwrap();
    gm.hit(1).reply().await.says("22/23");
}

#[tokio::test]
async fn a_backup_taken_while_the_bot_runs_restores_the_game_with_its_undo() {
    let rig = Rig::on_sqlite().await;
    let bot = rig.start().await;
    let gm = rig.table(23).await;
    gm.hit(4).reply().await;
    let backup = ["backup", "it's saved.db"];
    assert!(rig.command().args(backup).output().await.unwrap().status.success());
    gm.hit(10).reply().await.says("9/23");
    fails(rig.command().args(backup), &["already exists"]).await;
    bot.kill().await;

    // The steps in docs/hosting.md.
    let path = |name| rig.folder.path().join(name);
    for stale in ["bot.db", "bot.db-wal", "bot.db-shm"] {
        std::fs::remove_file(path(stale)).unwrap();
    }
    std::fs::copy(path(backup[1]), path("bot.db")).unwrap();
    let _bot = rig.start().await;
    gm.caleb().await.says("19/23");
    gm.run("undo", json!({})).await;
    gm.caleb().await.says("23/23");
}

#[tokio::test]
async fn there_is_no_backup_of_a_database_that_does_not_exist() {
    let rig = Rig::on_sqlite().await;
    fails(rig.command().args(["backup", "saved.db"]), &["database"]).await;
    assert_eq!(rig.folder.path().read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused_untouched() {
    let rig = Rig::new().await;
    let bot = rig.start().await;
    let gm = rig.table(23).await;
    bot.stop().await;
    let edit = async |sql| database::execute(&rig.database, sql).await.close().await.unwrap();
    edit(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
         VALUES (99999999999999, 'from the future', TRUE, '', 0)",
    )
    .await;

    let file = || std::fs::read(rig.folder.path().join("bot.db")).ok();
    let before = file();
    fails(&mut rig.command(), &["newer"]).await;
    assert!(file() == before, "the file was changed");
    edit("DELETE FROM _sqlx_migrations WHERE version = 99999999999999").await;
    let _bot = rig.start().await;
    gm.caleb().await.says("23/23");
}

#[tokio::test]
async fn copy_moves_everything_but_only_into_an_empty_database() {
    let (mut rig, target) = (Rig::on_sqlite().await, Rig::new().await);
    let bot = rig.start().await;
    let gm = rig.table(5_000).await;
    // More rows than are moved at once.
    for _ in 0..6 {
        for hit in Vec::from_iter((0..100).map(|_| gm.hit(1))) {
            hit.reply().await;
        }
    }
    let log = gm.run("log", json!({})).await.text();
    bot.stop().await;

    let copy = ["copy", &rig.database, &target.database];
    let copied = rig.command().args(copy).output().await.unwrap();
    let progress = String::from_utf8_lossy(&copied.stdout);
    assert!(copied.status.success() && progress.contains("campaigns: 1 rows"), "{copied:?}");
    fails(rig.command().args(copy), &["not empty"]).await;

    rig.database = target.database.clone();
    let _bot = rig.start().await;
    assert_eq!(gm.run("log", json!({})).await.text(), log);
    gm.run("undo", json!({})).await;
    gm.caleb().await.says("4401/5000");
    gm.in_channel(20).add_caleb(7).await;
}
