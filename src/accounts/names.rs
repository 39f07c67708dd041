//! What an account may be called, and when two names are the same.

use std::sync::LazyLock;

use quick_cache::sync::Cache;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use super::store::players::AccountName;
use crate::base::failure::{Failure, Result};
use crate::base::locale::Message;
use crate::base::shares::fingerprint;
use crate::base::text;

const MAX_NAME_CHARS: usize = 32;
/// The punctuation that names hold: our own, the Catalan and Japanese middle dots, the Hebrew geresh, gershayim and
/// maqaf, the Armenian, Japanese and typographic hyphens, and the Tibetan and Ethiopic breaks between syllables and
/// words.
const PUNCTUATION: &str =
    " _-.'’‘\u{b7}\u{2027}\u{30fb}\u{ff65}\u{5f3}\u{5f4}\u{5be}\u{58a}\u{30a0}\u{2010}\u{2011}\u{f0b}\u{1361}";

/// The name as it will be stored.
pub fn accept(typed: &str) -> Result<AccountName> {
    let too_long = Message::new("error-name-length").with("most", MAX_NAME_CHARS);
    let name =
        text::label(typed, "A name", MAX_NAME_CHARS).map_err(|failure| failure.with_message(too_long).about("name"))?;
    if !name.starts_with(is_letter_or_digit) || !name.chars().all(is_allowed) {
        return Err(Failure::invalid_translatable(Message::new("error-name-signs")).about("name"));
    }
    if looks_like_a_guests(&name) {
        return Err(Failure::invalid_translatable(Message::new("error-name-reserved")).about("name"));
    }
    Ok(forms(&name))
}

fn is_letter_or_digit(sign: char) -> bool {
    sign.is_alphanumeric() && !text::is_invisible(sign)
}

fn is_allowed(sign: char) -> bool {
    is_letter_or_digit(sign) || is_combining_mark(sign) || text::is_joiner(sign) || PUNCTUATION.contains(sign)
}

/// Guests are given names such as `Guest 1234`.
fn looks_like_a_guests(name: &str) -> bool {
    let key = key(name);
    let Some((first_word, rest)) = key.split_once(' ') else { return false };
    look(first_word) == "guest" && rest.chars().all(|sign| sign.is_ascii_digit())
}

/// A name, with the forms of it that must be its own.
pub fn forms(name: &str) -> AccountName {
    let key = key(name);
    // A look may have characters that an old database's encoding may lack, so a digest is stored.
    AccountName { text: name.into(), look: text::digest(look(name)), folded_look: text::digest(look(&key)), key }
}

/// A test of whether another name can be taken for this one, as it is written or with its case folded.
pub fn resembling(name: &str) -> impl Fn(&str) -> bool + use<> {
    let (plain, folded) = looks_of(name);
    move |other| {
        let (other_plain, other_folded) = looks_of(other);
        plain == other_plain || folded == other_folded
    }
}

/// The fingerprints of a name's two looks. They are slow to work out, and a newcomer is compared with a whole room.
fn looks_of(name: &str) -> (u64, u64) {
    static REMEMBERED: LazyLock<Cache<u64, (u64, u64)>> = LazyLock::new(|| Cache::new(50_000));
    let name_hash = fingerprint(name);
    if let Some(looks) = REMEMBERED.get(&name_hash) {
        return looks;
    }
    let looks = (fingerprint(look(name)), fingerprint(look(&key(name))));
    REMEMBERED.insert(name_hash, looks);
    looks
}

/// What a name looks like: its skeleton, by Unicode's UTS #39. Names that can be taken for one another share it.
fn look(name: &str) -> String {
    let visible: String = name.chars().filter(|&sign| !text::is_invisible(sign)).collect();
    skeleton(visible.trim()).collect()
}

/// The form that names share if they differ only in letter case, or in how their letters are encoded.
pub fn key(name: &str) -> String {
    let normalised: String = parlour_core::text::tidy(name).nfkc().collect();
    // Going through upper case makes ß meet SS, and ς meet σ.
    let folded = normalised.to_lowercase().to_uppercase().to_lowercase();
    // Many keyboards have no joiners, and their owners must still be able to sign in.
    folded.replace(text::is_joiner, "").replace(char::is_control, "\u{fffd}")
}

/// Whether two names differ only in letter case or encoding.
pub fn is_same_name(one: &str, other: &str) -> bool {
    key(one) == key(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_encoding_do_not_make_a_new_name() {
        for (one, other) in [
            ("Zoë", "ZOE\u{308}"),
            ("Strauß", "STRAUSS"),
            ("ada", "ＡＤＡ"),
            ("a b", " A  B "),
            ("علی\u{200c}رضا", "علیرضا"),
        ] {
            assert_eq!(key(one), key(other));
        }
        assert_ne!(key("Zoë"), key("Zoe"));
    }

    fn assert_alike(one: &str, other: &str, expected: bool) {
        assert_eq!(resembling(one)(other), expected, "{one} and {other}");
        let stored = forms(one);
        let other_stored = forms(other);
        let shares_a_look = stored.look == other_stored.look || stored.folded_look == other_stored.folded_look;
        assert_eq!(shares_a_look, expected, "{one} and {other}");
    }

    #[test]
    fn names_that_look_alike_share_a_look_and_others_do_not() {
        let alike =
            [("ada", "\u{430}da"), ("Ada", "\u{410}DA"), ("Bob", "\u{412}ob"), ("Paul", "PauI"), ("ada", "a\u{34f}da")];
        for (one, other) in alike {
            assert_alike(one, other, true);
        }
        for (one, other) in [("Ian", "Lan"), ("Zoë", "Zoe"), ("Ali", "All"), ("Иван", "Ivan")] {
            assert_alike(one, other, false);
        }
    }

    #[test]
    fn names_in_any_script_are_accepted_and_markup_is_not() {
        assert!(["Ada L.", "O'Neil", "李雷", "प्रिया"].iter().all(|name| accept(name).is_ok()));
        let punctuated = ["ג׳ון", "ג׳ון בן־דוד", "ジョン・スミス", "Gal·la", "علی\u{200c}رضا", "ශ්\u{200d}රී", "བཀྲ་ཤིས"];
        for name in punctuated {
            assert_eq!(accept(name).unwrap().text, name);
        }
        for blank in ["\u{3164}", "\u{115f}\u{1160}", "\u{ffa0} \u{200d}", "\u{2800}"] {
            assert!(accept(blank).is_err() && text::label(blank, "A nickname", 40).is_err(), "{blank:?}");
        }
        assert!(["", "..", "<b>", "a/b", "a\0", "Guest 1234"].iter().all(|name| accept(name).is_err()));
    }
}
