//! What the look of a piece of text suggests: a word, a sentence, a title, a heading.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Words that number the parts of a course, as in `Week 1`.
const UNITS: &str = "week wk unit lesson list chapter level set group module part day section stage term year grade \
    class topic round woche lektion kapitel einheit semaine leçon unité chapitre semana lección unidad capítulo lição \
    unidade settimana lezione unità les hoofdstuk vecka uge uke tydzień lekcja hafta ünite неделя урок тема тиждень \
    שיעור";
/// Words that show a line to be about the list.
const TITLE_WORDS: &str = "words list lists spelling spellings vocabulary vocab glossary wordlist terms phrases export \
    exported vokabeln wortliste wortschatz lernwörter vocabulaire mots vocabulario palabras palavras parole \
    woordenlijst слова glossaire glossar glosario glossário глоссарий словарь";
const PARTS_OF_SPEECH: &str = "n v adj adv prep conj pron noun verb adjective adverb preposition conjunction pronoun";
/// What is in brackets, between slashes or after a comma. The marks in `AC/DC` and `1,001` begin no ending.
static ENDING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)[(\[（][^)\]）]*[)\]）]?| /[^ /][^/]*/?|，.*|,(\D.*)?$").expect("the pattern is valid")
});

/// How a text uses capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Case {
    /// It begins with a small letter, or its script has no capitals.
    Small,
    Capitalised,
    Capitals,
}

impl Case {
    pub fn of(text: &str) -> Self {
        match text.chars().find(|letter| letter.is_alphabetic()) {
            Some(first) if first.is_uppercase() => {
                let capitals = || text.chars().filter(|letter| letter.is_uppercase());
                let is_all = !text.contains(char::is_lowercase) && capitals().nth(2).is_some();
                if is_all { Self::Capitals } else { Self::Capitalised }
            }
            _ => Self::Small,
        }
    }
}

/// The share of some things that pass a test, or 0 if there are none.
pub fn share<T>(things: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> f64 {
    mean(things.into_iter().map(|thing| if test(thing) { 1.0 } else { 0.0 }))
}

/// The mean, or 0 of no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut sum = 0.0;
    let mut count = 0.0;
    for value in values {
        sum += value;
        count += 1.0;
    }
    if count > 0.0 { sum / count } else { 0.0 }
}

/// Counting stops at 40, which is more than any rule asks about.
pub fn word_count(text: &str) -> usize {
    text.split_whitespace().take(40).count()
}

pub fn mean_word_count<'a>(texts: impl IntoIterator<Item = &'a str>) -> f64 {
    mean(texts.into_iter().map(|text| word_count(text) as f64))
}

pub fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Whether it has a gap to fill in.
pub fn has_gap(text: &str) -> bool {
    text.contains("__")
}

/// Whether it reads as a sentence of instructions or comment.
pub fn is_prose(text: &str) -> bool {
    text.ends_with(['.', ':', '!']) && word_count(text) > 5
}

/// Whether it begins as `Week 1` or `Unit 4b` does.
pub fn starts_with_unit(text: &str) -> bool {
    let Some(digit) = text.bytes().take(24).position(|byte| byte.is_ascii_digit()) else { return false };
    // In `week - 7 days` the dash has spaces, and leads to a hint.
    let name = text[..digit].trim_end_matches(['#', '_', '-']).trim_end().trim_end_matches('.').to_lowercase();
    UNITS.split_whitespace().any(|unit| unit == name)
}

/// Whether it speaks of a list, as `Year 4 spellings` does.
pub fn names_list(text: &str) -> bool {
    let is_title_word = |word: &str| TITLE_WORDS.split_whitespace().any(|known| known == word);
    word_count(text) < 12 && text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_title_word)
}

/// Whether it is a part of speech, a truth value or the like, which says something of a word but is no hint.
pub fn is_label(text: &str) -> bool {
    let is_known = |known: &str| known.eq_ignore_ascii_case(text.trim_matches(['.', '(', ')']));
    let is_pronunciation = text.starts_with(['/', '[']) && text.ends_with(['/', ']']);
    is_pronunciation || PARTS_OF_SPEECH.split(' ').chain(["true", "false"]).any(is_known)
}

/// A phrase without what it has in brackets, between slashes or after a comma, as in `die Leiter, -n`.
pub fn without_endings(text: &str) -> String {
    let kept = ENDING.replace_all(text, "");
    if has_letter(&kept) { kept.into_owned() } else { text.to_owned() }
}

/// Whether it only rules a line across the page.
pub fn is_rule(text: &str) -> bool {
    text.len() > 2 && text.chars().all(|mark| "-=_*~:|+ —─".contains(mark))
}

/// What follows the `#` marks of a Markdown heading or a comment.
pub fn after_hashes(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('#')?.trim_start_matches('#');
    (rest.is_empty() || rest.starts_with(' ')).then(|| rest.trim_end_matches(" #").trim())
}

/// The name in a line that is marked as a heading, as in `## Fruit`, `[Fruit]`, `== Fruit ==`, `Fruit:` or `Week 1`.
pub fn marked_heading(text: &str) -> Option<&str> {
    let name = heading_without_marks(text)?.trim_matches([':', '：', '*', ' ']);
    // With any other mark, a longer line is a comment or an instruction.
    let most_words = if text.starts_with("##") || text.starts_with("**") { 20 } else { 8 };
    let is_name = name.contains(char::is_alphanumeric) && word_count(name) <= most_words;
    is_name.then_some(name)
}

fn heading_without_marks(text: &str) -> Option<&str> {
    let in_brackets = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if let Some(name) = in_brackets
        && !name.contains(['[', ']'])
    {
        return Some(name);
    }
    let is_decoration = |mark| "#=-*~".contains(mark);
    if text.ends_with(is_decoration) && text.chars().take(2).all(is_decoration) {
        return Some(text.trim_matches(is_decoration));
    }
    if let Some(name) = text.strip_prefix("% ") {
        return Some(name);
    }
    if let Some(tag) = text.strip_prefix('#') {
        return if tag.starts_with(char::is_alphabetic) { Some(tag) } else { after_hashes(text) };
    }
    if text.contains([',', ';', '|', '\t']) {
        return None;
    }
    if text.ends_with([':', '：']) || starts_with_unit(text) {
        return Some(text);
    }
    let name = ["Category: ", "Topic: ", "Theme: "].iter().find_map(|label| text.strip_prefix(label))?;
    let is_capitalised = name.split(' ').all(|word| word.starts_with(char::is_uppercase));
    is_capitalised.then_some(name)
}

/// Whether a line is there to arrange the list, so that no layout is expected to fit it.
pub fn is_heading_or_rule(line: &str) -> bool {
    is_rule(line) || after_hashes(line).is_some() || marked_heading(line).is_some()
}
