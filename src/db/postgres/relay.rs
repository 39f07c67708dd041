//! Gives `sqlx` a connection that is already open, by having it connect to a port that passes everything on.

use std::io;
use std::net::Ipv4Addr;
use std::pin::pin;

use futures_util::future::{select, try_join};
use sqlx::{AnyConnection, Connection};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader, copy_buf, split};
use tokio::net::{TcpListener, TcpStream};

use super::Stream;
use super::settings::Settings;
use crate::base::text;

/// The most that PostgreSQL takes for a start-up message.
const MAX_STARTUP_BYTES: usize = 10_000;
const BUFFER_BYTES: usize = 64 << 10;

/// Signs in to the server at the far end of a stream.
pub async fn connect_through(server: Box<dyn Stream>, settings: &Settings) -> sqlx::Result<AnyConnection> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    // Any program on this machine could connect first, so `sqlx` proves itself with a secret.
    let secret = text::new_id();
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(&settings.session)
        .extend_pairs([("hostaddr", "127.0.0.1"), ("sslmode", "disable"), ("application_name", &secret)])
        .finish();
    let url = format!("postgres://{}?{query}", listener.local_addr()?);
    let relay = async { Ok(start_relay(listener, server, &secret, settings).await?) };
    let (connection, ()) = try_join(AnyConnection::connect(&url), relay).await?;
    Ok(connection)
}

async fn start_relay(
    listener: TcpListener,
    mut server: Box<dyn Stream>,
    secret: &str,
    settings: &Settings,
) -> io::Result<()> {
    let (mut client, _) = listener.accept().await?;
    client.set_nodelay(true)?;
    let mut startup = Startup::read(&mut client).await?;
    if startup.remove("application_name").as_deref() != Some(secret) {
        return Err(io::Error::other("another program answered in Parlour's place"));
    }
    // PgBouncer refuses this one, and Parlour stores no floats.
    startup.remove("extra_float_digits");
    if let Some(name) = &settings.application_name {
        startup.parameters.push(("application_name".into(), name.clone()));
    }
    server.write_all(&startup.encode()).await?;
    server.flush().await?;
    tokio::spawn(pass_on(client, server));
    Ok(())
}

/// Stops as soon as either side does, so that a server that has stalled leaves nothing behind.
async fn pass_on(mut client: TcpStream, server: Box<dyn Stream>) {
    let (from_client, mut to_client) = client.split();
    let (from_server, mut to_server) = split(server);
    let mut from_client = BufReader::with_capacity(BUFFER_BYTES, from_client);
    let mut from_server = BufReader::with_capacity(BUFFER_BYTES, from_server);
    let requests = pin!(copy_buf(&mut from_client, &mut to_server));
    let answers = pin!(copy_buf(&mut from_server, &mut to_client));
    // `sqlx` finds the connection closed, and reports that.
    select(requests, answers).await;
}

/// A client's first message: its length, the protocol's version, and keys and values that each end with a zero.
struct Startup {
    version: u32,
    parameters: Vec<(String, String)>,
}

impl Startup {
    const HEAD_BYTES: usize = 8;

    async fn read(client: &mut TcpStream) -> io::Result<Self> {
        let length = client.read_u32().await? as usize;
        if !(Self::HEAD_BYTES..=MAX_STARTUP_BYTES).contains(&length) {
            return Err(io::Error::other("the connection's options are too long"));
        }
        let version = client.read_u32().await?;
        let mut body = vec![0; length - Self::HEAD_BYTES];
        client.read_exact(&mut body).await?;
        let body = String::from_utf8_lossy(&body);
        let words: Vec<&str> = body.split('\0').collect();
        let pairs = words.chunks_exact(2).take_while(|pair| !pair[0].is_empty());
        Ok(Self { version, parameters: pairs.map(|pair| (pair[0].into(), pair[1].into())).collect() })
    }

    fn remove(&mut self, key: &str) -> Option<String> {
        let place = self.parameters.iter().position(|(name, _)| name == key)?;
        Some(self.parameters.remove(place).1)
    }

    fn encode(&self) -> Vec<u8> {
        let mut body: String = self.parameters.iter().map(|(key, value)| format!("{key}\0{value}\0")).collect();
        body.push('\0');
        let length = (Self::HEAD_BYTES + body.len()) as u32;
        [&length.to_be_bytes(), &self.version.to_be_bytes(), body.as_bytes()].concat()
    }
}
