//! Loading rules, their commands, and the story's own verbs.

use toml::Spanned;

use super::grammar;
use super::load::{Loader, Span, reflow};
use super::source::{Lines, RuleSource, StorySource, Strings, Table};
use super::{Condition, Deed, Effect, Fact, Flag, Rule, Slot, State, Trigger, Verb};
use crate::games::fiction::words;

/// The most commands, conditions or effects in one rule, and the most ways to say one verb.
const MAX_CLAUSES: usize = 50;

impl Loader<'_> {
    /// A flag exists because some rule sets it, so a misspelt one in a condition is caught.
    pub(super) fn gather_flags(&mut self, source: &StorySource) {
        for effects in source.rules.iter().filter_map(|rule| rule.get_ref().effects.as_ref()) {
            for effect in effects.get_ref().all() {
                if let ["set", flag] = effect.split_whitespace().collect::<Vec<_>>()[..] {
                    self.check_name(&effects.span(), flag);
                    self.flag_ids.insert(flag.to_owned());
                }
            }
        }
    }

    /// A story's words for a verb are taken away from whichever verb had them.
    pub(super) fn add_verbs(&mut self, source: &Table<Strings>) {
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
        let index = self.verbs.iter().position(|verb| verb.name == name).unwrap_or_else(|| {
            self.verbs.push(Verb::own(name));
            self.verbs.len() - 1
        });
        self.verbs.iter_mut().for_each(|verb| verb.forms.retain(|form| !forms.contains(form)));
        self.verbs[index].forms.splice(..0, forms);
        // A verb left with no words keeps one that cannot be typed, so that each has a first.
        self.verbs.iter_mut().filter(|verb| verb.forms.is_empty()).for_each(|verb| verb.forms.push(vec!["#".into()]));
    }

    pub(super) fn rule(&mut self, source: &Spanned<RuleSource>) -> Rule {
        let (line, rule) = (self.line(source.span().start), source.get_ref());
        let triggers: Vec<Trigger> = self.each(&rule.on, Self::triggers).concat();
        let mut conditions = self.each(&rule.conditions, Self::condition);
        let mut effects = self.each(&rule.effects, Self::effects).concat();
        let score = rule.score.map(|points| (u32::from(points), self.hidden_flag()));
        if rule.on.is_none() && effects.is_empty() {
            // It would otherwise speak on every turn.
            let once = score.map_or_else(|| self.hidden_flag(), |(_, flag)| flag);
            conditions.push(Condition { fact: Fact::Flag(once), wanted: false });
            effects.push(Effect::Set(once, true));
        } else if let Some((_, earned)) = score {
            effects.push(Effect::Set(earned, true));
        }
        if rule.on.is_some() && rule.say.is_none() {
            self.mistake(&source.span(), "", "This rule gives no reply. Add `say`.".into());
        }
        let [nudge, clue] = [&rule.nudge, &rule.clue].map(|hint| hint.as_deref().map(reflow));
        Rule { triggers, conditions, effects, say: self.prose(&rule.say), score, nudge, clue, line }
    }

    fn hidden_flag(&mut self) -> Flag {
        self.changeable * State::COUNT + self.flag_ids.insert_full(format!("#{}", self.flag_ids.len())).0
    }

    fn each<T>(&mut self, lines: &Lines, read: fn(&mut Self, &Span, &str) -> Option<T>) -> Vec<T> {
        let Some(lines) = lines else { return Vec::new() };
        if !(1..=MAX_CLAUSES).contains(&lines.get_ref().all().len()) {
            self.mistake(&lines.span(), "", format!("This list needs 1 to {MAX_CLAUSES} entries."));
        }
        lines.get_ref().all().iter().take(MAX_CLAUSES).filter_map(|line| read(self, &lines.span(), line)).collect()
    }

    /// Reads a command such as `chop tree with axe`, in which each noun is one name.
    fn triggers(&mut self, span: &Span, command: &str) -> Option<Vec<Trigger>> {
        self.budget.spend(grammar::steps(&self.verbs)).ok()?;
        let typed: Vec<&str> = command.split_whitespace().collect();
        if let Some(direction) = grammar::direction(&typed) {
            return Some(vec![Trigger {
                verb: Deed::Go as usize,
                slots: [Slot::Empty; 2],
                direction: Some(direction),
            }]);
        }
        let Some(sentence) = grammar::sentence(&self.verbs, &typed) else {
            let known =
                |loader: &Self| loader.verbs.iter().flat_map(|verb| &verb.forms).map(|form| form.join(" ")).collect();
            return self.unknown(span, "verb", typed.first().copied().unwrap_or_default(), known).and(None);
        };
        let (verb, deed) = (sentence.verb, self.verbs[sentence.verb].deed);
        let nouns: Vec<&str> = typed[sentence.nouns].iter().copied().filter(|word| !words::is_link(word)).collect();
        let wanted = if deed == Deed::Reply { 0 } else { self.verbs[verb].nouns };
        if deed.is_outside_the_story() || deed == Deed::Go || !(wanted..=2).contains(&nouns.len()) {
            let message = format!("A rule cannot answer `{command}`. Write a direction, or a verb and its things.");
            self.mistake(span, command, message);
            return None;
        }
        let mut slots = [Slot::Empty; 2];
        for (index, noun) in nouns.into_iter().enumerate() {
            slots[index] = match (deed, slots[0]) {
                _ if noun == "anything" => Slot::Anything,
                (Deed::Ask, Slot::Just(person)) => Slot::Just(self.topic_id(span, person, noun)?),
                _ => Slot::Just(self.thing_id(span, noun)?),
            };
        }
        let trigger = Trigger { verb, slots, direction: None };
        let twin = match (deed, slots) {
            (Deed::Use, [first, second]) if second != Slot::Empty => Some([second, first]),
            (Deed::Lock | Deed::Unlock, [Slot::Just(lock), Slot::Empty]) => {
                self.things[lock].key.map(|key| [Slot::Just(lock), Slot::Just(key)])
            }
            _ => None,
        };
        Some([trigger].into_iter().chain(twin.map(|slots| Trigger { slots, ..trigger })).collect())
    }

    fn topic_id(&mut self, span: &Span, person: usize, id: &str) -> Option<usize> {
        let known =
            |loader: &Self| loader.topic_ids.get(&person).into_iter().flat_map(|ids| ids.keys().cloned()).collect();
        let topic = self.topic_ids.get(&person).and_then(|ids| ids.get(id).copied());
        topic.or_else(|| self.unknown(span, "topic", id, known))
    }
}
