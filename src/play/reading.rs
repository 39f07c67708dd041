//! Loading and listing sessions, and reading their logs.

use futures_util::Stream;

use super::{Audience, Hosted, Seat, Session, SessionListing, Sessions, Status};
use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::base::pages::{self, Window};
use crate::base::shares::Owner;
use crate::base::text;
use crate::scores::{GameId, Verdict};
use crate::store::{LogRange, LogRow, SessionFilter, SessionRow, UnfinishedRow};

impl Sessions {
    /// A session at which the player sits.
    pub async fn load<G: Hosted>(&self, player: &Player, id: &str) -> Result<Session<G>> {
        let session = self.open_for(player, self.row::<G>(id).await?).await?;
        Ok(Session { verdict: self.verdict(&session).await?, ..session })
    }

    /// Some of the player's sessions of one game, newest first.
    pub async fn list(
        &self,
        player: &Player,
        game: GameId,
        status: Option<Status>,
        window: Window,
    ) -> Result<Vec<SessionListing>> {
        let finished = status.map(|status| status == Status::Finished);
        let filter = SessionFilter { game: game.0, finished, before: window.before, limit: window.limit as i64 };
        Ok(self.store.sessions(player.id, filter).await?.into_iter().map(|row| SessionListing::of(game, row)).collect())
    }

    /// All of them.
    pub fn list_all(&self, player: &Player, game: GameId) -> impl Stream<Item = Result<SessionListing>> {
        pages::items(Window::newest(200), move |window| async move {
            let listings = self.list(player, game, None, window).await?;
            let next = window.after(&listings, |listing| listing.number);
            Ok((listings, next))
        })
    }

    /// Some of the player's unfinished sessions of every game, the latest played first.
    pub async fn unfinished(&self, player: &Player, offset: i64, limit: usize) -> Result<Vec<UnfinishedRow>> {
        Ok(self.store.unfinished(player.id, offset, limit as i64).await?)
    }

    /// How many games the player has begun.
    pub async fn count(&self, player: &Player) -> Result<i64> {
        Ok(self.store.count_sessions(player.id).await?)
    }

    /// Whether a session has ended, or is gone.
    pub async fn is_over(&self, id: &str) -> Result<bool> {
        Ok(self.store.session_summary(id).await?.is_none_or(|session| session.finished))
    }

    /// A session's whole log, oldest first. The caller has made sure that it may be read.
    pub fn whole_log(&self, id: &str) -> impl Stream<Item = Result<LogRow>> {
        pages::items(0, async |version| {
            let rows = self.store.log(id, LogRange::After { version, limit: 500 }).await?;
            let next = rows.last().map(|last| last.version);
            Ok((rows, next))
        })
    }

    /// The row of any session of this game.
    pub(super) async fn row<G: Hosted>(&self, id: &str) -> Result<SessionRow> {
        let queue = self.queues.iter().find(|(game, _)| *game == G::ID).filter(|_| text::is_id(id));
        let _place = queue.ok_or_else(|| Failure::not_found("game"))?.1.join().await?;
        self.store.session(id).await?.filter(|row| row.game == G::ID.0).ok_or_else(|| Failure::not_found("game"))
    }

    /// Where a player sits at a session, if they do.
    pub(super) async fn seat(&self, player: &Player, row: &SessionRow) -> Result<Option<Seat>> {
        if row.host == player.id {
            return Ok(Some(Seat(row.host_seat)));
        }
        // Unboxed, this large future would be copied about with every move, needed or not.
        Ok(Box::pin(self.store.seat(&row.id, player.id)).await?.map(Seat))
    }

    /// What a visitor is to a session.
    pub(super) async fn audience(&self, viewer: Option<&Player>, row: &SessionRow) -> Result<Audience> {
        let Some(viewer) = viewer else { return Ok(Audience::Spectator) };
        Ok(self.seat(viewer, row).await?.map_or(Audience::Spectator, Audience::Seat))
    }

    /// A session for one of its players, which does not yet say what its result means.
    pub(super) async fn open_for<G: Hosted>(&self, player: &Player, row: SessionRow) -> Result<Session<G>> {
        let seat = self.seat(player, &row).await?.ok_or_else(|| Failure::not_found("game"))?;
        self.open(row, Audience::Seat(seat), player.owner()).await
    }

    /// The same for any audience.
    pub(super) async fn open<G: Hosted>(
        &self,
        row: SessionRow,
        audience: Audience,
        asker: Owner,
    ) -> Result<Session<G>> {
        let SessionRow { id, version, content_id, log_bytes, .. } = row;
        let game = G::decode(row.format, &row.state)?;
        let content = G::content(&self.library, asker, &content_id).await?;
        game.check_content(&content)?;
        Ok(Session { id, version, audience, verdict: Verdict::default(), game, content, content_id, log_bytes })
    }

    pub(super) async fn verdict<G: Hosted>(&self, session: &Session<G>) -> Result<Verdict> {
        let (Some(part), Audience::Seat(Seat(seat))) = (session.game.part_on_show(), session.audience) else {
            return Ok(Verdict::default());
        };
        let mut verdict = Box::pin(self.scores.verdict(&session.id, part, seat)).await?;
        if let Some(best) = verdict.best.as_mut().filter(|best| best.is_new) {
            best.is_new = !session.game.is_defeat(&session.content);
        }
        Ok(verdict)
    }
}
