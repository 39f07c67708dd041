//! The plural form that a number takes. Fluent's own rules drop CLDR's `n % 100`, and so get Arabic wrong from 103 up.

use fluent_bundle::{FluentArgs, FluentValue};
use icu_plurals::{PluralCategory, PluralRules};

/// The catalogues' `PLURAL` for a language, unless the code names none.
pub fn function_for(
    code: &str,
) -> Option<impl for<'a> Fn(&[FluentValue<'a>], &FluentArgs) -> FluentValue<'a> + Send + Sync + use<>> {
    // The rules cannot be shared between threads, but they cost next to nothing to look up.
    let language: icu_locale_core::LanguageIdentifier = code.parse().ok()?;
    Some(as_function(move |count| match PluralRules::try_new_cardinal((&language).into()) {
        Ok(rules) => rules.category_for(count),
        Err(_) => PluralCategory::Other,
    }))
}

/// This is a function of its own because a closure cannot name the lifetime that ties its result to its arguments.
fn as_function(
    category_of: impl Fn(i64) -> PluralCategory + Send + Sync,
) -> impl for<'a> Fn(&[FluentValue<'a>], &FluentArgs) -> FluentValue<'a> + Send + Sync {
    move |arguments, _| match arguments {
        [FluentValue::Number(number)] if number.value.fract() == 0.0 => {
            name_of(category_of(number.value as i64)).into()
        }
        _ => name_of(PluralCategory::Other).into(),
    }
}

/// The key of a form's variant in a catalogue.
pub fn name_of(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}
