//! A command that may change a campaign. Its writes wait until it has succeeded, so it happens
//! whole or not at all.

use std::ops::{Deref, DerefMut};

use super::handlers::board;
use super::scene::Scene;
use super::stop::Outcome;
use super::{
    Answer, BoardJob, BoardTrouble, Caller, CampaignId, Card, Dice, Posted, Request, route, wording,
};
use crate::rules::{Play, Record, Refusal};
use crate::store::{CampaignRecord, Db, Job, Saved, StoreError, Write};

pub enum Task {
    Request(Caller, Box<Request>),
    BoardPosted(Caller, Posted),
    BoardFailed { campaign: CampaignId, message: i64, trouble: BoardTrouble },
}

impl Job for Task {
    type Tools = Box<dyn Dice>;
    type Output = Option<Answer>;

    async fn run(
        &self,
        mut db: Db<'_>,
        dice: &mut Box<dyn Dice>,
    ) -> Result<Option<Answer>, StoreError> {
        let caller = match self {
            Self::Request(caller, _) | Self::BoardPosted(caller, _) => caller,
            Self::BoardFailed { campaign, message, trouble } => {
                return board::failed(db, *campaign, *message, *trouble).await.map(|()| None);
            }
        };
        let found = db.lock(caller.address(), caller.interaction).await?;
        if found.as_ref().is_some_and(|found| found.is_repeat) {
            return Ok(None);
        }
        let baseline = found.as_ref().map(|found| Baseline::of(&found.saved));
        let scene = Scene::new(Db(db.0), caller, found.map(|found| found.saved));
        let mut change = Change { scene, dice: dice.as_mut(), writes: Vec::new(), baseline };
        let outcome = match self {
            Self::Request(_, request) => route::change(&mut change, request).await,
            Self::BoardPosted(_, posted) => board::posted(&mut change, *posted),
            Self::BoardFailed { .. } => return Ok(None),
        };
        match outcome {
            Ok(answer) => change.finish(answer).await,
            Err(stop) => stop.answer(),
        }
        .map(Some)
    }
}

pub struct Change<'a> {
    pub scene: Scene<'a>,
    pub dice: &'a mut dyn Dice,
    pub writes: Vec<Write>,
    /// `None` if the campaign has not been stored yet.
    baseline: Option<Baseline>,
}

/// What was there before the command, to tell what needs writing and redrawing.
struct Baseline {
    record: CampaignRecord,
    board: Option<Card>,
}

impl Baseline {
    fn of(saved: &Saved) -> Self {
        Self { record: saved.record(), board: board::current(saved).map(|board| board.card) }
    }
}

impl Change<'_> {
    pub fn is_stored(&self) -> bool {
        self.baseline.is_some()
    }

    /// Goes on with another campaign, which the caller has locked.
    pub fn switch_to(&mut self, saved: Saved) {
        (self.baseline, self.scene.saved) = (Some(Baseline::of(&saved)), saved);
    }

    /// Goes on with a campaign that is not stored yet.
    pub fn begin(&mut self, saved: Saved) {
        (self.baseline, self.scene.saved) = (None, saved);
    }

    pub fn play(
        &mut self,
        moves: impl FnOnce(&mut Play) -> Result<(), Refusal>,
    ) -> Outcome<Record> {
        let mut play = Play::new(&mut self.scene.saved.game, self.dice);
        match moves(&mut play) {
            Ok(()) => Ok(play.finish()),
            Err(refusal) => Err(wording::refusal(&refusal, self.view())),
        }
    }

    async fn finish(mut self, mut answer: Answer) -> Result<Answer, StoreError> {
        if self.runs_the_game() {
            answer.asides.extend(self.scene.saved.header.board_trouble.take().map(board::trouble));
        }
        let Scene { db, saved, .. } = &mut self.scene;
        match &self.baseline {
            None if self.writes.is_empty() => {}
            None => db.write(saved, &Write::Begin).await?,
            Some(baseline) if baseline.record != saved.record() => {
                db.write(saved, &Write::Campaign).await?
            }
            Some(_) => {}
        }
        for write in &self.writes {
            db.write(saved, write).await?;
        }
        let drawn = self.baseline.and_then(|baseline| baseline.board);
        if board::current(saved).is_some_and(|board| Some(board.card) != drawn && drawn.is_some()) {
            answer.board.get_or_insert(BoardJob::Refresh(saved.id));
        }
        Ok(answer)
    }
}

impl<'a> Deref for Change<'a> {
    type Target = Scene<'a>;

    fn deref(&self) -> &Scene<'a> {
        &self.scene
    }
}

impl DerefMut for Change<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.scene
    }
}
