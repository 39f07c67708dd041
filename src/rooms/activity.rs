//! What the server needs to know of an activity, beyond its rules.

use parlour_room::StoredActivity;

use crate::base::failure::Failure;
use crate::classes::store::assignments::{TestTerms, WordRow};
use crate::classes::store::marks::{Answer, WorkStatus};
use crate::web::game::GameId;

/// An activity whose rooms the server can store, cache and list.
pub trait HostedActivity:
    StoredActivity<Move: Send + Sync + 'static, Error: Into<Failure>> + Send + Sync + 'static
{
    const INFO: ActivityInfo;

    /// What is the same in everyone's view. It is worked out once for each version, however many pupils look.
    type Summary: Send + Sync;

    fn summarize(&self) -> Self::Summary;

    /// The id of this room's style, which must be one of those in [`INFO`](Self::INFO).
    fn style(&self) -> &'static str;

    fn title(&self) -> &str;

    /// Roughly how much memory the room and its summary take, which bounds the cache.
    fn memory_bytes(&self) -> usize;

    /// Whether everyone plays at the same time, rather than each in their own.
    fn is_live(&self) -> bool {
        true
    }

    // The methods from here on matter only if the activity can be set for a class.

    /// The words that are played, in the order of [`Answer::place`], and the code of their language.
    fn words(&self) -> (Vec<WordRow>, Option<String>) {
        (Vec::new(), None)
    }

    /// What practice has to know, if the words are a secret until they are answered.
    fn test_terms(&self) -> Option<TestTerms> {
        None
    }

    /// The highest mark, as things stand.
    fn out_of(&self) -> Option<i64> {
        None
    }

    fn work_of(&self, _pupil: &Self::Pupil) -> Work {
        Work::default()
    }
}

/// What a gradebook has of one pupil in a room.
#[derive(Default)]
pub struct Work {
    pub status: WorkStatus,
    /// One for each word that is over for them. Each that is correct earns a mark.
    pub answers: Vec<Answer>,
}

impl Work {
    pub(super) fn mark(&self) -> Option<i64> {
        let correct = self.answers.iter().filter(|answer| answer.is_correct).count();
        (!self.answers.is_empty()).then_some(correct as i64)
    }
}

#[derive(Clone, Copy)]
pub struct ActivityInfo {
    /// Turning this game off takes the activity's rooms out of reach.
    pub game: GameId,
    /// Where the host's pages stand: the listing at this path, and each room under it by its code.
    pub path: &'static str,
    /// The ways in which it can be played. A stored room's style tells which activity it has.
    pub styles: &'static [StyleInfo],
    /// The static files that the projector and the pupil's page load.
    pub stylesheets: &'static [&'static str],
    pub scripts: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub struct StyleInfo {
    /// What the `rooms.style` column holds. No two activities may share one.
    pub id: &'static str,
    /// The key of the message that names it.
    pub name: &'static str,
}

impl ActivityInfo {
    /// The key of the message that names one of its styles.
    pub fn style_name(&self, id: &str) -> Option<&'static str> {
        let style = self.styles.iter().find(|style| style.id == id)?;
        Some(style.name)
    }

    /// The path of a room's page for its host.
    pub fn host_path(&self, code: &str) -> String {
        format!("{}/{code}", self.path)
    }
}
