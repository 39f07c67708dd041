//! Which of the usual words a story knows, so that a page offers no others.

use crate::atlas::DIRECTIONS;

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
    pub(crate) has_restart: bool,
}

impl Vocabulary {
    /// Looks each of the usual words up in a story's dictionary.
    pub fn of(mut is_in_dictionary: impl FnMut(&str) -> bool) -> Self {
        let mut knows = |word: &&str| is_in_dictionary(word);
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
        Self { directions, commands, parts, has_restart: knows(&"restart") }
    }
}
