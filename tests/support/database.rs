//! A database of a test's own: a SQLite file or, with `PARLOUR_TEST_DATABASE` set to a URL, one in PostgreSQL.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use sqlx::migrate::Migrator;
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;

pub struct Database {
    pub address: String,
    /// A server's working folder, which is deleted when the test ends.
    pub folder: TempDir,
}

impl Database {
    /// A database that is ready for a new site. In PostgreSQL it has its tables already, which saves migrating it.
    pub fn new() -> Arc<Self> {
        match postgres_url() {
            Some(server) => Self::in_postgres(&server, migrated_template(&server)),
            None => Self::sqlite(),
        }
    }

    /// A database with no tables, for a test of migrating.
    pub fn bare() -> Arc<Self> {
        match postgres_url() {
            Some(server) => Self::in_postgres(&server, "template0"),
            None => Self::sqlite(),
        }
    }

    /// A SQLite file that does not exist yet. Its name has characters that a URL would treat specially.
    pub fn sqlite() -> Arc<Self> {
        let folder = TempDir::new().unwrap();
        let address = folder.path().join("a game?.db").display().to_string();
        Arc::new(Self { address, folder })
    }

    /// A database that the test has made for itself.
    pub fn at(address: String) -> Arc<Self> {
        Arc::new(Self { address, folder: TempDir::new().unwrap() })
    }

    fn in_postgres(server: &str, template: &str) -> Arc<Self> {
        let name = create_database(server, template);
        Self::at(url_of(server, &name))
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

    /// How many rows a `FROM` clause, with its conditions, gives.
    pub fn count(&self, from: &str) -> i64 {
        self.number(&format!("SELECT COUNT(*) FROM {from}"))
    }

    pub fn number(&self, select: &str) -> i64 {
        block_on(async {
            let mut connection = AnyConnection::connect(&self.url()).await.unwrap();
            let query = sqlx::query_scalar(AssertSqlSafe(select));
            query.fetch_one(&mut connection).await.unwrap()
        })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    sqlx::any::install_default_drivers();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(work)
}

/// The start of a statement that can select from `numbers`, whose column `n` goes from 1 to `count`.
pub fn numbers(count: usize) -> String {
    format!("WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})")
}

fn postgres_url() -> Option<String> {
    std::env::var("PARLOUR_TEST_DATABASE").ok()
}

/// The name of a database that has been migrated and holds nothing else. Each test program makes its own, once.
fn migrated_template(server: &str) -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| {
        let name = create_database(server, "template0");
        block_on(async {
            let migrator = Migrator::new(Path::new("migrations/postgres")).await.unwrap();
            let mut connection = AnyConnection::connect(&url_of(server, &name)).await.unwrap();
            migrator.run(&mut connection).await.unwrap();
            // PostgreSQL copies a database only while nobody is connected to it.
            connection.close().await.unwrap();
        });
        name
    })
}

/// Copies a template, and returns the copy's name.
fn create_database(server: &str, template: &str) -> String {
    let name = format!("parlour_{}", uuid::Uuid::new_v4().simple());
    execute(server, &format!("CREATE DATABASE {name} TEMPLATE {template}"));
    name
}

fn url_of(server: &str, database: &str) -> String {
    let (host, _) = server.rsplit_once('/').unwrap();
    format!("{host}/{database}")
}

fn execute(url: &str, sql: &str) {
    block_on(async {
        let mut connection = AnyConnection::connect(url).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    });
}
