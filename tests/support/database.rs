//! A database of a test's own: a SQLite file or, with `PARLOUR_TEST_DATABASE` set to a URL, one in PostgreSQL.

use std::path::PathBuf;
use std::sync::Arc;

use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;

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
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

/// The start of a statement that can select from `numbers`, whose column `n` goes from 1 to `count`.
pub fn numbers(count: usize) -> String {
    format!("WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})")
}

fn execute(url: &str, sql: &str) {
    block_on(async {
        let mut connection = AnyConnection::connect(url).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    });
}
