//! The shelf of stories, and an author's uploads and reports.

use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use crate::accounts::Player;
use crate::base::failure::{Failure, Mistake, Result};
use crate::base::work::Owner;
use crate::games::fiction::{Report, Story, Verdict};
use crate::server::extract::Id;
use crate::server::identity::{Client, Visitor};
use crate::server::pages::frame::{Frame, render};
use crate::server::pages::notice::Notice;
use crate::server::site::Shared;
use crate::store::StoryRow;
use crate::stories::report_for;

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
    mistakes: Vec<Mistake>,
}

#[get("/fiction")]
async fn show_shelf(site: Shared, frame: Frame) -> Result<HttpResponse> {
    let mut built_in = Vec::new();
    for row in site.library.stories.built_in() {
        built_in.push((row.id.as_str(), site.library.stories.version(Owner::Site, &row.version_id).await?));
    }
    let own = match &frame.viewer {
        Some(player) => site.library.stories.of(player).await?,
        None => Vec::new(),
    };
    render(&frame, &ShelfPage { frame: &frame, built_in, own })
}

#[get("/fiction/stories/{id}")]
async fn show_story(
    site: Shared,
    request: HttpRequest,
    visitor: Visitor,
    client: Client,
    id: Id,
) -> Result<HttpResponse> {
    let row = site.library.stories.find(&id).await?;
    let (story, report) = (
        site.library.stories.version(visitor.owner(client), &row.version_id).await?,
        report_for(&row, visitor.0.as_ref())?,
    );
    let (frame, link) = (&Frame::of(&request), site.settings.url(&request, request.path()));
    render(frame, &StoryPage { frame, id: &id, story, link, report })
}

#[post("/fiction/stories")]
async fn upload_story(request: HttpRequest, player: Player) -> Result<HttpResponse> {
    save(&request, player, None).await
}

#[post("/fiction/stories/{id}")]
async fn replace_story(request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    save(&request, player, Some(&id)).await
}

#[post("/fiction/stories/{id}/delete")]
async fn delete_story(site: Shared, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    site.library.stories.delete(&player, &id).await?;
    Ok(Notice::Deleted.on(&request, "/fiction"))
}

async fn save(request: &HttpRequest, player: Player, id: Option<&str>) -> Result<HttpResponse> {
    let frame = Frame::of(request);
    let (stories, form) = (&frame.site.library.stories, frame.form.clone());
    let (replacing, file) = (stories.may_upload(&player, id).await?, form.file("file"));
    let uploaded = match file {
        Some(file) => stories.upload(&player, &file.data, replacing).await,
        None => Err(Failure::invalid("Choose a story file.")),
    };
    let mut refusal = match uploaded {
        Ok((story, _)) => return Ok(Notice::Saved.on(request, &format!("/fiction/stories/{}", story.id))),
        Err(failure) if failure.is_passing() => return Err(failure),
        Err(failure) => failure.about("file"),
    };
    let mistakes = std::mem::take(&mut refusal.mistakes);
    if !mistakes.is_empty() {
        refusal.detail = "The story has mistakes, and was not saved.".into();
    }
    let action = &id.map_or("/fiction/stories".into(), |id| format!("/fiction/stories/{id}"));
    let file_name = file.and_then(|file| file.file_name.as_deref()).unwrap_or("your story");
    let frame = &frame.refusing(refusal);
    render(frame, &MistakesPage { frame, action, file_name, mistakes })
}
