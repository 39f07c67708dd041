//! Who is ahead. What a whole room is shown never says who is last.

use std::cmp::Reverse;

use parlour_room::SeatId;
use schemars::JsonSchema;
use serde::Serialize;

use super::Lesson;
use super::plan::Style;
use super::pupil::Pupil;
use super::showing::Phase;

/// How many pupils or teams are named between rounds.
const STANDINGS: usize = 5;
/// How many pupils or teams are named at the end.
const PODIUM: usize = 3;

/// The pupils or the teams at the top.
pub struct Leaders<T> {
    /// Each with their place, which equal scores share.
    pub named: Vec<(usize, T)>,
    /// How many others have the same score as the last of those.
    pub level_with_them: usize,
}

/// A team's standing.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Team {
    /// From 1.
    pub number: u8,
    /// The mean of its players' scores, or 0 if it has none.
    pub score: f64,
    /// How many players it has.
    pub size: usize,
}

impl Team {
    /// Its score as it is shown and ranked, to one decimal place.
    pub fn shown_score(&self) -> f64 {
        // Adding zero turns a rounded -0 into 0.
        (self.score * 10.0).round() / 10.0 + 0.0
    }
}

impl Lesson {
    /// The best pupils who have points. Among equals, whoever was done sooner comes first.
    pub fn leaders(&self) -> Leaders<&Pupil> {
        let mut ranked: Vec<(i64, &Pupil)> = self.roster.attending().map(|pupil| (pupil.score(), pupil)).collect();
        ranked.sort_by_key(|&(score, pupil)| (Reverse(score), pupil.ticket));
        let scores: Vec<i64> = ranked.iter().map(|&(score, _)| score).collect();
        let is_everyone_level = scores.first() == scores.last();

        let mut named = Vec::new();
        for &(score, pupil) in ranked.iter().take(self.max_named_pupils()) {
            let is_last = !is_everyone_level && scores.last() == Some(&score);
            if score <= 0 || is_last {
                break;
            }
            let ahead = scores.iter().filter(|&&other| other > score).count();
            named.push((ahead + 1, pupil));
        }
        let (named_scores, other_scores) = scores.split_at(named.len());
        let level_with_them = other_scores.iter().filter(|&score| named_scores.last() == Some(score)).count();
        Leaders { named, level_with_them }
    }

    /// The first of those who have won the latest round.
    pub fn first_finders(&self) -> Vec<&Pupil> {
        let Some(phrase) = self.latest_phrase() else { return Vec::new() };
        let mut finders: Vec<&Pupil> = self.roster.pupils().filter(|pupil| pupil.has_found(phrase)).collect();
        finders.sort_by_key(|pupil| pupil.ticket);
        finders.truncate(self.max_named_pupils());
        finders
    }

    /// The leaders whom the projector of a live lesson names just now. Nobody else's score is for a pupil to see.
    pub fn named_leaders(&self) -> Vec<SeatId> {
        if self.is_test() {
            return Vec::new();
        }
        let leaders = self.leaders().named.into_iter().map(|(_, pupil)| pupil.seat.id);
        match (self.plan.style, self.phase_for(None)) {
            (Style::Homework, _) | (_, Phase::Lobby) => Vec::new(),
            (_, Phase::Round) => {
                let finders = self.first_finders();
                leaders.filter(|&seat| finders.iter().any(|finder| finder.seat.id == seat)).collect()
            }
            (_, Phase::Between | Phase::Ended) => leaders.collect(),
        }
    }

    /// Every team, in order of number.
    pub fn teams(&self) -> Vec<Team> {
        self.teams_by(Pupil::score)
    }

    /// Every team, scored by whichever of each pupil's points are to count.
    pub fn teams_by(&self, points_of: impl Fn(&Pupil) -> i64) -> Vec<Team> {
        let team = |number| {
            let size = self.roster.team_size(number);
            let total: i64 = self.roster.members_of(number).map(&points_of).sum();
            Team { number, size, score: total as f64 / size.max(1) as f64 }
        };
        self.roster.teams().map(team).collect()
    }

    /// The best teams. Teams that tie are never told apart.
    pub fn leading_teams(&self) -> Leaders<Team> {
        let mut teams = self.teams();
        teams.retain(|team| team.size > 0);
        teams.sort_by(|one, other| other.shown_score().total_cmp(&one.shown_score()));
        let place_of = |team: &Team| 1 + teams.iter().filter(|other| other.shown_score() > team.shown_score()).count();
        let last_place = teams.last().map_or(0, place_of);

        // Where a team is one pupil, the last must not be told even by who is left out.
        let has_lone_pupil = teams.iter().any(|team| team.size == 1);
        let mut named = Vec::new();
        for team in &teams {
            let place = place_of(team);
            let is_clear_of_last = place <= teams.len().div_ceil(2) && place < last_place;
            if !has_lone_pupil || place == 1 || is_clear_of_last {
                named.push((place, team.clone()));
            }
        }

        let others = named.split_off(named.len().min(self.places_on_show()));
        let lowest_named = named.last().map(|&(place, _)| place);
        let level_with_them = others.iter().filter(|(place, _)| Some(*place) == lowest_named).count();
        Leaders { named, level_with_them }
    }

    fn places_on_show(&self) -> usize {
        if self.has_ended() { PODIUM } else { STANDINGS }
    }

    /// Naming more than half of a small class would point at whoever is left.
    fn max_named_pupils(&self) -> usize {
        self.places_on_show().min(self.roster.attending().count().div_ceil(2))
    }
}
