//! The command line: serving, the terminal games, the story checker, and administration.

mod admin;
mod backups;
mod compiled;
mod fiction;
mod hangman;
mod parsing;
mod players;
mod read_only;
mod scores;
mod serve;
mod story;
mod story_check;
mod story_file;
mod terminal;

use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::db::address::Address;

/// Any failure of a command, which is shown as one line.
type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// A self-hosted games site: hangman, Space Invasion and interactive fiction. With no command, it serves.
#[derive(Parser)]
#[command(name = "parlour", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the site
    Serve(serve::Serve),
    /// Play hangman in the terminal
    Hangman(hangman::Play),
    /// Play a story in the terminal
    Fiction(fiction::Play),
    /// Check a story, or keep the site's shelf
    #[command(subcommand)]
    Story(story::Task),
    /// Write a consistent copy of a SQLite database, which may be in use
    Backup {
        /// The file to create
        file: PathBuf,
        #[command(flatten)]
        database: Database,
    },
    /// Check a backup, and put it in the place of a SQLite database, which is kept under another name
    Restore {
        /// The backup
        file: PathBuf,
        #[command(flatten)]
        database: Database,
    },
    /// Copy a SQLite database into an empty PostgreSQL one
    Copy {
        /// The SQLite file
        from: Address,
        /// A postgres:// URL
        to: Address,
    },
    /// List, add, reset or remove accounts
    #[command(subcommand)]
    Players(players::Task),
    /// List or remove scores
    #[command(subcommand)]
    Scores(scores::Task),
}

#[derive(Args)]
struct Database {
    /// A SQLite file, or a postgres:// URL
    #[arg(long = "database", env = "PARLOUR_DATABASE", hide_env_values = true, default_value = "parlour.db")]
    address: Address,
}

/// Runs the command that the process was given.
pub fn run() -> ExitCode {
    let arguments = parsing::arguments::<Arguments>();
    let outcome = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(serve) => block_on(serve.run()),
        Command::Hangman(play) => play.run(),
        Command::Fiction(play) => play.run(),
        Command::Story(task) => task.run(),
        Command::Backup { file, database } => block_on(backups::back_up(&database.address, &file)),
        Command::Restore { file, database } => block_on(backups::restore(&file, &database.address)),
        Command::Copy { from, to } => block_on(backups::copy(&from, &to)),
        Command::Players(task) => block_on(task.run()),
        Command::Scores(task) => block_on(task.run()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, `head` perhaps, has seen enough.
        Err(error) if is_broken_pipe(error.as_ref()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("parlour: {error}");
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &(dyn Error + 'static)) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn block_on(command: impl Future<Output = Result>) -> Result {
    actix_web::rt::System::new().block_on(command)
}

/// Reads a file, but no more than one byte past `limit`, which is enough for its reader to refuse it.
fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let explain = |error: io::Error| format!("cannot read {}: {error}", path.display());
    let file = File::open(path).map_err(explain)?;
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(explain)?;
    Ok(bytes)
}

/// A count with its noun, such as `1 phrase` or `2 phrases`.
fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
