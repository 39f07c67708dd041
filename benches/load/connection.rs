//! The least HTTP that will do, since the load generator shares its two cores with the server.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// A POST to the API, ready to send.
pub fn post(path: &str, token: &str, body: &str) -> String {
    let head = format!("POST /api/v1/{path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}");
    format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

/// A request for a page, or the sending of its form.
pub fn page(path: &str, token: &str, form: Option<&str>) -> String {
    let method = if form.is_some() { "POST" } else { "GET" };
    let head = format!("{method} {path} HTTP/1.1\r\nHost: bench\r\nCookie: parlour={token}");
    let form = form.unwrap_or_default();
    format!("{head}\r\nAccept-Encoding: identity\r\nContent-Length: {}\r\n\r\n{form}", form.len())
}

/// One connection, kept alive.
pub struct Connection {
    stream: TcpStream,
    buffer: Vec<u8>,
}

impl Connection {
    pub async fn to(url: &str) -> Self {
        let stream = TcpStream::connect(url.trim_start_matches("http://")).await.expect("a connection");
        Self { stream, buffer: Vec::with_capacity(8192) }
    }

    /// Sends a request whose answer never ends.
    pub async fn open_stream(&mut self, request: &str) {
        self.stream.write_all(request.as_bytes()).await.expect("a request");
    }

    /// Reads more of a stream, and says whether it is still open.
    pub async fn read_more(&mut self) -> bool {
        // The end of what came before is kept, in case a word was cut in two.
        self.buffer.drain(..self.buffer.len().saturating_sub(32));
        self.buffer.reserve(64 << 10);
        self.read().await
    }

    /// The last whole number that follows a label in what has been read.
    pub fn last_number_after(&self, label: &str) -> Option<u64> {
        String::from_utf8_lossy(&self.buffer).split(label).skip(1).filter_map(leading_number).last()
    }

    /// What follows a label in the last answer's head, up to the end of its line or a semicolon.
    pub fn header_after(&self, label: &str) -> Option<String> {
        let answer = String::from_utf8_lossy(&self.buffer);
        let (_, rest) = answer.split_once(label)?;
        rest.split([';', '\r']).next().map(str::to_owned)
    }

    /// The last answer's `id`.
    pub fn id(&self) -> Option<&str> {
        let (_, rest) = str::from_utf8(&self.buffer).ok()?.split_once(r#""id":""#)?;
        rest.split('"').next()
    }

    /// The number that follows the first use of a label in the last answer.
    pub fn first_number_after(&self, label: &str) -> Option<u64> {
        let (_, rest) = str::from_utf8(&self.buffer).ok()?.split_once(label)?;
        leading_number(rest)
    }

    /// Sends a request, and returns the status, unless the connection was lost.
    pub async fn send(&mut self, request: &str) -> Option<u16> {
        self.stream.write_all(request.as_bytes()).await.ok()?;
        self.buffer.clear();
        while self.read().await {
            let Some(head_end) = self.buffer.windows(4).position(|bytes| bytes == b"\r\n\r\n") else { continue };
            let head = str::from_utf8(&self.buffer[..head_end]).ok()?;
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: "))?;
            let body_length: usize = length.parse().ok()?;
            if self.buffer.len() >= head_end + 4 + body_length {
                let status = head.split(' ').nth(1)?;
                return status.parse().ok();
            }
        }
        None
    }

    async fn read(&mut self) -> bool {
        matches!(self.stream.read_buf(&mut self.buffer).await, Ok(1..))
    }
}

/// The number that a text starts with. `None` if it runs to the text's end, where it may have been cut short.
fn leading_number(text: &str) -> Option<u64> {
    let end = text.find(|sign: char| !sign.is_ascii_digit())?;
    text[..end].parse().ok()
}
