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
use crate::base::pages;
use crate::store::{ListRow, ResultRow};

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
    /// Their nickname, or else their name on the site. It is empty if they have deleted their account.
    pub name: String,
    /// How many rounds they finished.
    pub rounds: usize,
    /// How many of those they won.
    pub won: usize,
    /// Their best round.
    pub max_score: i64,
    /// All their rounds together.
    pub total_score: i64,
    /// When they last finished one.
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
    pub async fn results(&self, list: &ListRow) -> Result<Results> {
        let (mut players, mut phrases) = (IndexMap::new(), IndexMap::new());
        let mut rounds = std::pin::pin!(self.rounds(list));
        while let Some(ResultRow { player_id, name, phrase: text, won, score, finished_at, .. }) =
            rounds.try_next().await?
        {
            let won = usize::from(won == 1);
            // Pupils who share a computer differ by nickname, and namesakes by their browsers.
            let player = players.entry((name.to_lowercase(), player_id)).or_insert_with(|| PlayerResult {
                name,
                rounds: 0,
                won: 0,
                max_score: score,
                total_score: 0,
                last_played_at: timestamp(finished_at),
            });
            player.rounds += 1;
            player.won += won;
            player.max_score = player.max_score.max(score);
            player.total_score += score;

            let phrase = phrases.entry(text.clone()).or_insert(PhraseResult { text, rounds: 0, lost: 0 });
            phrase.rounds += 1;
            phrase.lost += 1 - won;
        }
        players.sort_keys();
        let hardness = |phrase: &PhraseResult| (Reverse(phrase.lost), phrase.rounds);
        phrases.sort_unstable_by(|text, phrase, other_text, other| {
            (hardness(phrase), text).cmp(&(hardness(other), other_text))
        });
        Ok(Results { players: players.into_values().collect(), phrases: phrases.into_values().collect() })
    }

    /// Each round played on a list, newest first.
    pub fn rounds(&self, list: &ListRow) -> impl Stream<Item = Result<ResultRow>> {
        pages::items(i64::MAX, async |before| Ok(self.store.results(&list.id, before).await?))
    }
}
