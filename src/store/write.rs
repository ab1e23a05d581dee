//! Changes. A command gathers them as it goes and they are made at its end, so a refusal makes none.

use serde_json::to_string as json;
use sqlx::query;

use super::bulk::{self, Cell};
use super::{Db, Entry, Link, Question, Saved, StoreError, TableChange};
use crate::rules::{CreatureId, Person, PersonId};

#[derive(Debug, Clone)]
pub enum Write {
    /// The first row of a new campaign.
    Begin,
    /// The header, the rules and the clock, as they now are.
    Campaign,
    /// A creature as it now is, or its absence.
    Creature(CreatureId),
    NewEntry {
        entry: Box<Entry>,
        interaction: i64,
    },
    ChangedEntry(Box<Entry>),
    ImportedEntries(Vec<Entry>),
    Table(TableChange),
    Seat(Person),
    Unseat(PersonId),
    Link(i64, Link),
    Unlink(i64),
    Ask(PersonId, Question),
    Answered(PersonId),
    /// The creatures, the journal, the tables and the questions.
    EraseGame,
    /// All that `EraseGame` leaves.
    EraseCampaign,
}

const JOURNAL: &str = "journal (campaign, number, creatures, record)";

impl Db<'_> {
    pub async fn write(&mut self, saved: &Saved, write: &Write) -> Result<(), StoreError> {
        let id = saved.id.0;
        let on = |sql: &'static str| query(sql).bind(id);
        let statements = match write {
            Write::Begin => vec![on("INSERT INTO campaigns (id, revision, record) VALUES ($1, 1, $2)").bind(json(&saved.record())?)],
            Write::Campaign => vec![on("UPDATE campaigns SET record = $2 WHERE id = $1").bind(json(&saved.record())?)],
            Write::Creature(creature) => vec![match saved.game.creature(*creature) {
                Some(record) => on("INSERT INTO creatures (campaign, id, record) VALUES ($1, $2, $3)
                                    ON CONFLICT (campaign, id) DO UPDATE SET record = excluded.record")
                .bind(i64::from(creature.0))
                .bind(json(record)?),
                None => on("DELETE FROM creatures WHERE campaign = $1 AND id = $2").bind(i64::from(creature.0)),
            }],
            Write::NewEntry { entry, interaction } => vec![
                on("INSERT INTO journal (campaign, number, interaction, creatures, record) VALUES ($1, $2, $3, $4, $5)")
                    .bind(entry.number.0)
                    .bind(*interaction)
                    .bind(creatures_in(entry))
                    .bind(json(entry)?),
            ],
            Write::ChangedEntry(entry) => {
                vec![on("UPDATE journal SET record = $3 WHERE campaign = $1 AND number = $2").bind(entry.number.0).bind(json(entry)?)]
            }
            Write::ImportedEntries(entries) => {
                let row = |entry: &Entry| {
                    let numbers = [id, entry.number.0].map(|number| Cell::Number(Some(number)));
                    Ok(numbers.into_iter().chain([creatures_in(entry), json(entry)?].map(Cell::Text)).collect())
                };
                let rows: Vec<_> = entries.iter().map(row).collect::<Result<_, StoreError>>()?;
                return Ok(bulk::insert(self.0, JOURNAL, &rows).await?);
            }
            Write::Table(TableChange { name, source: Some(source) }) => vec![
                on("INSERT INTO injury_tables (campaign, name, source) VALUES ($1, $2, $3)
                    ON CONFLICT (campaign, name) DO UPDATE SET source = excluded.source")
                .bind(name.as_str())
                .bind(source.as_str()),
            ],
            Write::Table(TableChange { name, source: None }) => {
                vec![on("DELETE FROM injury_tables WHERE campaign = $1 AND name = $2").bind(name.as_str())]
            }
            Write::Seat(person) => {
                vec![on("INSERT INTO seats (campaign, person, record) VALUES ($1, $2, $3)").bind(person.id.0).bind(json(person)?)]
            }
            Write::Unseat(person) => [
                "DELETE FROM seats WHERE campaign = $1 AND person = $2",
                "DELETE FROM links WHERE campaign = $1 AND place = $2",
                "DELETE FROM questions WHERE campaign = $1 AND person = $2",
            ]
            .map(|sql| on(sql).bind(person.0))
            .into(),
            Write::Link(place, link) => vec![
                on("INSERT INTO links (campaign, place, record) VALUES ($1, $2, $3)
                    ON CONFLICT (place) DO UPDATE SET campaign = excluded.campaign, record = excluded.record")
                .bind(*place)
                .bind(json(link)?),
            ],
            Write::Unlink(place) => vec![on("DELETE FROM links WHERE campaign = $1 AND place = $2").bind(*place)],
            Write::Ask(person, question) => vec![
                on("INSERT INTO questions (campaign, person, record) VALUES ($1, $2, $3)
                    ON CONFLICT (campaign, person) DO UPDATE SET record = excluded.record")
                .bind(person.0)
                .bind(json(question)?),
            ],
            Write::Answered(person) => vec![on("DELETE FROM questions WHERE campaign = $1 AND person = $2").bind(person.0)],
            Write::EraseGame => [
                "DELETE FROM creatures WHERE campaign = $1",
                "DELETE FROM journal WHERE campaign = $1",
                "DELETE FROM injury_tables WHERE campaign = $1",
                "DELETE FROM questions WHERE campaign = $1",
            ]
            .map(on)
            .into(),
            Write::EraseCampaign => [
                "DELETE FROM seats WHERE campaign = $1",
                "DELETE FROM links WHERE campaign = $1",
                "DELETE FROM campaigns WHERE id = $1",
            ]
            .map(on)
            .into(),
        };
        for statement in statements {
            statement.execute(&mut *self.0).await?;
        }
        Ok(())
    }
}

fn creatures_in(entry: &Entry) -> String {
    entry.accounts.iter().fold(",".to_owned(), |list, account| format!("{list}{},", account.id.0))
}
