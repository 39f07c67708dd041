//! Starting a session, and discarding one.

use std::time::Duration;

use super::GameSessions;
use super::hosted::{Audience, Hosted, MoveContext, Seat};
use super::moving::ATTEMPTS;
use super::session::Session;
use super::store::rows::{Added, NewSession, SessionQuota, SessionRow};
use super::store::saves::Saved;
use super::store::seats::SeatChange;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::limits::{Limits, rate_limited};
use crate::base::locale::Message;
use crate::base::player::{Player, PlayerId};
use crate::base::text;

const MAX_LABEL_CHARS: usize = 60;
const QUOTA: SessionQuota = SessionQuota { per_day: 2000, kept: 20_000 };

/// A game about to be stored for the first time.
pub struct NewGame<G: Hosted> {
    pub game: G,
    /// The id of what it is played on.
    pub content_id: String,
    /// A name under which the player has only one session. Starting it again returns that one.
    pub slot: Option<String>,
    /// The first entry of its log.
    pub entry: Option<G::LogEntry>,
    /// Where its host sits.
    pub seat: Seat,
    /// The players at the seats after that.
    pub others: Vec<PlayerId>,
    /// Its host's own name for it, which their history shows.
    pub label: Option<String>,
}

/// A label as it will be stored.
pub fn label(typed: Option<&str>) -> Result<Option<String>> {
    typed.map(|typed| text::label(typed, "A label", MAX_LABEL_CHARS)).transpose()
}

impl<G: Hosted> NewGame<G> {
    /// A game for one player, with no slot and an empty log.
    pub fn of(game: G, content_id: String) -> Self {
        Self { game, content_id, slot: None, entry: None, seat: Seat::FIRST, others: Vec::new(), label: None }
    }

    /// The row of its session, whose log is still empty.
    pub fn row_for(&self, host: PlayerId) -> SessionRow {
        let (format, state) = self.game.to_state();
        SessionRow {
            id: text::new_id(),
            host,
            host_seat: self.seat.0,
            game: G::ID.0.into(),
            content_id: self.content_id.clone(),
            version: 1,
            format,
            state,
            log_bytes: 0,
            assignment: None,
        }
    }
}

impl<G: Hosted> GameSessions<G> {
    /// Stores a new game, with the player as its host.
    pub async fn start(&self, player: &Player, new_game: NewGame<G>) -> Result<Session<G>> {
        let entry = new_game.entry.as_ref().map(serde_json::to_string).transpose()?;
        let log_bytes = entry.as_ref().map_or(0, String::len) as i64;
        let row = SessionRow { log_bytes, ..new_game.row_for(player.id) };
        let new = NewSession {
            row: &row,
            others: &new_game.others,
            slot: new_game.slot.as_deref(),
            entry: entry.as_deref(),
            label: new_game.label.as_deref(),
            is_host_guest: player.guest,
        };
        let quota = (self.limits == Limits::Enforced).then_some(QUOTA);
        match self.store.add_session(new, quota).await? {
            Added::Stored => self.open_for(player, row).await,
            Added::SlotTaken(id) => self.load(player, &id).await.map_err(|failure| match failure.kind {
                Kind::NotFound => one_try(Message::new("error-one-try")),
                _ => failure,
            }),
            Added::TooManyUntil(time) => {
                let wait = Duration::from_millis(time.abs_diff(self.store.clock.now()));
                Err(rate_limited(&format!("You have started {} games in a day", QUOTA.per_day), wait))
            }
            Added::Full => {
                let message = Message::new("error-games-kept").with("most", QUOTA.kept);
                Err(Failure::translatable(Kind::Conflict, "quota_reached", message))
            }
        }
    }

    /// Throws away a game that is unfinished or damaged. Its scores stay. If others are in it, it is left to them.
    pub async fn discard(&self, player: &Player, id: &str) -> Result<()> {
        let _locks = self.lock(player, id).await?;
        for _ in 0..ATTEMPTS {
            if self.try_to_discard(player, id).await? == Saved::Committed {
                return Ok(());
            }
        }
        Err(Failure::overloaded())
    }

    async fn try_to_discard(&self, player: &Player, id: &str) -> Result<Saved> {
        let row = self.row(id).await?;
        let version = row.version;
        let seat = self.seat(player, &row).await?.ok_or_else(|| Failure::not_found("game"))?;
        let opened = self.open(row, Audience::Seat(seat), player.owner()).await;
        // Some damage comes to light only when the game is shown.
        let shown = opened.and_then(|session| session.view().map(|_| session));
        let mut session = match shown {
            Err(failure) if failure.is_damage() => return Ok(self.store.discard_session(id, version, None).await?),
            session => session?,
        };

        let summary = self.store.session_summary(id).await?.ok_or_else(|| Failure::not_found("game"))?;
        if summary.slot.is_some() {
            return Err(one_try(Message::new("error-one-try-kept")));
        }
        if summary.finished {
            return Err(Failure::translatable(Kind::Conflict, "finished", Message::new("error-game-over")));
        }
        if self.store.has_other_players(id, player.id).await? {
            let effects = session.game.give_up_seat(seat, self.store.clock.now());
            return self.save(&mut session, effects, Some(SeatChange::GivenUp(seat.0))).await;
        }
        let context = MoveContext {
            player,
            session_id: id,
            seat,
            content: &session.content,
            content_id: &session.content_id,
            library: &*self.library,
        };
        let forfeit = match session.report() {
            Some(report) => Some(self.supervisor.record(id, report, true)),
            None => session.game.forfeit(&context),
        };
        Ok(self.store.discard_session(id, version, forfeit.as_deref()).await?)
    }
}

fn one_try(message: Message) -> Failure {
    Failure::translatable(Kind::Conflict, "one_try", message)
}
