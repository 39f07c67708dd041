//! A room, as one of those in it sees it.

use jiff::Timestamp;
use parlour_hangman::lesson::{Attempt, Lesson, Phase, Pupil, Puzzle, RoomTurn, Style, Team, VoteCount};
use parlour_hangman::spelling::accented_letters;
use parlour_hangman::{Figure, Language, RoundView, Verdict};
use parlour_room::{Attendance, SeatId};
use serde::Serialize;
use utoipa::ToSchema;

use super::LessonRoom;
use super::styles::ActivityKind;
use crate::base::clock::timestamp;
use crate::base::player::Player;
use crate::hangman::schemas;

/// A room, as its host or one of its players sees it.
#[derive(Serialize, ToSchema)]
#[schema(as = RoomState)]
pub struct RoomView<'a> {
    /// What pupils give to join.
    pub code: &'a str,
    pub activity: ActivityKind,
    /// How it is played.
    #[schema(value_type = schemas::Style)]
    pub style: Style,
    /// Its title, which is its list's name unless its host gave one.
    pub title: &'a str,
    /// Goes up with any change.
    pub version: i64,
    /// Send it with a move, to have the move refused if your board has moved on.
    #[schema(value_type = schemas::RoomTurn)]
    pub turn: RoomTurn,
    /// How it stands.
    #[schema(value_type = schemas::Phase)]
    pub phase: Phase,
    /// Whether it is yours.
    pub is_host: bool,
    /// Your seat.
    #[schema(required, value_type = Option<u32>)]
    pub me: Option<SeatId>,
    /// Whether newcomers are turned away.
    pub locked: bool,
    /// How many rounds it has.
    pub rounds: usize,
    /// The length of its clock.
    #[schema(required)]
    pub seconds: Option<u32>,
    /// When the open round or vote ends by itself.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub deadline: Option<Timestamp>,
    /// When the room ends by itself, or when it did end.
    #[schema(value_type = String, format = DateTime)]
    pub closes_at: Timestamp,
    /// The list's language.
    #[schema(value_type = String)]
    pub language: Language,
    /// What the misses draw.
    #[schema(value_type = schemas::Figure)]
    pub figure: Figure,
    /// The letters on offer. In a spelling test they are the language's accented letters.
    pub keyboard: Vec<char>,
    /// In the order that they came. A pupil gets their own row, and in a live room the leaders whom the projector names.
    #[schema(value_type = Vec<RoomPlayer>)]
    pub players: Vec<&'a RoomPlayer>,
    /// How many seats are taken.
    pub player_count: usize,
    /// None, unless the room has teams.
    #[schema(value_type = Vec<schemas::Team>)]
    pub teams: &'a [Team],
    /// The latest live round, as a projector may show it.
    #[schema(required, value_type = Option<schemas::Puzzle>)]
    pub puzzle: Option<&'a Puzzle>,
    /// Your own board, or the shared one. A lost one has no `phrase` until the race is over.
    #[schema(required, value_type = Option<schemas::RoundView>)]
    pub round: Option<RoundView>,
    /// What became of that board's last guess.
    #[serde(skip)]
    pub verdict: Option<Verdict>,
    /// Your answer in a spelling test, once the word may be shown.
    #[schema(required)]
    pub typed: Option<String>,
    /// In a spelling test at home, a word with no clue that the host has chosen to have spoken to you.
    #[schema(required)]
    pub to_speak: Option<String>,
    /// Whether that board is practice, for no marks.
    pub practice: bool,
    /// The open vote, with the guess that is winning first.
    #[schema(value_type = Vec<schemas::VoteCount>)]
    pub votes: &'a [VoteCount],
    /// The letter or the phrase that you have voted for.
    #[schema(required)]
    pub my_vote: Option<&'a str>,
}

/// A pupil, in a room's view.
#[derive(Serialize, ToSchema)]
pub struct RoomPlayer {
    /// The seat.
    #[schema(value_type = u32)]
    pub id: SeatId,
    /// What they are called.
    pub nickname: String,
    /// The sum of their points.
    pub score: i64,
    /// Their team's number.
    #[schema(required)]
    pub team: Option<u8>,
    /// Whether they have voted, or have finished the round or the homework.
    pub done: bool,
    /// How much of the live round's phrase they have found, or of the homework they have done, out of 100.
    pub progress: u8,
    /// False for a pupil of a class who has not come to the room yet.
    pub present: bool,
    #[serde(skip)]
    pub is_away: bool,
}

/// What is the same in everyone's view, and so is worked out once.
pub struct LessonSummary {
    players: Vec<RoomPlayer>,
    named_leaders: Vec<SeatId>,
    teams: Vec<Team>,
    votes: Vec<VoteCount>,
    puzzle: Option<Puzzle>,
    keyboard: Vec<char>,
}

impl LessonSummary {
    pub fn of(lesson: &Lesson) -> Self {
        let player = |pupil: &Pupil| RoomPlayer {
            id: pupil.seat.id,
            nickname: pupil.seat.nickname.text.clone(),
            score: pupil.score(),
            team: pupil.seat.team,
            done: lesson.is_done(pupil),
            progress: lesson.progress(pupil),
            present: pupil.seat.is_present(),
            is_away: pupil.seat.attendance == Attendance::Away,
        };
        Self {
            players: lesson.roster.pupils().map(player).collect(),
            named_leaders: lesson.named_leaders(),
            teams: lesson.teams(),
            votes: lesson.votes(),
            puzzle: lesson.puzzle(),
            keyboard: keyboard_of(lesson),
        }
    }
}

fn keyboard_of(lesson: &Lesson) -> Vec<char> {
    let plan = &lesson.plan;
    if lesson.is_test() {
        return accented_letters(plan.alphabet.language(), plan.phrases.iter().map(|phrase| phrase.text.as_str()));
    }
    plan.alphabet.keys().chars().collect()
}

impl LessonRoom {
    /// What a player sees.
    pub fn view_for(&self, player: &Player) -> RoomView<'_> {
        self.view(player, self.pupil_of(player))
    }

    /// What a whole class may see on its host's screen, even if the host has a board of their own.
    pub fn view_for_class(&self, host: &Player) -> RoomView<'_> {
        self.view(host, None)
    }

    fn view<'a>(&'a self, player: &Player, pupil: Option<&'a Pupil>) -> RoomView<'a> {
        let lesson = self.activity();
        let plan = &lesson.plan;
        let status = self.status();
        let summary = self.summary();
        let board = lesson.board_for(pupil);
        let is_host = self.is_hosted_by(player);
        let me = pupil.map(|pupil| pupil.seat.id);
        let is_visible = |row: &&RoomPlayer| is_host || me == Some(row.id) || summary.named_leaders.contains(&row.id);
        RoomView {
            code: &self.code,
            activity: ActivityKind::of(lesson),
            style: plan.style,
            title: self.title(),
            version: self.version,
            turn: lesson.turn_of(player.id),
            phase: lesson.phase_for(pupil),
            is_host,
            me,
            locked: status.is_locked,
            rounds: plan.phrases.len(),
            seconds: plan.seconds,
            deadline: status.deadline.map(timestamp),
            closes_at: timestamp(status.closes_at),
            language: plan.alphabet.language(),
            figure: plan.figure,
            keyboard: summary.keyboard.clone(),
            players: summary.players.iter().filter(is_visible).collect(),
            player_count: summary.players.len(),
            teams: &summary.teams,
            puzzle: summary.puzzle.as_ref(),
            verdict: board.as_ref().and_then(|board| board.verdict),
            practice: board.as_ref().is_some_and(|board| board.is_practice),
            typed: board.as_ref().and_then(|board| board.typed.clone()),
            to_speak: board.as_ref().and_then(|board| board.to_speak.clone()),
            round: board.map(|board| board.round),
            votes: &summary.votes,
            my_vote: pupil.and_then(Pupil::vote).map(|(Attempt::Letter(text) | Attempt::Phrase(text))| text.as_str()),
        }
    }
}
