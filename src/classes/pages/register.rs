//! Reading a register, showing what was read, and then saving it: as a new class, or as more pupils for one.

use actix_web::{HttpResponse, post, web};
use askama::Template;
use parlour_core::budget::{Allowance, Budget};
use parlour_wordlist::register::{self, Names};

use super::cards::show_new_cards;
use crate::base::failure::{Failure, Kind, Result};
use crate::base::player::Player;
use crate::base::work::SHORT_JOB;
use crate::classes::access::Teaching;
use crate::classes::cards::CardBatch;
use crate::classes::managing::{MAX_CLASS_NAME_CHARS, require_teacher};
use crate::classes::roster::{MAX_PUPILS, NamesInUse, pupil_names};
use crate::classes::store::classes::ClassRow;
use crate::web::forms::{Form, back_to_form};
use crate::web::frame::{Frame, render};

/// A workbook may hold the registers of a whole school.
const READING_ALLOWANCE: Allowance = Allowance { steps: u64::MAX, bytes: 2 * SHORT_JOB.bytes };
/// Far more than a class's names take.
const MAX_TYPED_BYTES: usize = 200 << 10;
/// How many names of another reading are shown.
const SAMPLE: usize = 3;

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(read_for_new_class).service(back_to_form("/classes/new"));
    config.service(read_for_class).service(back_to_form("/classes/{id}/pupils/new"));
}

#[derive(Template)]
#[template(path = "classes/register.html")]
struct RegisterPage<'a> {
    frame: &'a Frame,
    /// There is none yet for a new class.
    class: Option<&'a ClassRow>,
    /// There is none if the register could not be read.
    preview: Option<RegisterPreview>,
}

/// What was read, for the teacher to check.
struct RegisterPreview {
    source: String,
    /// As they will be saved.
    names: Vec<String>,
    /// Those of them that have been given a number, since another pupil has the same name.
    numbered: Vec<String>,
    other_readings: Vec<Names>,
}

impl RegisterPage<'_> {
    fn action(&self) -> String {
        self.class.map_or("/classes/new".to_owned(), |class| format!("{}/pupils/new", class.path()))
    }
}

/// What was typed or pasted for the names.
fn typed(form: &Form) -> String {
    let bytes = form.bytes("names");
    String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TYPED_BYTES)]).into_owned()
}

/// The names in a form that shows one on each line. Any past twice a class's are dropped, which is still too many.
fn lines(form: &Form) -> Vec<String> {
    typed(form).lines().filter(|line| !line.trim().is_empty()).take(2 * MAX_PUPILS).map(str::to_owned).collect()
}

#[post("/classes/new")]
async fn read_for_new_class(frame: Frame, teacher: Player) -> Result<HttpResponse> {
    require_teacher(&teacher)?;
    answer(frame, &teacher, None).await
}

#[post("/classes/{id}/pupils/new")]
async fn read_for_class(frame: Frame, Teaching(teacher, class): Teaching) -> Result<HttpResponse> {
    class.refuse_if_archived()?;
    answer(frame, &teacher, Some(&class)).await
}

async fn answer(mut frame: Frame, teacher: &Player, class: Option<&ClassRow>) -> Result<HttpResponse> {
    let form = frame.form.clone();
    let has_register = form.file("file").is_some() || !lines(&form).is_empty();
    // A class can begin with nobody, so that its pupils add themselves.
    let wants_saving = form.text("action") == "save" || (class.is_none() && !has_register);
    if wants_saving {
        match save(&frame, teacher, class).await {
            Ok(answer) => return Ok(answer),
            Err(failure) => frame.refusal = Some(failure),
        }
    }
    let preview = match preview(&frame, teacher, class).await {
        Ok(preview) => Some(preview),
        Err(failure) => {
            frame.refusal.get_or_insert(failure);
            None
        }
    };
    render(&frame, &RegisterPage { frame: &frame, class, preview })
}

async fn save(frame: &Frame, teacher: &Player, class: Option<&ClassRow>) -> Result<HttpResponse> {
    let classes = frame.site.classes();
    let names = pupil_names(&lines(&frame.form))?;
    let class = match class {
        Some(class) => class.clone(),
        None => {
            let class = classes.create(teacher, frame.form.text("name")).await?;
            if names.is_empty() {
                return Ok(frame.site.settings.links.redirect(&format!("{}/pupils", class.path())));
            }
            class
        }
    };
    let batch = CardBatch::new(teacher);
    classes.add_pupils(teacher, &class, &names, &batch).await?;
    Ok(show_new_cards(&frame.request, &class, &batch))
}

async fn preview(frame: &Frame, teacher: &Player, class: Option<&ClassRow>) -> Result<RegisterPreview> {
    let form = &frame.form;
    let mut readings = match form.text("action") {
        // These names have been read already, and are taken as they stand.
        "save" | "choose" => vec![Names { source: form.text("source").to_owned(), names: lines(form) }],
        _ => read(frame, teacher).await?,
    };
    let chosen = readings.remove(0);
    let roster = match class {
        Some(class) => frame.site.classes().roster(class).await?,
        None => Vec::new(),
    };
    let mut in_use = NamesInUse::among(&roster);
    let names: Vec<String> = chosen.names.iter().map(|name| in_use.take(name)).collect();
    let changed = names.iter().zip(&chosen.names).filter(|(name, wanted)| name != wanted);
    let numbered = changed.map(|(name, _)| name.clone()).collect();
    Ok(RegisterPreview { source: chosen.source, names, numbered, other_readings: readings })
}

async fn read(frame: &Frame, teacher: &Player) -> Result<Vec<Names>> {
    let (field, bytes) = match frame.form.file("file") {
        Some(file) => ("file", file.data.clone()),
        None => ("names", frame.form.bytes("names")),
    };
    let job = move |budget: &Budget| register::read(&bytes, budget);
    let readings = frame.site.work.run_growing(teacher.owner(), READING_ALLOWANCE, job).await?.release();
    readings.map_err(|error| Failure::new(Kind::Invalid, "unreadable_list", error.detail).about(field))
}
