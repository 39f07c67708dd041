//! `parlour story check`.

use std::io::{Write, stderr, stdout};
use std::path::Path;

use clap::Subcommand;

use super::{Result, read_file};
use crate::games::fiction::{self, MAX_STORY_BYTES, Note, Story, Verdict};
use crate::stories::{BUILT_IN_STORIES, story_text};

#[derive(Subcommand)]
pub enum Task {
    /// Find a story's mistakes, and prove that it can be won from everywhere
    Check {
        /// A built-in story or a file
        story: String,
    },
}

impl Task {
    pub fn run(self) -> Result {
        let Self::Check { story: name } = self;
        let (report, mut out) = (fiction::check(&load(&name)?), stdout());
        list(&mut out, &name, "error", &report.mistakes)?;
        list(&mut out, &name, "warning", &report.warnings)?;
        writeln!(out, "{}", report.summary())?;
        let commands = if report.verdict == Verdict::DeadEnd { &report.dead_end } else { &report.shortest_win };
        if report.verdict != Verdict::DeadEnd && !commands.is_empty() {
            writeln!(out, "A shortest win takes {} commands:", commands.len())?;
        }
        commands.iter().try_for_each(|command| writeln!(out, "  {command}"))?;
        if report.is_sound() { Ok(()) } else { Err(format!("{name} did not pass").into()) }
    }
}

/// Loads a built-in story, a file or a folder's `story.toml`, and lists its mistakes if it has any.
pub fn load(name: &str) -> Result<Story> {
    let source = match BUILT_IN_STORIES.iter().find(|story| story.id == name) {
        Some(story) => story.source.to_owned(),
        None => {
            let path = Path::new(name);
            let file =
                read_file(&if path.is_dir() { path.join("story.toml") } else { path.to_owned() }, MAX_STORY_BYTES);
            let ids = BUILT_IN_STORIES.map(|story| story.id).join(" and ");
            let file = file.map_err(|error| format!("{error}. The built-in stories are {ids}."))?;
            story_text(&file).map_err(|error| format!("{name}: {error}"))?
        }
    };
    Story::load(&source).or_else(|mistakes| {
        list(&mut stderr(), name, "error", &mistakes)?;
        Err(format!("{name} has mistakes").into())
    })
}

fn list(out: &mut impl Write, file: &str, kind: &str, notes: &[Note]) -> Result {
    Ok(notes.iter().try_for_each(|note| writeln!(out, "{file}:{}: {kind}: {}", note.line, note.message))?)
}
