//! Editing a list as text: a phrase on each line, then its hint and category after `|`.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;

use super::multipart::Parts;
use super::{Frame, Id, Site, redirect, render};
use crate::accounts::Player;
use crate::failure::Result;
use crate::games::hangman::{Figure, Language, Phrase};
use crate::library::import::{MAX_FILE_BYTES, MAX_PHRASES};
use crate::library::{ListChange, MAX_LIST_NAME_CHARS};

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
    text: &'a str,
}

#[get("/hangman/lists/{id}/edit")]
async fn show_editor(site: Site, player: Player, id: Id) -> Result<HttpResponse> {
    let list = site.library.own_list(&player, &id).await?;
    let text: &String = &site.library.phrases(&list).await?.iter().map(line_of).collect();
    let (frame, figure) = (&Frame::new("hangman", player), list.figure.as_deref().unwrap_or_default());
    render(frame, &EditorPage { frame, id: &id, name: &list.name, language: &list.edition.language, figure, text })
}

#[post("/hangman/lists/{id}/edit")]
async fn save_list(site: Site, player: Player, id: Id, form: Parts<{ 2 * MAX_FILE_BYTES }>) -> Result<HttpResponse> {
    let [name, language, figure, text] = ["name", "language", "figure", "text"].map(|field| form.text(field));
    let change = ListChange {
        name: Some(name.into()),
        language: Language::find(language),
        figure: Some(Figure::from_id(figure)),
        phrases: Some(
            text.lines().filter(|line| !line.trim().is_empty()).take(MAX_PHRASES + 1).map(phrase_of).collect(),
        ),
    };
    match site.library.change_list(&player, &id, change).await {
        Ok(list) => Ok(redirect(&format!("/hangman/lists/{}", list.id))),
        Err(failure) => {
            let frame = &Frame::new("hangman", player).refusing(failure);
            render(frame, &EditorPage { frame, id: &id, name, language, figure, text })
        }
    }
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
