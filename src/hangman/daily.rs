//! The daily phrase: which day's is a player's now, and their streak.

use jiff::civil::Date;
use parlour_hangman::{Hangman, Outcome};
use serde::Serialize;
use utoipa::ToSchema;

use crate::base::failure::Result;
use crate::base::player::Player;
use crate::hangman::schemas;
use crate::sessions::GameSessions;

/// A player's standing with the daily phrase.
#[derive(Serialize, ToSchema)]
pub struct Daily {
    /// Today's date, in the site's time zone.
    pub date: String,
    /// How today's round ended, if it has.
    #[schema(required, value_type = Option<schemas::Outcome>)]
    pub outcome: Option<Outcome>,
    /// How many days in a row have been solved, up to today or yesterday.
    pub streak: usize,
}

impl GameSessions<Hangman> {
    pub async fn daily(&self, player: &Player) -> Result<Daily> {
        let days = self.store.daily_outcomes(player.id).await?;
        let current = self.daily_date(player).await?;
        let outcome = match days.first() {
            Some(&(date, outcome)) if date == current => Some(outcome),
            _ => None,
        };
        let excused = self.store.broken_days().await?;
        let clock = &self.store.clock;
        let today = clock.local(clock.now()).date();
        Ok(Daily { date: today.to_string(), outcome, streak: streak(current, &days, &excused) })
    }

    /// The day whose phrase is a player's now.
    ///
    /// It is today, unless the site's time zone has just been changed. A player may then have tried another day's
    /// phrase since today began, or a later day's, and that one stays theirs.
    pub(super) async fn daily_date(&self, player: &Player) -> Result<Date> {
        let clock = &self.store.clock;
        let today = clock.local(clock.now()).date();
        if !self.store.broken_days().await?.contains(&today) {
            return Ok(today);
        }
        let Some((date, begun_at)) = self.store.last_daily_try(player.id).await? else { return Ok(today) };
        let was_begun_today = clock.local(begun_at).date() == today;
        Ok(if date > today || was_begun_today { date } else { today })
    }
}

/// How many days in a row have been won. `days` is newest first.
fn streak(today: Date, days: &[(Date, Outcome)], excused: &[Date]) -> usize {
    // A streak survives an excused day that was not played, and today, which may still be.
    let may_be_missed = |date: Date| date == today || excused.contains(&date);
    let mut calendar = std::iter::successors(Some(today), |date| date.yesterday().ok());
    let mut streak = 0;
    for &(played, outcome) in days {
        let due = calendar.find(|&date| date == played || !may_be_missed(date));
        if outcome != Outcome::Won || due != Some(played) {
            break;
        }
        streak += 1;
    }
    streak
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Lost, Won};
    use super::*;

    #[test]
    fn a_streak_ends_at_a_loss_or_a_day_off() {
        let march = |day| jiff::civil::date(2027, 3, day);
        let streak_of = |days: &[(i8, Outcome)]| {
            streak(march(9), &days.iter().map(|&(day, outcome)| (march(day), outcome)).collect::<Vec<_>>(), &[march(3)])
        };
        assert_eq!(streak_of(&[(9, Won), (8, Won), (6, Won)]), 2);
        assert_eq!(streak_of(&[(8, Won), (7, Won), (6, Lost), (5, Won)]), 2);
        assert_eq!(streak_of(&[(9, Lost), (8, Won)]), 0);
        assert_eq!(streak_of(&[(7, Won)]), 0);
        assert_eq!(streak_of(&[8, 7, 6, 5, 4, 2].map(|day| (day, Won))), 6);
    }
}
