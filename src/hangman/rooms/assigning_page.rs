//! Setting a list as homework or as a live lesson, for one class or several.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use parlour_hangman::Language;
use parlour_hangman::lesson::Style;
use parlour_wordlist::Skipped;
use serde::Deserialize;

use super::assigning::assign;
use super::opening::{DEFAULT_ROUNDS, MAX_ROUNDS, WHOLE_LIST};
use super::setup::{CLOCKS, TEAM_COUNTS, options_in};
use super::styles::ActivityKind;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::classes::SettingForm;
use crate::hangman::lists::{NewList, options_for_typed_words};
use crate::hangman::store::lists::ListRow;
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(set_work);
}

#[derive(Deserialize)]
struct Choice {
    /// The class that the teacher has come from.
    class: String,
    #[serde(default)]
    list: String,
    style: Option<String>,
}

#[derive(Template)]
#[template(path = "hangman/rooms/assigning.html")]
struct AssigningPage<'a> {
    frame: &'a Frame,
    setting: &'a SettingForm,
    /// The id of the list that is chosen.
    list: &'a str,
    /// The id of the style that is chosen.
    style: &'a str,
    own_lists: Vec<ListRow>,
    offered_lists: Vec<ListRow>,
}

async fn show(frame: Frame, teacher: &Player, setting: &SettingForm, list: &str, style: &str) -> Result<HttpResponse> {
    let site = &frame.site;
    let mut own_lists = site.lists().of(teacher).await?;
    own_lists.retain(|own| !own.challenge || own.id == list);
    let mut offered_lists = site.lists().offered().await?;
    // A colleague's list is known only by its link.
    if !own_lists.iter().chain(&offered_lists).any(|known| known.id == list) {
        offered_lists.extend(site.lists().find_for(Some(teacher), list).await.ok());
    }
    render(&frame, &AssigningPage { frame: &frame, setting, list, style, own_lists, offered_lists })
}

#[get("/hangman/assignments/new")]
async fn show_form(frame: Frame, teacher: Player, Query(choice): Query<Choice>) -> Result<HttpResponse> {
    let setting = SettingForm::open(&frame, &teacher, &choice.class).await?;
    teacher.require_uploader()?;
    show(frame, &teacher, &setting, &choice.list, choice.style.as_deref().unwrap_or(Style::Homework.id())).await
}

#[post("/hangman/assignments/new")]
async fn set_work(frame: Frame, teacher: Player) -> Result<HttpResponse> {
    let form = frame.form.clone();
    let setting = SettingForm::open(&frame, &teacher, form.text("class")).await?;
    match set_for_each_class(&frame, &teacher, &setting).await {
        Ok(path) => Ok(Notice::Assigned.on(&frame.request, &path)),
        Err(failure) if failure.kind == Kind::Unavailable => Err(failure),
        Err(failure) => show(frame.refusing(failure), &teacher, &setting, form.text("list"), form.text("style")).await,
    }
}

/// Gives the path of the page that shows what has been set.
async fn set_for_each_class(frame: &Frame, teacher: &Player, setting: &SettingForm) -> Result<String> {
    // All that can be checked is, before pasted words become a list.
    let mut options = options_in(frame)?;
    let drafts = setting.drafts(frame, teacher, options.activity.id()).await?;
    options.check()?;
    let list = chosen_list(frame, teacher).await?;
    let takes_whole_list = options.style == Style::Homework || options.activity == ActivityKind::Spelling;
    let is_whole = takes_whole_list && list.edition.count <= WHOLE_LIST.into();
    options.rounds = options.rounds.or(is_whole.then_some(WHOLE_LIST));
    options.list = Some(list.id.clone());
    for draft in &drafts {
        if let Err(refusal) = assign(&frame.site, teacher, draft, options.clone()).await {
            // The words are still in the form, and would otherwise be saved once for each try.
            if !frame.form.has("list") {
                frame.site.lists().delete(teacher, &list.id).await?;
            }
            return Err(refusal);
        }
    }
    Ok(SettingForm::path_after(&drafts))
}

/// The words that were pasted, saved as a new list, or else the list that was chosen.
async fn chosen_list(frame: &Frame, teacher: &Player) -> Result<ListRow> {
    let form = &frame.form;
    let lists = frame.site.lists();
    let words = form.bytes("text");
    match (words.trim_ascii().is_empty(), form.has("list")) {
        (true, true) => return lists.find_for(Some(teacher), form.text("list")).await,
        (true, false) => return Err(Failure::invalid("Choose a list, or type some words.").about("text")),
        (false, true) => return Err(Failure::invalid("Either choose a list or type words, not both.").about("list")),
        (false, false) => {}
    }
    let mut options = options_for_typed_words(&String::from_utf8_lossy(&words));
    options.language = Language::find(form.text("language"));
    let preview = lists.preview(teacher.owner(), words.clone(), options.clone()).await;
    let preview = preview.map_err(|failure| failure.about("text"))?;
    if let Some(Skipped { line, text, reason }) = preview.skipped.first() {
        return Err(Failure::invalid(format!("Line {line} (“{text}”) cannot be used: {reason}.")).about("text"));
    }
    let name = if form.has("title") {
        form.text("title").to_owned()
    } else {
        format!("Words of {}", frame.site.store.clock.today())
    };
    let (list, _) = lists.create(teacher, NewList { name: Some(name), figure: None }, words, options).await?;
    Ok(list)
}
