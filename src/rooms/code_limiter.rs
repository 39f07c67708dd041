//! Slows the guessing of codes, without hindering a class that shares its address with the guesser.
//!
//! Letting right codes through while wrong ones are refused would slow nobody, since the answer still tells them apart.
//! So whoever has to wait is refused any code, unless they or their address have shown that they had it already.

use std::net::IpAddr;

use quick_cache::sync::Cache;

use super::room::Room;
use crate::base::clock::Clock;
use crate::base::failure::Result;
use crate::base::limits::{Limiter, Limits};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::base::{rates, text};

/// How many pairs of an address and a right code are remembered.
const MAX_FAMILIAR: usize = 20_000;

/// Who is giving a code.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    /// There is none for a pupil who has yet to join.
    pub player: Option<&'a Player>,
    pub from: IpAddr,
    /// The key that they have from the room's link. It is empty if they typed the code.
    pub link_key: &'a str,
}

impl<'a> Asker<'a> {
    pub fn without_link(player: &'a Player) -> Self {
        Self { player: Some(player), from: player.address, link_key: "" }
    }
}

/// What this server remembers of the codes that it has been given.
pub struct CodeRateLimiter {
    limiter: Limiter,
    /// The right codes that have come from each address.
    familiar: Cache<(IpAddr, String), ()>,
    /// What the keys in rooms' links are made from.
    link_secret: String,
}

impl CodeRateLimiter {
    pub fn new(limits: Limits, clock: &Clock, link_secret: String) -> Self {
        Self { limiter: Limiter::new(limits, clock), familiar: Cache::new(MAX_FAMILIAR), link_secret }
    }

    /// The secret in a room's link. Unlike its code, it is too long to guess.
    pub fn link_key(&self, code: &str) -> String {
        const HEX_DIGITS: usize = 20;
        text::digest(format!("{}{code}", self.link_secret))[..HEX_DIGITS].to_owned()
    }

    /// Refuses an asker who has to wait before they are told what a code has found. A wrong code is counted.
    pub fn check(&self, asker: Asker<'_>, code: String, found: Option<&Room>) -> Result<()> {
        let visit = (asker.from, code);
        // This also spares a class whose pages go on asking for a room that has just been deleted.
        if self.familiar.get(&visit).is_some() {
            return Ok(());
        }
        let mut charges = vec![rates::WRONG_CODES_AT_AN_ADDRESS.to(asker.from)];
        if let Some(player) = asker.player {
            charges.push(rates::WRONG_CODES_OF_A_PLAYER.to(player.id));
        }
        let verdict = match found {
            Some(room) if self.has_proof(asker, room) => Ok(()),
            Some(_) => self.limiter.check(&charges),
            None => self.limiter.spend(&charges),
        };
        verdict.map_err(|refusal| refusal.with_message(Message::new("error-wrong-codes")).about("code"))?;
        if found.is_some() {
            self.familiar.insert(visit, ());
        }
        Ok(())
    }

    fn has_proof(&self, asker: Asker<'_>, room: &Room) -> bool {
        let is_member = asker.player.is_some_and(|player| room.has_member(player));
        is_member || asker.link_key == self.link_key(&room.code)
    }
}
