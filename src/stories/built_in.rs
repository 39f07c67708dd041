//! The stories that are compiled in. They are stored too, so that a game outlives the release that it began on.

use super::Format;
use super::store::versions::{NewVersion, StoryRow};
use crate::base::failure::Result;
use crate::base::text;
use crate::db::Store;

/// A story that comes with Parlour.
pub struct BuiltInStory {
    /// Its folder under `content/stories`.
    pub id: &'static str,
    /// The title that its file gives.
    pub title: &'static str,
    pub source: &'static str,
}

/// The built-in stories, the default first.
pub const BUILT_IN_STORIES: [BuiltInStory; 3] = [
    BuiltInStory {
        id: "stopped-minute",
        title: "The Stopped Minute",
        source: include_str!("../../content/stories/stopped-minute/story.toml"),
    },
    BuiltInStory {
        id: "lost-kite",
        title: "The Lost Kite",
        source: include_str!("../../content/stories/lost-kite/story.toml"),
    },
    BuiltInStory {
        id: "puddocks-count",
        title: "Mrs Puddock's Count",
        source: include_str!("../../content/stories/puddocks-count/story.toml"),
    },
];

/// Stores the built-in stories, and returns them in order.
pub async fn install(store: &Store) -> Result<Vec<StoryRow>> {
    let mut rows = Vec::new();
    for BuiltInStory { id, title, source } in BUILT_IN_STORIES {
        let version_id = text::digest(source);
        let row = StoryRow {
            id: id.into(),
            owner_id: None,
            title: title.into(),
            format: Format::Toml.id().into(),
            version_id,
            report: None,
            created_at: store.clock.now(),
            assignment: None,
        };
        let stored = store.story(id).await?;
        if stored.is_none_or(|stored| stored.version_id != row.version_id) {
            store.put_story(&row, NewVersion { source, file: None }).await?;
        }
        rows.push(row);
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_story_has_the_title_that_its_file_gives() {
        for story in BUILT_IN_STORIES {
            assert_eq!(parlour_fiction::Story::load(story.source).unwrap().title, story.title);
        }
    }
}
