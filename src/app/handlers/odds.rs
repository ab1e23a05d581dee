//! `/odds`.

use crate::app::line::{clip, say};
use crate::app::scene::Scene;
use crate::app::stop::{Outcome, refuse};
use crate::app::{Answer, Card, Tone, input, wording};
use crate::rules::dice::Blows;
use crate::rules::{Refusal, odds};
use crate::store::StoreError;

pub async fn show(scene: &mut Scene<'_>, target: &str, damage: &str) -> Outcome {
    let creature = scene.view().find(target)?.clone();
    if creature.npc.is_some() {
        scene.need_seat("ask the odds on an NPC")?;
    }
    if creature.dead {
        return Err(wording::refusal(&Refusal::Dead(creature.id), scene.view()));
    }
    let blows = input::read("damage", damage, Blows::parse_hp)?.blows;
    let title = format!("If {} takes {}", creature.name, clip(damage.trim(), 40));
    let mut lines = vec![say!("Now at *{}/{}*.", creature.hp, creature.max_hp)];
    let (table, game) = (scene.table_in_use().await?, scene.saved.game.clone());
    let worked_out = tokio::task::spawn_blocking(move || odds(&game, &creature, &blows, &table));
    let odds = worked_out.await.map_err(|_| StoreError::Panicked)?.map_err(|_| {
        refuse(
            "An exact answer would take too long",
            say!("I do not guess. Ask about fewer blows, or fewer dice."),
        )
    })?;
    let chances = [
        (odds.drops, "Drops"),
        (odds.injures, "Injured"),
        (odds.maims, "Maimed"),
        (odds.dying, "Dying"),
        (odds.kills, "Killed"),
    ];
    lines.extend(chances.map(|(chance, what)| {
        say!("`{}`", format!("{what:<8}")).and(wording::chance(chance, 1.0))
    }));
    lines.push(say!(
        "Drops means 0 hp or less. Injured, maimed and dying count survivors, and overlap."
    ));
    Ok(Answer::private(Card::new(Tone::Plain, title, lines)))
}
