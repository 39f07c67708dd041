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
            self.scene.changeable().any(|thing| self.scene.thing(thing).nouns.iter().any(|it| it == noun));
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
        prose.iter().filter(|it| matches!(it.source, Source::Place)).find_map(|Mention { words, .. }| {
            self.scene.budget.spend(2 * words.len()).ok()?;
            let after = words.iter().skip_while(|word| !words::alike(word, noun)).skip(1).take(NEAR_WORDS);
            let mut clause =
                after.take_while(|word| !words::divides(word)).filter(|word| word.len() > 1 && *word != "in");
            clause.find_map(|word| Direction::named(word))
        })
    }

    /// The phrase less any adjective of the prose or of plain English, unless that might make it name another thing.
    pub(super) fn without_flourishes(&self, phrase: &[Token]) -> Vec<Token> {
        let Some((noun, adjectives)) = phrase.split_last() else { return Vec::new() };
        let story = self.scene.story;
        let is_flourish = |word: &&Token| match story.vocabulary.contains(word.text()) {
            false => english::is_word(word.text()) && !word.is_link() || self.is_mentioned(std::slice::from_ref(word)),
            true => {
                let pair = [(*word).clone(), noun.clone()];
                self.is_mentioned(&pair) && self.matching(&pair, &Vec::from_iter(0..story.changeable)).is_empty()
            }
        };
        adjectives.iter().filter(|word| !is_flourish(word)).chain([noun]).cloned().collect()
    }

    fn mention(&self, phrase: &[Token]) -> Option<&Mention> {
        let is_it = |run: &[String]| run.iter().zip(phrase).all(|(one, other)| words::alike(one, other.text()));
        self.prose
            .get_or_init(|| self.read_prose())
            .iter()
            .find(|it| self.scene.budget.spend(2 * it.words.len()).is_ok() && it.words.windows(phrase.len()).any(is_it))
    }

    fn read_prose(&self) -> Vec<Mention> {
        let scene = self.scene;
        let things = || self.in_sight.iter().map(|&thing| (thing, scene.thing(thing)));
        let unmoved = things().filter(|&(id, _)| scene.is_unmoved(id));
        let texts = std::iter::once((Source::Place, &scene.story.places[scene.world.place()].description))
            .chain(unmoved.map(|(_, thing)| (Source::Place, &thing.here)))
            .chain(things().flat_map(|(id, thing)| {
                [&thing.description, &thing.writing].map(|text| (Source::ThingInSight(id), text))
            }));
        let mention = |source, sentence: &str| Mention {
            source,
            sentence: without_stray_quotes(sentence),
            words: words::of(sentence),
        };
        let (mut prose, mut room) = (Vec::new(), MAX_BYTES);
        for (source, text) in texts.filter(|_| scene.is_lit()) {
            let text = scene.render(text);
            let text = &text[..text.floor_char_boundary(room)];
            prose.extend(recent::sentences(text).map(|sentence| mention(source, sentence)));
            room -= text.len();
            scene.budget.charge(STEPS_PER_BYTE * text.len());
        }
        let is_latest = |age: usize, sentence: &str| age < LATEST_SENTENCES && !sentence.contains(['“', '”', '"']);
        let source = |age, sentence| if is_latest(age, sentence) { Source::LatestReply } else { Source::Reply };
        prose.extend(
            self.recent.sentences().enumerate().map(|(age, sentence)| mention(source(age, sentence), sentence)),
        );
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
