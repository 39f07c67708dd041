//! Two players at one game: joining it, going on alone, and playing again.

use parlour_invaders::ShipKind;
use parlour_invaders::seated::SeatedGame;

use super::link::SecretLink;
use super::{Action, Start};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::{Player, PlayerId};
use crate::base::shares::Owner;
use crate::sessions::{Audience, GameSessions, Hosted, Seat, Session, SessionRef};

/// Two who ask for the next game at the same moment each begin one, and the loser's second try finds the winner's.
const TRIES_AT_A_SEQUEL: usize = 4;

impl Session<SeatedGame> {
    /// The id by which a second player joins, if the game is online.
    pub fn invitation(&self) -> Option<String> {
        self.game.crew.as_ref().map(|crew| SecretLink { session: &self.id, key: crew.key }.to_string())
    }
}

impl GameSessions<SeatedGame> {
    /// The game that an invitation leads to. A viewer who has a seat there sees it from that seat.
    pub async fn invited_to(&self, viewer: Option<&Player>, invitation: &str) -> Result<Session<SeatedGame>> {
        let (session, host) = self.open_invitation(viewer, invitation).await?;
        if session.audience != Audience::Spectator {
            return Ok(session);
        }
        // Partners see each other's names, so a pupil flies only with their own class.
        let is_unknown_to_host = match viewer {
            Some(viewer) if viewer.is_pupil() => self.store.is_hidden_from(Some(host), viewer.id).await?,
            _ => false,
        };
        if is_unknown_to_host || !self.may_look_on(viewer, &session.id).await? {
            return Err(Failure::translatable(Kind::NotFound, "not_found", Message::new("error-class-game")));
        }
        Ok(session)
    }

    /// The game that an invitation leads to, and its host.
    async fn open_invitation(
        &self,
        viewer: Option<&Player>,
        invitation: &str,
    ) -> Result<(Session<SeatedGame>, PlayerId)> {
        let unknown = || Failure::not_found("invitation");
        let SecretLink { session, key } = SecretLink::parse(invitation).ok_or_else(unknown)?;
        let row = match self.row(session).await {
            Err(failure) if failure.kind == Kind::NotFound => return Err(unknown()),
            row => row?,
        };
        let audience = self.audience(viewer, &row).await?;
        let host = row.host;
        let session = self.open(row, audience, Owner::Site).await?;
        let is_right_key = session.game.crew.as_ref().is_some_and(|crew| crew.key == key);
        if !is_right_key {
            return Err(unknown());
        }
        Ok((session, host))
    }

    /// Takes the free seat. Whoever has a seat already keeps it.
    pub async fn accept_invitation(
        &self,
        player: &Player,
        invitation: &str,
        ship: Option<ShipKind>,
    ) -> Result<Session<SeatedGame>> {
        let find = async || self.invited_to(Some(player), invitation).await;
        let admit = |game: &mut SeatedGame| {
            let seat = game.join(ship, self.store.clock.now())?;
            Ok(Seat(seat as i64))
        };
        self.join(player, find, admit).await
    }

    /// Goes on without a partner who has stayed away.
    pub async fn fly_alone(&self, player: &Player, id: &str) -> Result<Session<SeatedGame>> {
        let action = async |_: &Session<SeatedGame>| Ok(Action::FlyAlone(self.store.clock.now()));
        self.play(SessionRef { player, id, version: None }, action).await
    }

    /// Whether the partner in a finished game has asked to play again, and is waiting.
    pub(super) async fn is_partner_waiting(&self, last: &Session<SeatedGame>) -> bool {
        let sequel = last.game.crew.as_ref().and_then(|crew| crew.sequel.as_deref());
        let (Some(invitation), Audience::Seat(Seat(seat))) = (sequel, last.audience) else { return false };
        // The next game may have been discarded since.
        let Ok((next, _)) = Box::pin(self.open_invitation(None, invitation)).await else { return false };
        next.game.crew.is_some_and(|crew| crew.awaits(seat as usize, self.store.clock.now()))
    }

    /// The next game of the pair who have finished this one. The first to ask begins it, and the second joins.
    pub async fn play_again(&self, player: &Player, id: &str) -> Result<Session<SeatedGame>> {
        for _ in 0..TRIES_AT_A_SEQUEL {
            let last = self.load(player, id).await?;
            let (Some(crew), Audience::Seat(seat)) = (&last.game.crew, last.audience) else {
                return Err(Failure::new(Kind::Conflict, "not_online", "This game has no partner. Start a new one."));
            };
            if !last.game.has_ended() {
                return Err(Failure::new(Kind::Conflict, "not_finished", "Finish this game first."));
            }
            if let Some(invitation) = &crew.sequel {
                match self.accept_invitation(player, invitation, None).await {
                    // It has been discarded, or somebody else has been asked in.
                    Err(failure) if failure.kind == Kind::NotFound || failure.code == "full" => {}
                    joined => return joined,
                }
            }
            let setup = last.game.setup();
            let start =
                Start { mode: Some(setup.mode), ships: Some(setup.ships.clone()), online: true, ..Start::default() };
            let next = self.start_at_seat(player, seat, start).await?;
            let invitation = next.invitation().unwrap_or_default();
            let offer = async |_: &Session<SeatedGame>| {
                Ok(Action::OfferSequel { invitation: invitation.clone(), replacing: crew.sequel.clone() })
            };
            let offered = self.play(SessionRef { player, id, version: None }, offer).await?;
            if offered.game.crew.is_some_and(|crew| crew.sequel == Some(invitation)) {
                return Ok(next);
            }
            // The partner's offer came first, so the next try joins their game.
            self.discard(player, &next.id).await?;
        }
        Err(Failure::overloaded())
    }
}
