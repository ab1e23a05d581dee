//! Nothing that someone without a GM's seat can read holds a secret.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::moves::{FINAL, OPENING, PLAY, TARGETS};
use super::rig::{Game, cards, is_refusal};
use crate::app::{Answer, Press};
use crate::terminal::{render, render_answer};

/// `admin` manages the server, which shows no secrets.
const PLAYERS: [&str; 3] = ["ann", "bob", "admin"];
const NPC_HP: std::ops::Range<u64> = 7_000..8_000;

struct Watch {
    game: Game,
    /// Hidden names and notes, each with who made it.
    secrets: Vec<(String, &'static str)>,
    buttons: Vec<Press>,
    history: String,
}

impl Watch {
    /// `reader` is `None` where everyone can read it.
    fn check(&self, text: &str, reader: Option<&str>) {
        let mut secrets = self.secrets.iter().filter(|(_, maker)| Some(*maker) != reader);
        let word = secrets.find(|(word, _)| text.contains(word));
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        let hp = numbers.find(|number| NPC_HP.contains(number));
        assert!(word.is_none() && hp.is_none(), "{}leaks {word:?} {hp:?}:\n{text}", self.history);
    }

    async fn forget_the_revealed(&mut self) {
        let export = self.game.export().await;
        let creatures = export["game"]["creatures"].as_array().unwrap().iter();
        let names = creatures.filter(|it| it["npc"]["hidden"] == false).map(|it| &it["name"]);
        let log = export["log"].as_array().unwrap().iter();
        let notes = log.filter(|it| it["secrecy"] == "revealed").map(|it| &it["note"]);
        let known: String = names.chain(notes).map(ToString::to_string).collect();
        self.secrets.retain(|(word, _)| !known.contains(word));
    }

    async fn read(&mut self, who: &str, place: &str, typed: &str, answer: &Answer) {
        self.history += &format!("{who} in {place}: {typed}\n");
        if typed.contains("reveal") && !is_refusal(answer) {
            self.forget_the_revealed().await;
        }
        if !answer.private && place != "dm" {
            self.check(&render(&answer.reply), None);
            // Discord shows everyone the options of a command that is answered in public.
            self.check(if typed.starts_with('/') { typed } else { "" }, None);
        }
        if let Some((_, card)) = &answer.announcement {
            self.check(&render(card), None);
        }
        if who != "gm" {
            self.check(&render_answer(answer), Some(who));
            assert!(answer.reply.file.iter().all(|file| file.name.ends_with(".toml")));
        }
        if typed != "/campaign delete" {
            self.buttons.extend(cards(answer).flat_map(|card| &card.buttons).map(|it| it.press));
        }
    }

    async fn look_around(&mut self, who: &str) {
        for line in ["/log", "/status"] {
            let answer = self.game.ok(&format!("{who}: {line}")).await;
            self.check(&render_answer(&answer), Some(who));
        }
        for line in ["/hit target:", "/npc reveal target:", "/injury edit target:Ogre injury:"] {
            let found = self.game.suggestions(&format!("{who}: {line}")).await;
            self.check(&found.join("\n"), Some(who));
        }
        self.check(&render(&self.game.board().await.unwrap()), None);
    }
}

async fn play_at_random(seed: u64) {
    let (mut random, mut game) = (StdRng::seed_from_u64(seed), Game::new(seed).await);
    game.play(OPENING).await;
    game.play("/campaign board\ngm in dm: /campaign link campaign:table").await;
    game.export().await;
    let (secrets, history) = (vec![("Lurker".to_owned(), "gm")], format!("seed {seed}\n"));
    let mut watch = Watch { game, secrets, buttons: Vec::new(), history };
    let mut targets: Vec<_> = TARGETS.iter().map(ToString::to_string).collect();
    let moves = [PLAY, FINAL].concat();

    for step in 0..120 {
        let player = *PLAYERS.choose(&mut random).unwrap();
        let who = if random.random_bool(0.7) { "gm" } else { player };
        let recent = &watch.buttons[watch.buttons.len().saturating_sub(6)..];
        if let Some(&press) = recent.choose(&mut random).filter(|_| random.random_bool(0.25)) {
            let answer = watch.game.press(who, press).await;
            watch.read(who, "table", &press.to_string(), &answer).await;
        } else {
            let template = moves.choose(&mut random).unwrap();
            // A refusal repeats what was typed, so a player types no secret but their own.
            let may_type = |target: &&String| {
                who == "gm" || watch.secrets.iter().all(|(word, _)| !target.contains(word))
            };
            let known: Vec<_> = targets.iter().filter(may_type).collect();
            let secret = format!("Hush{step}x");
            let typed = template.replace("TARGET", known.choose(&mut random).unwrap());
            let typed = typed.replace("SECRET", &secret);
            watch.secrets.extend(typed.contains(&secret).then(|| (secret.clone(), who)));
            targets.extend((who == "gm" && template.contains("name:SECRET")).then_some(secret));
            let place = if who == "gm" && random.random_bool(0.15) { "dm" } else { "table" };
            let answer = watch.game.ask(&format!("{who} in {place}: {typed}")).await;
            watch.read(who, place, &typed, &answer).await;
        }
        watch.look_around(player).await;
    }
}

#[tokio::test]
async fn no_sequence_of_commands_and_buttons_leaks() {
    for seed in 0..12 {
        play_at_random(seed).await;
    }
}

#[tokio::test]
async fn a_player_gets_the_same_answers_with_a_hidden_npc_as_without() {
    let (mut with, mut without) = (Game::new(1).await, Game::new(1).await);
    with.play(OPENING).await;
    without.play(OPENING).await;
    with.ok("/character edit target:Lurker level:2").await;
    without.ok("/character remove target:Lurker").await;
    let naming = PLAY.iter().filter(|line| line.contains("TARGET"));
    let naming = naming.map(|line| line.replace("TARGET", "Lurker"));
    let taking_its_name = ["/character add name:Lurker hp:5", "/status", "/undo", "/log"];
    for line in naming.chain(taking_its_name.map(String::from)).map(|it| format!("ann: {it}")) {
        let (one, other) = (with.ask(&line).await, without.ask(&line).await);
        assert_eq!(render_answer(&one), render_answer(&other), "{line}");
    }
}
