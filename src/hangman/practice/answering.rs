//! Marking an answer in practice, and scheduling its word again.

use parlour_hangman::spelling::answer_from;
use parlour_practice::{Day, Progress, Recall};

use super::deck::Deck;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::base::rates;
use crate::hangman::store::practice::PracticeAnswer;
use crate::web::site::Site;

pub struct Marked {
    pub is_right: bool,
    pub word: String,
    pub due_on: Day,
}

/// An answer to a word that is not due is marked and changes nothing, so sending one twice does no harm.
pub async fn answer(site: &Site, player: &Player, id: &str, typed: &str, has_looked: bool) -> Result<Marked> {
    let mut deck = Deck::of(site, player.id).await?;
    let today = deck.today;
    let word = deck.word(id)?;
    let row = word.row.clone();
    let typed = answer_from(typed, &row.word)?;
    let is_right = word.marking().is_right(&typed, &row.word);
    if let Some(progress) = word.progress.filter(|_| !word.is_due(today)) {
        return Ok(Marked { is_right, word: row.word, due_on: progress.due_on() });
    }

    site.lists().limiter.spend(&rates::PRACTICE_ANSWERS.to_player(player.owner()))?;
    let recall = match (is_right, has_looked || word.is_shown_first(today)) {
        (false, _) => Recall::Missed,
        (true, true) => Recall::Copied,
        (true, false) => Recall::Remembered,
    };
    if word.progress.is_none() && player.guest {
        site.store.require_space_for_guest(0).await?;
    }
    let progress = Progress::after(word.progress, recall, today, site.store.clock.now());
    deck.words[id].progress = Some(progress);
    let next_due_on = deck.queue().next_day.unwrap_or(today);
    let answer = PracticeAnswer { player: player.id, word: &row, typed: &typed, progress, today, next_due_on };
    site.store.record_practice(&answer).await?;
    Ok(Marked { is_right, word: row.word, due_on: progress.due_on() })
}
