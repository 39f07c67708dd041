//! What a game must provide to be hosted, and the types that it exchanges with the move pipeline.

use std::sync::Arc;

use parlour_core::Played;
use parlour_core::stored::{Damaged, Stored};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::supervision::GameReport;
use crate::base::clock::Millis;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::db::small_writes::Write;
use crate::scores::store::scoring::{ScoreDetails, SeatScore};
use crate::web::game::GameId;

/// A place at a session, counting from 0. A game for one player has only the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seat(pub i64);

impl Seat {
    /// Where whoever starts a game sits.
    pub const FIRST: Self = Self(0);
}

/// Whom a view is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    /// The player at a seat.
    Seat(Seat),
    /// Somebody who may look, but not move.
    Spectator,
}

/// What happens to a log that has come to its limit, in bytes.
#[derive(Clone, Copy)]
pub enum LogLimit {
    /// Its oldest entries go, and the game goes on.
    DropOldest(i64),
    /// It is no use unless it is whole, so the game takes no more moves.
    Refuse(i64),
}

/// Who is moving, and on what content.
pub struct MoveContext<'a, G: Hosted> {
    pub player: &'a Player,
    pub session_id: &'a str,
    pub seat: Seat,
    pub content: &'a Arc<G::Content>,
    pub content_id: &'a str,
    /// For whatever else the move needs.
    pub library: &'a G::Library,
}

/// What a move leaves to be stored, besides the state.
pub struct MoveEffects<Entry> {
    /// History to append to the session's log.
    pub entry: Option<Entry>,
    pub scores: Vec<SeatScore>,
    /// Anything else to store in the move's own commit, such as a row of a teacher's results.
    pub extra_rows: Option<Box<dyn Write>>,
}

impl<Entry> MoveEffects<Entry> {
    /// The effects of a move under rules for one player, whose scores go to `seat`. `None` if nothing was played.
    pub fn by(Seat(seat): Seat, played: Played<Entry>) -> Option<Self> {
        let Played::Moved { entry, scores } = played else { return None };
        let scores = scores.into_iter().map(|score| SeatScore { seat, score }).collect();
        Some(Self { entry, scores, extra_rows: None })
    }
}

/// A game as its session keeps it. What it is played on may be needed to say how its state is read.
pub trait SessionState<Content>: Sized {
    /// Its format, and its state in that format.
    fn to_state(&self) -> (i64, Vec<u8>);

    /// Refuses a state that could not have come from playing on this content.
    fn from_state(content: &Content, format: i64, state: &[u8]) -> Result<Self, Damaged>;
}

impl<Game: Stored, Content> SessionState<Content> for Game {
    fn to_state(&self) -> (i64, Vec<u8>) {
        (Self::LATEST_FORMAT, self.encode())
    }

    fn from_state(_: &Content, format: i64, state: &[u8]) -> Result<Self, Damaged> {
        Self::decode(format, state)
    }
}

/// A game that the pipeline can host.
pub trait Hosted: SessionState<Self::Content> + 'static {
    /// Its name in routes and in the database.
    const ID: GameId;
    /// How long its log may grow.
    const LOG_LIMIT: LogLimit = LogLimit::DropOldest(4 << 20);

    /// Where its content is found, with whatever else its moves need.
    type Library: Send + Sync + 'static;
    /// What it is played on: immutable, shared, and never copied into a session.
    type Content;
    /// One thing that a player does.
    type Move;
    /// What an audience may see.
    type View: Serialize;
    /// A piece of its log.
    type LogEntry: Serialize + DeserializeOwned;

    /// The content that a session names. Any slow work is charged to the asker.
    async fn content(library: &Self::Library, asker: Owner, id: &str) -> Result<Arc<Self::Content>>;

    /// Plays a move. A move that has been played before has no effects, and nothing is saved.
    async fn play_move(
        self,
        context: MoveContext<'_, Self>,
        action: Self::Move,
    ) -> Result<(Self, Option<MoveEffects<Self::LogEntry>>)>;

    fn view_for(&self, audience: Audience, content: &Self::Content) -> Self::View;

    /// Where a game stands, in a few words.
    fn summary(view: &Self::View) -> String;

    /// What a history says of its scores, besides their points.
    fn score_details(&self, _content: &Self::Content, _library: &Self::Library) -> ScoreDetails {
        ScoreDetails::default()
    }

    /// How it stands, if it is a game that can be played for an assignment.
    fn report(&self, _content: &Self::Content) -> Option<GameReport> {
        None
    }

    /// What the owner of the content is told if the player leaves the game as it stands.
    fn forfeit(&self, _context: &MoveContext<'_, Self>) -> Option<Box<dyn Write>> {
        None
    }

    /// Lets the game go on without a seat's player, who has left it to the others.
    fn give_up_seat(&mut self, seat: Seat, _now: Millis) -> Option<MoveEffects<Self::LogEntry>> {
        MoveEffects::by(seat, Played::without_history())
    }

    /// Whether the result on show is a defeat, which is not cheered even if it is a best.
    fn is_defeat(&self, _content: &Self::Content) -> bool {
        false
    }

    /// Whether it takes no more moves.
    fn has_ended(&self) -> bool;

    /// The part of the game that has just been scored, while its result is on show.
    fn part_on_show(&self) -> Option<u32>;
}
