//! What classes add to the front page, to a player's scores, and to the form that deletes an account.

use askama::Template;

use crate::base::clock::{DAY, Millis};
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::classes::marks::Task;
use crate::classes::store::assignments::AssignmentSummary;
use crate::classes::store::classes::ClassRow;
use crate::classes::store::pupils::Application;
use crate::web::feature::SharedPage;
use crate::web::frame::Frame;

/// How many of a teacher's assignments her front page has.
const DUE_SHOWN: i64 = 12;
/// Work stays there for this long after it has closed, since that is when she wants its marks.
const LATELY_DUE: Millis = 3 * DAY;

/// A pupil's assignment, and the path where it is done. It has none if its game or its class has gone.
type LinkedTask = (Task, Option<String>);

#[derive(Template)]
#[template(path = "classes/parts/pupil_home.html")]
struct PupilHome<'a> {
    frame: &'a Frame,
    pupil: &'a Player,
    class: ClassRow,
    homework: Vec<(Task, String)>,
    lessons: Vec<(Task, String)>,
}

#[derive(Template)]
#[template(path = "classes/parts/teacher_home.html")]
struct TeacherHome<'a> {
    frame: &'a Frame,
    classes: Vec<ClassRow>,
    due: Vec<AssignmentSummary>,
    now: Millis,
}

#[derive(Template)]
#[template(path = "classes/parts/waiting.html")]
struct Waiting<'a> {
    frame: &'a Frame,
    application: Application,
}

#[derive(Template)]
#[template(path = "classes/parts/finished.html")]
struct Finished<'a> {
    frame: &'a Frame,
    tasks: Vec<LinkedTask>,
}

#[derive(Template)]
#[template(path = "classes/parts/last_teacher.html")]
struct LastTeacher<'a> {
    frame: &'a Frame,
    classes: Vec<ClassRow>,
}

pub async fn draw(frame: &Frame, page: SharedPage) -> Result<String> {
    let Some(viewer) = &frame.viewer else { return Ok(String::new()) };
    match (page, &viewer.class) {
        (SharedPage::Home, Some(class)) => pupil_home(frame, viewer, class).await,
        (SharedPage::Home, None) if viewer.guest => waiting(frame, viewer).await,
        (SharedPage::Home, None) => teacher_home(frame, viewer).await,
        (SharedPage::Scores, Some(_)) => finished(frame, viewer).await,
        (SharedPage::Deletion, None) => last_teacher(frame, viewer).await,
        (SharedPage::Scores, None) | (SharedPage::Deletion, Some(_)) => Ok(String::new()),
    }
}

fn html(part: &impl Template) -> Result<String> {
    part.render().map_err(Failure::fault)
}

async fn linked_tasks(frame: &Frame, pupil: &Player) -> Result<Vec<LinkedTask>> {
    let with_path = |task: Task| {
        let path = frame.site.assignment_links(&task.row).map(|links| links.pupil);
        (task, path)
    };
    Ok(frame.site.classes().tasks_for(pupil.id).await?.into_iter().map(with_path).collect())
}

fn is_over(task: &Task) -> bool {
    task.assignment.closed || task.mark.is_done()
}

async fn pupil_home(frame: &Frame, pupil: &Player, class: &str) -> Result<String> {
    let class = frame.site.classes().find(class).await?;
    let mut home = PupilHome { frame, pupil, class, homework: Vec::new(), lessons: Vec::new() };
    for (task, path) in linked_tasks(frame, pupil).await? {
        match path {
            Some(path) if task.assignment.live && !task.assignment.closed => home.lessons.push((task, path)),
            Some(path) if !is_over(&task) => home.homework.push((task, path)),
            _ => {}
        }
    }
    html(&home)
}

async fn waiting(frame: &Frame, guest: &Player) -> Result<String> {
    match frame.site.store.application_of(guest.id).await? {
        Some(application) => html(&Waiting { frame, application }),
        None => Ok(String::new()),
    }
}

async fn teacher_home(frame: &Frame, teacher: &Player) -> Result<String> {
    let mut classes = frame.site.classes().of(teacher).await?;
    classes.retain(|class| !class.is_archived());
    if classes.is_empty() {
        return Ok(String::new());
    }
    let now = frame.site.store.clock.now();
    let due = frame.site.store.summaries_of_teacher(teacher.id, now - LATELY_DUE, DUE_SHOWN).await?;
    html(&TeacherHome { frame, classes, due, now })
}

async fn finished(frame: &Frame, pupil: &Player) -> Result<String> {
    let mut tasks = linked_tasks(frame, pupil).await?;
    tasks.retain(|(task, _)| is_over(task));
    html(&Finished { frame, tasks })
}

async fn last_teacher(frame: &Frame, teacher: &Player) -> Result<String> {
    html(&LastTeacher { frame, classes: frame.site.store.classes_taught_alone(teacher.id).await? })
}
