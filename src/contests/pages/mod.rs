//! The pages of contests. They are in English, as the guide to bots is.

mod entries;
mod screen;
mod setting;
mod standings;

use actix_web::web::ServiceConfig;

use super::Contest;
use super::store::GameRow;

pub fn routes(config: &mut ServiceConfig) {
    config.configure(setting::routes).configure(entries::routes);
    config.configure(standings::routes).configure(screen::routes);
}

impl Contest {
    /// Where one of its games is watched again, unless it has gone or its game has no replays.
    fn replay_path(&self, game: &GameRow) -> Option<String> {
        self.game.replay_path(&game.session_id).filter(|_| game.has_session)
    }
}
