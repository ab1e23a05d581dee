//! Nothing that was answered is lost, however the process ends.

use rustix::process::Signal;
use serde_json::json;

use crate::rig::{Asked, Rig, database};

const HP: u32 = 9_000;

#[tokio::test]
async fn sigkill_under_load_loses_no_answered_command_and_leaves_none_half_done() {
    let rig = Rig::new().await;
    let mut bot = rig.start().await;
    let gm = rig.table(HP).await;
    gm.run("character add", json!({"name": "Odo", "hp": HP.to_string()})).await;

    let mut hp = HP;
    for awaited in [0, 20, 70] {
        let hit = |_| gm.send("hit", json!({"target": "party", "damage": "1"}));
        let mut hits: Vec<Asked> = (0..100).map(hit).collect();
        hits[awaited].reply().await;
        hits.extend((0..100).map(hit));
        bot.kill().await;

        bot = rig.start().await;
        let answered =
            rig.world.read(|it| hits.iter().filter_map(|hit| it.reply_to(hit.id)).count());
        let left = gm.caleb().await.hp(HP);
        assert!((answered..=hits.len()).contains(&((hp - left) as usize)), "{hp} to {left}");
        assert_eq!(gm.run("status", json!({"target": "Odo"})).await.hp(HP), left);

        // The log kept step with the sheets.
        gm.run("undo", json!({})).await;
        hp = gm.caleb().await.hp(HP);
        assert_eq!(hp, left + 1);
    }
}

#[tokio::test]
async fn sigterm_finishes_what_was_accepted_refuses_the_rest_and_exits_0() {
    let rig = Rig::new().await;
    let bot = rig.start().await;
    let gm = rig.table(23).await;
    let lock = database::lock(&rig.database).await;
    let accepted = gm.hit(4);
    accepted.messages(1).await;

    bot.signal(Signal::TERM);
    bot.logs("Stopping").await;
    assert!(gm.hit(1).reply().await.private);
    drop(lock);
    assert_eq!(bot.ended().await.0.code(), Some(0));
    accepted.reply().await.says("19/23");

    let _bot = rig.start().await;
    gm.caleb().await.says("19/23");
}
