//! The catalogues, against each other and against the source that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use icu_plurals::PluralRules;

use super::{Files, Locale, Message, plurals};

#[derive(Default)]
struct MessageParts {
    variables: BTreeSet<String>,
    /// The keys of its variants, by the variable that chooses among them.
    variants: BTreeMap<String, BTreeSet<String>>,
    text: String,
}

impl MessageParts {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.text += value,
                PatternElement::Placeable { expression: Expression::Inline(inline) } => {
                    self.variable(inline);
                }
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    let selector = match selector {
                        InlineExpression::FunctionReference { id, arguments } => {
                            format!("{}({})", id.name, self.variable(&arguments.positional[0]))
                        }
                        plain => self.variable(plain),
                    };
                    for variant in variants {
                        if let VariantKey::Identifier { name } = variant.key {
                            self.variants.entry(selector.clone()).or_default().insert(name.into());
                        }
                        self.add(&variant.value);
                    }
                }
            }
        }
    }

    fn variable(&mut self, expression: &InlineExpression<&str>) -> String {
        let InlineExpression::VariableReference { id } = expression else { panic!("{expression:?} is no variable") };
        self.variables.insert(id.name.into());
        id.name.into()
    }
}

fn catalogue(code: &str) -> BTreeMap<String, MessageParts> {
    let source = String::from_utf8(Files::get(&format!("{code}.ftl")).unwrap().data.into_owned()).unwrap();
    let resource = fluent_syntax::parser::parse(source.as_str()).unwrap_or_else(|(_, errors)| panic!("{errors:?}"));
    let mut messages = BTreeMap::new();
    for entry in &resource.body {
        if let Entry::Message(message) = entry {
            let mut parts = MessageParts::default();
            parts.add(message.value.as_ref().unwrap());
            assert!(messages.insert(message.id.name.to_owned(), parts).is_none(), "{} is twice", message.id.name);
        }
    }
    messages
}

fn sources(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return std::fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    let is_test = path.iter().any(|part| part == "tests" || part == "tests.rs");
    let Ok(text) = std::fs::read_to_string(path) else { return Vec::new() };
    let markers = ["say(", "Message::", "GameWords", "KindInfo", "StyleInfo", "Notice"];
    let has_keys = markers.iter().any(|marker| text.contains(marker));
    if has_keys && !is_test { vec![text] } else { Vec::new() }
}

#[test]
fn every_file_is_a_language_with_the_messages_and_values_of_english() {
    let english = catalogue("en");
    for code in Files::iter().map(|name| name.trim_end_matches(".ftl").to_owned()) {
        let other = catalogue(&code);
        assert_eq!(Locale::find(&code).map(Locale::code), Some(&*code));
        let ours: BTreeSet<_> = english.keys().collect();
        let theirs: BTreeSet<_> = other.keys().collect();
        assert_eq!(ours.symmetric_difference(&theirs).collect::<Vec<_>>(), Vec::<&&String>::new(), "{code}");
        for (key, parts) in &other {
            assert_eq!(parts.variables, english[key].variables, "{key} in {code}");
            assert_eq!(parts.variants.get("part"), english[key].variants.get("part"), "{key} in {code}");
        }
    }
}

#[test]
fn every_message_is_used_and_every_one_that_is_used_exists() {
    let english = catalogue("en");
    let source = sources(Path::new("src")).concat() + &sources(Path::new("templates")).concat();
    let unused: Vec<_> = english.keys().filter(|key| !source.contains(&format!("\"{key}\""))).collect();
    assert_eq!(unused, Vec::<&String>::new());

    // Some keys are chosen in a `match` and said later. Those are known by a first word that the catalogue has.
    let families: BTreeSet<_> = english.keys().filter_map(|key| Some(key.split_once('-')?.0)).collect();
    let pieces: Vec<&str> = source.split('"').collect();
    let is_key = |before: &str, literal: &str| {
        let is_said = ["say(", "Message::new("].iter().any(|call| before.ends_with(call));
        let is_in_family = literal.split_once('-').is_some_and(|(family, _)| families.contains(family));
        let is_plain = literal.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        let is_attribute = before.ends_with('=');
        is_said || (is_in_family && is_plain && !is_attribute)
    };
    let used: BTreeSet<&str> = pieces.windows(2).filter(|it| is_key(it[0], it[1])).map(|it| it[1]).collect();
    assert!(used.len() > 200);
    assert_eq!(used.into_iter().filter(|key| !english.contains_key(*key)).collect::<Vec<_>>(), Vec::<&str>::new());
}

#[test]
fn every_count_has_each_plural_form_of_its_language() {
    for code in Locale::all().map(Locale::code) {
        let language: icu_locale_core::LanguageIdentifier = code.parse().unwrap();
        let rules = PluralRules::try_new_cardinal((&language).into()).unwrap();
        let form = |count: usize| plurals::name_of(rules.category_for(count)).to_owned();
        let forms: BTreeSet<String> = (0..=200).map(form).chain(["other".into()]).collect();
        for (key, parts) in catalogue(code).iter().filter(|(_, parts)| parts.variables.contains("count")) {
            assert_eq!(parts.variants.get("PLURAL(count)"), Some(&forms), "{key} in {code}");
        }
    }
    let pupils = |code, count: u8| Locale::find(code).unwrap().text(&Message::new("lobby-count").with("count", count));
    assert_eq!([0, 1, 2].map(|count| pupils("fr", count)), ["0 élève", "1 élève", "2 élèves"]);
    assert_eq!([2, 3, 11].map(|count| pupils("ar", count)), ["طالبان", "3 طلاب", "11 طالبًا"]);
    assert_eq!([103, 111, 210].map(|count| pupils("ar", count)), ["103 طلاب", "111 طالبًا", "210 طلاب"]);
}

#[test]
fn a_message_with_no_markup_in_english_can_go_into_an_attribute_in_every_language() {
    let english = catalogue("en");
    for code in Locale::all().map(Locale::code) {
        for (key, MessageParts { text, .. }) in catalogue(code) {
            assert_eq!(text.matches('<').count(), 2 * text.matches("</").count(), "{key} in {code}");
            assert!(
                !text.contains('"') || english[&key].text.contains('<') || key == "error-detail",
                "{key} in {code}"
            );
        }
    }
}

#[test]
fn a_value_stays_text() {
    let message = Message::new("who-are-you").with("name", r#"<i>"Mo" & { $co }"#);
    assert_eq!(Locale::ENGLISH.html(&message), "Are you <bdi>&lt;i&gt;&quot;Mo&quot; &amp; { $co }</bdi>?");
}
