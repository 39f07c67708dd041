//! Choosing the lists to practise.

use super::deck::Deck;
use super::sources::{MAX_LIST_WORDS, lists_of};
use crate::base::failure::{Failure, Kind, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::web::site::Site;

const MAX_LISTS: i64 = 50;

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
            site.store.remove_practice_list(player.id, &id).await?;
        }
    }
    let quota = |count| if count > MAX_LISTS { Err(too_many()) } else { Ok(()) };
    Ok(site.store.add_practice_list(player.id, &list.id, quota).await?)
}

/// The words that they have begun from the list go too, unless a teacher has set them or another list has them.
pub async fn remove_list(site: &Site, player: &Player, id: &str) -> Result<()> {
    if !site.store.practice_lists(player.id).await?.iter().any(|own| own == id) {
        return Err(Failure::not_found("list in your practice"));
    }
    site.store.remove_practice_list(player.id, id).await?;
    let deck = Deck::of(site, player.id).await?;
    let unwanted: Vec<&str> = deck.dropped.iter().map(|word| word.row.id.as_str()).collect();
    Ok(site.store.forget_practised_words(player.id, &unwanted).await?)
}
