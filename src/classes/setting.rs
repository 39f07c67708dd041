//! What the forms that set work share, whatever its kind: its title, its times, and whom it is for.

use std::ops::RangeInclusive;

use super::store::assignments::AssignmentDraft;
use super::store::classes::ClassRow;
use super::{AssignmentRequest, Pupil};
use crate::base::failure::{Failure, Result};
use crate::base::locale::Message;
use crate::base::player::Player;
use crate::web::frame::Frame;

/// The class that work is being set for, and the choices that its form offers.
pub struct SettingForm {
    pub class: ClassRow,
    pub pupils: Vec<Pupil>,
    /// The teacher's other classes, which can be set the same work.
    pub other_classes: Vec<ClassRow>,
}

impl SettingForm {
    pub async fn open(frame: &Frame, teacher: &Player, class: &str) -> Result<Self> {
        let classes = frame.site.classes();
        let class = classes.taught_by(teacher, class).await?;
        let mut other_classes = classes.of(teacher).await?;
        other_classes.retain(|other| other.id != class.id && !other.is_archived());
        Ok(Self { pupils: classes.pupils(&class).await?, class, other_classes })
    }

    /// A draft for each class that the posted form names.
    pub async fn drafts(&self, frame: &Frame, teacher: &Player, kind: &'static str) -> Result<Vec<AssignmentDraft>> {
        let form = &frame.form;
        let classes = frame.site.classes();
        let pupils: Vec<_> = form.texts("pupil").filter_map(|id| id.parse().ok()).collect();
        let mut request = AssignmentRequest {
            title: form.has("title").then(|| form.text("title").to_owned()),
            opens_at: frame.sent_time("opens_at")?,
            closes_at: frame.sent_time("closes_at")?,
            pupils: Some(pupils).filter(|pupils| !pupils.is_empty()),
        };
        let mut drafts = vec![classes.draft(&self.class, kind, &request).await?];
        request.pupils = None;
        for id in form.texts("also") {
            let other = classes.taught_by(teacher, id).await?;
            drafts.push(classes.draft(&other, kind, &request).await?);
        }
        Ok(drafts)
    }

    /// The path of the page that shows what has been set.
    pub fn path_after(drafts: &[AssignmentDraft]) -> String {
        match drafts {
            [only] => format!("/assignments/{}", only.id),
            _ => "/".to_owned(),
        }
    }
}

/// Refuses an option that has been given a value outside its range.
pub fn require_within(field: &'static str, value: Option<u32>, range: RangeInclusive<u32>) -> Result<()> {
    if value.is_none_or(|value| range.contains(&value)) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    let refusal = Failure::invalid(format!("`{field}` is wrong: it goes from {least} to {most}."));
    Err(refusal.with_message(Message::new("error-range").with("least", least).with("most", most)).about(field))
}
