//! How a class did, for its host: a grid of pupils by phrases, and the phrases that were missed.

use jiff::Timestamp;
use parlour_hangman::lesson::{GivenAnswer, Lesson};
use parlour_hangman::lesson::{Mark, Pupil, Style, Team};
use parlour_hangman::{Figure, Outcome};
use parlour_room::SeatId;
use serde::Serialize;
use utoipa::ToSchema;

use super::LessonRoom;
use super::styles::ActivityKind;
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::{Locale, Message};
use crate::base::player::Player;
use crate::hangman::lists::{Lists, NewList};
use crate::hangman::schemas;
use crate::hangman::store::lists::ListRow;

/// A room's results. A live round is in them only once it is over.
#[derive(Serialize, ToSchema)]
pub struct RoomResults {
    /// The room's code.
    pub code: String,
    pub activity: ActivityKind,
    /// How it is played.
    #[schema(value_type = schemas::Style)]
    pub style: Style,
    /// Its title, which is its list's name unless its host gave one.
    pub title: String,
    /// When the room ends by itself, or when it did end.
    #[schema(value_type = String, format = DateTime)]
    pub closes_at: Timestamp,
    /// The columns of the grid.
    pub phrases: Vec<PhraseMarks>,
    /// Its rows, by nickname.
    pub players: Vec<PlayerMarks>,
    /// None, unless the room has teams.
    #[schema(value_type = Vec<schemas::Team>)]
    pub teams: Vec<Team>,
    /// The phrases that anyone missed, the most missed first.
    pub most_missed: Vec<PhraseMarks>,
}

/// How the class did at one phrase.
#[derive(Clone, Serialize, ToSchema)]
pub struct PhraseMarks {
    /// Its place among the columns.
    #[serde(skip)]
    pub place: usize,
    /// The phrase.
    pub text: String,
    /// How many found it.
    pub found: usize,
    /// How many lost it, or were stopped before they found it.
    pub missed: usize,
    /// Present if pupils' browsers were sent it to speak, so that a pupil could have found it in the page.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub spoken: bool,
    /// In a spelling test, any other spellings that were given, the commonest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<schemas::GivenAnswer>)]
    pub other_spellings: Vec<GivenAnswer>,
}

/// How one pupil did.
#[derive(Serialize, ToSchema)]
pub struct PlayerMarks {
    /// The seat.
    #[schema(value_type = u32)]
    pub id: SeatId,
    /// What they are called.
    pub nickname: String,
    /// Their team's number.
    #[schema(required)]
    pub team: Option<u8>,
    /// The sum of their marks.
    pub score: i64,
    /// How many phrases they found.
    pub found: usize,
    /// One for each phrase, which is null if they made no guess at it.
    pub marks: Vec<Option<RoomMark>>,
    /// In homework, the nicknames of up to five other seats that were taken from the same browser.
    pub same_browser_as: Vec<String>,
}

/// How one pupil did at one phrase.
#[derive(Serialize, ToSchema)]
pub struct RoomMark {
    /// How it ended. When the class plays together, that is the same for all.
    pub outcome: Ending,
    /// Hangman's points, or 1 for a word that is spelled right.
    pub score: i64,
    /// How many of their guesses or votes missed.
    pub misses: usize,
    /// Their answer, in a spelling test.
    #[schema(required)]
    pub typed: Option<String>,
}

/// How a pupil's round stands.
#[derive(Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = MarkOutcome)]
pub enum Ending {
    /// The phrase was found.
    Won,
    /// The misses ran out.
    Lost,
    /// The clock or the host ended it.
    Stopped,
    /// It is homework that they are still at.
    Open,
}

impl RoomResults {
    /// The most memory that a room's results take, as a page or a file.
    pub fn bytes_for(room: &LessonRoom) -> usize {
        const BYTES_PER_MARK: usize = 200;
        // An answer is written in its cell, and again with the form that accepts it.
        const BYTES_PER_ANSWER: usize = 900;
        let lesson = room.activity();
        lesson.roster.len()
            * lesson.plan.phrases.len()
            * if lesson.is_test() { BYTES_PER_ANSWER } else { BYTES_PER_MARK }
    }

    /// A room's results as they stand.
    pub fn of(room: &LessonRoom) -> Self {
        let lesson = room.activity();
        let plan = &lesson.plan;
        let revealed = lesson.phrases_revealed();
        let can_go_on = plan.style == Style::Homework && !lesson.has_ended();
        let mut pupils: Vec<&Pupil> = lesson.roster.pupils().collect();
        pupils.sort_by_key(|pupil| &pupil.seat.nickname.key);
        let row = |pupil: &&Pupil| PlayerMarks {
            same_browser_as: same_browser_as(pupil, &pupils),
            ..PlayerMarks::of(pupil, revealed, can_go_on)
        };
        let players: Vec<_> = pupils.iter().map(row).collect();
        let phrases: Vec<_> = (0..revealed).map(|place| PhraseMarks::of(lesson, place, &players)).collect();
        let mut most_missed: Vec<_> = phrases.iter().filter(|phrase| phrase.missed > 0).cloned().collect();
        most_missed.sort_by_key(|phrase| (std::cmp::Reverse(phrase.missed), phrase.found));
        // A round that is still open is not in the grid, and so is not in the teams' means either.
        let teams =
            lesson.teams_by(|pupil| (0..revealed).filter_map(|phrase| pupil.mark(phrase)).map(|mark| mark.score).sum());
        let closes_at = timestamp(room.status().closes_at);
        Self {
            code: room.code.clone(),
            activity: ActivityKind::of(lesson),
            style: plan.style,
            title: room.title().to_owned(),
            closes_at,
            phrases,
            players,
            teams,
            most_missed,
        }
    }

    /// The grid as a spreadsheet's rows, the first of which names the columns.
    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        let mut header = vec!["nickname".to_owned()];
        if !self.teams.is_empty() {
            header.push("team".into());
        }
        header.push("total_score".into());
        header.push("phrases_found".into());
        let is_test = self.is_test();
        for phrase in &self.phrases {
            header.push(if phrase.spoken { format!("{} (spoken)", phrase.text) } else { phrase.text.clone() });
            if is_test {
                header.push(format!("{} (typed)", phrase.text));
            }
        }
        std::iter::once(header).chain(self.players.iter().map(move |player| player.row(is_test)))
    }

    pub fn is_test(&self) -> bool {
        self.activity == ActivityKind::Spelling
    }
}

fn same_browser_as(pupil: &Pupil, pupils: &[&Pupil]) -> Vec<String> {
    const MOST_NAMED: usize = 5;
    let seat = &pupil.seat;
    let others = pupils.iter().map(|other| &other.seat).filter(|other| other.id != seat.id);
    let sharers = others.filter(|other| seat.browser.is_some() && other.browser == seat.browser);
    sharers.take(MOST_NAMED).map(|other| other.nickname.text.clone()).collect()
}

impl PhraseMarks {
    fn of(lesson: &Lesson, place: usize, players: &[PlayerMarks]) -> Self {
        let mut column = Self {
            place,
            text: lesson.plan.phrases[place].text.clone(),
            found: 0,
            missed: 0,
            spoken: lesson.is_spoken(place),
            other_spellings: lesson.other_spellings(place),
        };
        for mark in players.iter().filter_map(|player| player.marks[place].as_ref()) {
            match mark.outcome {
                Ending::Won => column.found += 1,
                Ending::Lost | Ending::Stopped => column.missed += 1,
                Ending::Open => {}
            }
        }
        column
    }
}

impl PlayerMarks {
    fn of(pupil: &Pupil, revealed: usize, can_go_on: bool) -> Self {
        let shown = |phrase| {
            let Mark { score, misses, outcome, .. } = pupil.mark(phrase)?;
            let outcome = match outcome {
                Some(Outcome::Won) => Ending::Won,
                Some(Outcome::Lost) => Ending::Lost,
                None if can_go_on => Ending::Open,
                None => Ending::Stopped,
            };
            Some(RoomMark { outcome, score, misses, typed: pupil.typed(phrase).map(str::to_owned) })
        };
        let marks: Vec<_> = (0..revealed).map(shown).collect();
        Self {
            id: pupil.seat.id,
            nickname: pupil.seat.nickname.text.clone(),
            team: pupil.seat.team,
            score: marks.iter().flatten().map(|mark| mark.score).sum(),
            found: marks.iter().flatten().filter(|mark| mark.outcome == Ending::Won).count(),
            marks,
            same_browser_as: Vec::new(),
        }
    }

    fn row(&self, is_test: bool) -> Vec<String> {
        let mut row = vec![self.nickname.clone()];
        if let Some(team) = self.team {
            row.push(team.to_string());
        }
        row.push(self.score.to_string());
        row.push(self.found.to_string());
        for mark in &self.marks {
            row.push(mark.as_ref().map(|mark| mark.score.to_string()).unwrap_or_default());
            if is_test {
                row.push(mark.as_ref().and_then(|mark| mark.typed.clone()).unwrap_or_default());
            }
        }
        row
    }
}

/// Makes the host a list of the phrases that anyone missed, with their hints, and names it in their language.
pub async fn create_missed_list(lists: &Lists, room: &LessonRoom, host: &Player, locale: Locale) -> Result<ListRow> {
    room.require_host(host)?;
    let missed = RoomResults::of(room).most_missed;
    if missed.is_empty() {
        return Err(Failure::translatable(Kind::Conflict, "none_left", Message::new("results-none-missed")));
    }
    let plan = &room.activity().plan;
    let name = locale.text(&Message::new("results-list-name").with("title", room.title()));
    let figure = if plan.figure == Figure::default() { None } else { Some(plan.figure) };
    let new = NewList { name: Some(name), figure };
    let phrases = missed.iter().map(|phrase| plan.phrases[phrase.place].clone()).collect();
    lists.create_from(host, new, phrases, Some(plan.alphabet.language())).await
}
