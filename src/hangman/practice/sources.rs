//! What decides a player's words, apart from their class.

use parlour_hangman::lesson::{Lesson, Style};

use crate::base::failure::{Kind, Result};
use crate::base::player::PlayerId;
use crate::hangman::rooms::ActivityKind;
use crate::hangman::store::lists::ListRow;
use crate::web::site::Site;

/// How many words a player's lists can have between them. They are all read at each request.
pub const MAX_LIST_WORDS: usize = 2000;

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

/// The words of the tests that a player has joined with a code, and is part-way through.
pub async fn words_of_tests_with_no_class(site: &Site, player: PlayerId) -> Result<Vec<String>> {
    let styles = [Style::Race, Style::Homework].map(|style| ActivityKind::Spelling.style_id(style));
    let mut words = Vec::new();
    for room in site.rooms().lately_joined::<Lesson>(player, &styles).await? {
        let test = room.activity();
        let pupil = test.roster.pupil_of(player);
        if pupil.is_some_and(|pupil| test.has_started(pupil) && !test.has_finished(pupil)) {
            words.extend(test.plan.phrases.iter().map(|phrase| phrase.text.clone()));
        }
    }
    Ok(words)
}
