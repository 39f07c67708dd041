//! The one pipeline that every game goes through: load a session, play a move, save it.

pub mod fiction;
pub mod hangman;
pub mod invaders;
mod session;
mod turns;

use std::sync::Arc;
use std::time::Duration;

pub use session::{Encoding, Hosted, Session, SessionListing, SessionView, Status};

use crate::accounts::Player;
use crate::failure::{Failure, Kind, Result};
use crate::games::{GameKind, Played};
use crate::library::Library;
use crate::limits::{Limits, too_soon};
use crate::queue::{MAX_WAITING, PATIENCE, Queue};
use crate::store::{DAY, NewSession, Save, Saved, SessionRow, Store, StoreError, now};
use crate::text;
use crate::workers::Workers;
use turns::Turns;

/// How many games a player may start in any 24 hours.
const SESSIONS_A_DAY: i64 = 2000;
/// How often a move is played again after another server has saved one first.
const ATTEMPTS: usize = 100;
/// How many moves of each game are loaded and played at once, so that a crowd at one does not hold up the others.
const MOVES_AT_ONCE: usize = 128;

/// Which session a move is for.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// Who is moving.
    pub player: &'a Player,
    /// The session's id.
    pub id: &'a str,
    /// If given, the move is refused unless the session is at this version.
    pub version: Option<i64>,
}

/// A game about to be stored for the first time.
struct Opening<G: Hosted> {
    game: G,
    content_id: String,
    /// A name under which the player has only one session. Starting it again returns that one.
    slot: Option<String>,
    entry: Option<G::Entry>,
}

/// Every player's games.
pub struct Sessions {
    store: Store,
    library: Arc<Library>,
    limits: Limits,
    turns: Turns,
    queues: [Queue; GameKind::ALL.len()],
    /// Plays replays again, which takes a while for a long game.
    projector: Workers,
}

impl Sessions {
    /// The sessions in a store, played on a library's content.
    pub fn new(store: Store, library: Arc<Library>, limits: Limits) -> Self {
        let queues = GameKind::ALL.map(|_| Queue::new(MOVES_AT_ONCE, MAX_WAITING));
        Self { store, library, limits, turns: Turns::default(), queues, projector: Workers::in_background(1, 64) }
    }

    /// One of the player's sessions.
    pub async fn load<G: Hosted>(&self, player: &Player, id: &str) -> Result<Session<G>> {
        self.marked(self.load_unmarked(player, id).await?).await
    }

    /// The player's sessions of one game, newest first, from before the one numbered `before`.
    pub async fn list(
        &self,
        player: &Player,
        game: GameKind,
        status: Option<Status>,
        (before, limit): (i64, usize),
    ) -> Result<Vec<SessionListing>> {
        let finished = status.map(|status| status == Status::Finished);
        let rows = self.store.sessions((player.id, game.id()), finished, before, limit as i64).await?;
        Ok(rows.into_iter().map(|row| SessionListing::of(game, row)).collect())
    }

    /// A session's log after version `after`, oldest first, each entry with its version.
    pub async fn log<G: Hosted>(&self, id: &str, after: i64, limit: usize) -> Result<Vec<(i64, G::Entry)>> {
        let rows = self.store.log(id, after, i64::try_from(limit).unwrap_or(i64::MAX)).await?;
        rows.into_iter().map(|row| Ok((row.version, serde_json::from_str(&row.entry)?))).collect()
    }

    async fn start<G: Hosted>(&self, player: &Player, opening: Opening<G>) -> Result<Session<G>> {
        self.check_quota(player).await?;
        let row = SessionRow {
            id: text::new_id(),
            player_id: player.id,
            game: G::KIND.id().into(),
            content_id: opening.content_id,
            version: 1,
            format: G::FORMAT,
            state: G::ENCODING.encode(&opening.game)?,
        };
        let entry = opening.entry.as_ref().map(serde_json::to_string).transpose()?;
        let new = NewSession { row, slot: opening.slot, entry, now: now() };
        let row = match (self.store.add_session(&new).await, &new.slot) {
            (Err(StoreError::Duplicate), Some(slot)) => {
                self.store.session_in_slot(player.id, slot).await?.ok_or(StoreError::Gone)?
            }
            (added, _) => added.map(|()| new.row)?,
        };
        self.marked(self.open(row).await?).await
    }

    /// Plays the move that `choose` makes for the session as it stands. Returns once the move is committed.
    async fn play<G: Hosted>(
        &self,
        target: Target<'_>,
        choose: impl AsyncFn(&Session<G>) -> Result<G::Move>,
    ) -> Result<Session<G>> {
        let _turn = self.turns.wait(target.player.id, target.id).await?;
        for _ in 0..ATTEMPTS {
            let seat = tokio::time::timeout(PATIENCE, self.queues[G::KIND as usize].join());
            let seat = seat.await.map_err(|_| Failure::overloaded())??;
            let mut session = self.load_unmarked::<G>(target.player, target.id).await?;
            if target.version.is_some_and(|version| version != session.version) {
                let detail = format!("The game has moved on to version {}. Read it again.", session.version);
                return Err(Failure::new(Kind::Conflict, "stale_version", detail));
            }
            let action = choose(&session).await?;
            let played;
            (session.game, played) = session.game.run(&session.content, action, &self.library).await?;
            // Held through the commit, the seats would limit how many moves a slow disk can take in one.
            drop(seat);
            if self.save(&mut session, played).await? == Saved::Committed {
                // The move is committed, so a failure to look this up must not be reported as the move's.
                session.record = self.is_record(&session).await.unwrap_or(false);
                return Ok(session);
            }
        }
        Err(Failure::overloaded())
    }

    async fn save<G: Hosted>(&self, session: &mut Session<G>, played: Played<G::Entry>) -> Result<Saved> {
        let Played::Moved { entry, scores } = played else { return Ok(Saved::Committed) };
        let save = Save {
            id: session.id.clone(),
            version: session.version,
            finished: session.game.is_finished(),
            format: G::FORMAT,
            state: G::ENCODING.encode(&session.game)?,
            entry: entry.as_ref().map(serde_json::to_string).transpose()?,
            scores,
        };
        session.version += 1;
        Ok(self.store.save(save).await?)
    }

    /// A session that does not yet say whether it set a record.
    async fn load_unmarked<G: Hosted>(&self, player: &Player, id: &str) -> Result<Session<G>> {
        let row = self.row::<G>(id).await?;
        if row.player_id != player.id {
            return Err(Failure::not_found("game"));
        }
        self.open(row).await
    }

    async fn row<G: Hosted>(&self, id: &str) -> Result<SessionRow> {
        let row = if text::is_id(id) { self.store.session(id).await? } else { None };
        row.filter(|row| row.game == G::KIND.id()).ok_or_else(|| Failure::not_found("game"))
    }

    async fn open<G: Hosted>(&self, row: SessionRow) -> Result<Session<G>> {
        if row.format != G::FORMAT {
            return Err(Failure::fault(format!("session {} has the unknown format {}", row.id, row.format)));
        }
        let game = G::ENCODING.decode(&row.state)?;
        let content = G::content(&self.library, &row.content_id).await?;
        Ok(Session { id: row.id, version: row.version, record: false, game, content, content_id: row.content_id })
    }

    async fn marked<G: Hosted>(&self, session: Session<G>) -> Result<Session<G>> {
        Ok(Session { record: self.is_record(&session).await?, ..session })
    }

    async fn is_record<G: Hosted>(&self, session: &Session<G>) -> Result<bool> {
        let Some(part) = session.game.scored_part() else { return Ok(false) };
        // Unboxed, this large future would be copied about with every move, needed or not.
        Ok(Box::pin(self.store.is_record(&session.id, part)).await?)
    }

    async fn check_quota(&self, player: &Player) -> Result<()> {
        if self.limits == Limits::Lifted {
            return Ok(());
        }
        let oldest = self.store.start_time(player.id, SESSIONS_A_DAY - 1).await?;
        match oldest.and_then(|started| u64::try_from(started + DAY - now()).ok()) {
            Some(wait) => {
                Err(too_soon(&format!("You have started {SESSIONS_A_DAY} games in a day"), Duration::from_millis(wait)))
            }
            None => Ok(()),
        }
    }
}
