//! Loading rules.

use toml::Spanned;

use super::source::{Lines, RuleSource, StorySource};
use super::texts::reflow;
use super::{Loader, MAX_CLAUSES, Span};
use crate::story::{Award, Condition, Effect, Fact, Flag, Occasion, Rule, State};

impl Loader<'_> {
    /// A flag exists because some rule sets it, so a misspelt one in a condition is caught.
    pub(super) fn gather_flags(&mut self, source: &StorySource) {
        for effects in source.rules.iter().filter_map(|rule| rule.get_ref().effects.as_ref()) {
            for effect in effects.get_ref().all() {
                if let ["set", flag] = effect.split_whitespace().collect::<Vec<_>>()[..]
                    && !self.number_ids.contains(flag)
                {
                    self.check_name(&effects.span(), flag);
                    self.flag_ids.insert(flag.to_owned());
                }
            }
        }
    }

    pub(super) fn rule(&mut self, source: &Spanned<RuleSource>) -> Rule {
        let line = self.line(source.span().start);
        let rule = source.get_ref();
        let occasion = self.occasion(&source.span(), rule);
        let mut triggers = Vec::new();
        for commands in [&rule.on, &rule.before, &rule.after] {
            triggers.extend(self.each(commands, Self::triggers).concat());
        }
        let mut conditions = self.each(&rule.conditions, Self::condition);
        let mut effects = self.each(&rule.effects, Self::effects).concat();
        let score = rule.score.map(|points| Award { points: points.into(), earned: self.hidden_flag() });
        if occasion == Occasion::Automatic && effects.is_empty() {
            // It would otherwise speak on every turn.
            let once = score.map_or_else(|| self.hidden_flag(), |award| award.earned);
            conditions.push(Condition { fact: Fact::Flag(once), wanted: false });
            effects.push(Effect::Set(once, true));
        } else if let Some(award) = score {
            effects.push(Effect::Set(award.earned, true));
        }
        if occasion == Occasion::Instead && rule.say.is_none() {
            self.mistake(&source.span(), "", "This rule gives no reply. Add `say`.".into());
        }
        let nudge = rule.nudge.as_deref().map(reflow);
        let clue = rule.clue.as_deref().map(reflow);
        Rule { occasion, triggers, conditions, effects, say: self.prose(&rule.say), score, nudge, clue, line }
    }

    fn occasion(&mut self, span: &Span, rule: &RuleSource) -> Occasion {
        let line = self.line(span.start);
        let mut timer = |high| self.hidden_number(format!("the turns of the rule on line {line}"), high, line);
        let occasions = [
            rule.on.as_ref().map(|_| Occasion::Instead),
            rule.before.as_ref().map(|_| Occasion::Before),
            rule.after.as_ref().map(|_| Occasion::After),
            // The turn in which its conditions come true is counted too.
            rule.delay.map(|turns| Occasion::Delay(timer(turns + 1))),
            rule.every.map(|turns| Occasion::Every(timer(turns - 1))),
        ];
        if occasions.iter().flatten().count() > 1 {
            let message = "A rule has just one of `on`, `before`, `after`, `delay` and `every`. To wait after a \
                command, let one rule set a flag, and give a second that flag as its `if`.";
            self.mistake(span, "", message.into());
        }
        occasions.into_iter().flatten().next().unwrap_or(Occasion::Automatic)
    }

    fn hidden_flag(&mut self) -> Flag {
        let name = format!("#{}", self.flag_ids.len());
        let (index, _) = self.flag_ids.insert_full(name);
        self.changeable * State::COUNT + index
    }

    pub(super) fn each<T>(&mut self, lines: &Lines, read: fn(&mut Self, &Span, &str) -> Option<T>) -> Vec<T> {
        let Some(lines) = lines else { return Vec::new() };
        if !(1..=MAX_CLAUSES).contains(&lines.get_ref().all().len()) {
            self.mistake(&lines.span(), "", format!("This list needs 1 to {MAX_CLAUSES} entries."));
        }
        lines.get_ref().all().iter().take(MAX_CLAUSES).filter_map(|line| read(self, &lines.span(), line)).collect()
    }
}
