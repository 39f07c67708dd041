//! Loading a story's own verbs, and its own words for the stock replies.

use std::collections::HashMap;

use super::mistakes::Kind;
use super::source::{Strings, Table};
use super::texts::reflow;
use super::{Loader, MAX_CLAUSES};
use crate::story::{Deed, ReplyKey, Rule, STOCK, Trigger, Verb, grammar};
use crate::words;

impl Loader<'_> {
    /// A story's words for a verb are taken away from whichever verb had them.
    pub(super) fn add_verbs(&mut self, source: &Table<Strings>) {
        if self.format < 2 {
            self.rejoin_ways_to_examine();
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
                    verb.deed.is_outside_the_story() && verb.forms.contains(form)
                        || verb.forms[0] == *form && verb.deed != Deed::Reply && verb.name != *name.get_ref()
                };
                form.first().is_none_or(|word| words::is_reserved(word) || word.len() > 40)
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
        let is_free = |verb: &&mut Verb| verb.name == name && verb.since > self.format;
        self.verbs.iter_mut().filter(is_free).for_each(|verb| *verb = Verb::own(name));
        let index = self.verbs.iter().position(|verb| verb.name == name).unwrap_or_else(|| {
            self.verbs.push(Verb::own(name));
            self.verbs.len() - 1
        });
        self.verbs.iter_mut().for_each(|verb| verb.forms.retain(|form| !forms.contains(form)));
        self.verbs[index].forms.splice(..0, forms);
        // A verb left with no words keeps one that cannot be typed, so that each has a first.
        self.verbs.iter_mut().filter(|verb| verb.forms.is_empty()).for_each(|verb| verb.forms.push(vec!["#".into()]));
    }

    /// In format 1, `look under` and `look behind` are `examine`.
    fn rejoin_ways_to_examine(&mut self) {
        let parted = self.verbs.iter_mut().filter(|verb| verb.was.as_deref() == Some("examine"));
        let forms: Vec<_> =
            parted.flat_map(|verb| std::mem::replace(&mut verb.forms, vec![vec!["#".into()]])).collect();
        self.verbs[Deed::Examine as usize].forms.extend(forms);
    }

    /// In format 1, `thank` is `hug`. That matters only where one of them does something, and then each rule is for both.
    pub(super) fn rejoin_ways_to_hug(&self, rules: &mut [Rule]) {
        let named = |name: &str| self.verbs.iter().position(|verb| verb.name == name);
        let thank = named("thank").filter(|&thank| self.format < 2 && self.verbs[thank].was.is_some());
        let (Some(thank), Some(hug)) = (thank, named("hug")) else { return };
        if rules.iter().any(|rule| rule.has_effects() && rule.triggers.iter().any(|it| it.verb == hug)) {
            for rule in rules {
                let twins = rule.triggers.iter().filter(|it| it.verb == hug).map(|&it| Trigger { verb: thank, ..it });
                rule.triggers.extend(twins.collect::<Vec<_>>());
            }
        }
    }

    pub(super) fn voice(&mut self, source: &Table<String>) -> HashMap<ReplyKey, String> {
        let stock = STOCK.voice.iter().filter_map(|(name, words)| Some((ReplyKey::named(name)?, words.clone())));
        let mut voice: HashMap<ReplyKey, String> = stock.collect();
        for (name, reply) in source {
            let verb = self.verbs.iter_mut().find(|verb| verb.name == *name.get_ref() && verb.deed == Deed::Reply);
            if let Some(verb) = verb {
                verb.reply = Some(reflow(reply));
            } else if ReplyKey::named(name.get_ref()).is_none() {
                self.unknown::<()>(&name.span(), Kind::Reply, name.get_ref(), |_| {
                    STOCK.voice.keys().cloned().collect()
                });
            }
            voice.extend(ReplyKey::named(name.get_ref()).map(|key| (key, reflow(reply))));
        }
        voice
    }
}
