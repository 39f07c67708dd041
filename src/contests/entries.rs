//! A pupil's entries: making one, and what each has scored.

use serde::Serialize;
use utoipa::ToSchema;

use super::Contest;
use super::store::{self, GameRow};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::PlayerId;
use crate::classes::store::marks;
use crate::db::error::StoreError;
use crate::web::site::Site;

/// Room for the first states of the largest entry.
const ENTRY_BYTES: usize = 100 << 10;

/// A set of games, whose mean score counts.
#[derive(Serialize, ToSchema)]
#[schema(as = ContestEntry)]
pub struct Entry {
    /// Counted from 1. A pupil's latest entry is the one that counts.
    pub number: i64,
    /// The game whose routes its sessions are played through.
    pub game: String,
    /// The ids of its sessions.
    pub sessions: Vec<String>,
    /// Each one's points. An unfinished or discarded game has those that it had reached.
    pub scores: Vec<i64>,
    /// Their mean.
    pub score: f64,
    /// Their sample standard deviation, which is 0 for a single game.
    pub spread: f64,
    /// Whether every game has ended.
    pub finished: bool,
    #[serde(skip)]
    pub games: Vec<GameRow>,
}

impl Entry {
    /// Gathers games into entries. Those of one entry must be next to each other.
    pub(super) fn all(contest: &Contest, games: Vec<GameRow>) -> Vec<Self> {
        let mut entries = Vec::new();
        let mut games = games.into_iter();
        while games.len() > 0 {
            let own = games.by_ref().take(contest.terms.games as usize).collect();
            entries.push(Self::of(&contest.terms.game, own));
        }
        entries
    }

    fn of(game: &str, games: Vec<GameRow>) -> Self {
        let scores: Vec<i64> = games.iter().map(|game| game.score).collect();
        let count = scores.len() as f64;
        let mean = scores.iter().sum::<i64>() as f64 / count;
        let squares: f64 = scores.iter().map(|&score| (score as f64 - mean).powi(2)).sum();
        Self {
            number: games[0].entry,
            game: game.to_owned(),
            sessions: games.iter().map(|game| game.session_id.clone()).collect(),
            scores,
            score: mean,
            spread: (squares / (count - 1.0).max(1.0)).sqrt(),
            finished: games.iter().all(|game| game.finished),
            games,
        }
    }

    pub fn pupil(&self) -> PlayerId {
        self.games[0].player_id
    }

    pub fn games_finished(&self) -> usize {
        self.games.iter().filter(|game| game.finished).count()
    }
}

impl Contest {
    /// A pupil's entries, oldest first.
    pub(super) async fn entries_of(&self, site: &Site, pupil: PlayerId) -> Result<Vec<Entry>> {
        let games = site.store.contest_games_of(self.assignment.number, pupil).await?;
        Ok(Entry::all(self, games))
    }

    /// Makes a pupil's next entry. If they name one that they have made already, that is given again.
    pub(super) async fn enter(&self, site: &Site, pupil: PlayerId, wanted: Option<u32>) -> Result<Entry> {
        site.store.require_space_for_member(ENTRY_BYTES).await?;
        let number = self.add_entry(site, pupil, wanted.map(i64::from)).await?;
        let entries = self.entries_of(site, pupil).await?;
        entries.into_iter().find(|entry| entry.number == number).ok_or_else(|| Failure::not_found("entry"))
    }

    /// Gives the entry's number.
    async fn add_entry(&self, site: &Site, pupil: PlayerId, wanted: Option<i64>) -> Result<i64, StoreError> {
        let now = site.store.clock.now();
        let mut transaction = site.store.writer.begin().await?;
        let assignment = marks::lock(&mut transaction, self.assignment.number, pupil).await?;
        let made = store::count_entries(&mut transaction, assignment.number, pupil).await?;
        let number = wanted.unwrap_or(made + 1);
        if (1..=made).contains(&number) {
            return Ok(number);
        }
        assignment.check_open(now)?;
        if made >= self.terms.entries {
            let detail = format!("You have used all of your entries: this contest allows {}.", self.terms.entries);
            return Err(Failure::new(Kind::Conflict, "none_left", detail).into());
        }
        if number != made + 1 {
            return Err(Failure::invalid(format!("`number` is wrong: your next entry is {}.", made + 1)).into());
        }

        let deal = store::take_deal(&mut transaction, assignment.number, &self.terms, number).await?;
        let mut sessions = self.game.start(&deal, &assignment, pupil)?;
        for session in &mut sessions {
            session.assignment = Some(assignment.id.clone());
        }
        store::add_entry(&mut transaction, assignment.number, number, &sessions, now).await?;
        store::update_mark(&mut transaction, assignment.number, pupil).await?;
        transaction.commit().await?;
        Ok(number)
    }
}
