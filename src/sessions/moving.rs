//! The way of one move.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use parlour_core::Played;

use super::GameSessions;
use super::hosted::{Audience, Hosted, LogLimit, MoveContext, MoveEffects, Seat};
use super::session::{Session, impossible};
use super::store::saves::{Save, Saved};
use super::store::seats::{Newcomer, SeatChange};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;

/// How often a move is played again after another server has saved one first.
pub const ATTEMPTS: usize = 100;

/// Which session a move is for.
#[derive(Clone, Copy)]
pub struct SessionRef<'a> {
    /// Who is moving.
    pub player: &'a Player,
    /// The session's id.
    pub id: &'a str,
    /// If given, the move is refused unless the session is at this version.
    pub version: Option<i64>,
}

impl<G: Hosted> GameSessions<G> {
    /// Plays the move that `choose` makes for the session as it stands. Returns once the move is committed.
    pub async fn play(
        &self,
        SessionRef { player, id, version }: SessionRef<'_>,
        choose: impl AsyncFn(&Session<G>) -> Result<G::Move>,
    ) -> Result<Session<G>> {
        // A stranger who knows the id has one place at most in the second queue, and so cannot fill it.
        let _context = self.turns.wait((player.id, id)).await?;
        let _table = self.turns.wait(id).await?;
        for _ in 0..ATTEMPTS {
            let mut session = self.open_for(player, self.row(id).await?).await?;
            let Audience::Seat(seat) = session.audience else { return Err(Failure::not_found("game")) };
            if version.is_some_and(|version| version != session.version) {
                let detail = format!("The game has moved on to version {}. Read it again.", session.version);
                return Err(Failure::new(Kind::Conflict, "stale_version", detail));
            }
            let action = choose(&session).await?;
            let context = MoveContext {
                player,
                seat,
                content: &session.content,
                content_id: &session.content_id,
                library: &*self.library,
            };
            let moved;
            (session.game, moved) = AssertUnwindSafe(session.game.play_move(context, action))
                .catch_unwind()
                .await
                .map_err(impossible)??;
            if self.save(&mut session, moved, None).await? == Saved::Committed {
                // The move is committed, so a failure to look this up must not be reported as the move's.
                session.achievements = self.achievements(&session).await.unwrap_or_default();
                return Ok(session);
            }
        }
        Err(Failure::overloaded())
    }

    /// Seats a player at the session that `find` gives, unless it gives it for a seat of theirs. `admit` says where.
    pub async fn join(
        &self,
        player: &Player,
        find: impl AsyncFn() -> Result<Session<G>>,
        admit: impl Fn(&mut G) -> Result<Seat>,
    ) -> Result<Session<G>> {
        for _ in 0..ATTEMPTS {
            let mut session = find().await?;
            if session.audience != Audience::Spectator {
                return Ok(Session { achievements: self.achievements(&session).await?, ..session });
            }
            let seat = admit(&mut session.game)?;
            let taken = SeatChange::Taken(Newcomer { seat: seat.0, player: player.id });
            if self.save(&mut session, MoveEffects::by(seat, Played::quietly()), Some(taken)).await? == Saved::Committed
            {
                return Ok(Session { audience: Audience::Seat(seat), ..session });
            }
        }
        Err(Failure::overloaded())
    }

    pub async fn save(
        &self,
        session: &mut Session<G>,
        moved: Option<MoveEffects<G::LogEntry>>,
        seat_change: Option<SeatChange>,
    ) -> Result<Saved> {
        let Some(MoveEffects { entry, scores, extra_rows }) = moved else { return Ok(Saved::Committed) };
        let entry = entry.as_ref().map(serde_json::to_string).transpose()?;
        let log_bytes = entry.as_ref().map_or(0, |entry| session.log_bytes + entry.len() as i64);
        let bytes_to_drop = match G::LOG_LIMIT {
            // A little more than is needed, so that it is not done again on every move.
            LogLimit::DropOldest(limit) if log_bytes > limit => log_bytes - limit + limit / 64,
            LogLimit::Refuse(limit) if log_bytes > limit => {
                let detail =
                    format!("This game's history has come to its limit of {} MB. Start a new one.", limit >> 20);
                return Err(Failure::new(Kind::Conflict, "quota_reached", detail));
            }
            _ => 0,
        };
        let save = Save {
            id: session.id.clone(),
            version: session.version,
            finished: session.game.has_ended(),
            format: session.game.format(),
            state: session.game.encode(),
            entry,
            bytes_to_drop,
            subject: scores.first().and_then(|_| session.game.subject(&session.content, &self.library)).map(Box::new),
            scores,
            extra_rows,
            seat_change,
        };
        session.version += 1;
        Ok(self.batches.save(save).await?)
    }
}
