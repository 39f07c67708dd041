//! Random words, and story files that have been mangled at random.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;

use super::{FAIR, MANOR, TestGame};
use crate::Story;

fn word() -> impl Strategy<Value = String> {
    let known = "take drop put use give ask tell go enter climb look x unlock oops again undo restart quit show about \
        with to in on from out up off all except but and then , . it them her both the of key keys iron lamp chest \
        cook soup door hall 1 second one back north down aside round top where what is how i want yes leave for \
        me say thank 7 dial";
    prop_oneof![9 => prop::sample::select(known.split(' ').map(str::to_owned).collect::<Vec<_>>()), 1 => r"\PC{0,6}"]
}

proptest! {
    #![proptest_config(parlour_testing::seeded(300))]

    #[test]
    fn any_words_get_a_reply(lines in prop::collection::vec(prop::collection::vec(word(), 0..6), 40)) {
        static STORIES: LazyLock<[Story; 2]> =
            LazyLock::new(|| [MANOR, FAIR].map(|source| Story::load(source).unwrap()));
        for story in &*STORIES {
            let mut reading = TestGame::of(story);
            for line in &lines {
                // The place's name is added to every reply, and so is no reply by itself.
                let reply = reading.say(&line.join(" "));
                let place = &story.places[reading.game.world.place()].name;
                let footer = format!("[{place}]");
                prop_assert!(!reply.trim_end_matches(&footer).trim().is_empty());
            }
        }
    }

    #[test]
    fn a_mangled_story_loads_and_plays_or_has_its_mistakes_listed(
        source in prop::sample::select(vec![MANOR, FAIR]),
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), word(), 0..3), 1..4),
    ) {
        let mut pieces: Vec<String> = source.split_inclusive(['"', ' ', '\n']).map(str::to_owned).collect();
        for (at, from, word, kind) in edits {
            let at = at.index(pieces.len());
            let copied = from.get(&pieces).clone();
            let ending = pieces[at].pop().map(String::from).unwrap_or_default();
            let replacement = match kind {
                0 => word,
                1 => copied.trim_end_matches(['"', ' ', '\n']).to_owned(),
                _ => String::new(),
            };
            pieces[at] = replacement + &ending;
        }
        match Story::load(&pieces.concat()) {
            Ok(story) => prop_assert!(!TestGame::of(&story).say("take all. n. out. x straw. z. map").is_empty()),
            Err(mistakes) => prop_assert!(!mistakes.is_empty() && mistakes.iter().all(|mistake| mistake.line > 0)),
        }
    }
}
