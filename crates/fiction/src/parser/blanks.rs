//! Words that name no thing, where a rule has a blank for them: a password, or a number for a dial.
//!
//! They are taken just as they were typed. Nothing here mends or supplies them.

use super::{Meaning, Parser, Trouble};
use crate::story::{Action, Blank, ThingId, Trigger, Typed, VerbId, Wanted};
use crate::token::{Token, texts};

/// Some words for a blank, and the thing that goes with them.
type Reading<'w> = (Option<ThingId>, &'w [Token]);

impl Parser<'_> {
    /// What the command means if some of its words are for a blank.
    pub(super) fn with_blank(&mut self) -> Option<Result<Meaning, Trouble>> {
        if self.scene.story.format < 2 {
            return None;
        }
        let words = self.words.clone();
        // The words for a blank may look like part of a longer verb, as in `say "hello" to bob`.
        let by_first_word = || self.sentence(&words[..1]).and_then(|it| self.fill_blank(it.verb, &words[1..]));
        let of_its_verb = self.sentence(&words).and_then(|it| self.fill_blank(it.verb, &words[it.nouns]));
        let is_exact = |it: &(Action, _)| it.0.typed.is_some_and(|typed| typed.secret.is_some());
        let (action, said) = match of_its_verb.or_else(|| by_first_word().filter(is_exact)) {
            Some(filled) if is_exact(&filled) => filled,
            loose => self.bare_secret(&words).map(|action| (action, &words[..])).or(loose)?,
        };
        self.blank = texts(said).join(" ");
        self.verb = self.scene.story.verbs[action.verb].forms[0].join(" ");
        let range = self.blanks(action.verb).find_map(|(trigger, blank)| match blank.wants {
            Wanted::Number { low, high, .. } if trigger.slots[0].fits(action.nouns[0]) => Some((low, high)),
            _ => None,
        });
        Some(match range.filter(|_| !self.scene.has_rule(action)) {
            Some((low, high)) => Err(Trouble::Refusal(format!("That needs a number from {low} to {high}."))),
            None => Ok(Meaning::Actions(vec![action])),
        })
    }

    /// The question for "turn the dial", where only "turn the dial to 7" can do anything.
    pub(super) fn ask_to_fill_blank(&mut self, action: Action) -> Option<Trouble> {
        let (_, blank) =
            self.blanks(action.verb).find(|(it, blank)| it.slots[0].fits(action.nouns[0]) && !blank.is_first)?;
        let asked = format!("What do you want to {} {} {}?", self.verb, self.scene.the(action.nouns[0]?), blank.link);
        Some(self.ask_for_more(asked, blank.link))
    }

    fn blanks(&self, verb: VerbId) -> impl Iterator<Item = (Trigger, Blank)> {
        let story = self.scene.story;
        let triggers = story.rules_by_verb[verb].iter().flat_map(|&rule| &story.rules[rule].triggers);
        let affordable = triggers.take_while(|_| self.scene.budget.spend(2).is_ok());
        affordable.filter(move |it| it.verb == verb).filter_map(|it| Some((*it, it.blank?)))
    }

    /// The first reading that a secret or a number fits, or else the first whose words are not just a thing's name.
    fn fill_blank<'w>(&self, verb: VerbId, words: &'w [Token]) -> Option<(Action, &'w [Token])> {
        self.blanks(verb).next()?;
        let action = |(thing, said): Reading<'w>| {
            self.scene.budget.charge(10 * (said.len() + self.scene.story.secrets.len()));
            let typed = Some(Typed::of(self.scene.story, said));
            (Action { nouns: [thing, None], typed, ..Action::bare(verb) }, said)
        };
        let has_blank = |(thing, _): &Reading| self.blanks(verb).any(|(trigger, _)| trigger.slots[0].fits(*thing));
        let readings: Vec<_> = self.readings(verb, words).into_iter().filter(has_blank).map(action).collect();
        let is_exact = |it: &&(Action, _)| it.0.typed != Some(Typed::default()) && self.scene.has_rule(it.0);
        let is_no_name = |(_, said): &&(_, &[Token])| {
            let mut phrases = said.split(Token::is_link);
            !phrases.any(|phrase| self.names_something(phrase) || matches!(texts(phrase)[..], ["it" | "all"]))
        };
        let takes_any_words = |it: &&(Action, _)| self.scene.has_rule(it.0) && self.scene.story.verbs[verb].nouns == 0;
        let found = readings.iter().find(is_exact).or_else(|| readings.iter().find(is_no_name));
        found.or_else(|| readings.iter().find(takes_any_words)).copied()
    }

    /// The thing may come before the words or after them, or be left out by the player or by the rule.
    fn readings<'w>(&self, verb: VerbId, words: &'w [Token]) -> Vec<Reading<'w>> {
        let mut readings = Vec::new();
        for split in 1..words.len() {
            let (before, after) = (&words[..split], &words[split + usize::from(words[split].is_link())..]);
            for (name, said) in [(before, after), (after, before)].into_iter().filter(|_| !after.is_empty()) {
                let it = self.memory.pronouns.it.filter(|it| texts(name) == ["it"] && self.in_sight.contains(it));
                let things = self.matching(name, &self.in_sight).into_iter().chain(it);
                readings.extend(things.flat_map(|thing| [(Some(thing), said), (None, said)]));
            }
        }
        if !words.is_empty() {
            let implied = self.blanks(verb).filter_map(|(trigger, _)| self.only_fitting(trigger));
            readings.extend([None].into_iter().chain(implied.map(Some)).map(|thing| (thing, words)));
        }
        readings
    }

    fn only_fitting(&self, trigger: Trigger) -> Option<ThingId> {
        self.scene.budget.charge(self.in_sight.len());
        let mut fitting = self.in_sight.iter().copied().filter(|&thing| trigger.slots[0].fits(Some(thing)));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    /// A secret that is typed with no verb, where a rule is waiting for it.
    fn bare_secret(&self, words: &[Token]) -> Option<Action> {
        let story = self.scene.story;
        let typed = Some(Typed::of(story, words)).filter(|typed| typed.secret.is_some())?;
        let triggers = story.rules.iter().flat_map(|rule| &rule.triggers);
        let is_its =
            |it: &&Trigger| it.blank.is_some_and(|blank| Some(blank.wants) == typed.secret.map(Wanted::Secret));
        let affordable = triggers.take_while(|_| self.scene.budget.spend(2).is_ok()).filter(is_its);
        let mut actions = affordable.map(|it| Action {
            nouns: [self.only_fitting(*it), None],
            typed: Some(typed),
            ..Action::bare(it.verb)
        });
        let is_command = self.starts_command(words) && words.len() == 1;
        actions.find(|&action| !is_command && self.scene.answering_rule(action).is_some())
    }
}
