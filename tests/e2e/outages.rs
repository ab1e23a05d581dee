//! The bot carries on when Discord falters.

use std::time::Duration;

use serde_json::json;

use crate::rig::{Outage, Rig, gateway};

#[tokio::test]
async fn a_dropped_gateway_is_resumed_and_what_was_missed_is_answered() {
    let rig = Rig::new().await;
    let _bot = rig.start().await;
    let gm = rig.table(23).await;
    rig.world.read(|world| world.sessions[&0].socket.send(gateway::close(4000)).unwrap());
    gm.hit(4).reply().await.says("19/23");
    assert_eq!(rig.world.read(|world| (world.logins, world.resumes)), (1, 1));
}

#[tokio::test]
async fn an_ended_session_is_replaced_until_the_logins_run_low() {
    let rig = Rig::new().await;
    let bot = rig.start().await;
    let end_session = || {
        let session = rig.world.change(|world| world.sessions.remove(&0)).unwrap();
        session.socket.send(gateway::close(4009)).unwrap();
    };
    rig.until("the check after a login", |world| world.allowance_checks == 2).await;
    rig.world.change(|world| world.settings.logins_spent = 1_000);
    end_session();
    bot.logs("Only 0 of today's 1000 logins").await;
    rig.table(23).await;

    end_session();
    // Left alone, serenity logs in again after five seconds.
    tokio::time::sleep(Duration::from_secs(8)).await;
    assert_eq!(rig.world.read(|world| world.logins), 2);
    bot.stop().await;
}

#[tokio::test]
async fn a_reply_that_meets_a_429_or_5xx_is_sent_again_but_not_applied_again() {
    let rig = Rig::new().await;
    let _bot = rig.start().await;
    let gm = rig.table(23).await;
    let outages = [429, 503].map(|status| Outage::Refuse { status, code: 0 });
    rig.world.change(|world| world.settings.outages.extend(outages));
    gm.hit(4).reply().await.says("19/23");
    gm.caleb().await.says("19/23");
}

#[tokio::test]
async fn a_reply_that_got_through_despite_a_5xx_still_gets_its_follow_up() {
    let rig = Rig::new().await;
    let _bot = rig.start().await;
    let gm = rig.table(23).await;
    gm.run("npc add", json!({"name": "Ogre", "hp": "30"})).await;
    rig.world.change(|world| world.settings.outages.push_back(Outage::LoseReceipt));
    let hit = gm.send("hit", json!({"target": "Ogre", "damage": "4"}));
    hit.messages(2).await[1].says("26/30");
    assert_eq!(rig.world.change(|world| std::mem::take(&mut world.faults)), ["answered twice"]);
}

#[tokio::test]
async fn a_reply_that_is_too_late_is_posted_only_if_it_is_public() {
    let rig = Rig::new().await;
    let bot = rig.start().await;
    let gm = rig.table(23).await;
    let too_late = Outage::Refuse { status: 404, code: 10_062 };
    rig.world.change(|world| world.settings.outages.extend([too_late; 2]));
    gm.send("roll", json!({"dice": "d20", "hidden": true}));
    gm.hit(4);
    rig.until("both replies", |world| world.settings.outages.is_empty()).await;
    bot.stop().await;
    let posted =
        rig.world.read(|it| Vec::from_iter(it.messages.values().filter(|it| it.plain).cloned()));
    assert_eq!(posted.len(), 1);
    posted[0].says("19/23");
}
