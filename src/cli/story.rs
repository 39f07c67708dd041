//! `parlour story`: the checker, and the site's shelf.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Subcommand;
use parlour_reading::MAX_FILE_BYTES;

use super::read_only::ReadOnlyDatabase;
use super::story_check::Check;
use super::story_file::is_built_in;
use super::{Database, Result, block_on, read_file};
use crate::admin::{AuditLog, LogEntry};
use crate::base::clock::Clock;
use crate::base::limits::Limits;
use crate::base::work::Scheduler;
use crate::db::Store;
use crate::db::address::Address;
use crate::db::open::IfNew;
use crate::server::features;
use crate::stories::{Stories, StoryFile};

#[derive(Subcommand)]
pub enum Task {
    /// Find stories' mistakes, prove that each can be won from everywhere, and count its obstacles
    Check(Check),
    /// Put a story on the site's shelf, in place of any there with the same title, and print its id
    Add {
        /// A file of TOML, Z-code, Glulx or Blorb
        file: PathBuf,
        /// A title for Z-code or Glulx. The default is a Blorb file's own, or else the file's name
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
            Self::Check(check) => check.run(),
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
