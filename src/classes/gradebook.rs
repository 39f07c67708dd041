//! A class's pupils by its assignments.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::Classes;
use super::marks::{Assignment, Mark};
use super::roster::Pupil;
use super::store::classes::ClassRow;
use crate::base::clock::Clock;
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::web::site::SiteData;
use crate::web::stream::Streamed;

/// The most that a mark takes, as it is read and as it is written.
const BYTES_PER_MARK: usize = 250;

/// Every pupil's mark at every assignment.
#[derive(Serialize, ToSchema)]
pub struct Gradebook {
    /// The columns, oldest first.
    pub assignments: Vec<Assignment>,
    /// The rows, by name.
    pub pupils: Vec<GradebookRow>,
}

#[derive(Serialize, ToSchema)]
pub struct GradebookRow {
    #[serde(flatten)]
    pub pupil: Pupil,
    /// One for each assignment.
    pub marks: Vec<Mark>,
}

impl Classes {
    pub(super) async fn gradebook(&self, class: &ClassRow) -> Result<Gradebook> {
        let now = self.store.clock.now();
        let rows = self.store.assignments_of(&class.id).await?;
        let assignments: Vec<Assignment> = rows.iter().map(|row| Assignment::of(row, now)).collect();
        let blank = |pupil| GradebookRow { pupil, marks: vec![Mark::NOT_SET; assignments.len()] };
        let mut pupils: Vec<GradebookRow> = self.pupils(class).await?.into_iter().map(blank).collect();

        let column_of: HashMap<_, _> = rows.iter().enumerate().map(|(index, row)| (row.number, index)).collect();
        let row_of: HashMap<_, _> = pupils.iter().enumerate().map(|(index, row)| (row.pupil.id, index)).collect();
        for mark in self.store.marks_of_class(&class.id).await? {
            // A pupil who has moved to another class has marks here, and no row.
            if let (Some(&row), Some(&column)) = (row_of.get(&mark.player_id), column_of.get(&mark.assignment)) {
                pupils[row].marks[column] = Mark::of(&mark, &assignments[column]);
            }
        }
        Ok(Gradebook { assignments, pupils })
    }

    /// Reserves the memory for an answer that holds a class's gradebook.
    pub(super) async fn admit_gradebook(
        &self,
        site: &SiteData,
        teacher: &Player,
        class: &ClassRow,
    ) -> Result<Streamed> {
        let marks = self.store.gradebook_size(&class.id).await?;
        Streamed::admit_whole(site, teacher.owner(), marks as usize * BYTES_PER_MARK).await
    }
}

impl Gradebook {
    /// The rows of a spreadsheet, the first of which names the columns.
    pub fn table(&self, clock: &Clock) -> Vec<Vec<String>> {
        let mut header = vec!["pupil".to_owned()];
        for assignment in &self.assignments {
            let date = assignment.opens_at.to_zoned_datetime(clock.zone()).date();
            header.push(match assignment.out_of {
                Some(out_of) => format!("{} ({date}, out of {out_of})", assignment.title),
                None => format!("{} ({date})", assignment.title),
            });
        }
        let mut table = vec![header];
        for row in &self.pupils {
            let mut cells = vec![row.pupil.name.clone()];
            cells.extend(row.marks.iter().zip(&self.assignments).map(|(mark, assignment)| cell(mark, assignment)));
            table.push(cells);
        }
        table
    }
}

fn cell(mark: &Mark, assignment: &Assignment) -> String {
    match mark.mark {
        Some(earned) if mark.is_settled(assignment) => earned.to_string(),
        Some(earned) => format!("{earned} so far"),
        None if mark.is_done() => "to mark".to_owned(),
        None if mark.missing => "missing".to_owned(),
        None => String::new(),
    }
}
