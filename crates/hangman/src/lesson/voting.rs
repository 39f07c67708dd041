//! Playing together: one board, on which the guess with most votes is played.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::Serialize;

use super::act::Objection;
use super::attempt::Attempt;
use super::pupil::{Mark, Pupil};
use super::{Lesson, Time};
use crate::{MISS_COST, POINTS_PER_PLACE, Place, Round};

/// The votes for one guess.
#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct VoteCount {
    /// Null for a guess at the whole phrase, whose words only its voters see.
    #[schema(required)]
    pub letter: Option<char>,
    /// How many pupils are for it.
    pub count: usize,
}

/// What two votes share if they are for the same guess.
#[derive(PartialEq, Eq, Hash)]
enum Choice {
    Key(Option<char>),
    Spelling(String),
}

impl Lesson {
    /// The open vote, with the guess that is winning first.
    pub fn votes(&self) -> Vec<VoteCount> {
        let letter = |choice| if let Choice::Key(key) = choice { key } else { None };
        self.ballot().into_iter().map(|(choice, (_, count))| VoteCount { letter: letter(choice), count }).collect()
    }

    /// Casts a vote, or changes one.
    pub(super) fn vote(&mut self, player: i64, attempt: &Attempt, now: Time) -> Result<(), Objection> {
        let place = self.place_of(player)?;
        attempt.play_on(&mut self.open_shared_round()?.clone())?;
        // Sent again, a vote keeps its place in the order.
        if self.pupils[place].vote.as_ref().is_some_and(|vote| self.choice(vote) == self.choice(attempt)) {
            return Ok(());
        }
        let attempt = match self.choice(attempt) {
            Choice::Key(key) => Attempt::Letter(key.into_iter().collect()),
            Choice::Spelling(_) => attempt.clone(),
        };
        let (ticket, pupil) = (self.next_ticket(), self.pupil_mut(place));
        (pupil.vote, pupil.ticket) = (Some(attempt), ticket);
        if self.stage.deadline.is_none() {
            self.start_clock(now);
        }
        Ok(())
    }

    pub(super) fn tally(&mut self, now: Time) -> Result<(), Objection> {
        self.require_round()?;
        if self.pupils.iter().all(|pupil| pupil.vote.is_none()) {
            return Err(Objection::NoVotes);
        }
        self.close_vote(now);
        Ok(())
    }

    /// Plays the winning guess. If nobody has voted, nothing is lost: the clock waits for the first vote.
    pub(super) fn close_vote(&mut self, now: Time) {
        let winner = self.ballot().into_values().next().map(|(attempt, _)| attempt.clone());
        let (Some(winner), Some(phrase), Some(before)) = (winner, self.latest_phrase(), self.stage.shared.clone())
        else {
            self.stage_mut().deadline = None;
            return;
        };
        let after = played(&before, &winner);
        let class = Mark::of(&after);
        for place in 0..self.pupils.len() {
            if self.pupils[place].vote.is_none() && self.pupils[place].mark(phrase).is_none() {
                continue;
            }
            let pupil = self.pupil_mut(place);
            if let Some(vote) = pupil.vote.take() {
                pay_for_vote(pupil, phrase, &before, &played(&before, &vote));
            }
            pupil.mark_mut(phrase).share_in(class);
        }
        self.stage_mut().shared = Some(after);
        if class.outcome.is_some() { self.end_round() } else { self.start_clock(now) }
    }

    /// The class finds or misses a phrase as one, so at a round's end even those who never voted get its mark.
    pub(super) fn mark_whole_class(&mut self) {
        let (Some(round), Some(phrase)) = (&self.stage.shared, self.latest_phrase()) else { return };
        let class = Mark::of(round);
        for place in 0..self.pupils.len() {
            let pupil = self.pupil_mut(place);
            pupil.mark_mut(phrase).share_in(class);
            pupil.paid_places.clear();
        }
    }

    pub(super) fn show_shared_hint(&mut self) -> Result<(), Objection> {
        let mut round = self.open_shared_round()?.clone();
        round.show_hint()?;
        self.stage_mut().shared = Some(round);
        Ok(())
    }

    fn open_shared_round(&self) -> Result<&Round, Objection> {
        self.require_round()?;
        self.stage.shared.as_ref().ok_or(Objection::NoRound)
    }

    /// Each guess with its count: the most votes first, and among equals the earliest.
    fn ballot(&self) -> IndexMap<Choice, (&Attempt, usize)> {
        let mut votes: Vec<_> = self.pupils.iter().filter_map(|it| Some((it.ticket, it.vote.as_ref()?))).collect();
        votes.sort_by_key(|&(ticket, _)| ticket);
        let mut ballot = IndexMap::new();
        for (_, attempt) in votes {
            ballot.entry(self.choice(attempt)).or_insert((attempt, 0)).1 += 1;
        }
        ballot.sort_by_key(|_, &(_, count)| Reverse(count));
        ballot
    }

    fn choice(&self, attempt: &Attempt) -> Choice {
        let language = self.plan.alphabet.language();
        match attempt {
            Attempt::Letter(letter) => Choice::Key(language.key(letter.trim())),
            Attempt::Phrase(phrase) => Choice::Spelling(language.spelling(phrase)),
        }
    }
}

/// A pupil earns what their own vote would have, even if the class chose another, but only once for each place.
fn pay_for_vote(pupil: &mut Pupil, phrase: usize, before: &Round, with_vote: &Round) {
    let still_hidden = hidden_places(with_vote);
    let mut earned = hidden_places(before);
    earned.retain(|place| !still_hidden.contains(place) && !pupil.paid_places.contains(place));
    let misses = with_vote.misses() - before.misses();

    let mark = pupil.mark_mut(phrase);
    mark.score += earned.len() as i64 * POINTS_PER_PLACE - misses as i64 * MISS_COST;
    mark.misses += misses;
    pupil.paid_places.extend(earned);
}

fn hidden_places(round: &Round) -> Vec<usize> {
    let places = round.places_showing(false).into_iter().enumerate();
    places.filter(|(_, place)| *place == Place::Hidden).map(|(index, _)| index).collect()
}

/// A round as a vote would leave it. Each was tried on this very board when it was cast.
fn played(round: &Round, vote: &Attempt) -> Round {
    let mut round = round.clone();
    drop(vote.play_on(&mut round));
    round
}
