//! Editing a list as text: a phrase on each line, then its hint and category after `|`.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use futures_util::TryStreamExt;
use parlour_hangman::{Figure, Language, Phrase};
use parlour_wordlist::MAX_PHRASES;

use crate::base::failure::{CHANGED_MEANWHILE, Failure, Result};
use crate::base::player::Player;
use crate::hangman::lists::{ListChange, MAX_LIST_NAME_CHARS};
use crate::web::extract::Id;
use crate::web::forms::Form;
use crate::web::frame::{Frame, render_filled, write_escaped};
use crate::web::notice::Notice;
use crate::web::site::SiteData;
use crate::web::stream::Streamed;

const SAVED_ELSEWHERE: &str = "This list has been saved elsewhere since you opened this page, so nothing was changed. \
    Save again to replace it with what is below.";

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_editor).service(save_list);
}

#[derive(Template)]
#[template(path = "hangman/editor.html")]
struct EditorPage<'a> {
    frame: &'a Frame,
    id: &'a str,
    name: &'a str,
    language: &'a str,
    figure: &'a str,
    /// The edition that a save may replace.
    based_on: &'a str,
    is_stale: bool,
}

/// Makes a job that reads the form's change. A long text takes a while, so the job may run on another thread.
fn change_parser(form: &Form) -> impl Fn() -> Result<ListChange> + Send + 'static {
    let based_on = form.text("based_on");
    let is_edition_id = !based_on.is_empty() && crate::base::text::is_id(based_on);
    let settings = ListChange {
        name: Some(form.text("name").to_owned()),
        language: Language::find(form.text("language")),
        figure: Some(Figure::from_id(form.text("figure"))),
        based_on: is_edition_id.then(|| based_on.to_owned()),
        ..ListChange::default()
    };
    let text = form.bytes("text");
    move || {
        let text = str::from_utf8(&text).map_err(|_| Failure::invalid("The phrases were not sent as UTF-8."))?;
        let typed = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let mut phrases = Vec::new();
        let mut lines = Vec::new();
        // One phrase too many is enough to have the list refused.
        for (line, number) in typed.take(MAX_PHRASES + 1) {
            phrases.push(phrase_of(line));
            lines.push(number);
        }
        Ok(ListChange { phrases: Some(phrases), lines, ..settings.clone() })
    }
}

#[get("/hangman/lists/{id}/edit")]
async fn show_editor(site: SiteData, frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
    let list = site.lists().own(&player, &id).await?;
    let streamed = Streamed::admit(&site, player.owner(), 0).await?;
    let shown = list.clone();
    let page = EditorPage {
        frame: &frame,
        id: &id,
        name: &list.name,
        language: &list.edition.language,
        figure: list.figure.as_deref().unwrap_or_default(),
        based_on: &list.edition.edition_id,
        is_stale: false,
    };
    render_filled(streamed, &frame, &page, async move |sink, _| {
        let mut phrases = std::pin::pin!(site.lists().phrases(&shown));
        while let Some(phrase) = phrases.try_next().await? {
            write_escaped(sink, &line_of(&phrase)).await?;
        }
        Ok(())
    })
    .await
}

#[post("/hangman/lists/{id}/edit")]
async fn save_list(site: SiteData, request: HttpRequest, player: Player, id: Id, form: Form) -> Result<HttpResponse> {
    let list = site.lists().own(&player, &id).await?;
    let text = form.bytes("text");
    let Err(mut failure) = site.lists().change(&player, &list, text.len(), change_parser(&form)).await else {
        return Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id)));
    };
    let is_stale = failure.code == CHANGED_MEANWHILE;
    if is_stale {
        failure.detail = SAVED_ELSEWHERE.into();
    }
    let frame = &Frame::of(&request).refusing(Failure { field: failure.field.or(Some("text")), ..failure });

    let based_on = if is_stale { &list.edition.edition_id } else { form.text("based_on") };
    let page = EditorPage {
        frame,
        id: &id,
        name: form.text("name"),
        language: form.text("language"),
        figure: form.text("figure"),
        based_on,
        is_stale,
    };
    render_filled(Streamed::within(form.clone()), frame, &page, async move |sink, _| {
        write_escaped(sink, str::from_utf8(&text).unwrap_or_default()).await
    })
    .await
}

/// A `|` that belongs to the text is written `\|`.
fn line_of(phrase: &Phrase) -> String {
    let mut parts = vec![Some(&phrase.text), phrase.hint.as_ref(), phrase.category.as_ref()];
    while parts.last() == Some(&None) {
        parts.pop();
    }
    let escape = |part: Option<&String>| part.map_or(String::new(), |text| text.replace('|', "\\|"));
    let escaped: Vec<String> = parts.into_iter().map(escape).collect();
    escaped.join(" | ") + "\n"
}

fn phrase_of(line: &str) -> Phrase {
    // A line holds no line break, so one can stand for an escaped `|` while the line is split.
    let guarded = line.replace("\\|", "\n");
    let mut parts = guarded.splitn(3, '|').map(|part| part.trim_matches(' ').replace('\n', "|"));
    Phrase { text: parts.next().unwrap_or_default(), hint: parts.next(), category: parts.next() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_survives_the_editor() {
        let phrase = Phrase { text: "either | or\\".into(), hint: Some("a \\| b".into()), category: Some("|".into()) };
        assert_eq!(phrase_of(line_of(&phrase).trim_end()), phrase);
    }
}
