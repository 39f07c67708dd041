//! Turning a story's texts into words: choosing their parts, varying them, and filling their gaps.

use parlour_core::dice::Dice;

use crate::length::MAX_REPLY_BYTES;
use crate::observer::Observer;
use crate::scene::Scene;
use crate::story::{Gap, Order, Passage, Piece, Text, Words};
use crate::words::{capitalised, spelt};

impl<'a> Scene<'a> {
    /// Tells a text, and moves each part that varies on by one.
    pub fn recite(self, text: &Text) -> String {
        self.fill(&self.choose(text))
    }

    /// A text as it was last told, or will first be. Nothing moves on.
    pub fn render(self, text: &Text) -> String {
        self.fill(&self.choose_by(text, |text| self.tellings(text).saturating_sub(1)))
    }

    /// Whether a text has anything to say just now, however it varies.
    pub fn has_words(self, text: &Text) -> bool {
        self.budget.charge(text.0.len());
        text.0.iter().any(|part| match self.meets(&part.conditions) {
            true => part.say.iter().any(|words| !words.is_empty()),
            false => !part.otherwise.is_empty(),
        })
    }

    /// The words of a text's next telling, with their gaps still open.
    pub fn choose(self, text: &Text) -> Vec<&Words> {
        self.choose_by(text, |text| {
            let earlier = self.tellings(text);
            if let Observer::Reader(narration) = self.observer {
                narration.told.borrow_mut().push(text);
            }
            earlier
        })
    }

    /// Joins some words into one text, and fills their gaps.
    pub fn fill(self, parts: &[&Words]) -> String {
        let mut text = String::new();
        let mut last_number = 0;
        for words in parts.iter().filter(|words| !words.is_empty()) {
            if !text.is_empty() {
                text.push(' ');
            }
            for piece in *words {
                match *piece {
                    Piece::Plain(ref plain) => text += plain,
                    // Gaps can make far more text than the file has.
                    Piece::Gap(_) if text.len() > MAX_REPLY_BYTES => {}
                    Piece::Gap(gap) => text += &self.filling(gap, &mut last_number),
                }
            }
            self.budget.charge(10 * (words.len() - 1));
        }
        self.budget.charge(parts.len() + text.len() / 8);
        text
    }

    fn filling(self, gap: Gap, last_number: &mut i32) -> String {
        let narration = if let Observer::Reader(narration) = self.observer { Some(narration) } else { None };
        match gap {
            Gap::Noun { index, is_capitalised } => {
                let thing = narration.and_then(|narration| narration.nouns.get()[index]);
                let name = self.the_or_that(thing);
                if is_capitalised { capitalised(&name) } else { name }
            }
            Gap::Words => narration.map(|narration| narration.words.borrow().clone()).unwrap_or_default(),
            Gap::Number(number) => {
                *last_number = self.number(number);
                last_number.to_string()
            }
            Gap::Spelt(number) => {
                *last_number = self.number(number);
                spelt(*last_number)
            }
            Gap::Plural => if *last_number == 1 { "" } else { "s" }.into(),
        }
    }

    /// `telling` gives the number, from 0, of the telling that a varying text is at.
    fn choose_by(self, text: &Text, telling: impl Fn(usize) -> usize) -> Vec<&Words> {
        let variant = |part: &Passage| match part.varies {
            None => 0,
            Some((Order::Stopping, text)) => telling(text).min(part.say.len() - 1),
            Some((Order::Cycling, text)) => telling(text) % part.say.len(),
            Some((Order::Random, text)) => self.draw(text, telling(text), part.say.len()),
        };
        let mut chosen = Vec::with_capacity(text.0.len());
        for part in &text.0 {
            chosen.push(if self.meets(&part.conditions) { &part.say[variant(part)] } else { &part.otherwise });
        }
        chosen
    }

    /// Deals from a pack that is shuffled afresh each time that it runs out, so that all are heard before any is again.
    fn draw(self, text: usize, telling: usize, count: usize) -> usize {
        self.budget.charge(4 * count);
        let shuffles = telling / count;
        let stream = ((text as u64) << 32) + shuffles as u64;
        let mut dice = Dice::stream(self.world.seed(self.story), stream);
        let mut pack = Vec::from_iter(0..count);
        let mut drawn = 0;
        for _ in 0..=telling % count {
            drawn = pack.swap_remove(dice.below(pack.len()));
        }
        drawn
    }

    fn tellings(self, text: usize) -> usize {
        let Observer::Reader(narration) = self.observer else { return self.world.tellings(self.story, text) };
        let told = narration.told.borrow();
        self.budget.charge(told.len() / 8);
        self.world.tellings(self.story, text) + told.iter().filter(|&&told| told == text).count()
    }
}
