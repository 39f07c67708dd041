//! Slows the guessing of codes, without hindering a class that shares its address with the guesser.
//!
//! Letting right codes through while wrong ones are refused would slow nobody, since the answer still tells them apart.
//! So whoever has to wait is refused any code, unless they or their address have shown that they had it already.

use std::net::IpAddr;

use super::Rooms;
use crate::base::failure::Result;
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::base::rates;

impl Rooms {
    /// Refuses an asker who has to wait before they are told whether a code is right. A wrong one is counted.
    pub(super) fn check_code(&self, from: IpAddr, player: Option<&Player>, code: &str, is_right: bool) -> Result<()> {
        // This also spares a class whose pages go on asking for a room that has just been deleted.
        if self.familiar_codes.get(&(from, code.to_owned())).is_some() {
            return Ok(());
        }
        let mut charges = Vec::from_iter(player.map(|player| rates::WRONG_CODES_OF_A_PLAYER.to(player.id)));
        charges.push(rates::WRONG_CODES_AT_AN_ADDRESS.to(from));
        let spent = self.limiter.spend(&charges);
        spent.map_err(|refusal| refusal.with_message(Message::new("error-wrong-codes")).about("code"))?;
        if is_right {
            charges.iter().for_each(|charge| self.limiter.refund(charge));
            self.trust_with_code(from, code);
        }
        Ok(())
    }

    /// Notes that an address is known to have a code.
    pub(super) fn trust_with_code(&self, from: IpAddr, code: &str) {
        self.familiar_codes.insert((from, code.to_owned()), ());
    }
}
