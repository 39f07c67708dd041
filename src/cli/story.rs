//! `parlour story`: the checker, and the site's shelf.

use std::io::{Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Subcommand;
use parlour_fiction::{self as fiction, MAX_STORY_BYTES, Note, Story, Verdict};
use parlour_zmachine::{MAX_FILE_BYTES, is_compiled_story};

use super::read_only::ReadOnlyDatabase;
use super::{Database, Result, block_on, counted, read_file};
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
            Self::Add { file, title, database } => block_on(add(&database.address, &file, title.as_deref())),
            Self::List(database) => block_on(list(&database.address)),
            Self::Remove { id, database } => block_on(remove(&database.address, &id)),
        }
    }
}

async fn add(address: &Address, path: &Path, title: Option<&str>) -> Result {
    let bytes = Arc::from(read_file(path, MAX_FILE_BYTES)?);
    let file_name = path.file_name();
    let file = StoryFile { bytes, title, name: file_name.and_then(|name| name.to_str()) };
    let (store, stories) = open_stories(address, IfNew::Create).await?;
    let entry = LogEntry::new("Shelved a story", format!("the file {}", file_name.unwrap_or_default().display()));
    let shelved = AuditLog::new(&store, None).record(&[entry], stories.shelve(file)).await;
    let story = shelved.map_err(|failure| format!("{}: {failure}", path.display()))?;
    Ok(writeln!(stdout(), "{}\t{}", story.id, story.title)?)
}

async fn list(address: &Address) -> Result {
    let mut database = ReadOnlyDatabase::open(address).await?;
    for (id, title) in database.unowned_stories().await? {
        if !is_built_in(&id) {
            writeln!(stdout(), "{id}\t{title}")?;
        }
    }
    Ok(database.close().await?)
}

async fn remove(address: &Address, id: &str) -> Result {
    let (store, stories) = open_stories(address, IfNew::Refuse).await?;
    let entry = LogEntry::new("Took a story off the shelf", id);
    Ok(AuditLog::new(&store, None).record(&[entry], stories.unshelve(id)).await?)
}

async fn open_stories(address: &Address, if_new: IfNew) -> Result<(Store, Stories)> {
    let store = features::open_store(address, if_new, Clock::default()).await?;
    let stories = Stories::open(store.clone(), Scheduler::default(), Limits::Lifted).await?;
    Ok((store, stories))
}

fn check(name: &str) -> Result {
    let story = load(name)?;
    let report = fiction::check(&story);
    let mut out = stdout();
    print_notes(&mut out, name, "error", &report.mistakes)?;
    print_notes(&mut out, name, "warning", &report.warnings)?;
    writeln!(out, "{}", report.summary())?;
    let has_dead_end = report.verdict == Verdict::DeadEnd;
    let commands = if has_dead_end { &report.dead_end } else { &report.shortest_win };
    if !has_dead_end && !commands.is_empty() {
        writeln!(out, "The shortest win found takes {}:", counted(commands.len(), "command"))?;
    }
    for command in commands {
        writeln!(out, "  {command}")?;
    }
    if report.is_sound() { Ok(()) } else { Err(format!("{name} did not pass").into()) }
}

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

fn read_source(name: &str) -> Result<String> {
    if let Some(story) = BUILT_IN_STORIES.iter().find(|story| story.id == name) {
        return Ok(story.source.to_owned());
    }
    let mut path = PathBuf::from(name);
    if path.is_dir() {
        path.push("story.toml");
    }
    let built_in_ids = BUILT_IN_STORIES.map(|story| story.id).join(", ");
    let file = read_file(&path, MAX_STORY_BYTES)
        .map_err(|error| format!("{error}. The built-in stories are {built_in_ids}."))?;
    if is_compiled_story(&file) {
        return Err(format!("{name} is a compiled story, and only one in TOML can be checked").into());
    }
    Ok(story_text(&file).map_err(|error| format!("{name}: {error}"))?)
}

fn print_notes(out: &mut impl Write, file: &str, severity: &str, notes: &[Note]) -> Result {
    for note in notes {
        writeln!(out, "{file}:{}: {severity}: {}", note.line, note.message)?;
    }
    Ok(())
}
