//! The notes that a reader keeps with a story.

use super::Stories;
use crate::base::failure::{Failure, Result};
use crate::base::player::Player;
use crate::base::text;

pub const MAX_NOTES_CHARS: usize = 10_000;
const MAX_STORIES_WITH_NOTES: i64 = 200;

/// What stands for some notes in the form that changes them.
pub fn revision_of(notes: &str) -> String {
    text::digest(notes)
}

impl Stories {
    /// Stores a reader's notes, and returns them as they now are. If `based_on` is given and they have been changed
    /// elsewhere since that revision, the lines that only the other text has are kept too.
    pub async fn put_notes(&self, reader: &Player, story: &str, typed: &str, based_on: Option<&str>) -> Result<String> {
        let typed = typed.replace("\r\n", "\n").replace('\0', "");
        let typed = typed.trim_end();
        if typed.chars().count() > MAX_NOTES_CHARS {
            let detail = format!("Your notes on a story can have {MAX_NOTES_CHARS} characters at most.");
            return Err(Failure::invalid(detail).about("notes"));
        }
        self.require_room(reader, typed.len()).await?;
        let change = |stored: String| match based_on {
            Some(revision) if revision != revision_of(&stored) => with_other_lines(typed, &stored),
            _ => typed.to_owned(),
        };
        let quota = |count| self.limiter.limits.check_quota(count, MAX_STORIES_WITH_NOTES, "stories' notes");
        Ok(self.store.change_notes(reader.id, story, change, quota).await?)
    }
}

/// The result may be over the limit, but only so far, however often this is done.
fn with_other_lines(typed: &str, other: &str) -> String {
    let own: std::collections::HashSet<&str> = typed.lines().collect();
    let lines: Vec<&str> = typed.lines().chain(other.lines().filter(|line| !own.contains(line))).collect();
    lines.join("\n").chars().take(2 * MAX_NOTES_CHARS + 1).collect()
}
