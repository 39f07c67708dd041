//! Words that the prose uses, although no thing answers to them.

use super::{Parser, words};
use crate::games::fiction::describe::Reply;
use crate::games::fiction::recent;

/// Only this much of the prose in sight is looked through, so that no story can make a command slow.
const MAX_BYTES: usize = 20_000;

/// Where a sentence stands, from the plainest to the player to the least.
#[derive(Clone, Copy)]
enum Source {
    Place,
    ThingInSight,
    Reply,
}

/// A sentence that the player can read here, or has lately read.
pub struct Mention {
    source: Source,
    sentence: String,
    words: Vec<String>,
}

impl Parser<'_> {
    pub(super) fn is_mentioned(&self, phrase: &[String]) -> bool {
        self.mention(phrase).is_some()
    }

    /// The answer to a command about a noun that only the prose has.
    pub(super) fn answer_from_prose(&self, noun: &String, is_examining: bool) -> Option<String> {
        let Mention { source, sentence, .. } = self.mention(std::slice::from_ref(noun))?;
        let is_elsewhere = (0..self.scene.story.changeable).any(|thing| self.scene.thing(thing).nouns.contains(noun));
        match (source, is_examining) {
            _ if words::is_reserved(noun) => None,
            (Source::Place, true) => Some(sentence.clone()),
            _ if is_elsewhere => None,
            (Source::ThingInSight, true) => Some(sentence.clone()),
            (Source::Reply, true) => Some(self.say(Reply::new("only_mentioned").saying(sentence))),
            (Source::Reply, false) => None,
            (_, false) => Some(self.say(Reply::new("only_scenery"))),
        }
    }

    /// The phrase less any adjective that the prose uses, unless that might make it name another thing.
    pub(super) fn without_flourishes(&self, phrase: &[String]) -> Vec<String> {
        let Some((noun, adjectives)) = phrase.split_last() else { return Vec::new() };
        let story = self.scene.story;
        let is_flourish = |word: &&String| match story.vocabulary.contains(*word) {
            false => self.is_mentioned(std::slice::from_ref(word)),
            true => {
                let pair = [(*word).clone(), noun.clone()];
                self.is_mentioned(&pair) && self.matching(&pair, &Vec::from_iter(0..story.changeable)).is_empty()
            }
        };
        adjectives.iter().filter(|word| !is_flourish(word)).chain([noun]).cloned().collect()
    }

    fn mention(&self, phrase: &[String]) -> Option<&Mention> {
        let is_it = |run: &[String]| run.iter().zip(phrase).all(|(one, other)| words::alike(one, other));
        self.prose.get_or_init(|| self.read_prose()).iter().find(|it| it.words.windows(phrase.len()).any(is_it))
    }

    fn read_prose(&self) -> Vec<Mention> {
        let scene = self.scene;
        let things = || self.in_sight.iter().map(|&thing| (thing, scene.thing(thing)));
        let unmoved = things().filter(|&(id, _)| scene.is_unmoved(id));
        let texts =
            std::iter::once((Source::Place, &scene.story.places[scene.world.place()].description))
                .chain(unmoved.map(|(_, thing)| (Source::Place, &thing.here)))
                .chain(things().flat_map(|(_, thing)| {
                    [&thing.description, &thing.writing].map(|text| (Source::ThingInSight, text))
                }));
        let mention = |source, sentence: &str| Mention {
            source,
            sentence: without_stray_quotes(sentence),
            words: words::of(sentence),
        };
        let (mut prose, mut room) = (Vec::new(), MAX_BYTES);
        for (source, text) in texts.filter(|_| scene.is_lit()) {
            let text = text.render(scene.world);
            let text = &text[..text.floor_char_boundary(room)];
            prose.extend(recent::sentences(text).map(|sentence| mention(source, sentence)));
            room -= text.len();
        }
        prose.extend(self.recent.sentences().map(|sentence| mention(Source::Reply, sentence)));
        prose
    }
}

/// A sentence from the start or the end of a speech has only half of its quotation marks.
fn without_stray_quotes(sentence: &str) -> String {
    let count = |mark: char| sentence.matches(mark).count();
    if count('“') == count('”') && count('"') % 2 == 0 {
        sentence.into()
    } else {
        sentence.replace(['“', '”', '"'], "")
    }
}
