//! Who leads a contest, and who has sent the same moves as another.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use utoipa::ToSchema;

use super::Contest;
use super::entries::Entry;
use super::store::MovesRow;
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::classes::store::classes::ClassRow;
use crate::web::site::Site;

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
}

impl ContestStanding {
    /// Whether the class is told their name. While nobody has scored, everyone would share the first place.
    pub fn is_leader(&self) -> bool {
        const PODIUM_PLACES: usize = 3;
        self.rank <= PODIUM_PLACES && self.entry.score > 0.0
    }
}

impl Contest {
    /// The pupils who have entered, best first. It leaves `same_moves_as` empty.
    pub(super) async fn ranking(&self, site: &Site, class: &ClassRow) -> Result<Vec<ContestStanding>> {
        let games = site.store.counted_games(self.assignment.number).await?;
        let mut entries: HashMap<_, _> = Entry::all(self, games).into_iter().map(|it| (it.pupil(), it)).collect();
        let mut standings = Vec::new();
        for pupil in site.classes().pupils(class).await? {
            if let Some(entry) = entries.remove(&pupil.id) {
                standings.push(ContestStanding {
                    id: pupil.id,
                    name: pupil.name,
                    rank: 0,
                    entry,
                    same_moves_as: Vec::new(),
                });
            }
        }
        standings.sort_by(|one, other| other.entry.score.total_cmp(&one.entry.score));
        let means: Vec<f64> = standings.iter().map(|standing| standing.entry.score).collect();
        for standing in &mut standings {
            standing.rank = 1 + means.partition_point(|&mean| mean > standing.entry.score);
        }
        Ok(standings)
    }

    /// The ranking, with the copies marked.
    pub(super) async fn standings(&self, site: &Site, class: &ClassRow) -> Result<Vec<ContestStanding>> {
        let mut standings = self.ranking(site, class).await?;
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
