//! Which of the usual words a story knows, so that a page offers no others.

use parlour_core::dice::Seed;

use crate::atlas::DIRECTIONS;
use crate::machine::Machine;
use crate::random::RandomGenerator;
use crate::story::Story;

/// Those that are a whole command.
const COMMANDS: [&str; 6] = ["look", "inventory", "wait", "again", "help", "hint"];
/// Those that begin one.
const VERBS: [&str; 14] = [
    "examine", "take", "drop", "open", "close", "read", "move", "enter", "climb", "put", "turn", "give", "ask",
    "attack",
];
/// Those that join two things.
const LINKS: [&str; 6] = ["all", "with", "in", "on", "to", "about"];

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The name of each direction that it knows, with the word to send for it.
    pub directions: Vec<(&'static str, &'static str)>,
    pub commands: Vec<&'static str>,
    /// The verbs that need a thing, and then some small words.
    pub parts: Vec<&'static str>,
}

impl Story {
    pub fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.get_or_init(|| {
            let mut machine = Machine::new(self, RandomGenerator::new(Seed::from_bits(0)));
            let mut knows = |word: &&str| machine.has_in_dictionary(word);
            let mut directions = Vec::new();
            for (name, short, _) in DIRECTIONS {
                directions.extend([name, short].into_iter().find(&mut knows).map(|word| (name, word)));
            }
            let commands = COMMANDS.into_iter().filter(&mut knows).collect();
            let mut parts: Vec<&str> = VERBS.into_iter().filter(&mut knows).collect();
            if !parts.is_empty() {
                parts.extend(LINKS.into_iter().filter(&mut knows));
            }
            // In another language, `in` or `n` may be known without the rest of the compass.
            if !directions.contains(&("north", "north")) {
                directions.clear();
            }
            Vocabulary { directions, commands, parts }
        })
    }
}
