//! What a list's owner learns from the rounds played on it.

use std::cmp::Reverse;

use indexmap::IndexMap;
use jiff::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::Library;
use crate::failure::Result;
use crate::games::hangman::{Outcome, RoundResult};
use crate::store::{ListRow, PlayerId, timestamp};
use crate::text;

/// Results cover this many of the latest rounds.
const MAX_ROUNDS: i64 = 50_000;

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
    /// Their nickname, or else their name on the site.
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

struct PlayedRound {
    player: PlayerId,
    name: String,
    result: RoundResult,
    at: Timestamp,
}

impl Library {
    /// Sums up the rounds played on a list.
    pub async fn results(&self, list: &ListRow) -> Result<Results> {
        let (mut players, mut phrases) = (IndexMap::new(), IndexMap::new());
        for PlayedRound { player, name, result, at } in self.rounds(list).await? {
            let won = usize::from(result.outcome == Outcome::Won);
            // Pupils who share a computer differ by nickname, and namesakes by their browsers.
            let player = players.entry((name.to_lowercase(), player)).or_insert_with(|| PlayerResult {
                name,
                rounds: 0,
                won: 0,
                max_score: result.score,
                total_score: 0,
                last_played_at: at,
            });
            player.rounds += 1;
            player.won += won;
            player.max_score = player.max_score.max(result.score);
            player.total_score += result.score;
            let text = result.phrase;
            let phrase = phrases.entry(text.clone()).or_insert(PhraseResult { text, rounds: 0, lost: 0 });
            phrase.rounds += 1;
            phrase.lost += 1 - won;
        }
        players.sort_keys();
        phrases.sort_by_cached_key(|text, phrase| (Reverse(phrase.lost), phrase.rounds, text.clone()));
        Ok(Results { players: players.into_values().collect(), phrases: phrases.into_values().collect() })
    }

    /// Each round played on a list, newest first, as a CSV file.
    pub async fn results_csv(&self, list: &ListRow) -> Result<Vec<u8>> {
        let row = |PlayedRound { name, result, at, .. }| {
            let outcome = if result.outcome == Outcome::Won { "won" } else { "lost" };
            [name, result.phrase, outcome.into(), result.score.to_string(), result.misses.to_string(), at.to_string()]
        };
        let header = ["name", "phrase", "outcome", "score", "misses", "finished_at"];
        text::csv(header, self.rounds(list).await?.into_iter().map(row))
    }

    async fn rounds(&self, list: &ListRow) -> Result<Vec<PlayedRound>> {
        let round = |(player, name, entry, at): (PlayerId, String, String, i64)| {
            let result: RoundResult = serde_json::from_str(&entry)?;
            Ok(PlayedRound { player, name: result.nickname.clone().unwrap_or(name), result, at: timestamp(at) })
        };
        self.store.rounds_on(&list.id, MAX_ROUNDS).await?.into_iter().map(round).collect()
    }
}
