//! Writing a story in the browser. The server draws the report, the map and the trial, and the script places them.

use actix_web::{HttpRequest, HttpResponse, get, mime, post, web};
use askama::Template;
use parlour_fiction::{Assessment, MAX_STORY_BYTES, Note, Report, Verdict, Walkthrough};
use serde::Deserialize;

use super::story_map::MapDrawing;
use super::styles::kind_class;
use crate::base::clock::Millis;
use crate::base::failure::{CHANGED_MEANWHILE, Failure, Kind, Mistake, Result};
use crate::base::player::Player;
use crate::base::text;
use crate::stories::homework::Homework;
use crate::stories::hosting::TranscriptEntry;
use crate::stories::store::versions::StoryRow;
use crate::stories::{Origin, STARTER, SaveOutcome, Trial, read_walkthrough, report_for, story_text};
use crate::web::extract::{Id, Query};
use crate::web::frame::{Frame, render};
use crate::web::notice::Notice;
use crate::web::stream::download;

const SAVED_ELSEWHERE: &str = "This story has been saved elsewhere since you began, so nothing was changed.";
const DELETED: &str = "This story has been deleted. Your text is below: save it again to make it a new story.";
const GONE: &str = "You have no such story. It may have been deleted. Anything that you save here becomes a new story.";

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(show_new).service(submit_new).service(show_own).service(submit_own);
}

#[derive(Template)]
#[template(path = "stories/editor.html")]
struct EditorPage<'a> {
    frame: &'a Frame,
    /// The story that saving replaces.
    story: Option<StoryRow>,
    text: String,
    /// The version that the text began from.
    based_on: String,
    /// What a new story is known by, and when its editor was opened.
    key: String,
    opened_at: Millis,
    /// The story's own text, if it has been saved elsewhere since that version.
    newer_text: Option<String>,
    report: Option<Report>,
    /// Its commands, one on each line.
    walkthrough: String,
    /// The assignments that the story can be handed in for.
    homework: Vec<Homework>,
    /// There is one once the text has been checked with its walkthrough.
    assessment: Option<Assessment>,
}

impl<'a> EditorPage<'a> {
    /// An editor that has just been opened.
    fn opened(frame: &'a Frame, story: Option<StoryRow>, text: String) -> Self {
        Self {
            frame,
            based_on: story.as_ref().map(|story| story.version_id.clone()).unwrap_or_default(),
            story,
            text,
            key: text::new_id(),
            opened_at: frame.site.store.clock.now(),
            newer_text: None,
            report: None,
            walkthrough: String::new(),
            homework: Vec::new(),
            assessment: None,
        }
    }

    /// The editor again, with all that its form has sent.
    fn submitted(frame: &'a Frame, story: Option<StoryRow>) -> Self {
        // A text that is over the limit is still given back, for its author to shorten.
        let file = frame.form.bytes("text");
        let kept_bytes = file.len().min(2 * MAX_STORY_BYTES);
        let text = String::from_utf8_lossy(&file[..kept_bytes]).into_owned();
        let (key, opened_at) = draft_identity(frame);
        let based_on = frame.form.text("based_on").to_owned();
        let walkthrough = match sent_walkthrough(frame) {
            Ok(walkthrough) => walkthrough.commands().join("\n"),
            Err(_) => frame.form.text("walkthrough").to_owned(),
        };
        Self { based_on, key, opened_at, walkthrough, ..Self::opened(frame, story, text) }
    }

    async fn render(mut self, author: &Player) -> Result<HttpResponse> {
        self.homework = Homework::open_for(&self.frame.site, author).await?;
        render(self.frame, &self)
    }

    /// Where its form is posted.
    fn action(&self) -> String {
        match &self.story {
            Some(story) => edit_path(story),
            // The script keeps a draft for each address, so a copy of a story must keep its query.
            None if self.frame.way_here.starts_with("/fiction/editor?") => self.frame.way_here.clone(),
            None => "/fiction/editor".into(),
        }
    }
}

/// The parts of the editor that change as the author types.
#[derive(Default, Template)]
#[template(path = "stories/editor_parts.html")]
struct EditorParts {
    assessment: Option<Assessment>,
    homework: Vec<Homework>,
    walkthrough: Walkthrough,
    trial: Option<(Vec<TranscriptEntry>, MapDrawing)>,
}

#[derive(Deserialize)]
struct EditorQuery {
    /// The id of a story to start from a copy of.
    from: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Check,
    /// A button that hands in names its assignment instead of an action, and saves first.
    #[default]
    Save,
    /// After a conflict, the author keeps both texts.
    SaveAsNew,
    /// After a conflict, the author chooses their own text.
    Replace,
    Download,
    /// The script asks for the report alone.
    Report,
    /// The script asks for the trial and the map.
    Trial,
}

#[derive(Deserialize)]
struct EditorForm {
    #[serde(default)]
    action: Button,
}

#[get("/fiction/editor")]
async fn show_new(frame: Frame, player: Player, query: Query<EditorQuery>) -> Result<HttpResponse> {
    player.require_account("write a story")?;
    player.require_uploader()?;
    let stories = &frame.site.stories();
    let text = match &query.0.from {
        None => STARTER.to_owned(),
        Some(id) => {
            let model = stories.find(id).await?;
            stories.check_may_copy(&model, Some(&player)).await?;
            stories.source(&model).await?
        }
    };
    EditorPage::opened(&frame, None, text).render(&player).await
}

#[get("/fiction/stories/{id}/edit")]
async fn show_own(frame: Frame, player: Player, id: Id) -> Result<HttpResponse> {
    let Some(story) = own_story(&frame, &player, &id).await? else {
        // The browser may have a draft of it, which the script puts in.
        player.require_account("write a story")?;
        let frame = frame.refusing(Failure::new(Kind::NotFound, "not_found", GONE));
        return EditorPage::opened(&frame, None, String::new()).render(&player).await;
    };
    let text = frame.site.stories().source(&story).await?;
    let report = report_for(&story, Some(&player))?;
    let walkthrough = frame.site.store.walkthrough(&story.id).await?;
    EditorPage { report, walkthrough, ..EditorPage::opened(&frame, Some(story), text) }.render(&player).await
}

#[post("/fiction/editor")]
async fn submit_new(request: HttpRequest, player: Player) -> Result<HttpResponse> {
    submit(&request, &player, None).await
}

#[post("/fiction/stories/{id}/edit")]
async fn submit_own(request: HttpRequest, player: Player, id: Id) -> Result<HttpResponse> {
    submit(&request, &player, Some(&id)).await
}

async fn submit(request: &HttpRequest, player: &Player, id: Option<&str>) -> Result<HttpResponse> {
    let frame = Frame::of(request);
    let stories = &frame.site.stories();
    let file = frame.form.bytes("text");
    let checked = match frame.form.parse::<EditorForm>()?.action {
        Button::Download => return Ok(download("story.toml", mime::TEXT_PLAIN_UTF_8).body(story_text(&file)?)),
        Button::Report => {
            let assessment = Some(assess(&frame, player).await?);
            let homework = Homework::open_for(&frame.site, player).await?;
            return render(
                &frame,
                &EditorParts { assessment, homework, walkthrough: sent_walkthrough(&frame)?, trial: None },
            );
        }
        Button::Trial => {
            let commands = frame.form.bytes("commands");
            let trial = stories.try_draft(player, &file, &String::from_utf8_lossy(&commands)).await?;
            return render(&frame, &trial_parts(trial));
        }
        Button::Check => assess(&frame, player).await,
        button @ (Button::Save | Button::SaveAsNew | Button::Replace) => match save(&frame, player, id, button).await {
            Ok(SaveOutcome::Saved(story)) => return finish_saving(frame, player, story).await,
            Ok(SaveOutcome::Conflict(story)) => return show_conflict(frame, player, story).await,
            Ok(SaveOutcome::Deleted) => Err(Failure::new(Kind::Conflict, CHANGED_MEANWHILE, DELETED)),
            Err(failure) => Err(failure),
        },
    };
    let story = match id {
        Some(id) => own_story(&frame, player, id).await?,
        None => None,
    };
    let (frame, assessment) = match checked {
        Ok(assessment) => (frame, Some(assessment)),
        Err(failure) if failure.mistakes.is_empty() => (frame.refusing(failure), None),
        Err(mut failure) => {
            let notes = failure.mistakes.drain(..).map(|Mistake { line, message }| Note { line, message }).collect();
            let detail = "The story has mistakes, and was not saved.".into();
            (frame.refusing(Failure { detail, ..failure }), Some(Assessment::of_mistakes(notes)))
        }
    };
    let report = assessment.as_ref().map(|assessment| assessment.report.clone());
    EditorPage { report, assessment, ..EditorPage::submitted(&frame, story) }.render(player).await
}

/// The file that was chosen for the walkthrough, or else what was typed.
fn sent_walkthrough(frame: &Frame) -> Result<Walkthrough> {
    let file = frame.form.file("walkthrough_file").map(|file| file.data.clone());
    let bytes = file.unwrap_or_else(|| frame.form.bytes("walkthrough"));
    if bytes.len() > MAX_STORY_BYTES {
        return Err(Failure::too_large(format!("A walkthrough can be {} KB at most.", MAX_STORY_BYTES >> 10)));
    }
    read_walkthrough(&bytes).map_err(|failure| failure.about("walkthrough"))
}

async fn assess(frame: &Frame, author: &Player) -> Result<Assessment> {
    frame.site.stories().assess_draft(author, &frame.form.bytes("text"), sent_walkthrough(frame)?).await
}

/// Keeps the walkthrough with a story that has been saved, and hands both in if that was the button.
async fn finish_saving(frame: Frame, author: &Player, story: StoryRow) -> Result<HttpResponse> {
    let site = frame.site.clone();
    let walkthrough = sent_walkthrough(&frame)?;
    site.store.put_walkthrough(&story.id, &walkthrough.commands().join("\n")).await?;
    if !frame.form.has("hand_in") {
        return Ok(Notice::Saved.on(&frame.request, &edit_path(&story)));
    }
    let hand_in = async {
        let homework = Homework::for_pupil(&site, author, frame.form.text("hand_in")).await?;
        homework.hand_in(&site, author, &story.id, walkthrough).await
    };
    let Err(failure) = hand_in.await else { return Ok(Notice::HandedIn.on(&frame.request, &edit_path(&story))) };
    let detail = format!("The story is saved, but it is not handed in. {}", failure.detail);
    let frame = frame.refusing(Failure { detail, message: None, ..failure });
    let based_on = story.version_id.clone();
    EditorPage { based_on, ..EditorPage::submitted(&frame, Some(story)) }.render(author).await
}

async fn save(frame: &Frame, player: &Player, id: Option<&str>, button: Button) -> Result<SaveOutcome> {
    // A walkthrough that cannot be read is refused before anything is saved.
    sent_walkthrough(frame)?;
    let (key, opened_at) = draft_identity(frame);
    let origin = match (id, button) {
        (Some(id), Button::Replace) => Origin::Story { id, version: frame.form.text("replaces") },
        (Some(id), Button::Save) => Origin::Story { id, version: frame.form.text("based_on") },
        _ => Origin::New { key: &key, opened_at },
    };
    frame.site.stories().save_text(player, frame.form.bytes("text"), origin).await
}

/// Shows both texts, and saves neither until the author has chosen.
async fn show_conflict(frame: Frame, author: &Player, story: StoryRow) -> Result<HttpResponse> {
    let newer_text = match frame.site.stories().source(&story).await {
        Err(failure) if failure.kind == Kind::NotFound => "(It is now a story in Z-code or Glulx.)".to_owned(),
        source => source?,
    };
    let frame = frame.refusing(Failure::new(Kind::Conflict, CHANGED_MEANWHILE, SAVED_ELSEWHERE));
    // The key that was sent may be the very story's, and keeping both needs another.
    let page =
        EditorPage { newer_text: Some(newer_text), key: text::new_id(), ..EditorPage::submitted(&frame, Some(story)) };
    page.render(author).await
}

/// The key of the form's draft, and when it was begun. A form that does not say is a draft of its own.
fn draft_identity(frame: &Frame) -> (String, Millis) {
    let key = if frame.form.has("key") { frame.form.text("key").to_owned() } else { text::new_id() };
    let opened_at = frame.form.text("opened_at").parse().unwrap_or(frame.site.store.clock.now());
    (key, opened_at)
}

async fn own_story(frame: &Frame, player: &Player, id: &str) -> Result<Option<StoryRow>> {
    match frame.site.stories().own(player, id).await {
        Err(failure) if failure.kind == Kind::NotFound => Ok(None),
        story => story.map(Some),
    }
}

fn edit_path(story: &StoryRow) -> String {
    format!("/fiction/stories/{}/edit", story.id)
}

fn trial_parts(trial: Result<Trial, Vec<Note>>) -> EditorParts {
    match trial {
        Ok(Trial { exchanges, map }) => {
            let exchanges = exchanges.into_iter().map(TranscriptEntry::from).collect();
            EditorParts { trial: Some((exchanges, MapDrawing::of(&map))), ..EditorParts::default() }
        }
        Err(mistakes) => EditorParts { assessment: Some(Assessment::of_mistakes(mistakes)), ..EditorParts::default() },
    }
}
