//! Sharing words out, so that every hand has the same lengths and no word is in two.

use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::SliceRandom;

/// Words, sorted by their length.
pub struct Pools(Vec<Vec<String>>);

impl Pools {
    pub fn of(words: Vec<String>) -> Self {
        let mut pools: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for word in words {
            // Only letters score, so "ice age" is not as long as "iceberg".
            let letters = word.chars().filter(|character| character.is_alphabetic()).count();
            pools.entry((word.chars().count(), letters)).or_default().push(word);
        }
        Self(pools.into_values().collect())
    }

    /// The most words that each of so many hands could have.
    pub fn games_for(&self, hands: usize) -> usize {
        self.0.iter().map(|pool| pool.len() / hands).sum()
    }

    /// So many hands of so many words. A length comes up about as often as the list has it.
    pub fn deal(mut self, hands: usize, games: usize, random: &mut impl Rng) -> Vec<Vec<String>> {
        for pool in &mut self.0 {
            pool.shuffle(random);
        }
        // Each of these has one word for every hand, all of one length.
        let mut rounds: Vec<&[String]> = self.0.iter().flat_map(|pool| pool.chunks_exact(hands)).collect();
        rounds.shuffle(random);
        rounds.truncate(games);
        (0..hands).map(|hand| rounds.iter().map(|round| round[hand].clone()).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::hangman::lists::COMMON_WORDS;

    #[test]
    fn hands_have_the_same_lengths_in_the_same_order_and_share_no_word() {
        let words = || COMMON_WORDS.iter().map(ToString::to_string).collect();
        let hands = Pools::of(words()).deal(120, 20, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        let lengths: HashSet<Vec<usize>> = hands.iter().map(|hand| hand.iter().map(String::len).collect()).collect();
        let distinct: HashSet<&String> = hands.iter().flatten().collect();
        assert_eq!((lengths.len(), distinct.len()), (1, 120 * 20));
    }
}
