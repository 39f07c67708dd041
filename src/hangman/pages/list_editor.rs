//! Editing a list as text: a phrase on each line, then its hint and category after `|`.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use futures_util::TryStreamExt;
use parlour_hangman::{Figure, Language, Phrase};
use parlour_wordlist::MAX_PHRASES;

use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::hangman::lists::{CHANGED_MEANWHILE, ListChange, MAX_LIST_NAME_CHARS};
use crate::web::extract::Id;
use crate::web::forms::Form;
use crate::web::frame::{Frame, render_filled, write_escaped};
use crate::web::notice::Notice;
use crate::web::site::Shared;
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

/// What reads a form's change, on whichever thread has the time.
fn reader(form: &Form) -> impl Fn() -> Result<ListChange> + Send + 'static {
    let [name, language, figure, based_on] =
        ["name", "language", "figure", "based_on"].map(|it| form.text(it).to_owned());
    let text = form.bytes("text");
    move || {
        let text = str::from_utf8(&text).map_err(|_| Failure::invalid("The phrases were not sent as UTF-8."))?;
        let typed = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).take(MAX_PHRASES + 1);
        let (phrases, lines) = typed.map(|(line, number)| (phrase_of(line), number)).unzip();
        Ok(ListChange {
            name: Some(name.clone()),
            language: Language::find(&language),
            figure: Some(Figure::from_id(&figure)),
            phrases: Some(phrases),
            lines,
            based_on: Some(based_on.clone()).filter(|edition| !edition.is_empty() && crate::base::text::is_id(edition)),
        })
    }
}

#[get("/hangman/lists/{id}/edit")]
async fn show_editor(site: Shared, frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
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
async fn save_list(site: Shared, request: HttpRequest, player: Player, id: Id, form: Form) -> Result<HttpResponse> {
    let list = site.lists().own(&player, &id).await?;
    let text = form.bytes("text");
    let Err(mut failure) = site.lists().change(&player, &list, text.len(), reader(&form)).await else {
        return Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", list.id)));
    };
    let is_stale = failure.code == CHANGED_MEANWHILE;
    if is_stale {
        failure.detail = SAVED_ELSEWHERE.into();
    }
    let frame = &Frame::of(&request).refusing(Failure { field: failure.field.or(Some("text")), ..failure });
    let [name, language, figure] = ["name", "language", "figure"].map(|field| form.text(field));
    let based_on = if is_stale { &list.edition.edition_id } else { form.text("based_on") };
    let page = EditorPage { frame, id: &id, name, language, figure, based_on, is_stale };
    render_filled(Streamed::within(form.clone()), frame, &page, async move |sink, _| {
        write_escaped(sink, str::from_utf8(&text).unwrap_or_default()).await
    })
    .await
}

/// A `|` that belongs to the text is written `\|`.
fn line_of(phrase: &Phrase) -> String {
    let parts = [Some(&phrase.text), phrase.hint.as_ref(), phrase.category.as_ref()];
    let used = parts.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    parts[..used]
        .iter()
        .map(|part| part.map_or(String::new(), |it| it.replace('|', "\\|")))
        .collect::<Vec<_>>()
        .join(" | ")
        + "\n"
}

fn phrase_of(line: &str) -> Phrase {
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
