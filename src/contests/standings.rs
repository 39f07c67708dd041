//! Who leads a contest, and who has sent the same moves as another.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use utoipa::ToSchema;

use super::Contest;
use super::entries::Entry;
use super::store::MovesRow;
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::web::site::Site;

const PODIUM_PLACES: usize = 3;
/// A tie is not named if it would make more leaders than this, as when a class enters the example bot.
const MAX_LEADERS: usize = 5;

/// A pupil, with their latest entry.
#[derive(Serialize, ToSchema)]
pub struct ContestStanding {
    /// The pupil's id.
    #[schema(value_type = i64)]
    pub id: PlayerId,
    pub name: String,
    /// Equal means share a rank.
    pub rank: usize,
    #[serde(flatten)]
    pub entry: Entry,
    /// Those who sent the very same moves in more than half of the games of any one entry.
    pub same_moves_as: Vec<String>,
    /// Whether the class is told their name.
    #[serde(skip)]
    pub is_leader: bool,
}

impl Contest {
    /// The pupils who have entered, best first. It leaves `same_moves_as` empty.
    pub(super) async fn ranking(&self, site: &Site) -> Result<Vec<ContestStanding>> {
        let games = site.store.counted_games(self.assignment.number).await?;
        let mut entries: HashMap<_, _> = Entry::all(self, games).into_iter().map(|it| (it.pupil(), it)).collect();
        let mut standings = Vec::new();
        for (id, name) in site.store.pupils_marked_at(self.assignment.number).await? {
            let Some(entry) = entries.remove(&id) else { continue };
            standings.push(ContestStanding { id, name, rank: 0, entry, same_moves_as: Vec::new(), is_leader: false });
        }
        standings.sort_by(|one, other| other.entry.score.total_cmp(&one.entry.score));
        let means: Vec<f64> = standings.iter().map(|standing| standing.entry.score).collect();
        for standing in &mut standings {
            let score = standing.entry.score;
            standing.rank = 1 + means.partition_point(|&mean| mean > score);
            let at_least_as_good = means.partition_point(|&mean| mean >= score);
            standing.is_leader = standing.rank <= PODIUM_PLACES && at_least_as_good <= MAX_LEADERS && score > 0.0;
        }
        Ok(standings)
    }

    /// The ranking, with the copies marked.
    pub(super) async fn standings(&self, site: &Site) -> Result<Vec<ContestStanding>> {
        let mut standings = self.ranking(site).await?;
        let pairs = pairs_with_same_moves(&site.store.contest_moves(self.assignment.number).await?);
        let names: Vec<_> = standings.iter().map(|standing| (standing.id, standing.name.clone())).collect();
        for standing in &mut standings {
            let alike = names.iter().filter(|(other, _)| pairs.contains(&(standing.id, *other)));
            standing.same_moves_as = alike.map(|(_, name)| name.clone()).collect();
        }
        Ok(standings)
    }
}

/// Each pair is there in both orders. Earlier entries count too, since the pupil who was copied may have entered again.
fn pairs_with_same_moves(games: &[MovesRow]) -> HashSet<(PlayerId, PlayerId)> {
    let mut pairs = HashSet::new();
    for same_number in games.chunk_by(|one, other| one.entry == other.entry) {
        let entries: Vec<&[MovesRow]> = same_number.chunk_by(|one, other| one.player_id == other.player_id).collect();
        for (index, one) in entries.iter().enumerate() {
            for other in entries[..index].iter().filter(|other| are_mostly_the_same(one, other)) {
                pairs.insert((one[0].player_id, other[0].player_id));
                pairs.insert((other[0].player_id, one[0].player_id));
            }
        }
    }
    pairs
}

/// Changing one game of ten does not hide a copy, and one game of ten that happens to be the same is none.
fn are_mostly_the_same(one: &[MovesRow], other: &[MovesRow]) -> bool {
    let same = one.iter().zip(other).filter(|(one, other)| one.moves.is_some() && one.moves == other.moves);
    2 * same.count() > one.len()
}
