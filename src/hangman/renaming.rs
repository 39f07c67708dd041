//! Carrying a player's new name into the games, challenges and results that have a copy of an old one.

use parlour_hangman::Hangman;

use super::store::renaming::{CHALLENGE_FROM, SessionWithName};
use crate::base::failure::Result;
use crate::base::player::PlayerId;
use crate::web::site::Site;

/// Games come before results, so that a round which ends meanwhile cannot bring the old name back.
pub(super) async fn spread_name(site: &Site, player: PlayerId, name: &str) -> Result<()> {
    site.store.rename_challenges(player, name).await?;
    let mut after = 0;
    loop {
        let sessions = site.store.sessions_with_name(player, after).await?;
        let Some(last) = sessions.last() else { break };
        after = last.number;
        for session in &sessions {
            rename_in_game(site, session, player, name).await?;
        }
    }
    site.store.rename_in_results(player, name).await?;
    Ok(())
}

async fn rename_in_game(site: &Site, session: &SessionWithName, player: PlayerId, name: &str) -> Result<()> {
    let rename = |game: &mut Hangman, host: PlayerId| {
        if host == player {
            game.rename_player(name);
        }
        let list_name = game.list_name_mut();
        if session.is_on_their_challenge && list_name.starts_with(CHALLENGE_FROM) {
            *list_name = format!("{CHALLENGE_FROM}{name}");
        }
    };
    site.hangman().amend(&session.id, rename).await
}
