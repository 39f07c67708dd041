//! Reading the story that a command names.

use std::io::{Write, stderr};
use std::path::PathBuf;

use parlour_fiction::{MAX_STORY_BYTES, Note, Story};
use parlour_reading::is_compiled_story;

use super::{Result, read_file};
use crate::stories::{BUILT_IN_STORIES, refuse_what_is_no_story, story_text};

/// The name of the story in a folder that has one.
pub const STORY_FILE: &str = "story.toml";

pub fn is_built_in(id: &str) -> bool {
    BUILT_IN_STORIES.iter().any(|story| story.id == id)
}

/// Loads a built-in story, a file or a folder's `story.toml`, and lists its mistakes if it has any.
pub fn load(name: &str) -> Result<Story> {
    let source = read_source(name)?;
    match Story::load(&source) {
        Ok(story) => Ok(story),
        Err(mistakes) => {
            print_notes(&mut stderr(), name, "error", &mistakes)?;
            Err(format!("{name} has mistakes").into())
        }
    }
}

pub fn read_source(name: &str) -> Result<String> {
    if let Some(story) = BUILT_IN_STORIES.iter().find(|story| story.id == name) {
        return Ok(story.source.to_owned());
    }
    let mut path = PathBuf::from(name);
    if path.is_dir() {
        path.push(STORY_FILE);
    }
    let built_in_ids = BUILT_IN_STORIES.map(|story| story.id).join(", ");
    let file = read_file(&path, MAX_STORY_BYTES)
        .map_err(|error| format!("{error}. The built-in stories are {built_in_ids}."))?;
    if is_compiled_story(&file) {
        return Err(format!("{name} is a compiled story, and only one in TOML can be checked").into());
    }
    let source = story_text(&file).map_err(|error| format!("{name}: {error}"))?;
    refuse_what_is_no_story(&source).map_err(|error| format!("{name}: {error}"))?;
    Ok(source)
}

pub fn print_notes(out: &mut impl Write, file: &str, severity: &str, notes: &[Note]) -> Result {
    for note in notes {
        writeln!(out, "{file}:{}: {severity}: {}", note.line, note.message)?;
    }
    Ok(())
}
