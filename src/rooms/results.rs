//! How a class did, for its host: a grid of pupils by phrases, and the phrases that were missed.

use std::sync::Arc;

use jiff::Timestamp;
use parlour_hangman::Outcome;
use parlour_hangman::lesson::{Mark, Pupil, SeatId, Style, Team};
use serde::Serialize;
use utoipa::ToSchema;

use super::Rooms;
use super::room::Room;
use crate::base::clock::timestamp;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::{Locale, Message};
use crate::base::player::Player;
use crate::hangman::lists::{Lists, NewList};
use crate::hangman::store::lists::ListRow;

/// A room's results. A live round is in them only once it is over.
#[derive(Serialize, ToSchema)]
pub struct RoomResults {
    /// The room's code.
    pub code: String,
    /// How it is played.
    pub style: Style,
    /// Its list's name.
    pub title: String,
    /// When the room ends by itself, or when it did end.
    #[schema(value_type = String, format = DateTime)]
    pub closes_at: Timestamp,
    /// The columns of the grid.
    pub phrases: Vec<PhraseMarks>,
    /// Its rows, by nickname.
    pub players: Vec<PlayerMarks>,
    /// None, unless the room has teams.
    pub teams: Vec<Team>,
    /// The phrases that anyone missed, the most missed first.
    pub most_missed: Vec<PhraseMarks>,
}

/// How the class did at one phrase.
#[derive(Clone, Serialize, ToSchema)]
pub struct PhraseMarks {
    /// Its place among the columns.
    #[serde(skip)]
    place: usize,
    /// The phrase.
    pub text: String,
    /// How many found it.
    pub found: usize,
    /// How many lost it, or were stopped before they found it.
    pub missed: usize,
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
}

/// How one pupil did at one phrase.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct RoomMark {
    /// How it ended. When the class plays together, that is the same for all.
    pub outcome: Ending,
    /// Hangman's points.
    pub score: i64,
    /// How many of their guesses or votes missed.
    pub misses: usize,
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
    pub fn bytes_for(room: &Room) -> usize {
        const BYTES_PER_MARK: usize = 200;
        room.lesson.pupils.len() * room.lesson.plan.phrases.len() * BYTES_PER_MARK
    }

    /// A room's results as they stand.
    pub fn of(room: &Room) -> Self {
        let (lesson, plan) = (&room.lesson, &room.lesson.plan);
        let (revealed, can_go_on) =
            (lesson.phrases_revealed(), plan.style == Style::Homework && !lesson.stage.has_ended);
        let mut pupils: Vec<&Arc<Pupil>> = lesson.pupils.iter().collect();
        pupils.sort_by_key(|pupil| &pupil.nickname.key);
        let players: Vec<_> = pupils.into_iter().map(|pupil| PlayerMarks::of(pupil, revealed, can_go_on)).collect();
        let count = |place: usize, endings: &[Ending]| {
            players.iter().filter_map(|player| player.marks[place]).filter(|it| endings.contains(&it.outcome)).count()
        };
        let column = |place: usize| PhraseMarks {
            place,
            text: plan.phrases[place].text.clone(),
            found: count(place, &[Ending::Won]),
            missed: count(place, &[Ending::Lost, Ending::Stopped]),
        };
        let phrases: Vec<_> = (0..revealed).map(column).collect();
        let mut most_missed: Vec<_> = phrases.iter().filter(|phrase| phrase.missed > 0).cloned().collect();
        most_missed.sort_by_key(|phrase| (std::cmp::Reverse(phrase.missed), phrase.found));
        // A round that is still open is not in the grid, and so is not in the teams' means either.
        let teams =
            lesson.teams_by(|pupil| (0..revealed).filter_map(|phrase| pupil.mark(phrase)).map(|mark| mark.score).sum());
        let closes_at = timestamp(lesson.stage.closes_at);
        Self {
            code: room.code.clone(),
            style: plan.style,
            title: plan.title.clone(),
            closes_at,
            phrases,
            players,
            teams,
            most_missed,
        }
    }

    /// The grid as a spreadsheet's rows, the first of which names the columns.
    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        let team = (!self.teams.is_empty()).then_some("team");
        let fixed = ["nickname"].into_iter().chain(team).chain(["total_score", "phrases_found"]).map(String::from);
        let header = fixed.chain(self.phrases.iter().map(|phrase| phrase.text.clone())).collect();
        let row = |player: &PlayerMarks| {
            let who = [player.nickname.clone()].into_iter().chain(player.team.map(|team| team.to_string()));
            let marks = player.marks.iter().map(|mark| mark.map_or_else(String::new, |mark| mark.score.to_string()));
            who.chain([player.score.to_string(), player.found.to_string()]).chain(marks).collect()
        };
        std::iter::once(header).chain(self.players.iter().map(row))
    }
}

impl PlayerMarks {
    fn of(pupil: &Pupil, revealed: usize, can_go_on: bool) -> Self {
        let shown = |Mark { score, misses, outcome, .. }| {
            let outcome = match outcome {
                Some(Outcome::Won) => Ending::Won,
                Some(Outcome::Lost) => Ending::Lost,
                None if can_go_on => Ending::Open,
                None => Ending::Stopped,
            };
            RoomMark { outcome, score, misses }
        };
        let marks: Vec<_> = (0..revealed).map(|phrase| pupil.mark(phrase).map(shown)).collect();
        Self {
            id: pupil.seat,
            nickname: pupil.nickname.text.clone(),
            team: pupil.team,
            score: marks.iter().flatten().map(|mark| mark.score).sum(),
            found: marks.iter().flatten().filter(|mark| mark.outcome == Ending::Won).count(),
            marks,
        }
    }
}

impl Rooms {
    /// Makes the host a list of the phrases that anyone missed, with their hints, and names it in their language.
    pub async fn list_missed(&self, lists: &Lists, room: &Room, host: &Player, locale: Locale) -> Result<ListRow> {
        room.require_host(host)?;
        let (plan, missed) = (&room.lesson.plan, RoomResults::of(room).most_missed);
        if missed.is_empty() {
            return Err(Failure::said(Kind::Conflict, "none_left", Message::new("results-none-missed")));
        }
        let name = locale.text(&Message::new("results-list-name").with("title", &plan.title));
        let new = NewList { name: Some(name), figure: Some(plan.figure).filter(|&it| it != Default::default()) };
        let phrases = missed.iter().map(|phrase| plan.phrases[phrase.place].clone()).collect();
        lists.create_from(host, new, phrases, plan.alphabet.language()).await
    }
}
