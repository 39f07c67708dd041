//! Setting a story to write.

use async_trait::async_trait;
use parlour_fiction::Counts;
use serde::Deserialize;
use serde_json::Value;

use super::{KIND, paragraphs};
use crate::base::failure::Result;
use crate::base::player::Player;
use crate::classes::store::assignments::{AssignmentDraft, AssignmentRow};
use crate::classes::{AssignmentKind, AssignmentLinks, KindInfo, require_within};
use crate::sessions::Hosted;
use crate::stories::StoriesFeature;
use crate::stories::hosting::StoryGame;
use crate::web::extract::from_json;
use crate::web::site::Site;

pub const DEFAULT_OUT_OF: u32 = 10;
pub const MAX_OUT_OF: u32 = 1000;
/// As many places as a story can have.
pub const MAX_COUNT: u32 = 200;
pub const MAX_BRIEF_CHARS: usize = 5000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoryOptions {
    pub brief: Option<String>,
    pub rubric: Option<RubricOptions>,
    pub out_of: Option<u32>,
}

/// What is left out is as in the classic rubric.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RubricOptions {
    pub places: Option<u32>,
    pub obstacles: Option<u32>,
    pub items: Option<u32>,
}

#[async_trait(?Send)]
impl AssignmentKind for StoriesFeature {
    fn info(&self) -> KindInfo {
        KindInfo {
            id: KIND,
            name: "A story to write",
            can_reopen: true,
            form_path: |class| format!("/fiction/assignments/new?class={class}"),
            form_label: "assign-story",
            makes_lists: false,
            tab: None,
        }
    }

    fn is_turned_on(&self, site: &Site) -> bool {
        site.settings.has(StoryGame::ID.0)
    }

    async fn set(&self, site: &Site, teacher: &Player, draft: &AssignmentDraft, options: Value) -> Result<()> {
        assign(site, teacher, draft, &from_json(options.to_string().as_bytes())?).await
    }

    fn links(&self, assignment: &AssignmentRow) -> Option<AssignmentLinks> {
        let path = assignment.path();
        Some(AssignmentLinks {
            pupil: format!("{path}/submission"),
            screen: None,
            results: format!("{path}/submissions"),
            results_label: "Read and mark the stories",
        })
    }
}

pub async fn assign(site: &Site, teacher: &Player, draft: &AssignmentDraft, options: &StoryOptions) -> Result<()> {
    teacher.require_uploader()?;
    require_within("out_of", options.out_of, 1..=MAX_OUT_OF)?;
    let brief = paragraphs(options.brief.as_deref().unwrap_or_default(), "A brief", MAX_BRIEF_CHARS);
    let brief = brief.map_err(|failure| failure.about("text"))?;
    let wanted = options.rubric.unwrap_or_default();
    let least = |field: &'static str, given: Option<u32>, classic: usize| {
        require_within(field, given, 0..=MAX_COUNT).map(|()| given.map_or(classic, |count| count as usize))
    };
    let classic = Counts::CLASSIC_RUBRIC;
    let rubric = Counts {
        places: least("places", wanted.places, classic.places)?,
        obstacles: least("obstacles", wanted.obstacles, classic.obstacles)?,
        items: least("items", wanted.items, classic.items)?,
    };
    let out_of = options.out_of.unwrap_or(DEFAULT_OUT_OF);
    Ok(site.store.add_brief(draft, &brief, rubric, out_of.into()).await?)
}
