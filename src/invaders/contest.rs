//! Contests in Space Invasion. Everyone flies the same ship against the same secret seeds.

use async_trait::async_trait;
use parlour_core::dice::Seed;
use parlour_invaders::seated::SeatedGame;
use parlour_invaders::{LATEST_RULES, SeedSource, Setup};
use serde::{Deserialize, Serialize};

use super::hosting::new_game;
use super::pages::replays;
use crate::base::failure::{Failure, Result};
use crate::base::player::{Player, PlayerId};
use crate::classes::store::assignments::AssignmentRow;
use crate::contests::{ContestGame, DealRequest, Deals};
use crate::sessions::Hosted;
use crate::sessions::store::rows::SessionRow;
use crate::web::frame::Frame;
use crate::web::game::GameId;
use crate::web::site::Site;

pub struct InvadersContests;

/// What everyone's entry with one number is played on. It is stored as JSON.
#[derive(Serialize, Deserialize)]
struct Deal {
    /// A contest keeps its rules through an upgrade.
    rules: u32,
    seeds: Vec<Seed>,
}

#[async_trait(?Send)]
impl ContestGame for InvadersContests {
    fn id(&self) -> GameId {
        SeatedGame::ID
    }

    fn fairness(&self) -> &'static str {
        "Everyone flies a Falcon, and everyone’s first entry meets the same secret games, as does everyone’s second."
    }

    fn example_bot(&self) -> &'static str {
        "bot.py"
    }

    async fn deal(&self, _: &Site, _: &Player, request: DealRequest<'_>) -> Result<Deals> {
        if request.list.is_some() {
            return Err(Failure::invalid("`list` is only for a contest in hangman."));
        }
        let mut deals = Vec::new();
        for _ in 0..request.entries {
            let seeds = (0..request.games).map(|_| Seed::from_bits(rand::random())).collect();
            deals.push(serde_json::to_string(&Deal { rules: LATEST_RULES, seeds })?);
        }
        Ok(Deals::Shared(deals))
    }

    fn start(&self, deal: &str, _: &AssignmentRow, pupil: PlayerId) -> Result<Vec<SessionRow>> {
        let Deal { rules, seeds } = serde_json::from_str(deal)?;
        let mut sessions = Vec::new();
        for seed in seeds {
            let setup = Setup { rules, ..Setup::new(seed, SeedSource::Contest) };
            sessions.push(new_game(setup, None)?.row_for(pupil));
        }
        Ok(sessions)
    }

    fn replay_path(&self, session: &str) -> Option<String> {
        Some(format!("/invaders/replays/{session}"))
    }

    async fn replay_player(&self, frame: &Frame, session: &str) -> Result<String> {
        replays::player_for_big_screen(frame, session).await
    }
}
