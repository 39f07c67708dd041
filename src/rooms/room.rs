//! A room at one version. It never changes, so everyone who looks at that version shares it.

use std::sync::{Arc, OnceLock};

use parlour_core::stored::{Damaged, Stored};
use parlour_hangman::lesson::{Lesson, Nickname, Objection, Plan, Pupil, Puzzle, SeatId, Team, VoteCount};
use serde::Serialize;
use utoipa::ToSchema;

use super::store::{Encoded, RoomRows, SeatRow};
use crate::accounts::are_alike;
use crate::base::failure::Result;
use crate::base::player::{Player, PlayerId};
use crate::base::shares::{Owner, fingerprint};

/// A lesson, with its code and its host.
pub struct Room {
    /// Its code.
    pub code: String,
    /// Goes up with any change.
    pub version: i64,
    /// How it stands.
    pub lesson: Lesson,
    pub(super) host: Host,
    common: OnceLock<Common>,
}

/// Whose a room is.
#[derive(Clone, Copy)]
pub struct Host {
    pub player: PlayerId,
    /// The same for all of a member's rooms, and for all those of the guests at one address.
    pub share: u64,
}

impl Host {
    pub fn of(player: PlayerId, guest_address: Option<&str>) -> Self {
        Self { player, share: guest_address.map_or_else(|| fingerprint(player), fingerprint) }
    }
}

/// What is the same in everyone's view, and so is worked out once.
pub struct Common {
    pub players: Vec<RoomPlayer>,
    pub named_leaders: Vec<SeatId>,
    pub teams: Vec<Team>,
    pub votes: Vec<VoteCount>,
    pub puzzle: Option<Puzzle>,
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
}

impl Room {
    pub(super) fn new(code: &str, host: Host, version: i64, lesson: Lesson) -> Self {
        Self { code: code.to_owned(), version, lesson, host, common: OnceLock::new() }
    }

    pub(super) fn from_rows(code: &str, plan: Arc<Plan>, rows: &RoomRows) -> Result<Self, Damaged> {
        let pupil = |row: &SeatRow| Ok(Arc::new(decode::<Pupil>(&row.pupil)?.with_player(row.player_id)));
        let pupils = rows.seats.iter().map(pupil).collect::<Result<_, Damaged>>()?;
        let lesson = Lesson { plan, stage: Arc::new(decode(&rows.stage)?), pupils }.checked()?;
        let host = Host::of(rows.host_id, rows.guest_address.as_deref());
        Ok(Self::new(code, host, rows.version, lesson))
    }

    /// The share that its guests draw on.
    pub fn owner(&self) -> Owner {
        Owner::Room(fingerprint(&self.code))
    }

    /// Whether it is this player's.
    pub fn is_hosted_by(&self, player: &Player) -> bool {
        self.host.player == player.id
    }

    /// Whether they host it or have a seat in it.
    pub fn has_member(&self, player: &Player) -> bool {
        self.is_hosted_by(player) || self.lesson.pupil(player.id).is_some()
    }

    /// Refuses anyone else.
    pub fn require_member(&self, player: &Player) -> Result<()> {
        if self.has_member(player) { Ok(()) } else { Err(Objection::NotSeated.into()) }
    }

    /// Refuses anyone but its host.
    pub fn require_host(&self, player: &Player) -> Result<()> {
        if self.is_hosted_by(player) { Ok(()) } else { Err(Objection::NotHost.into()) }
    }

    /// Refuses a nickname under which somebody new could not sit down just now.
    pub fn check_newcomer(&self, nickname: &Nickname) -> Result<()> {
        refuse_imitation(&self.lesson, nickname)?;
        Ok(self.lesson.check_newcomer(nickname)?)
    }

    pub(super) fn common(&self) -> &Common {
        let lesson = &self.lesson;
        let player = |pupil: &Arc<Pupil>| RoomPlayer {
            id: pupil.seat,
            nickname: pupil.nickname.text.clone(),
            score: pupil.score(),
            team: pupil.team,
            done: lesson.is_done(pupil),
            progress: lesson.progress(pupil),
        };
        self.common.get_or_init(|| Common {
            players: lesson.pupils.iter().map(player).collect(),
            named_leaders: lesson.named_leaders(),
            teams: lesson.teams(),
            votes: lesson.votes(),
            puzzle: lesson.puzzle(),
        })
    }
}

/// Refuses a nickname that is nobody's in a lesson, and only looks like somebody's, or like one that is barred.
pub(super) fn refuse_imitation(lesson: &Lesson, new: &Nickname) -> Result<(), Objection> {
    if lesson.bearer_of(new).is_some() {
        return Ok(());
    }
    if lesson.stage.barred.iter().any(|barred| are_alike(&new.text, &barred.text)) {
        return Err(Objection::NicknameBarred);
    }
    match lesson.pupils.iter().find(|pupil| are_alike(&new.text, &pupil.nickname.text)) {
        Some(pupil) => Err(Objection::NicknameAlike(pupil.nickname.text.clone())),
        None => Ok(()),
    }
}

/// A part of a lesson, as the store takes it.
pub fn encode<Part: Stored>(part: &Part) -> Encoded {
    Encoded { format: Part::LATEST_FORMAT, state: part.encode() }
}

/// The same the other way.
pub fn decode<Part: Stored>(encoded: &Encoded) -> Result<Part, Damaged> {
    Part::decode(encoded.format, &encoded.state)
}
