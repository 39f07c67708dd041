//! What a game must provide for contests to be held in it.

use async_trait::async_trait;

use super::ContestGames;
use crate::base::failure::Result;
use crate::base::player::{Player, PlayerId};
use crate::classes::store::assignments::AssignmentRow;
use crate::sessions::store::rows::SessionRow;
use crate::web::frame::Frame;
use crate::web::game::GameId;
use crate::web::site::Site;

/// A game that bots can compete at. Its sessions must also give a [`GameReport`](crate::sessions::GameReport).
#[async_trait(?Send)]
pub trait ContestGame: Sync {
    fn id(&self) -> GameId;

    /// A sentence for pupils on how it is kept fair.
    fn fairness(&self) -> &'static str;

    /// The name of the example bot that plays it.
    fn example_bot(&self) -> &'static str;

    /// Draws all that a contest will be played on. Each deal is what one entry needs, written as the game likes.
    async fn deal(&self, site: &Site, teacher: &Player, request: DealRequest<'_>) -> Result<Deals>;

    /// The sessions of one entry.
    fn start(&self, deal: &str, assignment: &AssignmentRow, pupil: PlayerId) -> Result<Vec<SessionRow>>;

    /// Its own fields on the form that sets a contest, as HTML.
    async fn form_fields(&self, _frame: &Frame, _teacher: &Player) -> Result<String> {
        Ok(String::new())
    }

    /// The page where one of its games is watched again, if it has one.
    fn replay_path(&self, _session: &str) -> Option<String> {
        None
    }

    /// The same for the big screen, as HTML. It is empty if the game cannot be shown.
    async fn replay_player(&self, _frame: &Frame, _session: &str) -> Result<String> {
        Ok(String::new())
    }
}

/// What the teacher has asked for.
#[derive(Clone, Copy)]
pub struct DealRequest<'a> {
    /// How many games make an entry.
    pub games: usize,
    /// How many entries each pupil has.
    pub entries: usize,
    /// How many pupils it is being set for.
    pub pupils: usize,
    pub list: Option<&'a str>,
}

pub enum Deals {
    /// Everyone's first entry plays the first deal, and so on.
    Shared(Vec<String>),
    /// Each entry plays the next deal. They come round again if more are made than there was room for.
    OneEach(Vec<String>),
    /// There is too little to go round, for this reason.
    TooFew(String),
}

impl Site {
    /// Lets teachers hold contests in a game.
    pub fn add_contest_game(&mut self, game: &'static dyn ContestGame) {
        self.service_mut::<ContestGames>().0.push(game);
    }
}
