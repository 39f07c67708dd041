//! The moves that the projector's and the pupil's forms send.

use parlour_hangman::lesson::{Action, Attempt, LessonMove, RoomTurn, Style};
use serde::Deserialize;

use super::LessonRoom;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::hangman::pages::board::about_guess;
use crate::hangman::pages::spelling::about_answer;
use crate::web::frame::Frame;
use crate::web::notice::Notice;

#[derive(Deserialize)]
struct MoveForm {
    /// The turn. Under this name, a form needs no receipt.
    version: u64,
    letter: Option<String>,
    phrase: Option<String>,
    action: Option<Button>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Next,
    Hint,
    Practise,
    Tally,
    Reveal,
}

/// Plays the move that a form has sent. One that comes too late is no failure, but a voter is told of it.
pub async fn play(frame: &Frame, room: &LessonRoom, player: &Player) -> Result<Option<Notice>> {
    let form: MoveForm = frame.form.parse()?;
    let is_phrase = form.phrase.is_some();
    let action = match (form.action, form.letter, form.phrase) {
        (Some(Button::Next), ..) => Action::NextRound,
        (Some(Button::Hint), ..) => Action::Hint,
        (Some(Button::Practise), ..) => Action::Practise,
        (Some(Button::Tally), ..) => Action::Tally,
        (Some(Button::Reveal), ..) => Action::Reveal,
        (None, Some(letter), _) => Action::Guess(Attempt::Letter(letter)),
        (None, None, Some(phrase)) => Action::Guess(Attempt::Phrase(phrase)),
        (None, None, None) => return Err(Failure::invalid_translatable(Message::new("error-letter"))),
    };
    let chosen = LessonMove { action, turn: Some(RoomTurn(form.version)) };
    match frame.site.rooms().play(room, player, chosen).await {
        Ok(_) => Ok(None),
        Err(failure) if failure.kind == Kind::Invalid && room.activity().is_test() => Err(about_answer(failure)),
        Err(failure) if failure.kind != Kind::Conflict => Err(about_guess(failure, is_phrase)),
        Err(_) if room.activity().plan.style == Style::Together => Ok(Some(Notice::VoteLate)),
        // On a pupil's own board, a move that comes too late is a second click, or the round is plainly over.
        Err(_) => Ok(None),
    }
}
