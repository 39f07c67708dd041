//! A real server on a real database, and a client for its API.
//!
//! With `PARLOUR_TEST_DATABASE` set to a PostgreSQL URL, each server gets a database of its own there.
#![allow(dead_code, unused_imports, reason = "each test program uses a different part")]

mod client;

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::Arc;

pub use client::{Client, Reply};
use serde_json::json;
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;

pub const PASSWORD: &str = "plum kettle orbit";
pub const BINARY: &str = env!("CARGO_BIN_EXE_parlour");

pub struct Database {
    pub address: String,
    pub folder: TempDir,
}

impl Database {
    pub fn new() -> Arc<Self> {
        let Ok(admin) = std::env::var("PARLOUR_TEST_DATABASE") else { return Self::sqlite() };
        let name = format!("parlour_{}", uuid::Uuid::new_v4().simple());
        execute(&admin, &format!("CREATE DATABASE {name}"));
        Arc::new(Self {
            address: format!("{}/{name}", admin.rsplit_once('/').unwrap().0),
            folder: TempDir::new().unwrap(),
        })
    }

    pub fn sqlite() -> Arc<Self> {
        let folder = TempDir::new().unwrap();
        Arc::new(Self { address: folder.path().join("a game?.db").display().to_string(), folder })
    }

    pub fn is_postgres(&self) -> bool {
        self.address.starts_with("postgres")
    }

    pub fn url(&self) -> String {
        if self.is_postgres() {
            self.address.clone()
        } else {
            format!("sqlite://{}?mode=rwc", self.address.replace('?', "%3F"))
        }
    }

    pub fn execute(&self, sql: &str) {
        execute(&self.url(), sql);
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    sqlx::any::install_default_drivers();
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

fn execute(url: &str, sql: &str) {
    block_on(async {
        let mut connection = AnyConnection::connect(url).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    });
}

pub struct Server {
    pub url: String,
    pub database: Arc<Database>,
    pub process: Child,
}

impl Server {
    pub fn start() -> Self {
        Self::on(&Database::new(), &["--no-rate-limits"])
    }

    pub fn on(database: &Arc<Database>, flags: &[&str]) -> Self {
        Self::launch(Command::new(BINARY), database, flags)
    }

    pub fn launch(mut command: Command, database: &Arc<Database>, flags: &[&str]) -> Self {
        let log = std::fs::File::options().create(true).append(true).open(database.file("log")).unwrap();
        command.args(["serve", "--database", &database.address]).args(flags).env("PARLOUR_LISTEN", "127.0.0.1:0");
        let mut process = command.current_dir(&database.folder).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let mut server = Self { url: String::new(), database: database.clone(), process };
        server.url =
            greeting.trim().strip_prefix("Parlour is at ").unwrap_or_else(|| panic!("{}", server.log())).to_owned();
        server
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.database.file("log")).unwrap()
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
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
    let mut command = Command::new(BINARY);
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that fails early does not read its input.
    drop(child.stdin.take().unwrap().write_all(input.as_bytes()));
    child.wait_with_output().unwrap()
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
