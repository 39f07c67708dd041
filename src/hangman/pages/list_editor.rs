//! Editing a list as a table, a page of rows at a time.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::{Figure, Language, Phrase};
use parlour_wordlist::word_and_hint;
use serde::Deserialize;

use crate::base::failure::{CHANGED_MEANWHILE, Failure, Result};
use crate::base::player::Player;
use crate::base::text;
use crate::hangman::lists::{ListChange, MAX_LIST_NAME_CHARS, ROWS_PER_PAGE, RowEdit};
use crate::hangman::store::lists::ListRow;
use crate::web::extract::{Id, Query};
use crate::web::forms::Form;
use crate::web::frame::{Frame, render, render_filled, write_escaped};
use crate::web::notice::Notice;
use crate::web::site::SiteData;
use crate::web::stream::Streamed;

const SAVED_ELSEWHERE: &str = "This list has been saved elsewhere since you opened this page, so nothing was changed. \
    Save again to replace these lines with what is below.";
/// How many empty rows the last page has, for new words.
const SPARE_ROWS: usize = 3;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_editor).service(save_list);
}

#[derive(Template)]
#[template(path = "hangman/editor.html")]
struct EditorPage<'a> {
    frame: &'a Frame,
    list: &'a ListRow,
    name: &'a str,
    language: &'a str,
    figure: &'a str,
    start: usize,
    rows: Vec<Phrase>,
    /// What has been split into a word and a hint once, a line each. Typed again, it is meant to be whole.
    already_split: String,
    /// The edition that a save may replace.
    based_on: &'a str,
    is_stale: bool,
}

impl EditorPage<'_> {
    fn is_last_page(&self) -> bool {
        is_last_page(self.list, self.start)
    }

    fn is_at_fault(&self, line: usize) -> bool {
        self.frame.refusal.iter().flat_map(|refusal| &refusal.mistakes).any(|mistake| mistake.line == line)
    }
}

fn is_last_page(list: &ListRow, start: usize) -> bool {
    start + ROWS_PER_PAGE >= list.edition.count as usize
}

/// The position of the first row of the page that begins at a line, or at the list's last.
fn page_start(list: &ListRow, line: usize) -> usize {
    line.min(list.edition.count as usize).saturating_sub(1)
}

#[derive(Deserialize)]
struct Place {
    line: Option<usize>,
    /// How a word begins.
    find: Option<String>,
}

#[get("/hangman/lists/{id}/edit")]
async fn show_editor(
    site: SiteData,
    mut frame: Frame,
    player: Player,
    id: Id,
    place: Query<Place>,
) -> Result<HttpResponse> {
    let list = &site.lists().own(&player, &id).await?;
    let Place { line, find } = place.0;
    let mut found = None;
    if let Some(beginning) = find {
        // A search reads the whole list, so it waits its turn as a download does.
        let _turn = Streamed::admit(&site, player.owner(), 0).await?;
        found = site.lists().position_of(list, &beginning).await?.map(|position| position + 1);
        if found.is_none() {
            frame.refusal = Some(Failure::invalid("No word of this list begins like that.").about("find"));
        }
    }
    let start = page_start(list, found.or(line).unwrap_or(1));
    let mut rows = site.lists().rows_from(list, start).await?;
    if is_last_page(list, start) && !list.challenge {
        rows.resize(rows.len() + SPARE_ROWS, Phrase::plain(""));
    }
    let page = EditorPage {
        frame: &frame,
        list,
        name: &list.name,
        language: &list.edition.language,
        figure: list.figure.as_deref().unwrap_or_default(),
        start,
        rows,
        already_split: String::new(),
        based_on: &list.edition.edition_id,
        is_stale: false,
    };
    render(&frame, &page)
}

#[post("/hangman/lists/{id}/edit")]
async fn save_list(site: SiteData, request: HttpRequest, player: Player, id: Id, form: Form) -> Result<HttpResponse> {
    let list = &site.lists().own(&player, &id).await?;
    let start = page_start(list, form.text("first_line").parse().unwrap_or(1));
    let mut rows = typed_rows(&form);
    let stored = site.lists().rows_from(list, start).await?;
    let mut already_split = String::from_utf8_lossy(&form.bytes("already_split")).into_owned();
    let added = String::from_utf8_lossy(&form.bytes("text")).into_owned();

    let saved = match split_hinted_words(&mut rows, &stored, &mut already_split) {
        Some(index) => Err(was_split(start + index + 1)),
        None => {
            let edit = RowEdit { start, rows: rows.clone(), added: added.clone() };
            site.lists().change_rows(&player, list, typed_settings(&form), edit).await
        }
    };
    let mut failure = match saved {
        Ok(saved) if form.has("next") => {
            let line = start + rows.iter().filter(|row| !row.text.is_empty()).count() + 1;
            return Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}/edit?line={line}", saved.id)));
        }
        Ok(saved) => return Ok(Notice::Saved.on(&request, &format!("/hangman/lists/{}", saved.id))),
        Err(failure) => failure,
    };
    let is_stale = failure.code == CHANGED_MEANWHILE;
    if is_stale {
        failure.detail = SAVED_ELSEWHERE.into();
    }
    let frame = &Frame::of(&request).refusing(failure);
    let page = EditorPage {
        frame,
        list,
        name: form.text("name"),
        language: form.text("language"),
        figure: form.text("figure"),
        start,
        rows,
        already_split,
        based_on: if is_stale { &list.edition.edition_id } else { form.text("based_on") },
        is_stale,
    };
    render_filled(Streamed::within(form.clone()), frame, &page, async move |sink, _| write_escaped(sink, &added).await)
        .await
}

fn typed_settings(form: &Form) -> ListChange {
    let based_on = Some(form.text("based_on")).filter(|id| !id.is_empty() && text::is_id(id));
    ListChange {
        name: Some(form.text("name").to_owned()),
        language: Language::find(form.text("language")),
        figure: Some(Figure::from_id(form.text("figure"))),
        based_on: based_on.map(str::to_owned),
        ..ListChange::default()
    }
}

fn typed_rows(form: &Form) -> Vec<Phrase> {
    let optional = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let mut hints = form.texts("hint");
    let mut categories = form.texts("category");
    let row = |word: &str| Phrase {
        text: word.trim().to_owned(),
        hint: hints.next().and_then(optional),
        category: categories.next().and_then(optional),
    };
    form.texts("word").map(row).collect()
}

/// Moves each hint that has just been typed after its word into its own cell. Gives the index of the first such row.
fn split_hinted_words(rows: &mut [Phrase], stored: &[Phrase], already_split: &mut String) -> Option<usize> {
    let mut first = None;
    for (index, row) in rows.iter_mut().enumerate() {
        let is_known = stored.iter().any(|old| old.text == row.text) || already_split.lines().any(|it| it == row.text);
        let halves = row.text.split_once(['|', '\t']).or_else(|| word_and_hint(&row.text));
        let Some((word, hint)) = halves.filter(|_| !is_known) else { continue };
        already_split.extend([&row.text, "\n"]);
        let hints: Vec<&str> = [hint.trim()].into_iter().chain(row.hint.as_deref()).collect();
        row.hint = Some(hints.join("; "));
        row.text = word.trim().to_owned();
        first = first.or(Some(index));
    }
    first
}

fn was_split(line: usize) -> Failure {
    Failure::invalid(format!(
        "Line {line} looked like a word with its hint, so the hint has been moved to its own box. \
         Check it, and save again. If it is all one phrase, put it back together."
    ))
}
