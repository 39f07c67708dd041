//! Which words are English, so that none of them is taken for a typo.

use std::sync::LazyLock;

/// The file is sorted, with one word to a line. `NOTICE` beside it says whose the words are.
static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("../english/words.txt").lines().collect());

/// Whether a word of three or more small letters is in the dictionary.
pub fn is_word(word: &str) -> bool {
    WORDS.binary_search(&word).is_ok()
}

/// Whether a word says how something is done: `firmly` does, and `lily` and `jelly` do not.
pub fn is_adverb(word: &str) -> bool {
    word.strip_suffix("ly").is_some_and(|stem| stem.len() > 3 && is_word(stem)) && is_word(word)
}
