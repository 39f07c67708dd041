//! Words that name no thing, where a rule has a blank for them: a password, or a number for a dial.
//!
//! They are taken just as they were typed. Nothing here corrects or supplies them.

use super::nouns::only;
use super::{Meaning, ParseError, Parser};
use crate::story::{Action, Blank, BlankKind, ThingId, Trigger, Typed, VerbId};
use crate::token::{Token, texts};

/// One way to split a command into a thing and the words for a blank.
#[derive(Clone, Copy)]
struct Split<'w> {
    thing: Option<ThingId>,
    said: &'w [Token],
}

/// An action with its blank filled, and the words that fill it.
#[derive(Clone, Copy)]
struct Filled<'w> {
    action: Action,
    said: &'w [Token],
}

impl Filled<'_> {
    fn is_a_secret(&self) -> bool {
        self.action.typed.is_some_and(|typed| typed.secret.is_some())
    }
}

impl Parser<'_> {
    /// What the command means if some of its words are for a blank.
    pub(super) fn with_blank(&mut self) -> Option<Result<Meaning, ParseError>> {
        if self.scene.story.format < 2 {
            return None;
        }
        let words = self.words.clone();
        let Filled { action, said } = self.best_filling(&words)?;
        self.blank = texts(said).join(" ");
        self.verb = self.scene.story.verbs[action.verb].forms[0].join(" ");
        let range = self.blanks(action.verb).find_map(|(trigger, blank)| match blank.wants {
            BlankKind::Number { low, high, .. } if trigger.slots[0].fits(action.nouns[0]) => Some((low, high)),
            _ => None,
        });
        let has_rule = self.scene.has_rule(action);
        if !has_rule && let Some((low, high)) = range {
            return Some(Err(ParseError::Refusal(format!("That needs a number from {low} to {high}."))));
        }
        Some(Ok(Meaning::Actions(vec![action])))
    }

    /// A secret after its verb is best, then a secret by itself, and then any other words.
    fn best_filling<'w>(&self, words: &'w [Token]) -> Option<Filled<'w>> {
        let mut filled =
            self.sentence(words).and_then(|sentence| self.fill_blank(sentence.verb, &words[sentence.nouns]));
        if filled.is_none() {
            // The words for a blank may look like part of a longer verb, as in `say "hello" to bob`.
            let by_first_word =
                self.sentence(&words[..1]).and_then(|sentence| self.fill_blank(sentence.verb, &words[1..]));
            filled = by_first_word.filter(Filled::is_a_secret);
        }
        if filled.as_ref().is_some_and(Filled::is_a_secret) {
            return filled;
        }
        match self.bare_secret(words) {
            Some(action) => Some(Filled { action, said: words }),
            None => filled,
        }
    }

    /// The question for "turn the dial", where only "turn the dial to 7" can do anything.
    pub(super) fn ask_to_fill_blank(&mut self, action: Action) -> Option<ParseError> {
        let (_, blank) = self
            .blanks(action.verb)
            .find(|(trigger, blank)| trigger.slots[0].fits(action.nouns[0]) && !blank.is_first)?;
        let asked = format!("What do you want to {} {} {}?", self.verb, self.scene.the(action.nouns[0]?), blank.link);
        Some(self.ask_for_more(asked, blank.link))
    }

    fn blanks(&self, verb: VerbId) -> impl Iterator<Item = (Trigger, Blank)> {
        let story = self.scene.story;
        let triggers = story.rules_by_verb[verb].iter().flat_map(|&rule| &story.rules[rule].triggers);
        let affordable = triggers.take_while(|_| self.scene.budget.spend(2).is_ok());
        affordable.filter(move |trigger| trigger.verb == verb).filter_map(|trigger| Some((*trigger, trigger.blank?)))
    }

    /// The first split that a secret or a number fits, or else the first whose words are not just a thing's name.
    fn fill_blank<'w>(&self, verb: VerbId, words: &'w [Token]) -> Option<Filled<'w>> {
        self.blanks(verb).next()?;
        let mut fillings = Vec::new();
        for Split { thing, said } in self.splits(verb, words) {
            if self.blanks(verb).any(|(trigger, _)| trigger.slots[0].fits(thing)) {
                self.scene.budget.charge(10 * (said.len() + self.scene.story.secrets.len()));
                let typed = Some(Typed::of(self.scene.story, said));
                let action = Action { nouns: [thing, None], typed, ..Action::bare(verb) };
                fillings.push(Filled { action, said });
            }
        }
        let is_exact =
            |filled: &&Filled| filled.action.typed != Some(Typed::default()) && self.scene.has_rule(filled.action);
        let is_a_name = |phrase: &[Token]| self.names_something(phrase) || matches!(texts(phrase)[..], ["it" | "all"]);
        let is_no_name = |filled: &&Filled| !filled.said.split(Token::is_link).any(is_a_name);
        let takes_any_words =
            |filled: &&Filled| self.scene.has_rule(filled.action) && self.scene.story.verbs[verb].nouns == 0;
        let found = fillings.iter().find(is_exact).or_else(|| fillings.iter().find(is_no_name));
        found.or_else(|| fillings.iter().find(takes_any_words)).copied()
    }

    /// The thing may come before the words or after them, or be left out by the player or by the rule.
    fn splits<'w>(&self, verb: VerbId, words: &'w [Token]) -> Vec<Split<'w>> {
        let mut splits = Vec::new();
        for index in 1..words.len() {
            let before = &words[..index];
            let after = if words[index].is_link() { &words[index + 1..] } else { &words[index..] };
            if after.is_empty() {
                continue;
            }
            for (name, said) in [(before, after), (after, before)] {
                let mut things = self.matching(name, &self.in_sight);
                if texts(name) == ["it"] {
                    things.extend(self.it_in_sight());
                }
                for thing in things {
                    splits.push(Split { thing: Some(thing), said });
                    splits.push(Split { thing: None, said });
                }
            }
        }
        if !words.is_empty() {
            splits.push(Split { thing: None, said: words });
            for (trigger, _) in self.blanks(verb) {
                if let Some(implied) = self.only_fitting(trigger) {
                    splits.push(Split { thing: Some(implied), said: words });
                }
            }
        }
        splits
    }

    fn only_fitting(&self, trigger: Trigger) -> Option<ThingId> {
        self.scene.budget.charge(self.in_sight.len());
        only(self.in_sight.iter().copied().filter(|&thing| trigger.slots[0].fits(Some(thing))))
    }

    /// A secret that is typed with no verb, where a rule is waiting for it.
    fn bare_secret(&self, words: &[Token]) -> Option<Action> {
        let story = self.scene.story;
        let typed = Typed::of(story, words);
        let secret = BlankKind::Secret(typed.secret?);
        let triggers = story.rules.iter().flat_map(|rule| &rule.triggers);
        let affordable = triggers.take_while(|_| self.scene.budget.spend(2).is_ok());
        let waiting = affordable.filter(|trigger| trigger.blank.is_some_and(|blank| blank.wants == secret));
        let mut actions = waiting.map(|trigger| Action {
            nouns: [self.only_fitting(*trigger), None],
            typed: Some(typed),
            ..Action::bare(trigger.verb)
        });
        let is_command = self.starts_command(words) && words.len() == 1;
        actions.find(|&action| !is_command && self.scene.answering_rule(action).is_some())
    }
}
