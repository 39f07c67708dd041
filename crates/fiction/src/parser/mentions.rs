//! Words that the prose uses, although no thing answers to them.

use super::Parser;
use crate::direction::Direction;
use crate::reply::Reply;
use crate::story::{ReplyKey, ThingId};
use crate::token::Token;
use crate::{english, recent, words};

/// Only this much of the prose in sight is looked through, so that no story can make a command slow.
const MAX_BYTES: usize = 20_000;
const LATEST_SENTENCES: usize = 4;
/// Splitting prose into sentences and words.
const STEPS_PER_BYTE: usize = 40;

/// Where a sentence stands, from the plainest to the player to the least.
#[derive(Clone, Copy)]
enum Source {
    Place,
    ThingInSight(ThingId),
    /// The last few sentences told, speech aside. What they name is probably still there.
    LatestReply,
    Reply,
}

/// A sentence that the player can read here, or has lately read.
pub struct Mention {
    source: Source,
    sentence: String,
    words: Vec<String>,
}

impl Parser<'_> {
    pub(super) fn is_mentioned(&self, phrase: &[Token]) -> bool {
        self.mention(phrase).is_some()
    }

    /// The answer to a command about a noun that only the prose has.
    pub(super) fn answer_from_prose(&self, noun: &Token, is_examining: bool) -> Option<String> {
        let Mention { source, sentence, .. } = self.mention(std::slice::from_ref(noun))?;
        let noun = noun.text();
        let is_elsewhere =
            self.scene.changeable().any(|thing| self.scene.thing(thing).nouns.iter().any(|known| known == noun));
        match (source, is_examining) {
            _ if words::is_reserved(noun) => None,
            (Source::Place, true) => Some(sentence.clone()),
            _ if is_elsewhere => None,
            (Source::ThingInSight(thing), true) => Some(format!("({})\n\n{sentence}", self.scene.the(*thing))),
            (Source::Reply | Source::LatestReply, true) => {
                Some(self.say(Reply::stock(ReplyKey::OnlyMentioned).saying(sentence)))
            }
            (Source::Reply, false) => None,
            (_, false) => Some(self.say(Reply::stock(ReplyKey::OnlyScenery))),
        }
    }

    /// The direction that the place's own text gives within a few words after a noun.
    pub(super) fn direction_told_of(&self, noun: &str) -> Option<Direction> {
        const NEAR_WORDS: usize = 4;
        let prose = self.prose.get_or_init(|| self.read_prose());
        prose.iter().filter(|mention| matches!(mention.source, Source::Place)).find_map(|Mention { words, .. }| {
            self.scene.budget.spend(2 * words.len()).ok()?;
            let after = words.iter().skip_while(|word| !words::alike(word, noun)).skip(1).take(NEAR_WORDS);
            let mut clause =
                after.take_while(|word| !words::divides(word)).filter(|word| word.len() > 1 && *word != "in");
            clause.find_map(|word| Direction::named(word))
        })
    }

    /// The phrase less any adjective of the prose or of plain English, unless that might make it name another thing.
    pub(super) fn without_extra_adjectives(&self, phrase: &[Token]) -> Vec<Token> {
        let Some((noun, adjectives)) = phrase.split_last() else { return Vec::new() };
        let story = self.scene.story;
        let is_extra = |word: &&Token| {
            if story.vocabulary.contains(word.text()) {
                let pair = [(*word).clone(), noun.clone()];
                self.is_mentioned(&pair) && self.matching(&pair, &Vec::from_iter(0..story.changeable)).is_empty()
            } else {
                let is_plain_english = english::is_word(word.text()) && !word.is_link();
                is_plain_english || self.is_mentioned(std::slice::from_ref(word))
            }
        };
        adjectives.iter().filter(|word| !is_extra(word)).chain([noun]).cloned().collect()
    }

    fn mention(&self, phrase: &[Token]) -> Option<&Mention> {
        let is_it = |run: &[String]| run.iter().zip(phrase).all(|(one, other)| words::alike(one, other.text()));
        let prose = self.prose.get_or_init(|| self.read_prose());
        prose.iter().find(|mention| {
            self.scene.budget.spend(2 * mention.words.len()).is_ok() && mention.words.windows(phrase.len()).any(is_it)
        })
    }

    fn read_prose(&self) -> Vec<Mention> {
        let scene = self.scene;

        let mut texts = vec![(Source::Place, &scene.story.places[scene.world.place()].description)];
        for &id in &self.in_sight {
            if scene.is_unmoved(id) {
                texts.push((Source::Place, &scene.thing(id).here));
            }
        }
        for &id in &self.in_sight {
            texts.push((Source::ThingInSight(id), &scene.thing(id).description));
            texts.push((Source::ThingInSight(id), &scene.thing(id).writing));
        }
        let mention = |source, sentence: &str| Mention {
            source,
            sentence: without_stray_quotes(sentence),
            words: words::of(sentence),
        };
        let mut prose = Vec::new();
        let mut room = MAX_BYTES;
        for (source, text) in texts {
            if !scene.is_lit() {
                continue;
            }
            let text = scene.render(text);
            let text = &text[..text.floor_char_boundary(room)];
            prose.extend(recent::sentences(text).map(|sentence| mention(source, sentence)));
            room -= text.len();
            scene.budget.charge(STEPS_PER_BYTE * text.len());
        }
        for (age, sentence) in self.recent.sentences().enumerate() {
            let is_latest = age < LATEST_SENTENCES && !sentence.contains(['“', '”', '"']);
            let source = if is_latest { Source::LatestReply } else { Source::Reply };
            prose.push(mention(source, sentence));
        }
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
