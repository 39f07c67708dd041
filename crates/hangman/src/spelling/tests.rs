use proptest::prelude::*;

use super::*;

fn marking(language: &str) -> Marking {
    Marking { language: Language::find(language).unwrap(), capitals_count: false }
}

fn is_right(language: &str, typed: &str, word: &str) -> bool {
    marking(language).is_right(&answer_from(typed, word).unwrap(), word)
}

#[test]
fn letters_their_order_accents_hyphens_and_apostrophes_count() {
    for (language, typed, word) in [
        ("en", "beleive", "believe"),
        ("en", "Febuary", "February"),
        ("en", "ocurr", "occur"),
        ("fr", "eleve", "élève"),
        ("fr", "èléve", "élève"),
        ("fr", "coeur", "cœur"),
        ("en", "well known", "well-known"),
        ("en", "dont", "don't"),
        ("en", "alot", "a lot"),
        ("de", "strasse", "Straße"),
        ("el", "οδόσ", "οδός"),
        ("tr", "ISIK", "işik"),
        ("ar", "اسد", "أسد"),
        ("en", &format!("ox{}", "x".repeat(100)), "ox"),
    ] {
        assert!(!is_right(language, typed, word), "{typed}");
    }
}

#[test]
fn quotes_encodings_extra_spaces_and_capitals_do_not() {
    for (language, typed, word) in [
        ("fr", " E\u{301}le\u{300}ve\n", "élève"),
        ("en", "don’t", "don't"),
        ("en", "don´t", "don’t"),
        ("en", "red \u{a0} panda", "Red Panda"),
        ("en", "well\u{2011}known", "well-known"),
        ("en", "ﬁsh", "fish"),
        ("en", "ｉｎｔｅｒｎａｔｉｏｎａｌｉｓｅ", "internationalise"),
        ("el", "ΟΔΌΣ", "οδός"),
        ("tr", "IŞIK İÇİN", "ışık için"),
        ("de", "STRASSE", "Straße"),
        ("fr", "ça va?", "ça va\u{202f}?"),
        ("ar", "قطة\u{61c}", "قطة"),
        ("ro", "ţară", "țară"),
        ("fa", "كتاب", "کتاب"),
        ("ar", "\u{200f}قـطة", "قطة"),
    ] {
        assert!(is_right(language, typed, word), "{typed}");
    }
    let strict = Marking { capitals_count: true, ..marking("en") };
    assert_eq!(["february", "February"].map(|typed| strict.is_right(typed, "February")), [false, true]);
}

#[test]
fn a_blank_or_an_endless_answer_is_refused() {
    for typed in ["", " \u{200b}\0", &"x".repeat(801)] {
        assert!(matches!(answer_from(typed, "ox"), Err(Refusal::Invalid(_))));
    }
}

#[test]
fn a_clue_has_its_word_blanked_out_wherever_it_appears() {
    for (word, hint, clue) in [
        ("separate", "SEPARATE them, separately.", Some("_____ them, _____ly.")),
        ("believe", "Seeing is believing", Some("Seeing is _____ing")),
        ("élève", "Un eleve, des e\u{301}le\u{300}ves", Some("Un _____, des _____s")),
        ("le chien", "Mon chien aboie", Some("Mon _____ aboie")),
        ("well-known", "A well known face", Some("A _____ face")),
        ("don't", "I don’t mind", Some("I _____ mind")),
        ("at", "The cat is at home", Some("The cat is _____ home")),
        ("قطة", "القِطّة تموء", Some("ال_____ تموء")),
        ("猫", "小猫叫", Some("小_____叫")),
        ("yacht", "Yacht!", None),
        ("le thé", "Je bois du thé le soir", Some("Je bois du _____ le soir")),
        ("l'eau", "Un verre d'eau", Some("Un verre d'_____")),
        ("Hi!", "Say hi", Some("Say _____")),
        ("Straße", "Die STRASSE ist lang", Some("Die _____ ist lang")),
        ("office", "The oﬃce is shut", Some("The _____ is shut")),
        ("cœur", "Mon coeur bat", Some("Mon _____ bat")),
        ("الكتاب", "هذا كتـــاب جديد", Some("هذا _____ جديد")),
        ("ox", "Two oxen in a box", Some("Two _____en in a box")),
        ("to run", "Running in the sun", Some("_____ning in the sun")),
        ("sun", "Sunny sunshine", Some("_____ny _____shine")),
        ("happy", "Full of happiness", Some("Full of _____iness")),
        ("her", "Where is her mother?", Some("Where is _____ mother?")),
        ("ear", "You hear with it", Some("You hear with it")),
        ("+", "One + one", Some("One + one")),
    ] {
        assert_eq!(clue_for(word, Some(hint), []).as_deref(), clue);
    }
    let others = ["said", "island", "knight"];
    assert_eq!(clue_for("knight", Some("The knight said: an island!"), others).unwrap(), "The _____ said: an …!");
    assert_eq!(clue_for("la niche", Some("le lit du chien"), ["le chien"]).unwrap(), "le lit du …");
    assert_eq!(clue_for("gift", Some("You like receiving it"), ["receive"]).unwrap(), "You like …ing it");
}

#[test]
fn the_difference_marks_just_what_differs() {
    let shown = |runs: &[Run]| -> String {
        runs.iter().map(|run| if run.differs { format!("[{}]", run.text) } else { run.text.clone() }).collect()
    };
    for (typed, word, expected) in
        [("Seperate", "separate", ["Sep[e]rate", "sep[a]rate"]), ("febuary", "February", ["febuary", "Feb[r]uary"])]
    {
        let difference = Difference::between(typed, word, marking("en"));
        assert_eq!([shown(&difference.typed), shown(&difference.word)], expected);
        assert!(difference.is_near());
    }
    assert!(!Difference::between("sir is separate and daft", "separate", marking("en")).is_near());
    assert!(!Difference::between("bum", "believe", marking("en")).is_near());
}

#[test]
fn the_buttons_are_the_languages_whatever_the_words() {
    let letters = |language, word| String::from_iter(accented_letters(marking(language).language, [word]));
    assert_eq!(letters("de", "Bär"), letters("de", "Hund"));
    assert_eq!([letters("en", "ox"), letters("pl", "kot"), letters("zh", "猫")], ["", "ąćęłńóśźż", ""]);
    assert_eq!(letters("en", "café"), letters("en", "naïve"));
    assert!(letters("en", "café").contains('é'));
    assert!(letters("en", "Māori").contains('ā'));
}

proptest! {
    #![proptest_config(parlour_testing::seeded(256))]

    #[test]
    fn no_clue_holds_its_word(word in "[abAÉé]{2}[' -]?[abAÉé]{2,4}", before in "[abé ]{0,6}", after in "[abé ]{0,6}") {
        let clue = clue_for(&word, Some(&format!("{before}{word}{after}{word}")), []).unwrap_or_default();
        prop_assert!(!clue.to_lowercase().contains(&word.to_lowercase()), "{}", clue);
    }
}
