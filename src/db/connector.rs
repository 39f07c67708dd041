//! Opening one more connection to a database.

use std::sync::Arc;

use sqlx::{AnyConnection, Connection};

use super::address::Dialect;
use super::postgres;

/// All that is needed to connect. It is cheap to clone.
#[derive(Clone)]
pub enum Connector {
    /// It holds the file's URL.
    Sqlite(Arc<str>),
    Postgres(Arc<postgres::Server>),
}

impl Connector {
    pub fn dialect(&self) -> Dialect {
        match self {
            Self::Sqlite(_) => Dialect::Sqlite,
            Self::Postgres(_) => Dialect::Postgres,
        }
    }

    pub async fn connect(&self) -> sqlx::Result<AnyConnection> {
        match self {
            Self::Sqlite(url) => AnyConnection::connect(url).await,
            Self::Postgres(server) => server.connect().await,
        }
    }
}

/// Shows only the dialect, since the rest can hold a password.
impl std::fmt::Debug for Connector {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.dialect().fmt(out)
    }
}
