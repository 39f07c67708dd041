//! The form that sets a contest.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use askama::filters::Safe;
use serde::Deserialize;

use crate::base::failure::{Kind, Result};
use crate::base::player::Player;
use crate::classes::SettingForm;
use crate::contests::setting::{ContestOptions, DEFAULT_ENTRIES, DEFAULT_GAMES, DealtContest, MAX_ENTRIES, MAX_GAMES};
use crate::contests::{KIND, contest_games};
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(set_contest);
}

#[derive(Deserialize)]
struct ClassQuery {
    class: String,
}

#[derive(Template)]
#[template(path = "contests/setting.html")]
struct SettingPage<'a> {
    frame: &'a Frame,
    setting: &'a SettingForm,
    games: Vec<GameChoice>,
}

struct GameChoice {
    id: &'static str,
    title: &'static str,
    fairness: &'static str,
    fields: Safe<String>,
}

async fn show(frame: Frame, teacher: &Player, setting: &SettingForm) -> Result<HttpResponse> {
    let mut games = Vec::new();
    for game in contest_games(&frame.site) {
        let id = game.id().0;
        let title = frame.site.game(id).map_or(id, |game| game.title);
        let fields = Safe(game.form_fields(&frame, teacher).await?);
        games.push(GameChoice { id, title, fairness: game.fairness(), fields });
    }
    render(&frame, &SettingPage { frame: &frame, setting, games })
}

#[get("/contests/new")]
async fn show_form(frame: Frame, teacher: Player, Query(query): Query<ClassQuery>) -> Result<HttpResponse> {
    let setting = SettingForm::open(&frame, &teacher, &query.class).await?;
    teacher.require_uploader()?;
    show(frame, &teacher, &setting).await
}

#[post("/contests/new")]
async fn set_contest(frame: Frame, teacher: Player) -> Result<HttpResponse> {
    let setting = SettingForm::open(&frame, &teacher, frame.form.text("class")).await?;
    match set_for_each_class(&frame, &teacher, &setting).await {
        Ok(path) => Ok(Notice::Assigned.on(&frame.request, &path)),
        Err(failure) if failure.kind == Kind::Unavailable => Err(failure),
        Err(failure) => show(frame.refusing(failure), &teacher, &setting).await,
    }
}

/// Gives the path of the page that shows what has been set.
async fn set_for_each_class(frame: &Frame, teacher: &Player, setting: &SettingForm) -> Result<String> {
    let form = &frame.form;
    let game = form.text("game");
    // Each game's own fields are sent whichever game is chosen, so they are named after their game.
    let list = form.text(&format!("{game}_list"));
    let options = ContestOptions {
        game: game.to_owned(),
        games: form.number("games")?,
        entries: form.number("entries")?,
        list: (!list.is_empty()).then(|| list.to_owned()),
    };
    let drafts = setting.drafts(frame, teacher, KIND).await?;
    // A list may be long enough for one class and not for the next, and then it is set for neither.
    let mut contests = Vec::new();
    for draft in &drafts {
        contests.push(DealtContest::deal(&frame.site, teacher, draft, &options).await?);
    }
    for contest in contests {
        contest.store(&frame.site).await?;
    }
    Ok(SettingForm::path_after(&drafts))
}
