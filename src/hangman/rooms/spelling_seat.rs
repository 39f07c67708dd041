//! The live part of a pupil's own screen, in a spelling test.

use askama::Template;
use parlour_hangman::lesson::{Phase, Pupil, Style};
use parlour_hangman::{Outcome, RoundView};
use parlour_room::RoomError;

use super::LessonRoom;
use super::pupil::WAITING_SECONDS;
use super::view::RoomView;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::hangman::pages::spelling::{AnswerField, Correction};
use crate::rooms::Drawn;
use crate::web::frame::Frame;

#[derive(Template)]
#[template(path = "hangman/spelling/seat.html")]
struct TestScreen<'a> {
    frame: &'a Frame,
    room: &'a LessonRoom,
    view: &'a RoomView<'a>,
    pupil: &'a Pupil,
    seat_code: Option<String>,
}

impl TestScreen<'_> {
    fn is_homework(&self) -> bool {
        self.view.style == Style::Homework
    }

    /// The word on show. There is none once the test has ended.
    fn word(&self) -> Option<&RoundView> {
        self.view.round.as_ref().filter(|_| self.view.phase != Phase::Ended)
    }

    fn is_answering(&self) -> bool {
        self.view.phase == Phase::Round && !self.room.activity().is_done(self.pupil)
    }

    fn has_handed_in(&self) -> bool {
        self.view.phase == Phase::Ended || (self.is_homework() && self.room.activity().is_done(self.pupil))
    }

    fn can_practise_first(&self) -> bool {
        let is_allowed = self.room.activity().plan.test.as_ref().is_some_and(|test| test.has_practice_first);
        is_allowed && self.is_homework() && self.room.is_for_a_class()
    }

    fn out_of(&self) -> usize {
        self.room.activity().phrases_that_count()
    }

    fn field(&self) -> AnswerField<'_> {
        AnswerField { frame: self.frame, language: self.view.language, accents: &self.view.keyboard }
    }

    fn correction(&self, round: &RoundView) -> Option<Correction<'_>> {
        let is_right = round.outcome? == Outcome::Won;
        let word = round.phrase.as_deref()?;
        Some(Correction::new(self.frame, self.room.activity().marking(), word, self.view.typed.as_deref(), is_right))
    }

    /// The words that they were given and did not get right.
    fn mistakes(&self) -> Vec<Correction<'_>> {
        let lesson = self.room.activity();
        let mut mistakes = Vec::new();
        for answer in lesson.answers_of(self.pupil).iter().filter(|answer| !answer.is_found) {
            let word = &lesson.plan.phrases[answer.phrase].text;
            mistakes.push(Correction::new(self.frame, lesson.marking(), word, self.pupil.typed(answer.phrase), false));
        }
        mistakes
    }

    /// A page without JavaScript never loads itself again under a pupil who may be typing.
    fn refresh_seconds(&self) -> Option<i64> {
        if self.is_homework() || self.view.phase == Phase::Ended {
            None
        } else if self.is_answering() {
            self.room.seconds_left(self.frame.site.store.clock.now())
        } else {
            Some(WAITING_SECONDS)
        }
    }
}

pub fn draw(frame: &Frame, room: &LessonRoom, player: &Player) -> Result<Drawn> {
    let pupil = room.pupil_of(player).ok_or(RoomError::NotSeated)?;
    let seat_code = frame.site.rooms().seat_code_of(room, player);
    let screen = TestScreen { frame, room, view: &room.view_for(player), pupil, seat_code };
    Ok(Drawn { html: screen.render().map_err(Failure::fault)?, refresh_seconds: screen.refresh_seconds() })
}
