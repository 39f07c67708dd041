//! Writing a story in the browser. The server draws the report, the map and the trial, and the script puts them in place.

use actix_web::{HttpRequest, HttpResponse, get, mime, post, web};
use askama::Template;
use serde::Deserialize;

use super::story_map::Drawing;
use super::typesetting::kind_class;
use crate::accounts::Player;
use crate::base::failure::{Failure, Result};
use crate::games::fiction::{MAX_STORY_BYTES, Note, Report, Verdict};
use crate::play::fiction::Passage;
use crate::server::extract::{Id, Query};
use crate::server::pages::frame::{Frame, render};
use crate::server::pages::notice::Notice;
use crate::server::stream::download;
use crate::store::StoryRow;
use crate::stories::{STARTER, StoryFile, Trial, report_for, story_text};

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_new).service(send_new).service(show_own).service(send_own).service(show_manual);
}

#[derive(Template)]
#[template(path = "fiction/editor.html")]
struct EditorPage<'a> {
    frame: &'a Frame,
    /// The story that saving replaces.
    story: Option<&'a StoryRow>,
    text: &'a str,
    /// Whether the text is what was just sent, and so is newer than any draft.
    is_sent: bool,
    report: Option<Report>,
}

/// The parts of that page which change as the author types.
#[derive(Template)]
#[template(path = "fiction/editor_parts.html")]
struct EditorParts {
    report: Option<Report>,
    trial: Option<(Vec<Passage>, Drawing)>,
}

#[derive(Deserialize)]
struct Beginning {
    /// The id of a story to start from a copy of.
    from: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Check,
    Save,
    Download,
    /// The script asks for the report alone,
    Report,
    /// or for the trial and the map.
    Trial,
}

#[derive(Deserialize)]
struct Pressed {
    action: Button,
}

#[get("/fiction/editor")]
async fn show_new(frame: Frame, player: Player, beginning: Query<Beginning>) -> Result<HttpResponse> {
    player.require_account("write a story")?;
    player.require_uploader()?;
    let stories = &frame.site.library.stories;
    let text = &match &beginning.0.from {
        None => STARTER.to_owned(),
        Some(id) => {
            let model = stories.find(id).await?;
            stories.check_may_copy(&model, Some(&player))?;
            stories.source(&model).await?
        }
    };
    render(&frame, &EditorPage { frame: &frame, story: None, text, is_sent: false, report: None })
}

#[get("/fiction/stories/{id}/edit")]
async fn show_own(frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
    let story = &frame.site.library.stories.own(&player, &id).await?;
    let (text, report) = (&frame.site.library.stories.source(story).await?, report_for(story, Some(&player))?);
    render(&frame, &EditorPage { frame: &frame, story: Some(story), text, is_sent: false, report })
}

/// The two pages of the manual that an author needs, as they are written.
#[get("/fiction/{page:writing-stories|story-format}.txt")]
async fn show_manual(page: web::Path<String>) -> HttpResponse {
    let text = match page.as_str() {
        "story-format" => include_str!("../../../../docs/story-format.md"),
        _ => include_str!("../../../../docs/writing-stories.md"),
    };
    HttpResponse::Ok().content_type(mime::TEXT_PLAIN_UTF_8).body(text)
}

#[post("/fiction/editor")]
async fn send_new(request: HttpRequest, player: Player) -> Result<HttpResponse> {
    send(&request, &player, None).await
}

#[post("/fiction/stories/{id}/edit")]
async fn send_own(request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    send(&request, &player, Some(&id)).await
}

async fn send(request: &HttpRequest, player: &Player, id: Option<&str>) -> Result<HttpResponse> {
    let frame = Frame::of(request);
    let (stories, file) = (&frame.site.library.stories, frame.form.bytes("text"));
    let checked = match frame.form.parse::<Pressed>()?.action {
        Button::Download => return Ok(download("story.toml", mime::TEXT_PLAIN_UTF_8).body(story_text(&file)?)),
        Button::Report => {
            return render(
                &frame,
                &EditorParts { report: Some(stories.check_draft(player, &file).await?), trial: None },
            );
        }
        Button::Trial => {
            let commands = frame.form.bytes("commands");
            return render(
                &frame,
                &trial_parts(stories.try_draft(player, &file, &String::from_utf8_lossy(&commands)).await?),
            );
        }
        Button::Check => stories.check_draft(player, &file).await,
        Button::Save => match save(&frame, player, id).await {
            Ok(story) => return Ok(Notice::Saved.on(request, &format!("/fiction/stories/{}/edit", story.id))),
            Err(failure) => Err(failure),
        },
    };
    let story = match id {
        Some(id) => stories.own(player, id).await.ok(),
        None => None,
    };
    // A text that is over the limit is still given back, for its author to shorten.
    let text = &String::from_utf8_lossy(&file[..file.len().min(2 * MAX_STORY_BYTES)]);
    let (frame, report) = match checked {
        Ok(report) => (frame, Some(report)),
        Err(failure) if failure.mistakes.is_empty() => (frame.refusing(failure), None),
        Err(mut failure) => {
            let notes = failure.mistakes.drain(..).map(|it| Note { line: it.line, message: it.message }).collect();
            let detail = "The story has mistakes, and was not saved.".into();
            (frame.refusing(Failure { detail, ..failure }), Some(Report::of_mistakes(notes)))
        }
    };
    render(&frame, &EditorPage { frame: &frame, story: story.as_ref(), text, is_sent: true, report })
}

async fn save(frame: &Frame, player: &Player, id: Option<&str>) -> Result<StoryRow> {
    let (stories, bytes) = (&frame.site.library.stories, frame.form.bytes("text"));
    let replacing = stories.may_upload(player, id).await?;
    Ok(stories.upload(player, StoryFile { bytes, title: None, name: None }, replacing).await?.0)
}

fn trial_parts(trial: Result<Trial, Vec<Note>>) -> EditorParts {
    match trial {
        Ok(Trial { exchanges, map }) => EditorParts {
            report: None,
            trial: Some((exchanges.into_iter().map(Passage::from).collect(), Drawing::of(&map))),
        },
        Err(mistakes) => EditorParts { report: Some(Report::of_mistakes(mistakes)), trial: None },
    }
}
