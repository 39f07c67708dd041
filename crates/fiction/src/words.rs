//! Splitting text into words, and the small words that have a job in a command.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::direction::Direction;

const ARTICLES: [&str; 11] = ["the", "a", "an", "some", "my", "your", "their", "of", "this", "these", "those"];
const LINKS: [&str; 20] = [
    "with", "using", "on", "onto", "upon", "in", "into", "inside", "to", "at", "from", "about", "for", "under", "over",
    "through", "against", "off", "near", "beside",
];
const PRONOUNS: [&str; 8] = ["it", "them", "him", "her", "that", "all", "everything", "both"];
const COURTESIES: [&str; 9] =
    ["please", "kindly", "carefully", "gently", "quick", "quickly", "slowly", "closely", "now"];
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty";
/// A full stop after one of these does not end a command.
const TITLES: [&str; 5] = ["mr", "mrs", "ms", "dr", "st"];

/// The words of a text in lower case and without accents. A comma is `,` and the end of a sentence is `then`.
pub fn of(text: &str) -> Vec<String> {
    let is_accent = |c: char| is_combining_mark(c) && c < '\u{370}';
    let plain: String = text.to_lowercase().nfkd().filter(|&c| !is_accent(c) && !"'’".contains(c)).nfc().collect();
    let is_in_word = |c: char| c.is_alphanumeric() || is_combining_mark(c);
    let mut words: Vec<String> = Vec::new();
    for piece in plain.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        if !word.is_empty() {
            words.push(word.to_owned());
        }
        match &piece[word.len()..] {
            "," | "&" => words.push(",".into()),
            "." if TITLES.contains(&word) => {}
            "." | ";" | "!" | "?" | "\n" => words.push("then".into()),
            _ => {}
        }
    }
    words
}

/// The words of what a player typed, less those that are only manners.
pub fn typed(text: &str) -> Vec<String> {
    let mut words = of(text);
    words.retain(|word| !is_courtesy(word));
    words
}

/// Whether a word is only polite, or says how.
pub fn is_courtesy(word: &str) -> bool {
    COURTESIES.contains(&word)
}

/// The words on either side of each `and` in a name.
pub fn joined_pairs(name: &[String]) -> impl Iterator<Item = [String; 2]> {
    name.windows(3).filter(|run| is_and(&run[1])).map(|run| [run[0].clone(), run[2].clone()])
}

/// The words of a name that tell it from others.
pub fn significant(name: &str) -> Vec<String> {
    let mut words = typed(name);
    words.retain(|word| !is_article(word));
    words
}

/// Whether a word is in a list that has spaces between its words.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

/// Whether a word tells no thing from another.
pub fn is_article(word: &str) -> bool {
    ARTICLES.contains(&word)
}

/// Whether a word can stand between a command's two things.
pub fn is_link(word: &str) -> bool {
    LINKS.contains(&word)
}

/// Whether a link leads to what a thing is got away from.
pub fn is_from(link: &str) -> bool {
    matches!(link, "from" | "off" | "out")
}

/// Whether a link can lead to where a thing is to be found.
pub fn is_source(link: &str) -> bool {
    is_from(link) || matches!(link, "in" | "on" | "under")
}

/// The word with a static lifetime, if it is a link.
pub fn link(word: &str) -> Option<&'static str> {
    LINKS.into_iter().find(|&link| link == word)
}

/// Whether a word joins two things or two commands.
pub fn is_and(word: &str) -> bool {
    matches!(word, "and" | ",")
}

/// Whether a word begins what `all` is to leave out.
pub fn is_except(word: &str) -> bool {
    matches!(word, "except" | "but")
}

/// Whether a word would cut in two any name that held it.
pub fn divides(word: &str) -> bool {
    word == "then" || is_and(word) || is_except(word)
}

/// Whether a word has a job, and so cannot be a name.
pub fn is_reserved(word: &str) -> bool {
    divides(word) || is_article(word) || is_link(word) || PRONOUNS.contains(&word) || Direction::named(word).is_some()
}

/// Whether two words are the same, or one is the other's plural.
pub fn alike(one: &str, other: &str) -> bool {
    let is_plural = |long: &str, short: &str| matches!(long.strip_prefix(short), Some("s" | "es")) && short.len() > 2;
    one == other || is_plural(one, other) || is_plural(other, one)
}

/// The one known word that is a slip of the finger away.
pub fn correction<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let slips = match word.chars().count() {
        0..=2 | 30.. => return None,
        3..=7 => 1,
        _ => 2,
    };
    let mut near = Vec::new();
    for known in known {
        if known.len() <= 2 || known.len().abs_diff(word.len()) > 2 * slips {
            continue;
        }
        let distance = strsim::osa_distance(word, known);
        if distance <= slips {
            near.push((distance, known));
        }
    }
    // "tkae" is nearer to "take" than "tale" is: it has the right letters.
    let has_other_letters = |known: &str| !word.chars().all(|letter| known.contains(letter));
    near.sort_unstable_by_key(|&(distance, known)| (distance, has_other_letters(known), known));
    let &(least, best) = near.first()?;
    let is_rival = |&(distance, known): &(usize, &str)| {
        (distance, has_other_letters(known)) == (least, has_other_letters(best)) && !alike(known, best)
    };
    (!near.iter().any(is_rival)).then_some(best)
}

/// The whole number that a word is, in digits or, up to twenty, in letters.
pub fn number(word: &str) -> Option<i32> {
    let in_digits = word.parse().ok().filter(|number: &i32| number.to_string() == word);
    in_digits.or_else(|| NUMBERS.split(' ').position(|name| name == word).map(|number| number as i32))
}

/// A number in letters, up to twenty.
pub fn spelt(number: i32) -> String {
    let name = usize::try_from(number).ok().and_then(|index| NUMBERS.split(' ').nth(index));
    name.map_or_else(|| number.to_string(), str::to_owned)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// Joins items as in "a, b and c".
pub fn listed(items: &[String], last_link: &str) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} {last_link} {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}
