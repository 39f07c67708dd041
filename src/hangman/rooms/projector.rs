//! The live part of the host's screen, which the whole class sees.

use askama::Template;
use parlour_hangman::Outcome;
use parlour_hangman::lesson::GivenAnswer;
use parlour_hangman::lesson::{Leaders, Phase, Pupil, Style, Team};
use parlour_hangman::spelling::Difference;

use super::LessonRoom;
use super::view::{RoomPlayer, RoomView};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::hangman::pages::board::{PhraseBoard, direction, verdict_message};
use crate::hangman::pages::spelling::MarkedText;
use crate::rooms::Drawn;
use crate::rooms::paths::link_url;
use crate::web::external_address::{ExternalAddress, Reach};
use crate::web::frame::Frame;

/// How often a page without JavaScript loads itself again, in a live lesson and in homework.
const LIVE_REFRESH_SECONDS: i64 = 4;
const HOMEWORK_REFRESH_SECONDS: i64 = 30;
/// The space around a name in the lobby, in letters.
const NAME_PADDING: usize = 4;
/// How many guesses of a vote have a bar.
const VOTE_BARS: usize = 6;
/// How many misspellings of a word are shown.
const MISSPELLINGS: usize = 4;

#[derive(Template)]
#[template(path = "hangman/rooms/projector.html")]
struct Projector<'a> {
    frame: &'a Frame,
    room: &'a LessonRoom,
    view: &'a RoomView<'a>,
    address: &'a ExternalAddress,
    path: String,
}

/// One place in the standings or on the podium.
struct Placing {
    place: usize,
    /// A pupil's nickname, or nothing for a team.
    nickname: Option<String>,
    team: Option<u8>,
    score: f64,
}

impl Projector<'_> {
    /// The shared board. In a race it is blank until the round is over.
    fn phrase_board(&self) -> Option<PhraseBoard<'_>> {
        let puzzle = self.view.puzzle?;
        if let Some(round) = &self.view.round {
            return Some(PhraseBoard::of(self.frame, round, self.view.language, self.view.figure));
        }
        Some(PhraseBoard {
            frame: self.frame,
            language: self.view.language,
            figure: None,
            places: &puzzle.places,
            category: puzzle.category.as_deref(),
            hint: puzzle.hint.as_deref(),
            is_won: puzzle.phrase.is_some(),
        })
    }

    /// Those whom the lesson counts: in the lobby whoever has come, and later whoever it has not gone on without.
    fn pupils(&self) -> impl DoubleEndedIterator<Item = &RoomPlayer> {
        let is_lobby = self.view.phase == Phase::Lobby;
        self.view.players.iter().copied().filter(move |player| if is_lobby { player.present } else { !player.is_away })
    }

    /// A class's pupils who have not come.
    fn absentees(&self) -> Vec<&RoomPlayer> {
        self.view.players.iter().copied().filter(|player| !player.present).collect()
    }

    /// The path that pupils type.
    fn way_in(&self) -> String {
        self.address.to_type(if self.room.is_for_a_class() { "/card" } else { "/join" })
    }

    fn link(&self) -> String {
        link_url(&self.frame.request, self.room)
    }

    fn is_test(&self) -> bool {
        self.room.activity().is_test()
    }

    /// The commonest misspellings of the word that has just been marked, each with how many gave it.
    fn misspellings(&self, word: &str) -> Vec<(MarkedText, usize)> {
        let lesson = self.room.activity();
        let marked = |answer: GivenAnswer| {
            let difference = Difference::between(&answer.typed, word, lesson.marking());
            (MarkedText { language: self.view.language, runs: difference.typed }, answer.count)
        };
        lesson.misspellings_to_show().into_iter().take(MISSPELLINGS).map(marked).collect()
    }

    fn done(&self) -> usize {
        self.view.players.iter().filter(|player| player.done).count()
    }

    fn finders(&self) -> usize {
        self.view.players.iter().filter(|player| player.progress == 100).count()
    }

    fn first_finders(&self) -> Vec<&Pupil> {
        self.room.activity().first_finders()
    }

    /// Everyone's progress, the furthest first, so that no bar can be traced to a name.
    fn skyline(&self) -> Vec<u8> {
        let mut heights: Vec<u8> = self.pupils().map(|player| player.progress).collect();
        heights.sort_unstable_by(|one, other| other.cmp(one));
        heights
    }

    /// The step of the stylesheet at which everyone's name fits.
    fn crowd(&self) -> &'static str {
        let letters: usize =
            self.view.players.iter().map(|player| player.nickname.chars().count() + NAME_PADDING).sum();
        match letters {
            0..=200 => "few",
            201..=450 => "class",
            451..=1200 => "year",
            _ => "school",
        }
    }

    /// The best pupils, and how many more are level with the last of them.
    fn leaders(&self) -> (Vec<Placing>, usize) {
        let Leaders { named, level_with_them } = self.room.activity().leaders();
        let placing = |(place, pupil): (usize, &Pupil)| Placing {
            place,
            nickname: Some(pupil.seat.nickname.text.clone()),
            team: pupil.seat.team,
            score: pupil.score() as f64,
        };
        (named.into_iter().map(placing).collect(), level_with_them)
    }

    /// The best teams, and how many more are level with the last of them.
    fn leading_teams(&self) -> (Vec<Placing>, usize) {
        let Leaders { named, level_with_them } = self.room.activity().leading_teams();
        let placing = |(place, team): (usize, Team)| Placing {
            place,
            nickname: None,
            team: Some(team.number),
            score: team.shown_score(),
        };
        (named.into_iter().map(placing).collect(), level_with_them)
    }
}

pub fn draw(frame: &Frame, room: &LessonRoom, host: &Player, address: &ExternalAddress) -> Result<Drawn> {
    let view = &room.view_for_class(host);
    let projector = Projector { frame, room, view, address, path: room.host_path() };
    let refresh_seconds = match (view.phase, view.style) {
        (Phase::Ended, _) => None,
        (_, Style::Homework) => Some(HOMEWORK_REFRESH_SECONDS),
        (_, Style::Race | Style::Together) => Some(LIVE_REFRESH_SECONDS),
    };
    Ok(Drawn { html: projector.render().map_err(Failure::fault)?, refresh_seconds })
}
