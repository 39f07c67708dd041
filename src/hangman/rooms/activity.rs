//! What rooms know of a lesson.

use async_trait::async_trait;
use parlour_hangman::lesson::{Lesson, Mark, Pupil, Style};
use parlour_hangman::{Hangman, Phrase};
use serde::Serialize;
use serde_json::json;

use super::results::RoomResults;
use super::spelling_seat;
use super::styles::{ActivityKind, STYLES};
use super::view::LessonSummary;
use super::{LessonRoom, forms, projector, pupil};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::store::assignments::TestTerms;
use crate::classes::store::assignments::WordRow;
use crate::classes::store::marks::{Answer, WorkStatus};
use crate::rooms::ActivityInfo;
use crate::rooms::ActivityViews;
use crate::rooms::Drawn;
use crate::rooms::HostedActivity;
use crate::rooms::Work;
use crate::sessions::Hosted;
use crate::web::external_address::ExternalAddress;
use crate::web::frame::Frame;
use crate::web::notice::Notice;

/// The memory for a seat's nickname, guesses and vote, and its line in the summary.
const SEAT_BYTES: usize = 1024;
/// What an answer in a test can take, beyond the length of its word.
const ANSWER_BYTES: usize = 48;
const BARRED_NICKNAME_BYTES: usize = 256;

impl HostedActivity for Lesson {
    const INFO: ActivityInfo = ActivityInfo {
        game: Hangman::ID,
        path: "/hangman/rooms",
        styles: &STYLES,
        stylesheets: &["css/hangman.css", "css/spelling.css"],
        scripts: &["js/spelling.js"],
    };

    type Summary = LessonSummary;

    fn summarize(&self) -> LessonSummary {
        LessonSummary::of(self)
    }

    fn style(&self) -> &'static str {
        ActivityKind::of(self).style_id(self.plan.style)
    }

    fn title(&self) -> &str {
        &self.plan.title
    }

    fn memory_bytes(&self) -> usize {
        let phrases = &self.plan.phrases;
        let plan = phrases.iter().map(phrase_bytes).sum::<usize>() + self.plan.alphabet.keys().len();
        let barred = self.roster.status().barred.len() * BARRED_NICKNAME_BYTES;
        // Each board has its own copy of a phrase, and the shared board counts as one more seat.
        let board = phrases.iter().map(phrase_bytes).max().unwrap_or(0);
        let marks = phrases.len() * size_of::<Option<Mark>>();
        let answers = if self.is_test() { phrases.iter().map(|it| it.text.len() + ANSWER_BYTES).sum() } else { 0 };
        let clues = if self.is_test() { plan } else { 0 };
        plan + clues + barred + (self.roster.len() + 1) * (SEAT_BYTES + board + marks + answers)
    }

    fn is_live(&self) -> bool {
        self.plan.style != Style::Homework
    }

    fn words(&self) -> (Vec<WordRow>, Option<String>) {
        let row = |Phrase { text, hint, category }| WordRow { word: text, hint, category };
        let words = self.plan.phrases.iter().cloned().map(row).collect();
        (words, Some(self.plan.alphabet.language().code().to_owned()))
    }

    fn test_terms(&self) -> Option<TestTerms> {
        let test = self.plan.test.as_ref()?;
        Some(TestTerms { has_practice_first: test.has_practice_first, capitals_count: test.capitals_count })
    }

    fn out_of(&self) -> Option<i64> {
        Some(self.phrases_that_count() as i64)
    }

    fn work_of(&self, pupil: &Pupil) -> Work {
        let status = match (self.has_started(pupil), self.has_finished(pupil)) {
            (false, _) => WorkStatus::NotStarted,
            (true, false) => WorkStatus::Started,
            (true, true) => WorkStatus::Done,
        };
        let answers = self.answers_of(pupil).into_iter();
        let answers = answers.map(|it| Answer { place: it.phrase, typed: it.guesses, is_correct: it.is_found });
        Work { status, answers: answers.collect() }
    }
}

fn phrase_bytes(phrase: &Phrase) -> usize {
    let hint = phrase.hint.as_ref().map_or(0, String::len);
    let category = phrase.category.as_ref().map_or(0, String::len);
    size_of::<Phrase>() + phrase.text.len() + hint + category
}

#[derive(Serialize)]
struct ExportedLesson<'a> {
    results: Option<RoomResults>,
    /// They are exported because the list that they were copied from may have changed or gone.
    phrases: Option<&'a [Phrase]>,
}

#[async_trait(?Send)]
impl ActivityViews for Lesson {
    fn draw_projector(frame: &Frame, room: &LessonRoom, host: &Player, address: &ExternalAddress) -> Result<Drawn> {
        projector::draw(frame, room, host, address)
    }

    fn draw_seat(frame: &Frame, room: &LessonRoom, player: &Player) -> Result<Drawn> {
        if room.activity().is_test() {
            spelling_seat::draw(frame, room, player)
        } else {
            pupil::draw(frame, room, player)
        }
    }

    async fn play_form(frame: &Frame, room: &LessonRoom, player: &Player) -> Result<Option<Notice>> {
        forms::play(frame, room, player).await
    }

    fn export_room(room: Option<&LessonRoom>) -> impl Serialize {
        ExportedLesson {
            results: room.map(RoomResults::of),
            phrases: room.map(|room| room.activity().plan.phrases.as_slice()),
        }
    }

    fn export_pupil(pupil: &Pupil) -> impl Serialize {
        json!({"score": pupil.score()})
    }
}
