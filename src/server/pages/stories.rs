//! The shelf of stories, and an author's uploads and reports.

use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use super::multipart::Parts;
use super::{Frame, Id, Site, redirect, render};
use crate::accounts::Player;
use crate::failure::{Failure, Result};
use crate::games::fiction::{MAX_STORY_BYTES, Note, Report, Story, Verdict};
use crate::library::{Upload, report_for};
use crate::server::identity::Visitor;
use crate::store::StoryRow;

type Form = Parts<{ 2 * MAX_STORY_BYTES }>;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_shelf).service(upload_story).service(show_story).service(replace_story).service(delete_story);
}

#[derive(Template)]
#[template(path = "fiction/shelf.html")]
struct ShelfPage<'a> {
    frame: &'a Frame,
    built_in: Vec<(&'a str, Arc<Story>)>,
    own: Vec<StoryRow>,
}

#[derive(Template)]
#[template(path = "fiction/story.html")]
struct StoryPage<'a> {
    frame: &'a Frame,
    id: &'a str,
    story: Arc<Story>,
    link: String,
    /// Only for its author.
    report: Option<Report>,
}

#[derive(Template)]
#[template(path = "fiction/mistakes.html")]
struct MistakesPage<'a> {
    frame: &'a Frame,
    action: &'a str,
    file_name: &'a str,
    mistakes: Vec<Note>,
}

#[get("/fiction")]
async fn show_shelf(site: Site, visitor: Visitor) -> Result<HttpResponse> {
    let mut built_in = Vec::new();
    for row in site.library.built_in_stories() {
        built_in.push((row.id.as_str(), site.library.story_version(&row.version_id).await?));
    }
    let own = match &visitor.0 {
        Some(player) => site.library.stories_of(player).await?,
        None => Vec::new(),
    };
    let frame = &Frame::new("fiction", visitor.0);
    render(frame, &ShelfPage { frame, built_in, own })
}

#[get("/fiction/stories/{id}")]
async fn show_story(site: Site, request: HttpRequest, visitor: Visitor, id: Id) -> Result<HttpResponse> {
    let row = site.library.story(&id).await?;
    let (story, report) = (site.library.story_version(&row.version_id).await?, report_for(&row, visitor.0.as_ref())?);
    let (frame, link) = (&Frame::new("fiction", visitor.0), site.settings.origin(&request) + request.path());
    render(frame, &StoryPage { frame, id: &id, story, link, report })
}

#[post("/fiction/stories")]
async fn upload_story(site: Site, request: HttpRequest, player: Player, form: Form) -> Result<HttpResponse> {
    upload(&site, &request, player, &form, None).await
}

#[post("/fiction/stories/{id}")]
async fn replace_story(site: Site, request: HttpRequest, player: Player, id: Id, form: Form) -> Result<HttpResponse> {
    upload(&site, &request, player, &form, Some(&id)).await
}

#[post("/fiction/stories/{id}/delete")]
async fn delete_story(site: Site, player: Player, id: Id) -> Result<HttpResponse> {
    site.library.delete_story(&player, &id).await?;
    Ok(redirect("/fiction"))
}

async fn upload(
    site: &Site,
    request: &HttpRequest,
    player: Player,
    form: &Form,
    replacing: Option<&str>,
) -> Result<HttpResponse> {
    let file = form.bytes("file").ok_or_else(|| Failure::invalid("Choose a story file."))?;
    match site.library.upload_story(&player, file, replacing).await? {
        Upload::Saved(story, _) => Ok(redirect(&format!("/fiction/stories/{}", story.id))),
        Upload::Refused(mistakes) => {
            let frame =
                &Frame::new("fiction", player).refusing(Failure::invalid("The story has mistakes, and was not saved."));
            let file_name = form.file_name.as_deref().unwrap_or("your story");
            render(frame, &MistakesPage { frame, action: request.path(), file_name, mistakes })
        }
    }
}
