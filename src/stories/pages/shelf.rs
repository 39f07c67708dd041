//! The shelf of stories, and an author's uploads and reports.

use actix_web::{HttpRequest, HttpResponse, get, post, web};
use askama::Template;
use parlour_fiction::{Report, Verdict};

use crate::base::failure::{Failure, Kind, Mistake, Result};
use crate::base::player::Player;
use crate::base::shares::Owner;
use crate::stories::progress::Progress;
use crate::stories::store::homework::ShelvedStory;
use crate::stories::store::saves::SaveRow;
use crate::stories::store::versions::StoryRow;
use crate::stories::{FailedCommand, Format, StoryDetails, StoryFile, report_for};
use crate::web::extract::Id;
use crate::web::forms::back_to_form;
use crate::web::frame::{Frame, render};
use crate::web::identity::{Client, Visitor};
use crate::web::notice::Notice;
use crate::web::site::SiteData;

/// How many of the commands that failed for readers the author's page shows.
const FAILURES_SHOWN: usize = 30;
/// How many stories the shelf shows as being read.
const READING_SHOWN: usize = 12;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_shelf).service(upload_story).service(show_story).service(replace_story).service(delete_story);
    config.service(forget_failures);
    config.service(back_to_form("/fiction/stories"));
}

#[derive(Template)]
#[template(path = "stories/shelf.html")]
struct ShelfPage<'a> {
    frame: &'a Frame,
    /// The stories that can be gone on with, the latest first.
    reading: Vec<Book>,
    /// The saves of stories that are no longer offered, one of each.
    orphans: Vec<SaveRow>,
    /// The built-in stories, and then the site's own. Those that are being read are left out.
    offered: Vec<Book>,
    class_shelf: Vec<ShelvedStory>,
    own: Vec<StoryRow>,
}

/// A story on the shelf.
struct Book {
    story: StoryRow,
    details: StoryDetails,
    progress: Progress,
}

#[derive(Template)]
#[template(path = "stories/story.html")]
struct StoryPage<'a> {
    frame: &'a Frame,
    story: &'a StoryRow,
    details: StoryDetails,
    progress: Progress,
    is_own: bool,
    link: String,
    /// The report and the failures are shown only to the author.
    report: Option<Report>,
    failures: Vec<FailedCommand>,
}

#[derive(Template)]
#[template(path = "stories/mistakes.html")]
struct MistakesPage<'a> {
    frame: &'a Frame,
    action: &'a str,
    file_name: &'a str,
    mistakes: Vec<Mistake>,
}

#[get("/fiction")]
async fn show_shelf(site: SiteData, frame: Frame) -> Result<HttpResponse> {
    let frame = &frame.live();
    let stories = site.stories();
    let reader = frame.viewer.as_ref();
    let mut all_progress = stories.progress(reader).await?;
    let mut reading = Vec::new();
    let mut orphans = Vec::new();
    for (id, progress) in all_progress.iter().filter(|(_, progress)| progress.can_continue()).take(READING_SHOWN) {
        match stories.find_for(reader, id).await {
            Ok(story) => {
                let details = stories.details(reader.map_or(Owner::Site, Player::owner), &story).await?;
                reading.push(Book { story, details, progress: progress.clone() });
            }
            Err(failure) if failure.kind == Kind::NotFound => orphans.extend(progress.latest_save.clone()),
            Err(failure) => return Err(failure),
        }
    }

    let mut offered = Vec::new();
    for story in stories.built_in().iter().cloned().chain(stories.shelved().await?) {
        if reading.iter().all(|book| book.story.id != story.id) {
            let details = stories.details(Owner::Site, &story).await?;
            let progress = all_progress.swap_remove(&story.id).unwrap_or_default();
            offered.push(Book { story, details, progress });
        }
    }
    let mut page = ShelfPage { frame, reading, orphans, offered, class_shelf: Vec::new(), own: Vec::new() };
    if let Some(player) = reader {
        page.class_shelf = site.store.class_shelf(player.id).await?;
        page.own = stories.of(player).await?;
    }
    render(frame, &page)
}

#[get("/fiction/stories/{id}")]
async fn show_story(
    site: SiteData,
    request: HttpRequest,
    visitor: Visitor,
    client: Client,
    id: Id,
) -> Result<HttpResponse> {
    let story = &site.stories().find_for(visitor.0.as_ref(), &id).await?;
    let details = site.stories().details(visitor.owner(client), story).await?;
    let progress = site.stories().progress(visitor.0.as_ref()).await?.swap_remove(&story.id).unwrap_or_default();
    let report = report_for(story, visitor.0.as_ref())?;
    let author = visitor.0.filter(|player| story.can_be_changed_by(player));
    let mut failures = match &author {
        Some(author) => site.stories().failed_commands(author, &id).await?,
        None => Vec::new(),
    };
    failures.truncate(FAILURES_SHOWN);
    let frame = &Frame::of(&request).live();
    let link = site.settings.url(&request, request.path());
    render(frame, &StoryPage { frame, story, details, progress, is_own: author.is_some(), link, report, failures })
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
async fn delete_story(site: SiteData, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    site.stories().delete(&player, &id).await?;
    Ok(Notice::Deleted.on(&request, "/fiction"))
}

#[post("/fiction/stories/{id}/failures/delete")]
async fn forget_failures(site: SiteData, request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    site.stories().forget_failed_commands(&player, &id).await?;
    Ok(Notice::Deleted.on(&request, &format!("/fiction/stories/{}", &*id)))
}

async fn save(request: &HttpRequest, player: Player, id: Option<&str>) -> Result<HttpResponse> {
    let frame = Frame::of(request);
    let stories = &frame.site.stories();
    let form = frame.form.clone();
    let replacing = stories.may_upload(&player, id).await?;
    let file = form.file("file");
    let uploaded = match file {
        Some(file) => {
            let title = Some(form.text("title"));
            let name = file.file_name.as_deref();
            stories.upload(&player, StoryFile { bytes: file.data.clone(), title, name }, replacing).await
        }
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
