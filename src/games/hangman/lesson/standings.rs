//! Who is ahead. What a whole room is shown never says who is last.

use std::cmp::Reverse;

use serde::Serialize;

use super::Lesson;
use super::pupil::Pupil;

/// The pupils at the top.
pub struct Leaders<'a> {
    /// Each with their place, which equal scores share.
    pub named: Vec<(usize, &'a Pupil)>,
    /// How many others have the same score as the last of those.
    pub level_with_them: usize,
}

/// A team's standing.
#[derive(Clone, Serialize, utoipa::ToSchema)]
pub struct Team {
    /// From 1.
    pub number: u8,
    /// The mean of its players' scores, or 0 if it has none.
    pub score: f64,
    /// How many players it has.
    pub size: usize,
}

impl Lesson {
    /// Up to `most` pupils who have points, the best first. Among equals, whoever was done sooner comes first.
    pub fn leaders(&self, most: usize) -> Leaders<'_> {
        let mut ranked: Vec<(i64, &Pupil)> = self.pupils.iter().map(|pupil| (pupil.score(), &**pupil)).collect();
        ranked.sort_by_key(|&(score, pupil)| (Reverse(score), pupil.ticket));
        let [best, worst] = [ranked.first(), ranked.last()].map(|end| end.map(|&(score, _)| score));
        let is_last = |score| Some(score) == worst && best != worst;
        let named = ranked.iter().take(self.nameable(most)).take_while(|it| it.0 > 0 && !is_last(it.0)).count();
        let (named, others) = ranked.split_at(named);
        let place = |score| 1 + named.iter().filter(|&&(other, _)| other > score).count();
        Leaders {
            named: named.iter().map(|&(score, pupil)| (place(score), pupil)).collect(),
            level_with_them: others.iter().filter(|other| named.last().is_some_and(|last| last.0 == other.0)).count(),
        }
    }

    /// Up to `most` of those who have won the latest round, the first to do so first.
    pub fn first_finders(&self, most: usize) -> Vec<&Pupil> {
        let has_won = |pupil: &&Pupil| self.latest_phrase().and_then(|it| pupil.mark(it)).is_some_and(|it| it.is_won());
        let mut finders: Vec<&Pupil> = self.pupils.iter().map(|pupil| &**pupil).filter(has_won).collect();
        finders.sort_by_key(|pupil| pupil.ticket);
        finders.truncate(self.nameable(most));
        finders
    }

    /// Every team, in order of number.
    pub fn teams(&self) -> Vec<Team> {
        let team = |number| {
            let members = self.pupils.iter().filter(|pupil| pupil.team == Some(number));
            let (size, total) = members.fold((0, 0), |(size, total), pupil| (size + 1, total + pupil.score()));
            Team { number, size, score: total as f64 / size.max(1) as f64 }
        };
        (1..=self.plan.teams).map(team).collect()
    }

    /// Naming more than half of a small class would point at whoever is left.
    fn nameable(&self, most: usize) -> usize {
        most.min(self.pupils.len().div_ceil(2))
    }
}
