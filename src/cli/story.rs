//! `parlour story`: the checker, and the site's shelf.

use std::io::{Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Subcommand;
use parlour_fiction::{self as fiction, MAX_STORY_BYTES, Note, Story, Verdict};
use parlour_zmachine::{MAX_FILE_BYTES, is_compiled_story};

use super::reader::Reader;
use super::{Database, Result, block_on, read_file};
use crate::admin::{AuditLog, LogEntry};
use crate::base::clock::Clock;
use crate::base::limits::Limits;
use crate::base::work::Scheduler;
use crate::db::Store;
use crate::db::address::Address;
use crate::db::open::IfNew;
use crate::server::features;
use crate::stories::{BUILT_IN_STORIES, Stories, StoryFile, story_text};

#[derive(Subcommand)]
pub enum Task {
    /// Find a story's mistakes, and prove that it can be won from everywhere
    Check {
        /// A built-in story or a file
        story: String,
    },
    /// Put a story on the site's shelf, in place of any there with the same title, and print its id
    Add {
        /// A file of TOML, Z-code or Blorb
        file: PathBuf,
        /// A title for Z-code. The default is a Blorb file's own, or else the file's name
        #[arg(long)]
        title: Option<String>,
        #[command(flatten)]
        database: Database,
    },
    /// List the stories that have been put on the shelf
    List(Database),
    /// Take a story off the shelf. Games under way go on
    Remove {
        /// Its id, from `parlour story list`
        id: String,
        #[command(flatten)]
        database: Database,
    },
}

impl Task {
    pub fn run(self) -> Result {
        match self {
            Self::Check { story } => check(&story),
            Self::Add { file, title, database } => block_on(async {
                let (bytes, name) = (Arc::<[u8]>::from(read_file(&file, MAX_FILE_BYTES)?), file.file_name());
                let story = StoryFile { bytes, title: title.as_deref(), name: name.and_then(|name| name.to_str()) };
                let (store, stories) = shelf(&database.address, IfNew::Create).await?;
                let entry =
                    LogEntry::new("Shelved a story", format!("the file {}", name.unwrap_or_default().display()));
                let story = AuditLog::new(&store, None).record(&[entry], stories.shelve(story)).await;
                let story = story.map_err(|failure| format!("{}: {failure}", file.display()))?;
                Ok(writeln!(stdout(), "{}\t{}", story.id, story.title)?)
            }),
            Self::List(database) => block_on(async {
                let mut reader = Reader::open(&database.address).await?;
                let mut stories = reader.unowned_stories().await?;
                stories.retain(|(id, _)| BUILT_IN_STORIES.iter().all(|built_in| built_in.id != id));
                stories.iter().try_for_each(|(id, title)| writeln!(stdout(), "{id}\t{title}"))?;
                Ok(reader.close().await?)
            }),
            Self::Remove { id, database } => block_on(async {
                let (store, stories) = shelf(&database.address, IfNew::Refuse).await?;
                let entry = LogEntry::new("Took a story off the shelf", &id);
                Ok(AuditLog::new(&store, None).record(&[entry], stories.unshelve(&id)).await?)
            }),
        }
    }
}

async fn shelf(address: &Address, if_new: IfNew) -> Result<(Store, Stories)> {
    let store = features::open_store(address, if_new, Clock::default()).await?;
    Ok((store.clone(), Stories::open(store, Scheduler::default(), Limits::Lifted).await?))
}

fn check(name: &str) -> Result {
    let (report, mut out) = (fiction::check(&load(name)?), stdout());
    list(&mut out, name, "error", &report.mistakes)?;
    list(&mut out, name, "warning", &report.warnings)?;
    writeln!(out, "{}", report.summary())?;
    let commands = if report.verdict == Verdict::DeadEnd { &report.dead_end } else { &report.shortest_win };
    if report.verdict != Verdict::DeadEnd && !commands.is_empty() {
        writeln!(out, "The shortest win found takes {} commands:", commands.len())?;
    }
    commands.iter().try_for_each(|command| writeln!(out, "  {command}"))?;
    if report.is_sound() { Ok(()) } else { Err(format!("{name} did not pass").into()) }
}

/// Loads a built-in story, a file or a folder's `story.toml`, and lists its mistakes if it has any.
pub fn load(name: &str) -> Result<Story> {
    let source = match BUILT_IN_STORIES.iter().find(|story| story.id == name) {
        Some(story) => story.source.to_owned(),
        None => {
            let path = Path::new(name);
            let file =
                read_file(&if path.is_dir() { path.join("story.toml") } else { path.to_owned() }, MAX_STORY_BYTES);
            let ids = BUILT_IN_STORIES.map(|story| story.id).join(", ");
            let file = file.map_err(|error| format!("{error}. The built-in stories are {ids}."))?;
            if is_compiled_story(&file) {
                return Err(format!("{name} is a compiled story, and only one in TOML can be checked").into());
            }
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
