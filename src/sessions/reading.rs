//! Loading a session.

use super::store::rows::SessionRow;
use super::{Audience, GameSessions, Hosted, Seat, Session};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::base::text;
use crate::scores::Achievements;

impl<G: Hosted> GameSessions<G> {
    /// A session at which the player sits.
    pub async fn load(&self, player: &Player, id: &str) -> Result<Session<G>> {
        let row = self.row(id).await?;
        let mut session = self.open_for(player, row).await?;
        session.achievements = self.achievements(&session).await?;
        Ok(session)
    }

    /// The row of any session of this game.
    pub async fn row(&self, id: &str) -> Result<SessionRow> {
        if !text::is_id(id) {
            return Err(Failure::not_found("game"));
        }
        let _place = self.loads.join().await?;
        let row = self.batches.load(id).await?;
        row.filter(|row| row.game == G::ID.0).ok_or_else(|| Failure::not_found("game"))
    }

    /// The row of a session to look back at. One that counts for an assignment is there even if it was discarded.
    pub async fn row_to_review(&self, id: &str) -> Result<SessionRow> {
        match self.row(id).await {
            Err(failure) if failure.kind == Kind::NotFound && text::is_id(id) => {
                self.store.assigned_session(id, G::ID.0).await?.ok_or(failure)
            }
            row => row,
        }
    }

    /// Where a player sits at a session, if they do.
    pub(super) async fn seat(&self, player: &Player, row: &SessionRow) -> Result<Option<Seat>> {
        if row.host == player.id {
            return Ok(Some(Seat(row.host_seat)));
        }
        // Unboxed, this large future would be copied about with every move, needed or not.
        Ok(Box::pin(self.batches.seat(&row.id, player.id)).await?.map(Seat))
    }

    /// What a visitor is to a session.
    pub async fn audience(&self, viewer: Option<&Player>, row: &SessionRow) -> Result<Audience> {
        let Some(viewer) = viewer else { return Ok(Audience::Spectator) };
        Ok(self.seat(viewer, row).await?.map_or(Audience::Spectator, Audience::Seat))
    }

    /// Decodes a session for one of its players. Unlike `load`, it leaves the achievements empty.
    pub(super) async fn open_for(&self, player: &Player, row: SessionRow) -> Result<Session<G>> {
        let seat = self.seat(player, &row).await?.ok_or_else(|| Failure::not_found("game"))?;
        self.open(row, Audience::Seat(seat), player.owner()).await
    }

    /// Decodes a session for any audience, and leaves the achievements empty.
    pub async fn open(&self, row: SessionRow, audience: Audience, asker: Owner) -> Result<Session<G>> {
        let SessionRow { id, version, content_id, log_bytes, assignment, .. } = row;
        let content = G::content(&self.library, asker, &content_id).await?;
        let game = G::from_state(&content, row.format, &row.state)?;
        Ok(Session {
            id,
            version,
            audience,
            achievements: Achievements::default(),
            game,
            content,
            content_id,
            log_bytes,
            assignment,
        })
    }

    pub(super) async fn achievements(&self, session: &Session<G>) -> Result<Achievements> {
        let (Some(part), Audience::Seat(Seat(seat))) = (session.game.part_on_show(), session.audience) else {
            return Ok(Achievements::default());
        };
        let mut achievements = Box::pin(self.scores.achievements(&session.id, part, seat)).await?;
        if let Some(best) = &mut achievements.best
            && best.is_new
        {
            best.is_new = !session.game.is_defeat(&session.content);
        }
        Ok(achievements)
    }
}
