//! A real server on a real database, and a client for its API.
#![allow(dead_code, unused_imports, reason = "each test program uses a different part")]

pub mod abuse;
mod class;
mod client;
pub mod contract;
mod database;
pub mod hard_stories;
mod page;
mod relay;
mod room;
mod spelling;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::sync::Arc;

pub use class::{Assignment, Class, Pupil, WORDS};
pub use client::{Client, PASSWORD, Reply, column, id, together};
pub use database::{Database, block_on, numbers};
pub use page::Page;
pub use relay::Relay;
pub use room::Room;
use serde_json::json;
pub use spelling::{SPELLINGS, spelling_list, word_asked_in};

pub const BINARY: &str = env!("CARGO_BIN_EXE_parlour");

pub struct Server {
    pub url: String,
    pub database: Arc<Database>,
    pub process: Child,
}

impl Server {
    /// A new site with the default settings.
    pub fn start() -> Self {
        Self::on(&Database::new(), &[])
    }

    /// A new site with no rates or quotas, for what a real player could not do in the time.
    pub fn without_limits() -> Self {
        Self::on(&Database::new(), &["--no-rate-limits"])
    }

    pub fn on(database: &Arc<Database>, flags: &[&str]) -> Self {
        Self::launch(Command::new(BINARY), database, flags)
    }

    pub fn launch(mut command: Command, database: &Arc<Database>, flags: &[&str]) -> Self {
        // A benchmark must not spend its time checking answers against the OpenAPI document.
        if cfg!(debug_assertions) {
            client::EXCHANGE_CHECK.get_or_init(|| contract::check);
        }
        let log = std::fs::File::options().create(true).append(true).open(database.file("log")).unwrap();
        command.args(["serve", "--database", &database.address]).args(flags).env("PARLOUR_LISTEN", "127.0.0.1:0");
        command.current_dir(&database.folder).stdout(Stdio::piped()).stderr(log);
        let process = command.spawn().unwrap();
        let mut server = Self { url: String::new(), database: database.clone(), process };

        let mut greeting = String::new();
        BufReader::new(server.process.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let Some(url) = greeting.trim().strip_prefix("Parlour is at ") else {
            panic!("the server did not start: {}", server.log())
        };
        server.url = url.to_owned();
        server
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.database.file("log")).unwrap()
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Sends it a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", self.process.id())]).status().unwrap();
    }

    /// Runs a command on its database, which must succeed. Gives what that printed.
    pub fn command(&self, arguments: &[&str]) -> String {
        let ran = parlour(&[arguments, &["--database", &self.database.address]].concat(), "");
        assert!(ran.status.success(), "{ran:?}");
        text(&ran.stdout).to_owned()
    }

    /// The first admin, who is called `head`.
    pub fn admin(&self) -> Client {
        let printed = self.command(&["players", "add", "head", "--admin"]);
        let password = printed.split_whitespace().last();
        self.anonymous().enter("tokens", json!({"name": "head", "password": password}))
    }

    pub fn client(&self, token: &str) -> Client {
        Client::new(&self.url, token)
    }

    pub fn anonymous(&self) -> Client {
        self.client("")
    }

    pub fn guest(&self) -> Client {
        self.anonymous().enter("guests", json!({}))
    }

    pub fn member(&self, name: &str) -> Client {
        self.anonymous().enter("users", json!({"name": name, "password": PASSWORD}))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Runs `parlour` to its end.
pub fn parlour(arguments: &[&str], input: &str) -> Output {
    parlour_in(Path::new("."), arguments, input)
}

pub fn parlour_in(folder: &Path, arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(BINARY);
    command.args(arguments).current_dir(folder);
    run_with_input(command, input)
}

pub fn run_with_input(mut command: Command, input: &str) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that fails early does not read its input.
    drop(child.stdin.take().unwrap().write_all(input.as_bytes()));
    child.wait_with_output().unwrap()
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
