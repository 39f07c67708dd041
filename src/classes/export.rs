//! A teacher's classes and a pupil's marks, in their export.

use futures_util::stream;
use serde_json::json;

use super::Classes;
use super::marks::Assignment;
use super::store::assignments::AssignmentRow;
use super::store::classes::ClassRow;
use crate::base::clock::timestamp;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::stream::Sink;

impl Classes {
    pub(super) async fn export(&self, player: &Player, sink: &mut Sink) -> Result<()> {
        sink.key("classes").await?;
        let classes = stream::iter(self.of(player).await?.into_iter().map(Ok));
        sink.array_with(classes, async |sink, class| self.export_class(&class, sink).await).await?;

        let own_class = match (&player.class, self.store.application_of(player.id).await?) {
            (Some(id), _) => json!({"name": self.find(id).await?.name}),
            (None, Some(application)) => json!({"name": application.class_name, "waiting_as": application.name}),
            (None, None) => json!(null),
        };
        sink.key("class").await?;
        sink.json(&own_class).await?;
        sink.key("assignments").await?;
        sink.json(&self.tasks_for(player.id).await?).await?;
        sink.key("words").await?;
        sink.json(&self.words_of(player.id).await?).await
    }

    /// A class is written a piece at a time, since a year's answers would not fit in a stream's memory.
    async fn export_class(&self, class: &ClassRow, sink: &mut Sink) -> Result<()> {
        let teachers: Vec<String> = self.teachers(class).await?.into_iter().map(|teacher| teacher.name).collect();
        let fields = json!({
            "id": class.id,
            "name": class.name,
            "created_at": timestamp(class.created_at),
            "archived_at": class.archived_at.map(timestamp),
            "teachers": teachers,
            "applicants": self.applicants(class).await?,
        });
        sink.object_before(&fields, "assignments").await?;
        let assignments = stream::iter(self.store.assignments_of(&class.id).await?.into_iter().map(Ok));
        sink.array_with(assignments, async |sink, row| self.export_assignment(&row, sink).await).await?;
        sink.key("pupils").await?;
        let pupils = stream::iter(self.pupils(class).await?.into_iter().map(Ok));
        sink.array_with(pupils, async |sink, pupil| sink.json(&self.report(pupil).await?).await).await?;
        sink.text('}').await
    }

    async fn export_assignment(&self, row: &AssignmentRow, sink: &mut Sink) -> Result<()> {
        sink.object_before(&Assignment::of(row, self.store.clock.now()), "words").await?;
        sink.json(&self.store.assignment_words(row.number).await?).await?;
        sink.text('}').await
    }
}
