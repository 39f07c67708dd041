//! Editing a list as text: a phrase on each line, then its hint and category after `|`.

use actix_multipart::form::MultipartForm;
use actix_multipart::form::bytes::Bytes as Field;
use actix_multipart::form::text::Text;
use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use futures_util::TryStreamExt;

use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::games::hangman::{Figure, Language, Phrase};
use crate::lists::import::{MAX_FILE_BYTES, MAX_PHRASES};
use crate::lists::{ListChange, MAX_LIST_NAME_CHARS};
use crate::server::body::Upload;
use crate::server::extract::Id;
use crate::server::pages::frame::{Frame, render_filled, write_escaped};
use crate::server::site::Shared;
use crate::server::stream::Streamed;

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
}

#[derive(MultipartForm)]
struct Form {
    #[multipart(limit = "16KiB")]
    name: Option<Text<String>>,
    #[multipart(limit = "1KiB")]
    language: Option<Text<String>>,
    #[multipart(limit = "1KiB")]
    figure: Option<Text<String>>,
    text: Option<Field>,
}

/// What was typed, cheap to clone.
#[derive(Clone)]
struct Typed {
    name: String,
    language: String,
    figure: String,
    text: web::Bytes,
}

impl Typed {
    fn of(form: Form) -> Self {
        let [name, language, figure] =
            [form.name, form.language, form.figure].map(|it| it.map(Text::into_inner).unwrap_or_default());
        Self { name, language, figure, text: form.text.map(|text| text.data).unwrap_or_default() }
    }

    fn change(&self) -> Result<ListChange> {
        let text = str::from_utf8(&self.text).map_err(|_| Failure::invalid("The phrases were not sent as UTF-8."))?;
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        Ok(ListChange {
            name: Some(self.name.clone()),
            language: Language::find(&self.language),
            figure: Some(Figure::from_id(&self.figure)),
            phrases: Some(lines.take(MAX_PHRASES + 1).map(phrase_of).collect()),
        })
    }
}

#[get("/hangman/lists/{id}/edit")]
async fn show_editor(site: Shared, player: Player, id: Id) -> Result<HttpResponse> {
    let list = site.library.lists.own(&player, &id).await?;
    let streamed = Streamed::admit(&site, player.owner(), 0).await?;
    let (frame, figure) = (&Frame::new(&site, "hangman", player), list.figure.as_deref().unwrap_or_default());
    let (page, list) =
        (EditorPage { frame, id: &id, name: &list.name, language: &list.edition.language, figure }, list.clone());
    render_filled(streamed, frame, &page, async move |sink| {
        let mut phrases = std::pin::pin!(site.library.lists.phrases(&list));
        while let Some(phrase) = phrases.try_next().await? {
            write_escaped(sink, &line_of(&phrase)).await?;
        }
        Ok(())
    })
    .await
}

#[post("/hangman/lists/{id}/edit")]
async fn save_list(site: Shared, player: Player, id: Id, upload: Upload) -> Result<HttpResponse> {
    let list = site.library.lists.own(&player, &id).await?;
    let (form, room) = upload.form(player.owner(), 2 * MAX_FILE_BYTES).await?;
    let typed = Typed::of(form);
    let copy = typed.clone();
    let Err(failure) = site.library.lists.change(&player, &list, typed.text.len(), move || copy.change()).await else {
        return Ok(site.settings.links.redirect(&format!("/hangman/lists/{}", list.id)));
    };
    let (frame, Typed { name, language, figure, text }) =
        (&Frame::new(&site, "hangman", player).refusing(failure), typed);
    let page = EditorPage { frame, id: &id, name: &name, language: &language, figure: &figure };
    render_filled(Streamed(room), frame, &page, async move |sink| {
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
