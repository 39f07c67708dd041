//! Contests: assignments in which pupils' bots play a set of games, and the mean score counts.
//!
//! This folder knows no game. A feature registers a [`ContestGame`], which deals the games. They are then played through
//! that game's own routes, and the move pipeline reports on them to the [`Referee`](referee::Referee).

mod api;
mod entries;
mod game;
mod pages;
mod referee;
mod registration;
mod setting;
mod standings;
mod store;

pub use game::{ContestGame, DealRequest, Deals};

use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::classes::store::assignments::AssignmentRow;
use crate::web::site::Site;
use store::ContestRow;

/// The feature, as the site knows it. Its registration is in `registration.rs`.
pub struct ContestsFeature;

/// The assignment's `kind`.
const KIND: &str = "contest";

/// The games that contests can be held in.
#[derive(Default)]
struct ContestGames(Vec<&'static dyn ContestGame>);

/// An assignment that is a contest.
struct Contest {
    assignment: AssignmentRow,
    terms: ContestRow,
    game: &'static dyn ContestGame,
}

impl Contest {
    /// It is not found if the assignment is of another kind, or if its game is turned off.
    async fn of(site: &Site, assignment: AssignmentRow) -> Result<Self> {
        let unknown = || Failure::not_found("contest");
        let terms = site.store.contest(assignment.number).await?.ok_or_else(unknown)?;
        let game = contest_games(site).find(|game| game.id().0 == terms.game).ok_or_else(unknown)?;
        Ok(Self { assignment, terms, game })
    }

    /// A contest that is set for this pupil, and has opened.
    async fn for_pupil(site: &Site, pupil: &Player, id: &str) -> Result<Self> {
        let task = site.classes().task_of_kind(pupil, id, KIND).await?;
        Self::of(site, task.row).await
    }

    fn has_closed(&self, site: &Site) -> bool {
        self.assignment.closes_at <= site.store.clock.now()
    }
}

/// The games that are turned on.
fn contest_games(site: &Site) -> impl Iterator<Item = &'static dyn ContestGame> {
    site.service::<ContestGames>().0.iter().copied().filter(|game| site.settings.has(game.id().0))
}

/// What a viewer may know of a contest's games, beyond their own.
#[derive(Clone, Copy, PartialEq)]
pub enum ContestAccess {
    /// They teach its class, and may watch any game at any time.
    Teacher,
    /// It was set for them and has closed, so its seeds and its replays are no longer a secret.
    Closed,
    Nothing,
}

impl ContestAccess {
    pub async fn of(site: &Site, viewer: Option<&Player>, assignment: &str) -> Result<Self> {
        let Some(viewer) = viewer else { return Ok(Self::Nothing) };
        let classes = site.classes();
        let found = async {
            if viewer.is_pupil() {
                let task = classes.task_of_kind(viewer, assignment, KIND).await?;
                return Ok(if task.assignment.closed { Self::Closed } else { Self::Nothing });
            }
            classes.taught_by(viewer, &classes.find_assignment(assignment).await?.class_id).await?;
            Ok::<Self, Failure>(Self::Teacher)
        };
        match found.await {
            Err(failure) if failure.kind == Kind::NotFound => Ok(Self::Nothing),
            access => access,
        }
    }
}
