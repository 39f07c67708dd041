//! The letters that are offered as buttons, since a school's keyboards may not have them.

use std::collections::BTreeSet;

use unicode_script::{Script, UnicodeScript};

use crate::Language;

/// Languages with accents that are not letters of their alphabets. For the rest, the alphabet has them all.
const ACCENTS: [(&str, &str); 19] = [
    ("af", "áäèéêëíîïóôöúûü"),
    ("ar", "أإآؤئءةى"),
    ("ca", "àçèéíïòóúü·"),
    ("cs", "áčďéěíňóřšťúůýž"),
    ("cy", "àáâèéêëîïòôöûŵŷ"),
    ("de", "äöüß"),
    ("el", "άέήίόύώϊϋΐΰς"),
    ("es", "áéíñóúü¿¡"),
    ("fr", "àâæçéèêëîïôœùûüÿ"),
    ("ga", "áéíóú"),
    ("gl", "áéíïñóúü"),
    ("it", "àèéìòù"),
    ("la", "āēīōū"),
    ("nl", "áäèéêëíïóöúü"),
    ("pt", "áàâãçéêíóôõú"),
    ("ru", "ёй"),
    ("sk", "áäčďéíĺľňóôŕšťúýž"),
    ("sv", "åäöé"),
    ("vi", "ăâđêôơưàảãáạằẳẵắặầẩẫấậèẻẽéẹềểễếệìỉĩíịòỏõóọồổỗốộờởỡớợùủũúụừửữứựỳỷỹýỵ"),
];
/// The accents of the words that languages most often borrow.
const BORROWED: &str = "àáâäçèéêëíîïñóôöùúûü";

/// A language's accented letters. Words with others bring a whole further set, so that no button points at a word.
pub fn accented_letters<'a>(language: Language, words: impl IntoIterator<Item = &'a str>) -> Vec<char> {
    let is_accented = |letter: &char| !letter.is_ascii() && letter.script() == Script::Latin;
    let mut letters: Vec<char> = match ACCENTS.iter().find(|(code, _)| *code == language.code()) {
        Some((_, accents)) => accents.chars().collect(),
        None => language.letters().filter(is_accented).collect(),
    };
    let used = words.into_iter().flat_map(str::chars).flat_map(char::to_lowercase);
    let mut others: BTreeSet<char> = used.filter(|letter| is_accented(letter) && !letters.contains(letter)).collect();
    if !others.is_empty() {
        others.extend(BORROWED.chars().filter(|letter| !letters.contains(letter)));
    }
    letters.extend(others);
    letters
}
