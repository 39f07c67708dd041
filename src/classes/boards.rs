//! A class's own leaderboards. Its pupils are on no public one.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Classes;
use super::store::classes::ClassRow;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::scores::store::boards::Period;
use crate::web::game::Board;
use crate::web::site::Site;

/// A board names only its leaders, so that nobody is seen to be last.
const LEADERS: usize = 10;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct BoardsQuery {
    /// The default is all time.
    #[serde(default)]
    pub period: Period,
}

#[derive(Serialize, ToSchema)]
pub struct ClassBoard {
    #[serde(flatten)]
    pub board: Board,
    /// The best ten, and the asker if they are lower.
    pub places: Vec<ClassPlace>,
}

#[derive(Serialize, ToSchema)]
pub struct ClassPlace {
    /// One more than the number of pupils with a higher score.
    pub rank: usize,
    pub name: String,
    pub score: i64,
    pub is_own: bool,
}

impl Classes {
    /// A class, if the viewer teaches it or is its pupil, and it has boards.
    pub(super) async fn with_boards(&self, viewer: &Player, id: &str) -> Result<ClassRow> {
        let is_pupil = viewer.class.as_deref() == Some(id);
        let class = if is_pupil { self.find(id).await? } else { self.taught_by(viewer, id).await? };
        if class.has_boards { Ok(class) } else { Err(Failure::not_found("leaderboard")) }
    }

    /// The boards of the games that are turned on, each with the class's best.
    pub(super) async fn boards(
        &self,
        site: &Site,
        viewer: &Player,
        class: &ClassRow,
        period: Period,
    ) -> Result<Vec<ClassBoard>> {
        let clock = &self.store.clock;
        let bests = self.store.bests_of_class(&class.id, &period.key(&clock.local(clock.now()))).await?;
        let mut boards = Vec::new();
        for board in site.games().flat_map(|game| game.boards.clone()) {
            let on_board: Vec<_> = bests.iter().filter(|best| best.board == board.id).collect();
            let mut places = Vec::new();
            for (index, best) in on_board.iter().enumerate() {
                let is_own = best.player_id == viewer.id;
                if index < LEADERS || is_own {
                    let rank = 1 + on_board.iter().filter(|other| other.score > best.score).count();
                    places.push(ClassPlace { rank, name: best.name.clone(), score: best.score, is_own });
                }
            }
            boards.push(ClassBoard { board, places });
        }
        Ok(boards)
    }
}
