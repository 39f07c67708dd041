//! The shelf of stories, and an author's uploads and reports.

use std::sync::Arc;

use actix_multipart::form::MultipartForm;
use actix_multipart::form::bytes::Bytes as Field;
use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;

use crate::accounts::Player;
use crate::base::failure::{Failure, Mistake, Result};
use crate::base::work::Owner;
use crate::games::fiction::{MAX_STORY_BYTES, Report, Story, Verdict};
use crate::server::body::Upload;
use crate::server::extract::Id;
use crate::server::identity::{Client, Visitor};
use crate::server::pages::frame::{Frame, render};
use crate::server::site::Shared;
use crate::store::StoryRow;
use crate::stories::report_for;

#[derive(MultipartForm)]
struct Form {
    file: Option<Field>,
}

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
async fn show_shelf(site: Shared, visitor: Visitor) -> Result<HttpResponse> {
    let mut built_in = Vec::new();
    for row in site.library.stories.built_in() {
        built_in.push((row.id.as_str(), site.library.stories.version(Owner::Site, &row.version_id).await?));
    }
    let own = match &visitor.0 {
        Some(player) => site.library.stories.of(player).await?,
        None => Vec::new(),
    };
    let frame = &Frame::new(&site, "fiction", visitor.0);
    render(frame, &ShelfPage { frame, built_in, own })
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
    let (frame, link) = (&Frame::new(&site, "fiction", visitor.0), site.settings.url(&request, request.path()));
    render(frame, &StoryPage { frame, id: &id, story, link, report })
}

#[post("/fiction/stories")]
async fn upload_story(site: Shared, player: Player, upload: Upload) -> Result<HttpResponse> {
    save(&site, player, upload, None).await
}

#[post("/fiction/stories/{id}")]
async fn replace_story(site: Shared, player: Player, id: Id, upload: Upload) -> Result<HttpResponse> {
    save(&site, player, upload, Some(&id)).await
}

#[post("/fiction/stories/{id}/delete")]
async fn delete_story(site: Shared, player: Player, id: Id) -> Result<HttpResponse> {
    site.library.stories.delete(&player, &id).await?;
    Ok(site.settings.links.redirect("/fiction"))
}

async fn save(site: &Shared, player: Player, upload: Upload, id: Option<&str>) -> Result<HttpResponse> {
    let replacing = site.library.stories.may_upload(&player, id).await?;
    let (form, _room) = upload.form::<Form>(player.owner(), 2 * MAX_STORY_BYTES).await?;
    let file =
        form.file.filter(|file| !file.data.is_empty()).ok_or_else(|| Failure::invalid("Choose a story file."))?;
    match site.library.stories.upload(&player, &file.data, replacing).await {
        Ok((story, _)) => Ok(site.settings.links.redirect(&format!("/fiction/stories/{}", story.id))),
        Err(Failure { mistakes, .. }) if !mistakes.is_empty() => {
            let refusal = Failure::invalid("The story has mistakes, and was not saved.");
            let frame = &Frame::new(site, "fiction", player).refusing(refusal);
            let action = &id.map_or("/fiction/stories".into(), |id| format!("/fiction/stories/{id}"));
            render(
                frame,
                &MistakesPage { frame, action, file_name: file.file_name.as_deref().unwrap_or("your story"), mistakes },
            )
        }
        Err(failure) => Err(failure),
    }
}
