//! The lists that a player has chosen to practise.

use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::{Player, PlayerId};
use crate::hangman::store::lists::ListRow;
use crate::web::site::Site;

/// How many words a player's lists can have between them. They are all read at each request.
pub const MAX_LIST_WORDS: usize = 2000;
const MAX_LISTS: i64 = 50;

/// The lists that a player practises, in the order of adding. Any that has been deleted is left out.
pub async fn lists_of(site: &Site, player: PlayerId) -> Result<Vec<ListRow>> {
    let mut lists = Vec::new();
    for id in site.store.practice_lists(player).await? {
        match site.lists().find(&id).await {
            Err(failure) if failure.kind == Kind::NotFound => {}
            list => lists.push(list?),
        }
    }
    Ok(lists)
}

/// Adds a list of the player's own, or one that the site offers.
pub async fn add_list(site: &Site, player: &Player, id: &str) -> Result<()> {
    let list = site.lists().find_readable(Some(player), id).await?;
    let others = lists_of(site, player.id).await?;
    let too_many = || {
        let message = Message::new("error-practice-full").with("words", MAX_LIST_WORDS).with("lists", MAX_LISTS);
        Failure::translatable(Kind::Conflict, "quota_reached", message).about("list")
    };
    let other_words: i64 = others.iter().filter(|other| other.id != list.id).map(|other| other.edition.count).sum();
    if other_words + list.edition.count > MAX_LIST_WORDS as i64 {
        return Err(too_many());
    }
    for id in site.store.practice_lists(player.id).await? {
        let is_deleted = others.iter().all(|other| other.id != id);
        if is_deleted {
            site.store.remove_practice_list(player.id, &id, false).await?;
        }
    }
    let quota = |count| if count > MAX_LISTS { Err(too_many()) } else { Ok(()) };
    Ok(site.store.add_practice_list(player.id, &list.id, quota).await?)
}

/// The words that they have begun from the list go too, unless a teacher has set them.
pub async fn remove_list(site: &Site, player: &Player, id: &str) -> Result<()> {
    if !site.store.practice_lists(player.id).await?.iter().any(|own| own == id) {
        return Err(Failure::not_found("list in your practice"));
    }
    Ok(site.store.remove_practice_list(player.id, id, true).await?)
}
