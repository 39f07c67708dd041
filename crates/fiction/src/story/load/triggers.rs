//! Loading the commands that set rules off.

use super::mistakes::NameKind;
use super::{Loader, Span};
use crate::story::grammar::Sentence;
use crate::story::{Blank, BlankKind, Slot, ThingId, Trigger, VerbKind, grammar};
use crate::words;

/// Stands in a command for the words in quotes, once they are taken out.
const QUOTED: &str = "\"";
const MAX_SECRET_BYTES: usize = 100;

impl Loader<'_> {
    /// Reads a command such as `chop tree with axe`, in which each noun is one name.
    pub(super) fn triggers(&mut self, span: &Span, command: &str) -> Option<Vec<Trigger>> {
        self.budget.spend(grammar::steps(&self.verbs)).ok()?;
        let parts: Vec<&str> = command.splitn(3, ['"', '“', '”', '\'']).collect();
        let (typed, quoted): (Vec<&str>, _) = match parts[..] {
            [before, quoted, after] => {
                (before.split_whitespace().chain([QUOTED]).chain(after.split_whitespace()).collect(), quoted)
            }
            _ => (command.split_whitespace().collect(), ""),
        };
        let bare = |verb| Trigger { verb, slots: [Slot::Empty; 2], direction: None, blank: None };
        if let direction @ Some(_) = grammar::direction(&typed) {
            return Some(vec![Trigger { direction, ..bare(VerbKind::Go as usize) }]);
        }
        let Some(sentence) = grammar::sentence(&self.verbs, &typed) else {
            let known =
                |loader: &Self| loader.verbs.iter().flat_map(|verb| &verb.forms).map(|form| form.join(" ")).collect();
            return self.unknown(span, NameKind::Verb, typed.first().copied().unwrap_or_default(), known);
        };
        let verb = sentence.verb;
        let kind = self.verbs[sentence.verb].kind;
        let typed = &typed[sentence.nouns.clone()];
        let mut nouns: Vec<&str> = typed.iter().copied().filter(|word| !words::is_link(word)).collect();
        if !self.check_nouns(span, command, &sentence, &nouns) {
            return None;
        }
        let mut trigger = bare(verb);
        if let Some(index) = nouns.iter().position(|noun| self.is_blank(noun)).filter(|_| kind != VerbKind::Ask) {
            let link = typed.iter().find_map(|word| words::link(word)).unwrap_or("to");
            let wants = self.blank_kind(span, nouns.remove(index), quoted)?;
            trigger.blank = Some(Blank { wants, link, is_first: index == 0 });
        }
        let mut is_whole = true;
        for (index, noun) in nouns.into_iter().enumerate() {
            let slot = match (kind, trigger.slots[0]) {
                _ if noun == "anything" => Some(Slot::Anything),
                (VerbKind::Ask, Slot::Just(person)) => self.topic_id(span, person, noun).map(Slot::Just),
                (VerbKind::Ask, Slot::Empty) if index > 0 => None,
                _ => self.thing_id(span, noun).map(Slot::Just),
            };
            is_whole &= slot.is_some();
            trigger.slots[index] = slot.unwrap_or(Slot::Empty);
        }
        if !is_whole {
            return None;
        }
        let mut triggers = vec![trigger];
        triggers.extend(self.synonym(trigger));
        Some(triggers)
    }

    /// Reports a command that no rule can answer with these nouns, and says whether it is sound.
    fn check_nouns(&mut self, span: &Span, command: &str, sentence: &Sentence, nouns: &[&str]) -> bool {
        let verb = &self.verbs[sentence.verb];
        let kind = verb.kind;
        let needed = if kind == VerbKind::Reply { 0 } else { verb.nouns };
        if nouns.len() < needed && !kind.is_meta_command() {
            let said = &sentence.form;
            let example =
                if needed == 1 { format!("{said} THING") } else { format!("{said} THING {} OTHER", verb.link) };
            let own = if *said == verb.forms[0].join(" ") {
                String::new()
            } else {
                format!(" Or add `{said} = []` under `[verbs]`, for a verb of your own.")
            };
            self.mistake(span, command, format!("`{command}` is short of a thing. Write `{example}`.{own}"));
            return false;
        }
        let handles_a_thing = matches!(kind, VerbKind::Give | VerbKind::Show | VerbKind::Take | VerbKind::Drop);
        if handles_a_thing && let Some(number) = nouns.iter().find(|noun| self.number_ids.contains(**noun)) {
            let message =
                format!("`{number}` is a number, not a thing. Add a thing such as a purse, and name that here.");
            self.mistake(span, number, message);
            return false;
        }
        if kind.is_meta_command() || kind == VerbKind::Go || !(needed..=2).contains(&nouns.len()) {
            let advice = "Write a direction, or a verb with the one-word names of its things, as in `put coin in box`.";
            self.mistake(span, command, format!("A rule cannot answer `{command}`. {advice}"));
            return false;
        }
        true
    }

    /// Another command that means the same.
    fn synonym(&self, trigger: Trigger) -> Option<Trigger> {
        let verb = &self.verbs[trigger.verb];
        if let Some(was) = verb.was.as_ref().filter(|_| self.format < 2) {
            return Some(Trigger { verb: self.verbs.iter().position(|verb| verb.name == *was)?, ..trigger });
        }
        let slots = match (verb.kind, trigger.slots) {
            _ if trigger.blank.is_some() => return None,
            (VerbKind::Use, [first, second]) if second != Slot::Empty => [second, first],
            (VerbKind::Lock | VerbKind::Unlock, [Slot::Just(lock), Slot::Empty]) => {
                [Slot::Just(lock), Slot::Just(self.things[lock].key?)]
            }
            _ => return None,
        };
        Some(Trigger { slots, ..trigger })
    }

    fn is_blank(&self, word: &str) -> bool {
        word == QUOTED || self.number_ids.contains(word) || word == "anyword" && !self.thing_ids.contains_key(word)
    }

    fn blank_kind(&mut self, span: &Span, word: &str, quoted: &str) -> Option<BlankKind> {
        self.require_format_2(span, if word == QUOTED { quoted } else { word });
        if let Some(id) = self.number_ids.get_index_of(word) {
            if self.numbers[id].low < 0 {
                self.mistake(
                    span,
                    word,
                    format!("A number that is typed cannot be below 0. Raise `from` of `{word}`."),
                );
            }
            return Some(BlankKind::Number { id, low: self.numbers[id].low, high: self.numbers[id].high });
        }
        if word != QUOTED {
            return Some(BlankKind::AnyWords);
        }
        let secret = words::of(quoted);
        if secret.is_empty() || quoted.len() > MAX_SECRET_BYTES || secret.iter().any(|word| words::divides(word)) {
            let message = "Words to be typed are a few letters or digits, with no `and`, `then`, comma or full stop.";
            self.mistake(span, quoted, message.into());
            return None;
        }
        Some(BlankKind::Secret(self.secrets.insert_full(secret).0))
    }

    pub(super) fn topic_id(&mut self, span: &Span, person: ThingId, id: &str) -> Option<ThingId> {
        let known =
            |loader: &Self| loader.topic_ids.get(&person).into_iter().flat_map(|ids| ids.keys().cloned()).collect();
        let topic = self.topic_ids.get(&person).and_then(|ids| ids.get(id).copied());
        let by_noun = || {
            self.things[person]
                .topics
                .iter()
                .copied()
                .find(|&topic| self.things[topic].nouns.iter().any(|noun| noun == id))
        };
        topic.or_else(by_noun).or_else(|| self.unknown(span, NameKind::Topic, id, known))
    }
}
