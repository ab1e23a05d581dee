//! The campaign as a command finds it, and who is asking.

use std::borrow::Cow;

use super::line::say;
use super::stop::{Outcome, refuse};
use super::view::{Audience, View};
use super::{Caller, ChannelId, Place};
use crate::rules::table::Table;
use crate::rules::{Campaign, Name};
use crate::store::{Address, CampaignId, Db, EntryNumber, Header, Saved, StoreError};

pub struct Scene<'a> {
    pub db: Db<'a>,
    pub caller: &'a Caller,
    /// Blank, where no campaign has been stored for this place yet.
    pub saved: Saved,
}

impl Caller {
    pub(super) fn address(&self) -> Address {
        match &self.place {
            Place::Channel { id, parent, .. } => {
                Address { inner: id.0, outer: parent.unwrap_or(*id).0 }
            }
            Place::DirectMessage => Address { inner: self.person.id.0, outer: self.person.id.0 },
        }
    }

    pub(super) fn channel(&self) -> Option<ChannelId> {
        match self.place {
            Place::Channel { id, .. } => Some(id),
            Place::DirectMessage => None,
        }
    }

    /// The campaign that would begin here.
    pub(super) fn blank_campaign(&self) -> Saved {
        let (server, name) = match &self.place {
            Place::Channel { server, name, .. } => (*server, name.as_str()),
            Place::DirectMessage => (0, ""),
        };
        let (name, edition) = (Name::shortened(name), self.interaction);
        Saved {
            id: CampaignId(self.address().outer),
            header: Header {
                name,
                awaits_name: self.address().inner != self.address().outer,
                server,
                edition,
                had_gm: false,
                board: None,
                board_trouble: None,
            },
            game: Campaign::default(),
            gms: Vec::new(),
            last_entry: EntryNumber(0),
        }
    }
}

impl<'a> Scene<'a> {
    pub async fn load(mut db: Db<'a>, caller: &'a Caller) -> Result<Self, StoreError> {
        let found = db.load(caller.address(), 0).await?;
        Ok(Self::new(db, caller, found.map(|found| found.saved)))
    }

    pub fn new(db: Db<'a>, caller: &'a Caller, saved: Option<Saved>) -> Self {
        let mut saved = saved.unwrap_or_else(|| caller.blank_campaign());
        if saved.header.awaits_name && caller.channel() == Some(saved.id.home()) {
            saved.header.rename(caller.blank_campaign().header.name);
        }
        Self { db, caller, saved }
    }

    pub fn is_direct(&self) -> bool {
        self.caller.channel().is_none()
    }

    /// What the caller may know. Only a private reply can be made from it.
    pub fn view(&self) -> View<'_> {
        View::of(&self.saved, if self.is_gm() { Audience::Gm } else { Audience::Players })
    }

    /// What anyone in the channel may know.
    pub fn players_view(&self) -> View<'_> {
        View::of(&self.saved, Audience::Players)
    }

    pub async fn table_in_use(&mut self) -> Outcome<Cow<'static, Table>> {
        let name = self.saved.game.rules.table.clone();
        Ok(self.table(name.as_ref()).await?.0)
    }

    /// One of the campaign's tables, or Fisher's, with the text of its file.
    pub async fn table(
        &mut self,
        name: Option<&Name>,
    ) -> Outcome<(Cow<'static, Table>, Cow<'static, str>)> {
        let table = match name {
            None => Table::fisher()
                .ok()
                .map(|table| (Cow::Borrowed(table), crate::rules::table::FISHER_SOURCE.into())),
            Some(name) => {
                let stored = self.db.table(self.saved.id, name).await?;
                stored.and_then(|stored| {
                    Some((Cow::Owned(Table::read(&stored.source).ok()?), stored.source.into()))
                })
            }
        };
        table.ok_or_else(|| {
            refuse(
                "I cannot read that table",
                say!("A GM can upload it again, or `/table use name:Fisher`."),
            )
        })
    }
}
