//! Loading a story's own verbs, and its own words for the stock replies.

use std::collections::HashMap;

use super::mistakes::NameKind;
use super::source::{Strings, Table};
use super::texts::reflow;
use super::{Loader, MAX_CLAUSES};
use crate::story::{ReplyKey, Rule, STOCK, Trigger, UNTYPABLE, Verb, VerbKind, grammar};
use crate::words;

const MAX_VERB_BYTES: usize = 40;

impl Loader<'_> {
    /// A story's words for a verb are taken away from whichever verb had them.
    pub(super) fn add_verbs(&mut self, source: &Table<Strings>) {
        if self.format < 2 {
            self.merge_ways_to_examine();
        }
        for (name, others) in source {
            let mut forms = vec![words::of(name.get_ref())];
            forms.extend(others.all().iter().flat_map(|forms| forms.split(',')).map(words::of));
            // Each new form is held against every other, once to see if it is taken and once to take it.
            if self.budget.spend(forms.len().min(MAX_CLAUSES) * grammar::steps(&self.verbs)).is_err() {
                return;
            }
            let is_taken = |form: &Vec<String>| {
                let is_needed = |verb: &Verb| {
                    let is_a_meta_command = verb.kind.is_meta_command() && verb.forms.contains(form);
                    let is_anothers_first_form =
                        verb.forms[0] == *form && verb.kind != VerbKind::Reply && verb.name != *name.get_ref();
                    is_a_meta_command || is_anothers_first_form
                };
                form.first().is_none_or(|word| words::is_reserved(word) || word.len() > MAX_VERB_BYTES)
                    || self.verbs.iter().any(is_needed)
            };
            if forms.len() > MAX_CLAUSES {
                self.mistake(&name.span(), "", format!("A verb can be said in {MAX_CLAUSES} ways at most."));
            } else if let Some(form) = forms.iter().find(|form| is_taken(form)) {
                self.mistake(&name.span(), "", format!("`{}` is a reserved word. Choose another.", form.join(" ")));
            } else {
                self.add_verb(name.get_ref(), forms);
            }
        }
    }

    fn add_verb(&mut self, name: &str, forms: Vec<Vec<String>>) {
        // In format 1 a name that is new to the stock is still the story's own.
        for verb in &mut self.verbs {
            if verb.name == name && verb.since > self.format {
                *verb = Verb::own(name);
            }
        }
        let index = self.verbs.iter().position(|verb| verb.name == name).unwrap_or_else(|| {
            self.verbs.push(Verb::own(name));
            self.verbs.len() - 1
        });
        for verb in &mut self.verbs {
            verb.forms.retain(|form| !forms.contains(form));
        }
        self.verbs[index].forms.splice(..0, forms);
        // A verb left with no words keeps one that cannot be typed, so that each has a first.
        for verb in &mut self.verbs {
            if verb.forms.is_empty() {
                verb.forms.push(vec![UNTYPABLE.into()]);
            }
        }
    }

    /// In format 1, `look under` and `look behind` are `examine`.
    fn merge_ways_to_examine(&mut self) {
        let mut forms = Vec::new();
        for verb in &mut self.verbs {
            if verb.was.as_deref() == Some("examine") {
                forms.append(&mut verb.forms);
                verb.forms.push(vec![UNTYPABLE.into()]);
            }
        }
        self.verbs[VerbKind::Examine as usize].forms.extend(forms);
    }

    /// In format 1, `thank` is `hug`. That matters only where one of them does something.
    /// Each rule for `hug` is then for both.
    pub(super) fn merge_thank_into_hug(&self, rules: &mut [Rule]) {
        let named = |name: &str| self.verbs.iter().position(|verb| verb.name == name);
        let Some(thank) = named("thank") else { return };
        let Some(hug) = named("hug") else { return };
        if self.format >= 2 || self.verbs[thank].was.is_none() {
            return;
        }
        if rules.iter().any(|rule| rule.has_effects() && rule.triggers.iter().any(|trigger| trigger.verb == hug)) {
            for rule in rules {
                let twins = rule
                    .triggers
                    .iter()
                    .filter(|trigger| trigger.verb == hug)
                    .map(|&trigger| Trigger { verb: thank, ..trigger });
                rule.triggers.extend(twins.collect::<Vec<_>>());
            }
        }
    }

    pub(super) fn voice(&mut self, source: &Table<String>) -> HashMap<ReplyKey, String> {
        let stock = STOCK.voice.iter().filter_map(|(name, words)| Some((ReplyKey::named(name)?, words.clone())));
        let mut voice: HashMap<ReplyKey, String> = stock.collect();
        for (name, reply) in source {
            let verb = self.verbs.iter_mut().find(|verb| verb.name == *name.get_ref() && verb.kind == VerbKind::Reply);
            if let Some(verb) = verb {
                verb.reply = Some(reflow(reply));
            } else if ReplyKey::named(name.get_ref()).is_none() {
                self.unknown::<()>(&name.span(), NameKind::Reply, name.get_ref(), |_| {
                    STOCK.voice.keys().cloned().collect()
                });
            }
            if let Some(key) = ReplyKey::named(name.get_ref()) {
                voice.insert(key, reflow(reply));
            }
        }
        voice
    }
}
