//! Queries.

use serde::de::DeserializeOwned;
use sqlx::AnyConnection;

use super::records::CampaignRecord;
use super::{
    CampaignId, Entry, EntryNumber, Header, Link, Question, Saved, StoreError, StoredTable,
};
use crate::rules::{Campaign, Creature, CreatureId, Name, Person, PersonId};

/// Where a command was given. `outer` is a thread's parent, and otherwise the same as `inner`.
#[derive(Debug, Clone, Copy)]
pub struct Address {
    pub inner: i64,
    pub outer: i64,
}

/// The campaign played at the address `$1`, `$2`. A link comes before a channel's own campaign,
/// and a thread before its parent.
macro_rules! campaign_at_address {
    () => {
        "COALESCE((SELECT campaign FROM links WHERE place = $1),
                  (SELECT id FROM campaigns WHERE id = $1),
                  (SELECT campaign FROM links WHERE place = $2), $2)"
    };
}

/// One statement, so that even a reader outside a transaction sees one moment.
macro_rules! load_campaign {
    ($id:expr) => {
        concat!(
            "SELECT c.id, c.record,
                (SELECT COALESCE(string_agg(record, ','), '') FROM creatures WHERE campaign = c.id),
                (SELECT COALESCE(string_agg(record, ','), '') FROM seats WHERE campaign = c.id),
                (SELECT COALESCE(MAX(number), 0) FROM journal WHERE campaign = c.id),
                (SELECT COUNT(*) FROM journal WHERE interaction = $3)
             FROM campaigns c WHERE c.id = ",
            $id
        )
    };
}

pub struct Found {
    pub saved: Saved,
    /// This interaction has been applied already.
    pub is_repeat: bool,
}

pub struct Db<'c>(pub &'c mut AnyConnection);

impl Db<'_> {
    /// Loads a campaign for a change, holding its lock until the transaction ends. The write
    /// comes first: a transaction that began by reading could lose another's change.
    pub async fn lock(
        &mut self,
        address: Address,
        interaction: i64,
    ) -> Result<Option<Found>, StoreError> {
        const LOCK: &str = concat!(
            "UPDATE campaigns SET revision = revision + 1 WHERE id = ",
            campaign_at_address!(),
            " RETURNING id"
        );
        let locked: Option<i64> = sqlx::query_scalar(LOCK)
            .bind(address.inner)
            .bind(address.outer)
            .fetch_optional(&mut *self.0)
            .await?;
        let found = self.load(address, interaction).await?;
        if found.as_ref().map(|found| found.saved.id.0) == locked {
            Ok(found)
        } else {
            Err(StoreError::Moved)
        }
    }

    pub async fn load(
        &mut self,
        address: Address,
        interaction: i64,
    ) -> Result<Option<Found>, StoreError> {
        self.load_with(load_campaign!(campaign_at_address!()), address, interaction).await
    }

    pub async fn load_by_id(&mut self, id: CampaignId) -> Result<Option<Saved>, StoreError> {
        let found = self
            .load_with(load_campaign!("COALESCE($1, $2)"), Address { inner: id.0, outer: id.0 }, 0)
            .await?;
        Ok(found.map(|found| found.saved))
    }

    pub async fn lock_by_id(&mut self, id: CampaignId) -> Result<Option<Saved>, StoreError> {
        sqlx::query("UPDATE campaigns SET revision = revision + 1 WHERE id = $1")
            .bind(id.0)
            .execute(&mut *self.0)
            .await?;
        self.load_by_id(id).await
    }

    async fn load_with(
        &mut self,
        sql: &'static str,
        address: Address,
        interaction: i64,
    ) -> Result<Option<Found>, StoreError> {
        let query = sqlx::query_as::<_, (i64, String, String, String, i64, i64)>(sql);
        let row = query
            .bind(address.inner)
            .bind(address.outer)
            .bind(interaction)
            .fetch_optional(&mut *self.0)
            .await?;
        let Some((id, record, creatures, gms, last_entry, repeats)) = row else { return Ok(None) };
        let CampaignRecord { header, rules, clock, last_id, .. } = serde_json::from_str(&record)?;
        let mut creatures: Vec<Creature> = serde_json::from_str(&format!("[{creatures}]"))?;
        creatures.sort_by_key(|creature| creature.id);
        let mut gms: Vec<Person> = serde_json::from_str(&format!("[{gms}]"))?;
        gms.sort_by(|a, b| a.name.cmp(&b.name));
        let is_repeat = repeats > 0 || header.edition == interaction;
        let game = Campaign { rules, clock, last_id, creatures };
        let saved =
            Saved { id: CampaignId(id), header, game, gms, last_entry: EntryNumber(last_entry) };
        Ok(Some(Found { saved, is_repeat }))
    }

    /// Up to `count` entries from `newest` back, all of them or those about one creature.
    pub async fn entries(
        &mut self,
        campaign: CampaignId,
        newest: EntryNumber,
        about: Option<CreatureId>,
        count: i64,
    ) -> Result<Vec<Entry>, StoreError> {
        let pattern = about.map_or("%".to_owned(), |id| format!("%,{},%", id.0));
        let query = sqlx::query_scalar(
            "SELECT record FROM journal WHERE campaign = $1 AND number <= $2 AND creatures LIKE $3
             ORDER BY number DESC LIMIT $4",
        );
        decode(
            query
                .bind(campaign.0)
                .bind(newest.0)
                .bind(pattern)
                .bind(count)
                .fetch_all(&mut *self.0)
                .await?,
        )
    }

    pub async fn entry(
        &mut self,
        campaign: CampaignId,
        number: EntryNumber,
    ) -> Result<Option<Entry>, StoreError> {
        Ok(self
            .entries(campaign, number, None, 1)
            .await?
            .pop()
            .filter(|entry| entry.number == number))
    }

    pub async fn table_names(&mut self, campaign: CampaignId) -> Result<Vec<Name>, StoreError> {
        let query =
            sqlx::query_scalar::<_, String>("SELECT name FROM injury_tables WHERE campaign = $1");
        let mut names = query.bind(campaign.0).fetch_all(&mut *self.0).await?;
        // The engines collate differently.
        names.sort();
        Ok(names.iter().map(|name| Name::shortened(name)).collect())
    }

    pub async fn table(
        &mut self,
        campaign: CampaignId,
        name: &Name,
    ) -> Result<Option<StoredTable>, StoreError> {
        let query = sqlx::query_scalar(
            "SELECT source FROM injury_tables WHERE campaign = $1 AND name = $2",
        );
        let source =
            query.bind(campaign.0).bind(name.as_str()).fetch_optional(&mut *self.0).await?;
        Ok(source.map(|source| StoredTable { name: name.clone(), source }))
    }

    pub async fn links(&mut self, campaign: CampaignId) -> Result<Vec<(i64, Link)>, StoreError> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT place, record FROM links WHERE campaign = $1 ORDER BY place",
        );
        let rows = query.bind(campaign.0).fetch_all(&mut *self.0).await?;
        rows.into_iter()
            .map(|(place, record)| Ok((place, serde_json::from_str(&record)?)))
            .collect()
    }

    /// The campaigns in which `person` has a GM's seat.
    pub async fn campaigns_of(
        &mut self,
        person: PersonId,
    ) -> Result<Vec<(CampaignId, Header)>, StoreError> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT c.id, c.record FROM seats s JOIN campaigns c ON c.id = s.campaign WHERE s.person = $1 ORDER BY c.id",
        );
        let rows = query.bind(person.0).fetch_all(&mut *self.0).await?;
        let header = |record: &str| {
            serde_json::from_str::<CampaignRecord>(record).map(|record| record.header)
        };
        rows.into_iter().map(|(id, record)| Ok((CampaignId(id), header(&record)?))).collect()
    }

    pub async fn question(
        &mut self,
        campaign: CampaignId,
        person: PersonId,
    ) -> Result<Option<Question>, StoreError> {
        let query =
            sqlx::query_scalar("SELECT record FROM questions WHERE campaign = $1 AND person = $2");
        Ok(decode(query.bind(campaign.0).bind(person.0).fetch_all(&mut *self.0).await?)?.pop())
    }
}

fn decode<T: DeserializeOwned>(records: Vec<String>) -> Result<Vec<T>, StoreError> {
    records.iter().map(|record| Ok(serde_json::from_str(record)?)).collect()
}
