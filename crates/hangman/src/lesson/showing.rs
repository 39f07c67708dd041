//! What each audience may see of the phrase. Until a live round ends, only a winner's own board holds it.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::ToSchema;

use super::Lesson;
use super::act::Turn;
use super::plan::Style;
use super::pupil::{Board, Pupil};
use crate::{Outcome, Place, Round, RoundView, Verdict};

/// How a room stands. In homework it is the asker's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RoomPhase)]
pub enum Phase {
    /// No round has begun.
    Lobby,
    /// A round is open.
    Round,
    /// The latest round is over.
    Between,
    /// The room is over.
    Ended,
}

/// A board, as whoever plays on it sees it.
pub struct BoardView {
    /// The round.
    pub round: RoundView,
    /// What became of its last guess.
    pub verdict: Option<Verdict>,
    /// Whether it counts for no marks.
    pub is_practice: bool,
}

/// The latest live round, as a whole room may see it.
#[derive(Serialize, ToSchema)]
pub struct Puzzle {
    /// Counted from 1.
    pub number: usize,
    /// The phrase with `*` for every letter.
    pub pattern: String,
    /// Each place: hidden while the round is open, and then shown.
    #[serde(skip)]
    pub places: Vec<Place>,
    /// What kind of thing the phrase is.
    #[schema(required)]
    pub category: Option<String>,
    /// The answer, once the round is over.
    #[schema(required)]
    pub phrase: Option<String>,
    /// Its hint, likewise.
    #[schema(required)]
    pub hint: Option<String>,
}

impl Lesson {
    /// How the room stands for a pupil, or for somebody with no seat.
    pub fn phase_for(&self, pupil: Option<&Pupil>) -> Phase {
        let (has_begun, is_open) = match (self.plan.style, pupil.and_then(|pupil| pupil.board.as_ref())) {
            (Style::Homework, board) => (board.is_some(), board.is_some_and(|board| board.round.outcome().is_none())),
            _ => (self.stage.round > 0, self.stage.is_round_open),
        };
        match (has_begun, is_open) {
            _ if self.stage.has_ended => Phase::Ended,
            (false, _) => Phase::Lobby,
            (true, true) => Phase::Round,
            (true, false) => Phase::Between,
        }
    }

    /// The shared board, or else the pupil's own.
    pub fn board_for(&self, pupil: Option<&Pupil>) -> Option<BoardView> {
        if let Some(round) = &self.stage.shared {
            return Some(self.show(round, self.stage.round, self.stage.is_round_open));
        }
        let (pupil, board) = (pupil?, self.own_board(pupil?)?);
        let number = match self.plan.style {
            Style::Homework if !board.is_practice => pupil.dealt,
            Style::Homework => pupil.practised,
            Style::Race | Style::Together => self.stage.round,
        };
        Some(BoardView { is_practice: board.is_practice, ..self.show(&board.round, number, self.is_in_play(&board)) })
    }

    /// The latest live round, if one has begun.
    pub fn puzzle(&self) -> Option<Puzzle> {
        let (blank, is_over) = (self.plan.round_on(self.latest_phrase()?)?, !self.stage.is_round_open);
        let as_found = |place| if let Place::Missed(text) = place { Place::Found(text) } else { place };
        Some(Puzzle {
            number: self.stage.round,
            pattern: blank.pattern(),
            places: blank.places_showing(is_over).into_iter().map(as_found).collect(),
            category: blank.phrase.category,
            phrase: is_over.then_some(blank.phrase.text),
            hint: blank.phrase.hint.filter(|_| is_over),
        })
    }

    /// The turn at which a player's next move is chosen.
    pub fn turn_of(&self, player: i64) -> Turn {
        let pupil = self.pupil(player);
        let own = pupil.and_then(|pupil| pupil.board.as_ref()).filter(|board| self.is_latest(board));
        let guesses = self.stage.shared.as_ref().or(own.map(|board| &board.round)).map_or(0, |it| it.guesses.len());
        Turn::at(self.stage.round + pupil.map_or(0, |pupil| pupil.dealt + pupil.practised), guesses)
    }

    /// In a race, a board is blank until its first move, so a new round and a latecomer need nothing dealt.
    pub(super) fn own_board<'a>(&self, pupil: &'a Pupil) -> Option<Cow<'a, Board>> {
        if let Some(board) = pupil.board.as_ref().filter(|board| self.is_latest(board)) {
            return Some(Cow::Borrowed(board));
        }
        let phrase = self.latest_phrase()?;
        Some(Cow::Owned(Board { phrase, round: self.plan.round_on(phrase)?, is_practice: false }))
    }

    /// Whether a pupil's latest board has not been cut short by the end of the round or of the lesson.
    pub(super) fn is_in_play(&self, board: &Board) -> bool {
        match self.plan.style {
            Style::Homework => board.is_practice || !self.stage.has_ended,
            Style::Race | Style::Together => self.stage.is_round_open,
        }
    }

    fn is_latest(&self, board: &Board) -> bool {
        self.plan.style == Style::Homework || Some(board.phrase) == self.latest_phrase()
    }

    fn show(&self, round: &Round, number: usize, is_in_play: bool) -> BoardView {
        let (mut view, phrase) = (RoundView::of(round, number as u32, self.plan.figure), &round.phrase);
        match view.outcome {
            None if !is_in_play => {
                (view.outcome, view.places) = (Some(Outcome::Lost), round.places_showing(true));
                (view.phrase, view.hint) = (Some(phrase.text.clone()), phrase.hint.clone());
            }
            // Otherwise the quickest way to the answer would be for one pupil to lose on purpose.
            Some(Outcome::Lost) if is_in_play && self.plan.style == Style::Race => {
                (view.phrase, view.places) = (None, round.places_showing(false));
                view.hint = view.hint.filter(|_| round.hint_shown);
            }
            _ => {}
        }
        BoardView { round: view, verdict: Verdict::on(round), is_practice: false }
    }
}
