//! What each audience may see of the phrase. Until a live round ends, only a winner's own board holds it.

use std::borrow::Cow;

use parlour_room::PlayerId;
use schemars::JsonSchema;
use serde::Serialize;

use super::Lesson;
use super::action::RoomTurn;
use super::plan::Style;
use super::pupil::{Board, Pupil};
use crate::{Outcome, Place, Round, RoundView, Verdict};

/// How a room stands. In homework it is the asker's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "RoomPhase")]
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
    pub round: RoundView,
    /// What became of its last guess.
    pub verdict: Option<Verdict>,
    /// Whether it counts for no marks.
    pub is_practice: bool,
    /// The pupil's answer in a test, once it has been marked.
    pub typed: Option<String>,
    /// A word of a test that has no clue, for the pupil's browser to speak.
    pub to_speak: Option<String>,
}

/// The latest live round, as a whole room may see it.
#[derive(Serialize, JsonSchema)]
pub struct Puzzle {
    /// Counted from 1.
    pub number: usize,
    /// The phrase with `*` for every letter. In a spelling test it is empty.
    pub pattern: String,
    /// Each place: hidden while the round is open, and then shown.
    #[serde(skip)]
    pub places: Vec<Place>,
    /// What kind of thing the phrase is.
    pub category: Option<String>,
    /// The answer, once the round is over.
    pub phrase: Option<String>,
    /// Its hint, likewise. In a spelling test it is the clue, from the start.
    pub hint: Option<String>,
}

impl Lesson {
    /// How the room stands for a pupil, or for somebody with no seat.
    pub fn phase_for(&self, pupil: Option<&Pupil>) -> Phase {
        if self.has_ended() {
            return Phase::Ended;
        }
        if self.plan.style == Style::Homework {
            return match pupil {
                Some(pupil) if self.has_open_homework(pupil) => Phase::Round,
                Some(pupil) if pupil.dealt > 0 || pupil.board.is_some() => Phase::Between,
                _ => Phase::Lobby,
            };
        }
        if self.stage.round == 0 {
            Phase::Lobby
        } else if self.stage.is_round_open {
            Phase::Round
        } else {
            Phase::Between
        }
    }

    pub(super) fn has_open_homework(&self, pupil: &Pupil) -> bool {
        if self.is_test() {
            return pupil.dealt > pupil.phrases_done();
        }
        pupil.board.as_ref().is_some_and(|board| board.round.outcome().is_none())
    }

    /// The shared board, or else the pupil's own.
    pub fn board_for(&self, pupil: Option<&Pupil>) -> Option<BoardView> {
        if self.is_test() {
            return self.word_for(pupil?);
        }

        if let Some(round) = &self.stage.shared {
            return Some(self.show(round, self.stage.round, self.stage.is_round_open));
        }
        let pupil = pupil?;
        let board = self.own_board(pupil)?;
        let number = match self.plan.style {
            Style::Homework if !board.is_practice => pupil.dealt,
            Style::Homework => pupil.practised,
            Style::Race | Style::Together => self.stage.round,
        };
        let shown = self.show(&board.round, number, self.is_in_play(&board));
        Some(BoardView { is_practice: board.is_practice, ..shown })
    }

    /// The latest live round, if one has begun.
    pub fn puzzle(&self) -> Option<Puzzle> {
        if self.is_test() {
            return self.dictated_puzzle();
        }
        let blank = self.plan.round_on(self.latest_phrase()?)?;
        let is_over = !self.stage.is_round_open;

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
    pub fn turn_of(&self, player: PlayerId) -> RoomTurn {
        let pupil = self.roster.pupil_of(player);
        let own_boards = pupil.map_or(0, |pupil| pupil.dealt + pupil.practised);
        let own_board = pupil.and_then(|pupil| pupil.board.as_ref());
        let guesses = match (&self.stage.shared, own_board) {
            (Some(shared), _) => shared.guesses.len(),
            (None, Some(board)) if self.is_latest(board) => board.round.guesses.len(),
            (None, _) => 0,
        };
        RoomTurn::at(self.stage.round + own_boards, guesses)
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
            Style::Homework => board.is_practice || !self.has_ended(),
            Style::Race | Style::Together => self.stage.is_round_open,
        }
    }

    fn is_latest(&self, board: &Board) -> bool {
        self.plan.style == Style::Homework || Some(board.phrase) == self.latest_phrase()
    }

    fn show(&self, round: &Round, number: usize, is_in_play: bool) -> BoardView {
        let mut view = RoundView::of(round, number as u32, self.plan.figure);
        match view.outcome {
            None if !is_in_play => {
                view.outcome = Some(Outcome::Lost);
                view.places = round.places_showing(true);
                view.phrase = Some(round.phrase.text.clone());
                view.hint = round.phrase.hint.clone();
            }
            // A lost board hides the phrase until the race is over, or one pupil could lose on purpose to learn it.
            Some(Outcome::Lost) if is_in_play && self.plan.style == Style::Race => {
                view.phrase = None;
                view.places = round.places_showing(false);
                view.hint = view.hint.filter(|_| round.hint_shown);
            }
            _ => {}
        }
        BoardView { round: view, verdict: Verdict::on(round), is_practice: false, typed: None, to_speak: None }
    }
}

/// A spelling test shows a clue, and nothing of its word's length or letters until that has been marked.
impl Lesson {
    fn word_for(&self, pupil: &Pupil) -> Option<BoardView> {
        let phrase = self.word_of(pupil)?;
        let is_homework = self.plan.style == Style::Homework;
        let mark = pupil.mark(phrase);
        // Homework that has closed may be opened again, so a word that was never answered stays secret.
        let is_shown = if is_homework { mark.is_some() } else { !self.stage.is_round_open };
        let word = &self.plan.phrases[phrase].text;
        let shown_word = is_shown.then(|| word.clone());
        let is_right = mark.is_some_and(|mark| mark.is_won());
        let clue = self.clue(phrase).map(str::to_owned);
        let is_spoken = self.is_spoken(phrase) && !is_shown && !self.has_ended();
        let round = RoundView {
            number: if is_homework { pupil.dealt } else { self.stage.round } as u32,
            pattern: shown_word.clone().unwrap_or_default(),
            places: Vec::new(),
            guessed: Vec::new(),
            found: Vec::new(),
            misses: usize::from(is_shown && !is_right),
            max_misses: 1,
            score: is_right.into(),
            picture: String::new(),
            category: None,
            has_hint: clue.is_some(),
            hint: clue,
            outcome: is_shown.then_some(if is_right { Outcome::Won } else { Outcome::Lost }),
            phrase: shown_word,
        };
        let typed = pupil.typed(phrase).filter(|_| is_shown).map(str::to_owned);
        Some(BoardView { round, verdict: None, is_practice: false, typed, to_speak: is_spoken.then(|| word.clone()) })
    }

    fn dictated_puzzle(&self) -> Option<Puzzle> {
        let phrase = self.latest_phrase()?;
        Some(Puzzle {
            number: self.stage.round,
            pattern: String::new(),
            places: Vec::new(),
            category: None,
            phrase: (!self.stage.is_round_open).then(|| self.plan.phrases[phrase].text.clone()),
            hint: self.clue(phrase).map(str::to_owned),
        })
    }
}
