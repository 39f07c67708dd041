//! What a list's owner learns from the rounds played on it.

use std::cmp::Reverse;

use futures_util::{Stream, TryStreamExt};
use indexmap::IndexMap;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::Lists;
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::paging;
use crate::base::player::PlayerId;
use crate::hangman::store::lists::ListRow;
use crate::hangman::store::results::{OwnRoundRow, ResultRow};

/// The rounds played on a list, by player and by phrase.
#[derive(Serialize, ToSchema)]
pub struct Results {
    /// Who played, by name.
    pub players: Vec<PlayerResult>,
    /// The phrases that came up, most often lost first.
    pub phrases: Vec<PhraseResult>,
}

/// How one player did.
#[derive(Serialize, ToSchema)]
pub struct PlayerResult {
    /// Their nickname, or else their name on the site. It is empty if they have deleted their account. A pupil of a
    /// class that is not yours is `A pupil`, unless they gave a nickname.
    pub name: String,
    /// How many rounds they finished.
    pub rounds: usize,
    /// How many of those they won.
    pub won: usize,
    /// How many other rounds they stopped or discarded after a guess.
    pub given_up: usize,
    /// Whether they are the list's owner.
    pub is_owner: bool,
    /// Their best finished round, or 0 if they have none.
    pub max_score: i64,
    /// All their finished rounds together.
    pub total_score: i64,
    /// When they last finished one, or gave one up.
    #[schema(value_type = String, format = DateTime)]
    pub last_played_at: Timestamp,
}

/// How one phrase fared.
#[derive(Serialize, ToSchema)]
pub struct PhraseResult {
    /// The phrase.
    pub text: String,
    /// How many rounds it came up in.
    pub rounds: usize,
    /// How many of those were lost.
    pub lost: usize,
    /// How many of those were given up, where such rounds are counted.
    #[serde(skip)]
    pub given_up: usize,
}

/// Which rounds go into the figures for each phrase.
#[derive(Clone, Copy)]
pub enum Counted {
    /// Everyone's finished ones.
    Finished,
    /// Everyone's but the owner's, finished or given up.
    ByTheClass,
}

impl PlayerResult {
    /// A player with nothing counted yet. `round` is their latest.
    fn new(round: &ResultRow, is_owner: bool) -> Self {
        let name = round.name.clone();
        let last_played_at = timestamp(round.finished_at);
        Self { name, rounds: 0, won: 0, given_up: 0, is_owner, max_score: 0, total_score: 0, last_played_at }
    }

    fn add(&mut self, round: &ResultRow) {
        if round.given_up {
            self.given_up += 1;
            return;
        }
        self.max_score = if self.rounds == 0 { round.score } else { self.max_score.max(round.score) };
        self.rounds += 1;
        self.won += usize::from(round.won);
        self.total_score += round.score;
    }
}

impl Results {
    /// The most memory that summing up a list's rounds, and showing the sums, can take.
    pub fn bytes_for(list: &ListRow) -> usize {
        const BYTES_PER_ROUND: usize = 900;
        list.result_count as usize * BYTES_PER_ROUND
    }
}

impl Lists {
    /// Sums up the rounds played on a list.
    pub async fn results(&self, list: &ListRow, counted: Counted) -> Result<Results> {
        let mut players = IndexMap::new();
        let mut phrases = IndexMap::new();
        let mut rounds = std::pin::pin!(self.rounds(list));
        while let Some(round) = rounds.try_next().await? {
            let is_owner = list.owner_id == Some(round.player_id);
            // Pupils who share a computer differ by nickname, and namesakes by their browsers.
            let key = (round.name.to_lowercase(), round.player_id);
            players.entry(key).or_insert_with(|| PlayerResult::new(&round, is_owner)).add(&round);
            let is_counted = match counted {
                Counted::Finished => !round.given_up,
                Counted::ByTheClass => !is_owner,
            };
            if is_counted {
                let unplayed = PhraseResult { text: round.phrase.clone(), rounds: 0, lost: 0, given_up: 0 };
                let phrase = phrases.entry(round.phrase).or_insert(unplayed);
                phrase.rounds += 1;
                phrase.lost += usize::from(!round.won && !round.given_up);
                phrase.given_up += usize::from(round.given_up);
            }
        }
        players.sort_keys();
        let hardness = |phrase: &PhraseResult| (Reverse(phrase.lost + phrase.given_up), phrase.rounds);
        phrases.sort_unstable_by(|text, phrase, other_text, other| {
            (hardness(phrase), text).cmp(&(hardness(other), other_text))
        });
        Ok(Results { players: players.into_values().collect(), phrases: phrases.into_values().collect() })
    }

    /// Each round that a player has played on anybody's list, newest first.
    pub fn rounds_of(&self, player: PlayerId) -> impl Stream<Item = Result<OwnRoundRow>> {
        paging::items(i64::MAX, move |before| async move { Ok(self.store.results_of(player, before).await?) })
    }

    /// Each round played on a list, newest first.
    pub fn rounds(&self, list: &ListRow) -> impl Stream<Item = Result<ResultRow>> {
        paging::items(i64::MAX, async |before| Ok(self.store.results(&list.id, before).await?))
    }
}
