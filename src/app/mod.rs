//! What each command does: who may use it, what it changes, and who is told what.
//! It knows nothing of Discord or the terminal.

mod change;
mod fault;
mod files;
mod handlers;
mod input;
mod line;
mod lookup;
mod press;
mod publish;
mod reply;
mod request;
mod rights;
mod route;
mod scene;
mod stop;
mod suggest;
mod view;
mod wording;

pub use crate::rules::dice::Dice;
pub use crate::rules::{AtZero, Choice, Limb, Person, PersonId, Preset, Rank};
pub use crate::store::{BoardTrouble, CampaignId, OpenError, StoreError};
#[cfg(test)]
pub use line::Span;
pub use line::{Line, Style};
pub use press::Press;
pub use reply::*;
pub use request::*;

use crate::store::{Db, Store, Writer};
use change::Task;
use scene::Scene;
use stop::Stop;

#[derive(Clone)]
pub struct App {
    store: Store,
    writer: Writer<Task>,
}

impl App {
    pub async fn open(url: &str, dice: Box<dyn Dice>) -> Result<Self, OpenError> {
        let store = Store::open(url).await?;
        Ok(Self { writer: Writer::start(&store, dice), store })
    }

    /// Any change is on disk by the time this returns. `None` means that this interaction has
    /// been applied and answered already.
    pub async fn handle(&self, caller: Caller, request: Request) -> Option<Answer> {
        let reference = caller.interaction;
        let outcome = match route::Reading::of(&request) {
            Some(reading) => self.read(&caller, reading).await.map(Some),
            None => self.writer.run(Task::Request(caller, Box::new(request))).await,
        };
        outcome.unwrap_or_else(|error| Some(fault::answer(&error, reference))).map(Answer::fitted)
    }

    /// Gives none if the database fails: the command itself will say why.
    pub async fn suggest(&self, caller: &Caller, typing: &Typing) -> Vec<String> {
        let suggestions = async {
            let mut connection = self.store.reader().await?;
            suggest::suggest(&mut Scene::load(Db(&mut connection), caller).await?, typing).await
        };
        suggestions.await.unwrap_or_default()
    }

    pub async fn board_posted(&self, caller: Caller, posted: Posted) -> Answer {
        let reference = caller.interaction;
        match self.writer.run(Task::BoardPosted(caller, posted)).await {
            Ok(answer) => answer.unwrap_or_else(|| Answer::private(Card::done())),
            Err(error) => fault::answer(&error, reference),
        }
    }

    pub async fn board(&self, campaign: CampaignId) -> Result<Option<BoardView>, StoreError> {
        let mut connection = self.store.reader().await?;
        let saved = Db(&mut connection).load_by_id(campaign).await?;
        Ok(saved.as_ref().and_then(handlers::board::current))
    }

    pub async fn board_failed(&self, campaign: CampaignId, message: i64, trouble: BoardTrouble) {
        if let Err(error) = self.writer.run(Task::BoardFailed { campaign, message, trouble }).await
        {
            tracing::warn!(%error, "cannot record that a board failed");
        }
    }

    pub async fn close(&self) {
        self.store.close().await;
    }

    async fn read(
        &self,
        caller: &Caller,
        reading: route::Reading<'_>,
    ) -> Result<Answer, StoreError> {
        let mut connection = self.store.reader().await?;
        let mut scene = Scene::load(Db(&mut connection), caller).await?;
        route::read(&mut scene, reading).await.or_else(Stop::answer)
    }
}
