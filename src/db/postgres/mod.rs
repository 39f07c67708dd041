//! Connecting to PostgreSQL as its own client, libpq, would.
//!
//! `sqlx` cannot be told which certificates to accept, and sends a start-up parameter that PgBouncer refuses. So
//! Parlour opens each connection itself, and has `sqlx` talk through it.

mod relay;
mod settings;
mod tls;

use std::io;

use sqlx::AnyConnection;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

use settings::{Endpoint, Settings, SslMode};
use tls::Tls;

/// PostgreSQL's code for a connection that `pg_hba.conf` does not allow.
const NOT_ALLOWED: &str = "28000";

/// A connection to the server, encrypted or not.
trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

#[derive(Clone, Copy)]
enum Encryption {
    Off,
    IfOffered,
    Required,
}

/// A PostgreSQL server, and how it is to be reached.
pub struct Server {
    settings: Settings,
    tls: Tls,
}

impl Server {
    /// Reads a URL, and the `PG*` variables for whatever that leaves out.
    pub fn at(url: &str) -> Result<Self, String> {
        let settings = Settings::read(url)?;
        let tls = Tls::new(&settings)?;
        Ok(Self { settings, tls })
    }

    /// Opens a connection. `allow` and `prefer` try the other way if their first choice is turned down.
    pub async fn connect(&self) -> sqlx::Result<AnyConnection> {
        let (first, second) = match self.settings.ssl_mode {
            SslMode::Disable => (Encryption::Off, None),
            SslMode::Allow => (Encryption::Off, Some(Encryption::Required)),
            SslMode::Prefer => (Encryption::IfOffered, Some(Encryption::Off)),
            SslMode::Require | SslMode::VerifyCa | SslMode::VerifyFull => (Encryption::Required, None),
        };
        let error = match self.connect_with(first).await {
            Ok(connection) => return Ok(connection),
            Err(error) => error,
        };
        match second {
            Some(second) if is_turned_down(&error) => self.connect_with(second).await.or(Err(error)),
            _ => Err(error),
        }
    }

    async fn connect_with(&self, encryption: Encryption) -> sqlx::Result<AnyConnection> {
        let stream = match &self.settings.endpoint {
            Endpoint::Socket(path) => open_socket(path).await?,
            Endpoint::Tcp { address, port } => {
                let stream = TcpStream::connect((address.as_str(), *port)).await?;
                stream.set_nodelay(true)?;
                self.tls.negotiate(stream, encryption).await?
            }
        };
        relay::connect_through(stream, &self.settings).await
    }
}

fn is_turned_down(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Database(cause) => cause.code().is_some_and(|code| code == NOT_ALLOWED),
        sqlx::Error::Tls(_) => true,
        _ => false,
    }
}

#[cfg(unix)]
async fn open_socket(path: &std::path::Path) -> io::Result<Box<dyn Stream>> {
    Ok(Box::new(tokio::net::UnixStream::connect(path).await?))
}

#[cfg(not(unix))]
async fn open_socket(_: &std::path::Path) -> io::Result<Box<dyn Stream>> {
    Err(io::Error::other("this system has no Unix sockets; give a host's name"))
}
