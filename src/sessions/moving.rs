//! Changing a stored session: playing a move, joining it, or amending its state.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use parlour_core::Played;
use parlour_core::stored::Stored;

use super::GameSessions;
use super::hosted::{Audience, Hosted, LogLimit, MoveContext, MoveEffects, Seat};
use super::session::{Session, damage_from_panic};
use super::store::saves::{Save, Saved};
use super::store::seats::{SeatChange, SeatedPlayer};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::keyed_semaphore::KeyedPermit;
use crate::base::player::{Player, PlayerId};

/// How often a move is played again after another server has saved one first.
pub const ATTEMPTS: usize = 100;

/// Which session a move is for, and who makes it.
#[derive(Clone, Copy)]
pub struct SessionRef<'a> {
    pub player: &'a Player,
    pub id: &'a str,
    /// If given, the move is refused unless the session is at this version.
    pub version: Option<i64>,
}

impl<G: Hosted> GameSessions<G> {
    /// Plays the move that `choose` makes for the session as it stands. Returns once the move is committed.
    pub async fn play(
        &self,
        target: SessionRef<'_>,
        choose: impl AsyncFn(&Session<G>) -> Result<G::Move>,
    ) -> Result<Session<G>> {
        let SessionRef { player, id, version } = target;
        let _locks = self.lock(player, id).await?;
        for _ in 0..ATTEMPTS {
            let row = self.row(id).await?;
            let mut session = self.open_for(player, row).await?;
            let Audience::Seat(seat) = session.audience else { return Err(Failure::not_found("game")) };
            if version.is_some_and(|version| version != session.version) {
                let detail = format!("The game has moved on to version {}. Read it again.", session.version);
                return Err(Failure::new(Kind::Conflict, "stale_version", detail));
            }
            if let Some(assignment) = &session.assignment {
                self.supervisor.check_open(assignment).await?;
            }
            let points_before = session.report().map(|report| report.points);
            let action = choose(&session).await?;
            let context = MoveContext {
                player,
                session_id: id,
                seat,
                content: &session.content,
                content_id: &session.content_id,
                library: &*self.library,
            };
            let playing = AssertUnwindSafe(session.game.play_move(context, action)).catch_unwind();
            let (game, mut effects) = playing.await.map_err(damage_from_panic)??;
            session.game = game;
            if let (Some(effects), Some(report)) = (&mut effects, session.report()) {
                let has_ended = session.game.has_ended();
                let is_news = has_ended || points_before != Some(report.points);
                effects.extra_rows = is_news.then(|| self.supervisor.record(id, report, has_ended));
            }
            if self.save(&mut session, effects, None).await? == Saved::Committed {
                // The move is committed, so a failure to look this up must not be reported as the move's.
                session.achievements = self.achievements(&session).await.unwrap_or_default();
                return Ok(session);
            }
        }
        Err(Failure::overloaded())
    }

    /// Waits for the player's earlier moves at a session, and then for everyone else's.
    ///
    /// A stranger who knows the id thus has one place at most in the session's queue, and cannot fill it.
    pub(super) async fn lock(&self, player: &Player, id: &str) -> Result<[KeyedPermit; 2]> {
        let player_lock = self.move_locks.wait((player.id, id)).await?;
        let session_lock = self.move_locks.wait(id).await?;
        Ok([session_lock, player_lock])
    }

    /// Changes a game's state outside any move. `change` is also told who the host is.
    ///
    /// A session that has gone, or whose state cannot be read, is left alone.
    pub async fn amend(&self, id: &str, change: impl Fn(&mut G, PlayerId)) -> Result<()>
    where
        G: Stored,
    {
        for _ in 0..ATTEMPTS {
            let Some(row) = self.batches.load(id).await? else { return Ok(()) };
            let Ok(mut game) = G::decode(row.format, &row.state) else { return Ok(()) };
            let state_before = game.encode();
            change(&mut game, row.host);
            let state = game.encode();
            if state == state_before {
                return Ok(());
            }
            let save = Save {
                id: row.id,
                version: row.version,
                finished: game.has_ended(),
                format: G::LATEST_FORMAT,
                state,
                ..Save::default()
            };
            if self.batches.save(save).await? == Saved::Committed {
                return Ok(());
            }
        }
        Err(Failure::overloaded())
    }

    /// Gives a player the seat that `admit` chooses, at the session that `find` loads. One who has a seat keeps it.
    pub async fn join(
        &self,
        player: &Player,
        find: impl AsyncFn() -> Result<Session<G>>,
        admit: impl Fn(&mut G) -> Result<Seat>,
    ) -> Result<Session<G>> {
        for _ in 0..ATTEMPTS {
            let mut session = find().await?;
            if session.audience != Audience::Spectator {
                session.achievements = self.achievements(&session).await?;
                return Ok(session);
            }
            let seat = admit(&mut session.game)?;
            let taken = SeatChange::Taken(SeatedPlayer { seat: seat.0, player: player.id });
            let effects = MoveEffects::by(seat, Played::without_history());
            if self.save(&mut session, effects, Some(taken)).await? == Saved::Committed {
                return Ok(Session { audience: Audience::Seat(seat), ..session });
            }
        }
        Err(Failure::overloaded())
    }

    pub(super) async fn save(
        &self,
        session: &mut Session<G>,
        effects: Option<MoveEffects<G::LogEntry>>,
        seat_change: Option<SeatChange>,
    ) -> Result<Saved> {
        let Some(MoveEffects { entry, scores, extra_rows }) = effects else { return Ok(Saved::Committed) };
        let entry = entry.as_ref().map(serde_json::to_string).transpose()?;
        let log_bytes = entry.as_ref().map_or(0, |entry| session.log_bytes + entry.len() as i64);
        let bytes_to_drop = bytes_to_drop(G::LOG_LIMIT, log_bytes)?;
        let details = (!scores.is_empty()).then(|| session.game.score_details(&session.content, &self.library));
        let (format, state) = session.game.to_state();
        let save = Save {
            id: session.id.clone(),
            version: session.version,
            finished: session.game.has_ended(),
            format,
            state,
            entry,
            bytes_to_drop,
            details: details.map(Box::new),
            scores,
            extra_rows,
            seat_change,
        };
        session.version += 1;
        Ok(self.batches.save(save).await?)
    }
}

/// How much of its oldest entries a log must lose if it grows to `log_bytes`. A log that must stay whole refuses.
fn bytes_to_drop(limit: LogLimit, log_bytes: i64) -> Result<i64> {
    match limit {
        // A little more is dropped than is needed, so that it is not done again on every move.
        LogLimit::DropOldest(limit) if log_bytes > limit => Ok(log_bytes - limit + limit / 64),
        LogLimit::Refuse(limit) if log_bytes > limit => {
            let detail = format!("This game's history has come to its limit of {} MB. Start a new one.", limit >> 20);
            Err(Failure::new(Kind::Conflict, "quota_reached", detail))
        }
        _ => Ok(0),
    }
}
