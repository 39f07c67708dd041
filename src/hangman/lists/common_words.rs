//! The common English words that contests deal from, and that bots practise on. No stored list holds them.

use std::sync::LazyLock;

/// What stands for a list's id when a game is started on them.
pub const COMMON_WORDS_ID: &str = "common-words";
/// The commoner words of the parser's dictionary, less any that could offend. The script beside the file says how.
pub const COMMON_WORDS_FILE: &str = include_str!("../../../content/hangman/common-words.txt");

pub static COMMON_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| COMMON_WORDS_FILE.lines().collect());

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_common_words_are_the_parsers_less_the_rare_and_the_offensive() {
        let dictionary: HashSet<&str> = include_str!("../../../crates/fiction/english/words.txt").lines().collect();
        let common: HashSet<&str> = COMMON_WORDS.iter().copied().collect();
        assert!(common.len() > 8000 && common.is_subset(&dictionary));
        assert!(["garden", "window", "assume", "classes"].iter().all(|word| common.contains(word)));
        let offensive = ["bastard", "bitches", "whore", "raped", "retarded", "sexual", "pornography", "prostitute"];
        for word in offensive.into_iter().chain(["abattoir", "zygote"]) {
            assert!(dictionary.contains(word) && !common.contains(word), "{word}");
        }
    }
}
