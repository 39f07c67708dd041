//! The small words around a command's verb and things, which must never be why a right answer is refused.

use super::Parser;
use crate::english;
use crate::story::VerbKind;
use crate::token::{Token, texts};
use crate::words::is_among;

/// These words say only how something is done, wherever they stand.
const ADVERBS: &str = "back aside away apart together round around clockwise anticlockwise counterclockwise anti \
    counter forward forwards backward backwards sideways left right along again hard harder tight very really just \
    also too more further once open shut free loose";
/// These may belong to the verb, as in `knock it down`, or lead to a thing.
const PARTICLES: [&str; 7] = ["up", "down", "out", "off", "on", "over", "in"];
/// Other ways to say a link.
const LINKS: [(&[&str], &str); 16] = [
    (&["on", "top", "of"], "on"),
    (&["in", "front", "of"], "near"),
    (&["next", "to"], "near"),
    (&["close", "to"], "near"),
    (&["in", "to"], "into"),
    (&["on", "to"], "onto"),
    (&["toward"], "to"),
    (&["towards"], "to"),
    (&["underneath"], "under"),
    (&["beneath"], "under"),
    (&["aboard"], "in"),
    (&["by", "using"], "with"),
    (&["all", "over"], "on"),
    (&["thru"], "through"),
    (&["across"], "over"),
    (&["around"], "on"),
];

impl Parser<'_> {
    /// Takes the `and` out of each name that has one, unless its halves are things of their own just here.
    pub(super) fn join_names(&self, line: &mut Vec<Token>) {
        let joined = &self.scene.story.joined_names;
        if joined.is_empty() {
            return;
        }
        for index in (1..line.len().saturating_sub(1)).rev() {
            let before = line[index - 1].clone();
            let after = line[index + 1].clone();
            let is_one_name =
                line[index].is_and() && joined.contains(&[before.text().to_owned(), after.text().to_owned()]);
            let halves = [before, after];
            let are_apart =
                || halves.chunks(1).all(|half| self.names_something(half)) && !self.names_something(&halves);
            if is_one_name && !are_apart() {
                line.remove(index);
            }
        }
    }

    /// Brings a verb's second word next to it, and drops the words that would only be in the way.
    pub(super) fn tidy_small_words(&mut self) {
        self.rewrite_look_up();
        let Some(kind) = self.verb_kind_of(&self.words) else { return self.drop_adverbs() };
        if kind.is_meta_command() || kind == VerbKind::Ask {
            return;
        }
        self.join_particle();
        self.plain_links();
        self.drop_adverbs();
        if !matches!(
            self.verb_kind_of(&self.words),
            Some(VerbKind::Go | VerbKind::Climb | VerbKind::Enter | VerbKind::Leave | VerbKind::Look)
        ) {
            self.join_particle();
            self.drop_particles();
        }
    }

    /// "look up the pin in the notebook" is "read the notebook". So is "look up the pin", if nothing else has writing.
    fn rewrite_look_up(&mut self) {
        let said = texts(&self.words);
        let (["look", "up", _, ..] | ["look", _, "up", ..]) = said[..] else { return };
        let source =
            said.iter().rposition(|word| matches!(*word, "in" | "on")).map(|link| self.words[link + 1..].to_vec());
        let mut books = self.in_sight.iter().filter(|&&thing| !self.scene.thing(thing).writing.is_empty());
        let is_a_glance = said[1] == "up" && (said[2] == "at" || self.names_something(&self.words[2..]));
        let only_book =
            books.next().filter(|_| books.next().is_none() && !is_a_glance).map(|&thing| vec![Token::Thing(thing)]);
        match source.or(only_book) {
            Some(source) => self.words = [&["read".into()], &source[..]].concat(),
            None => self.words.retain(|word| word != "up"),
        }
    }

    /// "knock the key down with the umbrella" is "knock down the key with the umbrella", if that is another verb.
    fn join_particle(&mut self) {
        let Some(now) = self.sentence(&self.words).filter(|sentence| sentence.nouns == (1..self.words.len())) else {
            return;
        };
        let is_loose = |index: usize| self.words.get(index + 1).is_none_or(|next| next.is_link() && *next != *"of");
        for index in (2..self.words.len()).filter(|&index| is_loose(index) && self.is_small(index)) {
            let mut joined = self.words.clone();
            joined[1..=index].rotate_right(1);
            if self.sentence(&joined).is_some_and(|sentence| sentence.nouns.start == 2 && sentence.verb != now.verb) {
                self.words = joined;
                return;
            }
        }
    }

    fn plain_links(&mut self) {
        for (words, link) in LINKS {
            let said = texts(&self.words);
            let start =
                (1..said.len()).find(|&index| said[index..].starts_with(words) && index + words.len() < said.len());
            let is_free = |start: &usize| {
                (*start..start + words.len()).all(|index| !self.is_part_of_a_name(index) || self.words[index].is_link())
            };
            if let Some(start) = start.filter(is_free).filter(|&start| start > 1 || link != "on") {
                self.words.splice(start..start + words.len(), [link.into()]);
            }
        }
    }

    fn drop_adverbs(&mut self) {
        let start = self.sentence(&self.words).map_or(1, |sentence| sentence.nouns.start);
        for index in (start..self.words.len()).rev() {
            let word = self.words[index].text();
            let says_how = is_among(ADVERBS, word) || english::is_adverb(word);
            // In "examine the back" it is the noun, and "the left door" may be a mistake to point out.
            let is_the_only_word = start == 1 && self.words.len() == 2 && word != "again";
            let is_noun = is_the_only_word || self.words[index - 1].is_article();
            if says_how && !is_noun && !self.is_part_of_a_name(index) && !self.is_about_a_place(index) {
                self.words.remove(index);
            }
        }
    }

    /// A particle that ends the command, stands before a link, or stands between a verb and its thing.
    fn drop_particles(&mut self) {
        let Some(nouns) = self.sentence(&self.words).map(|sentence| sentence.nouns).filter(|nouns| nouns.len() > 1)
        else {
            return;
        };
        for index in nouns.clone().rev() {
            let word = self.words[index].text();
            let later = &self.words[index + 1..];
            let is_irrelevant = match word {
                "at" if index == nouns.start => later.iter().any(Token::is_link),
                _ if !PARTICLES.contains(&word) || self.names_something(&self.words[nouns.start..]) => false,
                _ if index == nouns.start => !self.words[index].is_link() || later.iter().any(Token::is_link),
                "up" | "down" | "out" => later.first().is_none_or(Token::is_link),
                _ => later.first().is_some_and(|next| next == "with" || next == "using" || next == "from"),
            };
            if is_irrelevant {
                self.words.remove(index);
            } else if matches!(word, "up" | "down") && index > nouns.start && !self.is_part_of_a_name(index) {
                // "drop the coin down the well"
                self.words[index] = "in".into();
            }
        }
    }

    fn verb_kind_of(&self, words: &[Token]) -> Option<VerbKind> {
        self.sentence(words).map(|sentence| self.scene.story.verbs[sentence.verb].kind)
    }

    fn is_small(&self, index: usize) -> bool {
        let word = self.words[index].text();
        PARTICLES.contains(&word) || is_among(ADVERBS, word)
    }

    /// Whether a word names something in sight together with one beside it, or as the only word of a phrase.
    fn is_part_of_a_name(&self, index: usize) -> bool {
        let is_small = |word: &Token| word.is_link() || word.is_article() || word.is_and();
        let starts_a_phrase = index == 1 || is_small(&self.words[index - 1]);
        let with_next =
            self.words.get(index..index + 2).is_some_and(|pair| !pair[1].is_link() && self.names_something(pair));
        let stands_alone = starts_a_phrase && self.names_something(&self.words[index..=index]);
        stands_alone || with_next || self.names_something(&self.words[index - 1..=index])
    }

    fn is_about_a_place(&self, index: usize) -> bool {
        index + 1 < self.words.len() && self.place_named(index..index + 2).is_some() && !self.words[index + 1].is_link()
    }
}
