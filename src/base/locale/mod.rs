//! The languages that pages come in. Each is one Fluent catalogue in `content/languages`, named by its code.

mod message;
mod plurals;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use rust_embed::Embed;

pub use message::{Message, ToValue};

#[derive(Embed)]
#[folder = "content/languages"]
struct Files;

struct Catalogue {
    code: String,
    bundle: FluentBundle<FluentResource>,
}

/// English first, and the rest by code.
static CATALOGUES: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    let mut all: Vec<_> = Files::iter().filter_map(|name| Catalogue::read(&name)).collect();
    all.sort_by_key(|catalogue| (catalogue.code != "en", catalogue.code.clone()));
    all
});

impl Catalogue {
    /// The tests refuse a file that does not read, so none is passed over in a release.
    fn read(file_name: &str) -> Option<Self> {
        let code = file_name.strip_suffix(".ftl")?;
        let source = String::from_utf8(Files::get(file_name)?.data.into_owned()).ok()?;
        let resource = FluentResource::try_new(source).ok()?;

        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().ok()?]);
        // Fluent's invisible isolation marks would end up inside links. The catalogues say `<bdi>` where one is needed.
        bundle.set_use_isolating(false);
        bundle.add_function("PLURAL", plurals::function_for(code)?).ok()?;
        bundle.add_resource(resource).ok()?;
        Some(Self { code: code.to_owned(), bundle })
    }
}

/// One of the site's languages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Locale(usize);

impl Locale {
    /// The language of the API, and of every page that has no other.
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..CATALOGUES.len()).map(Self)
    }

    /// The language with this code, or else that of its first part: `es-MX` finds `es`.
    pub fn find(code: &str) -> Option<Self> {
        let exactly = |code: &str| Self::all().find(|locale| locale.code().eq_ignore_ascii_case(code));
        exactly(code).or_else(|| exactly(code.split('-').next()?))
    }

    /// Its code, as in `lang`.
    pub fn code(self) -> &'static str {
        &CATALOGUES[self.0].code
    }

    /// What its speakers call it.
    pub fn name(self) -> String {
        self.text(&Message::new("language-name"))
    }

    /// `ltr` or `rtl`.
    pub fn direction(self) -> String {
        self.text(&Message::new("language-direction"))
    }

    /// A message that has no markup.
    pub fn text(self, message: &Message) -> String {
        self.format(message, |text| text.into())
    }

    /// A message as HTML. The catalogue's own markup stays, and the values are escaped.
    pub fn html(self, message: &Message) -> String {
        self.format(message, html_escape::encode_quoted_attribute)
    }

    /// A key that is in no catalogue stands for itself.
    fn format(self, message: &Message, escape: fn(&str) -> std::borrow::Cow<'_, str>) -> String {
        let bundle = &CATALOGUES[self.0].bundle;
        match bundle.get_message(message.key).and_then(|found| found.value()) {
            Some(pattern) => bundle.format_pattern(pattern, Some(&message.arguments(escape)), &mut Vec::new()).into(),
            None => escape(message.key).into(),
        }
    }
}
