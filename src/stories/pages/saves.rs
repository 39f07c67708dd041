//! A reader's saves of one story.

use actix_web::{HttpResponse, get, post, web};
use askama::Template;
use parlour_reading::DataFiles;

use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::sessions::Hosted;
use crate::stories::hosting::StoryGame;
use crate::stories::progress::Progress;
use crate::stories::saves::{MAX_SAVE_NAME_CHARS, MAX_SAVES_OF_A_STORY, SaveHome};
use crate::stories::store::saves::SaveRow;
use crate::web::extract::Id;
use crate::web::frame::{Frame, render};
use crate::web::links::game_path;
use crate::web::notice::Notice;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_saves).service(change_saves);
}

#[derive(Template)]
#[template(path = "stories/saves.html")]
struct SavesPage<'a> {
    frame: &'a Frame,
    story_id: &'a str,
    title: String,
    /// Whether the story is still there to bring a save to.
    is_offered: bool,
    progress: Progress,
    saves: Vec<SaveRow>,
    files: DataFiles,
}

async fn show(frame: Frame, reader: &Player, story_id: &str) -> Result<HttpResponse> {
    let frame = &frame.live();
    let stories = frame.site.stories();
    let saves = stories.saves(reader, story_id, i64::MAX).await?;
    let progress = stories.progress(Some(reader)).await?.swap_remove(story_id);
    let files = stories.data_files(reader, story_id).await?;
    let has_anything = progress.is_some() || !files.0.is_empty();
    let (title, is_offered) = match stories.find_for(Some(reader), story_id).await {
        Ok(story) => (story.title, true),
        Err(failure) if failure.kind == Kind::NotFound && has_anything => {
            (saves.first().map_or("A deleted story".into(), |save| save.title.clone()), false)
        }
        Err(failure) => return Err(failure),
    };
    let progress = progress.unwrap_or_default();
    render(frame, &SavesPage { frame, story_id, title, is_offered, progress, saves, files })
}

#[get("/fiction/stories/{id}/saves")]
async fn show_saves(frame: Frame, reader: Player, id: Id) -> Result<HttpResponse> {
    show(frame, &reader, &id).await
}

#[post("/fiction/stories/{id}/saves")]
async fn change_saves(frame: Frame, reader: Player, id: Id) -> Result<HttpResponse> {
    match act(&frame, &reader, &id).await {
        Err(failure) if !failure.is_passing() => show(frame.refusing(failure), &reader, &id).await,
        answer => answer,
    }
}

async fn act(frame: &Frame, reader: &Player, story_id: &str) -> Result<HttpResponse> {
    let Frame { site, form, request, .. } = frame;
    let stories = site.stories();
    let save_in = async |field: &str| stories.own_save(reader, form.text(field)).await;
    if form.has("restore") {
        let session = site.story_games().resume(reader, save_in("restore").await?, form.text("game")).await?;
        return Ok(site.settings.links.redirect(&game_path(StoryGame::ID, &session.id)));
    }
    let (story_id, notice) = if form.has("delete") {
        let save = save_in("delete").await?;
        site.store.delete_save(&save.id).await?;
        (save.story_id, Notice::Deleted)
    } else if form.has("forget") {
        stories.delete_data_files(reader, story_id).await?;
        (story_id.into(), Notice::Deleted)
    } else if form.has("rename") {
        (stories.rename_save(save_in("rename").await?, form.text("name")).await?.story_id, Notice::Saved)
    } else {
        let story = stories.find_for(Some(reader), story_id).await?;
        let file = form.file("file").ok_or_else(|| Failure::invalid("Choose a saved game's file.").about("file"))?;
        let name: String = file.file_name.iter().flat_map(|name| name.chars()).take(MAX_SAVE_NAME_CHARS).collect();
        let brought = stories.bring_save(reader, SaveHome::of(&story), file.data[..].into(), &name).await;
        (brought.map_err(|failure| failure.about("file"))?.story_id, Notice::Saved)
    };
    Ok(notice.on(request, &format!("/fiction/stories/{story_id}/saves")))
}
