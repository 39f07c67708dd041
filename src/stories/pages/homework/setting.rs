//! The form that sets a story to write.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use parlour_fiction::Counts;
use serde::Deserialize;

use crate::base::failure::{Kind, Result};
use crate::base::player::Player;
use crate::base::policy::Uploaders;
use crate::classes::SettingForm;
use crate::stories::homework::KIND;
use crate::stories::homework::setting::{
    DEFAULT_OUT_OF, MAX_BRIEF_CHARS, MAX_COUNT, MAX_OUT_OF, RubricOptions, StoryOptions, assign,
};
use crate::web::extract::Query;
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_form).service(set_story);
}

#[derive(Deserialize)]
struct ClassQuery {
    class: String,
}

#[derive(Template)]
#[template(path = "stories/homework/setting.html")]
struct SettingPage<'a> {
    frame: &'a Frame,
    setting: &'a SettingForm,
}

#[get("/fiction/assignments/new")]
async fn show_form(frame: Frame, teacher: Player, Query(query): Query<ClassQuery>) -> Result<HttpResponse> {
    let setting = &SettingForm::open(&frame, &teacher, &query.class).await?;
    teacher.require_uploader()?;
    render(&frame, &SettingPage { frame: &frame, setting })
}

#[post("/fiction/assignments/new")]
async fn set_story(frame: Frame, teacher: Player) -> Result<HttpResponse> {
    let setting = &SettingForm::open(&frame, &teacher, frame.form.text("class")).await?;
    match set_for_each_class(&frame, &teacher, setting).await {
        Ok(path) => Ok(Notice::Assigned.on(&frame.request, &path)),
        Err(failure) if failure.kind == Kind::Unavailable => Err(failure),
        Err(failure) => {
            let frame = &frame.refusing(failure);
            render(frame, &SettingPage { frame, setting })
        }
    }
}

/// Gives the path of the page that shows what has been set.
async fn set_for_each_class(frame: &Frame, teacher: &Player, setting: &SettingForm) -> Result<String> {
    let form = &frame.form;
    let rubric = RubricOptions {
        places: form.number("places")?,
        obstacles: form.number("obstacles")?,
        items: form.number("items")?,
    };
    let brief = form.long_text().map(str::to_owned);
    let options = StoryOptions { brief, rubric: Some(rubric), out_of: form.number("out_of")? };
    let drafts = setting.drafts(frame, teacher, KIND).await?;
    for draft in &drafts {
        assign(&frame.site, teacher, draft, &options).await?;
    }
    Ok(SettingForm::path_after(&drafts))
}
