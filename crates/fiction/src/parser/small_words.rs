//! The small words around a command's verb and things, which must never be why a right answer is refused.

use super::Parser;
use crate::english;
use crate::story::Deed;
use crate::token::{Token, texts};
use crate::words::is_among;

/// These say only how, wherever they stand.
const HOW: &str = "back aside away apart together round around clockwise anticlockwise counterclockwise anti counter \
    forward forwards backward backwards sideways left right along again hard harder tight very really just also too \
    more further once open shut free loose";
/// These may belong to the verb, as in `knock it down`, or lead to a thing.
const PARTICLES: [&str; 7] = ["up", "down", "out", "off", "on", "over", "in"];
/// Other ways to say a link.
const LINKS: [(&[&str], &str); 14] = [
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
    (&["across"], "over"),
    (&["around"], "on"),
];

impl Parser<'_> {
    /// Takes the `and` out of each name that has one, unless its halves are things of their own just here.
    pub(super) fn join_names(&self, line: &mut Vec<Token>) {
        let joined = &self.scene.story.joined_names;
        for index in (1..line.len().saturating_sub(1)).rev().filter(|_| !joined.is_empty()) {
            let [before, and, after] = [index - 1, index, index + 1].map(|it| line[it].clone());
            let is_one_name = and.is_and() && joined.contains(&[before.text().to_owned(), after.text().to_owned()]);
            let halves = [before, after];
            let are_apart = || halves.chunks(1).all(|it| self.names_something(it)) && !self.names_something(&halves);
            if is_one_name && !are_apart() {
                line.remove(index);
            }
        }
    }

    /// Brings a verb's second word next to it, and drops the words that would only be in the way.
    pub(super) fn tidy_small_words(&mut self) {
        self.turn_look_up_around();
        let Some(deed) = self.deed_of(&self.words) else { return self.drop_ways_how() };
        if deed.is_outside_the_story() || deed == Deed::Ask {
            return;
        }
        self.join_particle();
        self.plain_links();
        self.drop_ways_how();
        if !matches!(self.deed_of(&self.words), Some(Deed::Go | Deed::Climb | Deed::Enter | Deed::Leave | Deed::Look)) {
            self.join_particle();
            self.drop_particles();
        }
    }

    /// "look up the pin in the notebook" is "read the notebook", and so is "look up the pin" if that is all there is to read.
    fn turn_look_up_around(&mut self) {
        let said = texts(&self.words);
        let (["look", "up", _, ..] | ["look", _, "up", ..]) = said[..] else { return };
        let source =
            said.iter().rposition(|word| matches!(*word, "in" | "on")).map(|link| self.words[link + 1..].to_vec());
        let mut books = self.in_sight.iter().filter(|&&it| !self.scene.thing(it).writing.0.is_empty());
        let is_a_glance = said[1] == "up" && (said[2] == "at" || self.names_something(&self.words[2..]));
        let only_book =
            books.next().filter(|_| books.next().is_none() && !is_a_glance).map(|&it| vec![Token::Thing(it)]);
        match source.or(only_book) {
            Some(source) => self.words = [&["read".into()], &source[..]].concat(),
            None => self.words.retain(|word| word != "up"),
        }
    }

    /// "knock the key down with the umbrella" is "knock down the key with the umbrella", if that is another verb.
    fn join_particle(&mut self) {
        let Some(now) = self.sentence(&self.words).filter(|it| it.nouns == (1..self.words.len())) else { return };
        let is_loose = |index: usize| self.words.get(index + 1).is_none_or(|next| next.is_link() && *next != *"of");
        for index in (2..self.words.len()).filter(|&index| is_loose(index) && self.is_small(index)) {
            let mut joined = self.words.clone();
            joined[1..=index].rotate_right(1);
            if self.sentence(&joined).is_some_and(|it| it.nouns.start == 2 && it.verb != now.verb) {
                return self.words = joined;
            }
        }
    }

    fn plain_links(&mut self) {
        for (words, link) in LINKS {
            let said = texts(&self.words);
            let start = (1..said.len()).find(|&it| said[it..].starts_with(words) && it + words.len() < said.len());
            let is_free = |start: &usize| {
                (*start..start + words.len()).all(|it| !self.is_part_of_a_name(it) || self.words[it].is_link())
            };
            if let Some(start) = start.filter(is_free).filter(|&start| start > 1 || link != "on") {
                self.words.splice(start..start + words.len(), [link.into()]);
            }
        }
    }

    fn drop_ways_how(&mut self) {
        let start = self.sentence(&self.words).map_or(1, |sentence| sentence.nouns.start);
        for index in (start..self.words.len()).rev() {
            let word = self.words[index].text();
            let says_how = is_among(HOW, word) || english::is_adverb(word);
            // In "examine the back" it is all that there is to look at, and "the left door" may be a mistake to point out.
            let is_noun = self.words.len() == start + 1 && start == 1 || self.words[index - 1].is_article();
            if says_how && !is_noun && !self.is_part_of_a_name(index) && !self.is_about_a_place(index) {
                self.words.remove(index);
            }
        }
    }

    /// A particle that ends the command, stands before a link, or stands between a verb and its thing.
    fn drop_particles(&mut self) {
        let Some(nouns) = self.sentence(&self.words).map(|it| it.nouns).filter(|nouns| nouns.len() > 1) else { return };
        for index in nouns.clone().rev() {
            let (word, later) = (self.words[index].text(), &self.words[index + 1..]);
            let is_idle = match word {
                "at" if index == nouns.start => later.iter().any(Token::is_link),
                _ if !PARTICLES.contains(&word) || self.names_something(&self.words[nouns.start..]) => false,
                _ if index == nouns.start => !self.words[index].is_link() || later.iter().any(Token::is_link),
                "up" | "down" | "out" => later.first().is_none_or(Token::is_link),
                _ => later.first().is_some_and(|next| next == "with" || next == "using" || next == "from"),
            };
            if is_idle {
                self.words.remove(index);
            } else if matches!(word, "up" | "down") && index > nouns.start && !self.is_part_of_a_name(index) {
                // "drop the coin down the well"
                self.words[index] = "in".into();
            }
        }
    }

    fn deed_of(&self, words: &[Token]) -> Option<Deed> {
        self.sentence(words).map(|sentence| self.scene.story.verbs[sentence.verb].deed)
    }

    fn is_small(&self, index: usize) -> bool {
        let word = self.words[index].text();
        PARTICLES.contains(&word) || is_among(HOW, word)
    }

    /// Whether a word names something in sight together with one beside it, or as the only word of a phrase.
    fn is_part_of_a_name(&self, index: usize) -> bool {
        let is_edge =
            |it: usize| it == 0 || self.words.get(it).is_none_or(|it| it.is_link() || it.is_article() || it.is_and());
        let with_next = self.words.get(index..index + 2).is_some_and(|it| !it[1].is_link() && self.names_something(it));
        let stands_alone = is_edge(index - 1) && self.names_something(&self.words[index..=index]);
        stands_alone || with_next || self.names_something(&self.words[index - 1..=index])
    }

    fn is_about_a_place(&self, index: usize) -> bool {
        index + 1 < self.words.len() && self.place_named(index..index + 2).is_some() && !self.words[index + 1].is_link()
    }
}
