//! Carrying a player's new name into the games, challenges and results that have a copy of an old one.

use parlour_core::stored::Stored;
use parlour_hangman::Hangman;

use super::store::renaming::CHALLENGE_FROM;
use crate::base::failure::{Failure, Result};
use crate::base::player::PlayerId;
use crate::sessions::Hosted;
use crate::sessions::store::saves::{Save, Saved};
use crate::web::site::Site;

/// How often a game is tried again after a move of its player's has been saved first.
const ATTEMPTS: usize = 20;

/// Games come before results, so that a round which ends meanwhile cannot bring the old name back.
pub(super) async fn spread_name(site: &Site, player: PlayerId, name: &str) -> Result<()> {
    site.store.rename_challenges(player, name).await?;
    let mut after = 0;
    loop {
        let sessions = site.store.sessions_naming(player, after).await?;
        let Some(last) = sessions.last() else { break };
        after = last.number;
        for session in sessions {
            rename_in_game(site, &session.id, player, name, session.is_on_their_challenge).await?;
        }
    }
    site.store.rename_in_results(player, name).await?;
    Ok(())
}

async fn rename_in_game(
    site: &Site,
    id: &str,
    player: PlayerId,
    name: &str,
    is_on_their_challenge: bool,
) -> Result<()> {
    for _ in 0..ATTEMPTS {
        // A game that has gone, or that no longer opens, shows no name.
        let Some(row) = site.hangman().batches.load(id).await? else { return Ok(()) };
        let Ok(mut game) = Hangman::decode(row.format, &row.state) else { return Ok(()) };
        let before = game.encode();
        if row.host == player {
            game.rename_player(name);
        }
        let list_name = game.list_name_mut();
        if is_on_their_challenge && list_name.starts_with(CHALLENGE_FROM) {
            *list_name = format!("{CHALLENGE_FROM}{name}");
        }
        let state = game.encode();
        if state == before {
            return Ok(());
        }
        let save = Save {
            id: row.id,
            version: row.version,
            finished: game.has_ended(),
            format: game.format(),
            state,
            ..Save::default()
        };
        if site.hangman().batches.save(save).await? == Saved::Committed {
            return Ok(());
        }
    }
    Err(Failure::overloaded())
}
