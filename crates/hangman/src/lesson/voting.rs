//! Playing together: one board, on which the guess with most votes is played.

use std::cmp::Reverse;

use indexmap::IndexMap;
use parlour_room::{PlayerId, Time};
use schemars::JsonSchema;
use serde::Serialize;

use super::Lesson;
use super::attempt::Attempt;
use super::error::LessonError;
use super::pupil::{Mark, Pupil};
use crate::{MISS_COST, POINTS_PER_PLACE, Place, Round};

/// The votes for one guess.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct VoteCount {
    /// Null for a guess at the whole phrase, whose words only its voters see.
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

/// The votes for one choice.
struct Support<'a> {
    /// The choice as its first voter typed it.
    attempt: &'a Attempt,
    count: usize,
}

impl Lesson {
    /// The open vote, with the guess that is winning first.
    pub fn votes(&self) -> Vec<VoteCount> {
        let mut votes = Vec::new();
        for (choice, support) in self.ballot() {
            let letter = match choice {
                Choice::Key(key) => key,
                Choice::Spelling(_) => None,
            };
            votes.push(VoteCount { letter, count: support.count });
        }
        votes
    }

    /// Casts a vote, or changes one.
    pub(super) fn vote(&mut self, player: PlayerId, attempt: &Attempt, now: Time) -> Result<(), LessonError> {
        let index = self.roster.index_of(player)?;
        let mut trial = self.open_shared_round()?.clone();
        attempt.play_on(&mut trial)?;

        let choice = self.choice(attempt);
        // Sent again, a vote keeps its place in the order.
        if self.roster.pupil(index).vote().is_some_and(|vote| self.choice(vote) == choice) {
            return Ok(());
        }
        let vote = match choice {
            Choice::Key(key) => Attempt::Letter(key.map(String::from).unwrap_or_default()),
            Choice::Spelling(_) => attempt.clone(),
        };
        let ticket = self.next_ticket();
        let pupil = self.roster.pupil_mut(index);
        pupil.vote = Some(vote);
        pupil.ticket = ticket;
        if self.roster.status().deadline.is_none() {
            self.start_clock(now);
        }
        Ok(())
    }

    pub(super) fn tally(&mut self, now: Time) -> Result<(), LessonError> {
        self.require_round()?;
        if self.roster.pupils().all(|pupil| pupil.vote.is_none()) {
            return Err(LessonError::NoVotes);
        }
        self.close_vote(now);
        Ok(())
    }

    /// Plays the winning guess. If nobody has voted, nothing is lost: the clock waits for the first vote.
    pub(super) fn close_vote(&mut self, now: Time) {
        let winner = self.ballot().first().map(|(_, support)| support.attempt.clone());
        let (Some(winner), Some(phrase), Some(before)) = (winner, self.latest_phrase(), self.stage.shared.clone())
        else {
            self.roster.set_deadline(None);
            return;
        };
        let after = played(&before, &winner);
        let class = Mark::of(&after);
        for index in 0..self.roster.len() {
            let pupil = self.roster.pupil(index);
            let has_taken_part = pupil.vote.is_some() || pupil.mark(phrase).is_some();
            if !has_taken_part {
                continue;
            }
            let pupil = self.roster.pupil_mut(index);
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
        for index in 0..self.roster.len() {
            if !self.roster.pupil(index).seat.is_present() {
                continue;
            }
            let pupil = self.roster.pupil_mut(index);
            pupil.mark_mut(phrase).share_in(class);
            pupil.paid_places.clear();
        }
    }

    pub(super) fn show_shared_hint(&mut self) -> Result<(), LessonError> {
        let mut round = self.open_shared_round()?.clone();
        round.show_hint()?;
        self.stage_mut().shared = Some(round);
        Ok(())
    }

    fn open_shared_round(&self) -> Result<&Round, LessonError> {
        self.require_round()?;
        self.stage.shared.as_ref().ok_or(LessonError::NoRound)
    }

    /// Each guess with its count: the most votes first, and among equals the earliest.
    fn ballot(&self) -> IndexMap<Choice, Support<'_>> {
        let mut voters: Vec<&Pupil> = self.roster.pupils().filter(|pupil| pupil.vote.is_some()).collect();
        voters.sort_by_key(|pupil| pupil.ticket);
        let mut ballot = IndexMap::new();
        for attempt in voters.into_iter().filter_map(Pupil::vote) {
            let support = ballot.entry(self.choice(attempt)).or_insert(Support { attempt, count: 0 });
            support.count += 1;
        }
        ballot.sort_by_key(|_, support| Reverse(support.count));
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

/// A round as a vote would leave it.
fn played(round: &Round, vote: &Attempt) -> Round {
    let mut round = round.clone();
    // It cannot be refused, since it was tried on this very board when it was cast.
    let _ = vote.play_on(&mut round);
    round
}
