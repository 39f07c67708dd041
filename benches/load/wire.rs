//! The least HTTP that will do, since the load generator shares its two cores with the server.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// A request, ready to send.
pub fn post(path: &str, token: &str, body: &str) -> String {
    let head = format!("POST /api/v1/{path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}");
    format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

/// A request for a page, or the sending of its form.
pub fn page(path: &str, token: &str, form: Option<&str>) -> String {
    let head = format!(
        "{} {path} HTTP/1.1\r\nHost: bench\r\nCookie: parlour={token}",
        if form.is_some() { "POST" } else { "GET" }
    );
    let form = form.unwrap_or_default();
    format!("{head}\r\nAccept-Encoding: identity\r\nContent-Length: {}\r\n\r\n{form}", form.len())
}

/// One connection, kept alive.
pub struct Wire {
    stream: TcpStream,
    buffer: Vec<u8>,
}

impl Wire {
    pub async fn to(url: &str) -> Self {
        let stream = TcpStream::connect(url.trim_start_matches("http://")).await.expect("a connection");
        Self { stream, buffer: Vec::with_capacity(8192) }
    }

    /// Sends a request whose answer never ends.
    pub async fn open_stream(&mut self, request: &str) {
        self.stream.write_all(request.as_bytes()).await.expect("a request");
    }

    /// Reads more of such an answer. The end of what came before is kept, in case a word was cut in two.
    pub async fn read_on(&mut self) -> Option<()> {
        self.buffer.drain(..self.buffer.len().saturating_sub(32));
        self.buffer.reserve(64 << 10);
        self.stream.read_buf(&mut self.buffer).await.ok().filter(|&read| read > 0).map(drop)
    }

    /// The last whole number that follows a label in what has been read.
    pub fn number_after(&self, label: &str) -> Option<u64> {
        let whole = |rest: &str| rest[..rest.find(|sign: char| !sign.is_ascii_digit())?].parse().ok();
        String::from_utf8_lossy(&self.buffer).split(label).skip(1).filter_map(whole).last()
    }

    /// What follows a label in the last answer's head, up to the end of its line or a semicolon.
    pub fn header_after(&self, label: &str) -> Option<String> {
        let answer = String::from_utf8_lossy(&self.buffer);
        Some(answer.split_once(label)?.1.split([';', '\r']).next()?.to_owned())
    }

    /// The last answer's `id`.
    pub fn id(&self) -> Option<&str> {
        str::from_utf8(&self.buffer).ok()?.split_once(r#""id":""#)?.1.split('"').next()
    }

    /// The first such number in the last answer.
    pub fn first_number_after(&self, label: &str) -> Option<u64> {
        let rest = str::from_utf8(&self.buffer).ok()?.split_once(label)?.1;
        rest[..rest.find(|sign: char| !sign.is_ascii_digit())?].parse().ok()
    }

    /// Sends a request, and returns the status, unless the connection was lost.
    pub async fn send(&mut self, request: &str) -> Option<u16> {
        self.stream.write_all(request.as_bytes()).await.ok()?;
        self.buffer.clear();
        loop {
            self.stream.read_buf(&mut self.buffer).await.ok().filter(|&read| read > 0)?;
            let Some(end) = self.buffer.windows(4).position(|it| it == b"\r\n\r\n") else { continue };
            let head = str::from_utf8(&self.buffer[..end]).ok()?;
            let length: usize = head.lines().find_map(|line| line.strip_prefix("content-length: "))?.parse().ok()?;
            if self.buffer.len() >= end + 4 + length {
                return head.get(9..12)?.parse().ok();
            }
        }
    }
}
