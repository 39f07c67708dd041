//! Answers that are written as they are sent, so that a long one takes no more memory than a short one.

use std::io::Write;
use std::pin::pin;
use std::time::Duration;

use actix_web::http::header::{Charset, ContentDisposition, DispositionParam, DispositionType, ExtendedValue};
use actix_web::web::Bytes;
use actix_web::{HttpResponse, HttpResponseBuilder, mime};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use jiff::civil::Date;
use parlour_core::spreadsheet::write_csv_rows;
use serde::Serialize;
use tokio::sync::mpsc;

use super::site::SiteData;
use super::tasks::spawn_for_request;
use crate::base::failure::{Failure, Result};
use crate::base::shares::Owner;
use crate::base::work::Lane;

/// The memory that a streamed answer takes: a page from the database, as it is read and as it is written.
pub const STREAM_BYTES: usize = 4 << 20;
/// Enough for a large class's results.
const SMALL_BYTES: usize = 2 << 20;
const PIECE_BYTES: usize = 64 << 10;
/// A client that takes none of an answer for this long is given no more of it.
const PATIENCE: Duration = Duration::from_secs(30);
/// It tells a spreadsheet that a CSV file is UTF-8.
const BYTE_ORDER_MARK: char = '\u{feff}';

enum Piece {
    More(Bytes),
    Last(Bytes),
}

/// An answer that has had its memory reserved, and has yet to be written.
pub struct Streamed {
    _reservation: Box<dyn std::any::Any>,
}

impl Streamed {
    /// Reserves memory for an answer whose writer keeps `extra_bytes` of its own.
    pub async fn admit(site: &SiteData, owner: Owner, extra_bytes: usize) -> Result<Self> {
        let reservation = site.work.admit(owner, Lane::Transfer, STREAM_BYTES + extra_bytes).await?;
        Ok(Self::within(reservation))
    }

    /// Reserves memory for an answer that is made from memory, and takes `bytes` in all. A small one never waits behind
    /// large ones, and draws on the request's own share, which for a guest in a room is the room's.
    pub async fn admit_whole(site: &SiteData, owner: Owner, bytes: usize) -> Result<Self> {
        if bytes > SMALL_BYTES {
            return Self::admit(site, owner, bytes).await;
        }
        let reservation = site.work.admit(Owner::current(), Lane::SmallTransfer, bytes + PIECE_BYTES).await?;
        Ok(Self::within(reservation))
    }

    /// An answer that is made of what has its memory reserved already, such as a form that is shown again.
    pub fn within(reservation: impl std::any::Any) -> Self {
        Self { _reservation: Box::new(reservation) }
    }

    /// Answers with what `write` writes. An early failure is answered as usual. A later one breaks the connection
    /// off, so that half an answer is never taken for the whole.
    pub async fn answer(
        self,
        mut head: HttpResponseBuilder,
        write: impl AsyncFnOnce(&mut Sink) -> Result<()> + 'static,
    ) -> Result<HttpResponse> {
        let (pieces, mut receiver) = mpsc::channel(1);
        spawn_for_request(async move {
            let _reservation = self;
            let mut sink = Sink { buffer: Vec::new(), pieces };
            let last = sink.write_all(write).await;
            // If this fails, the client has gone and there is nobody to tell.
            drop(sink.send(last).await);
        });
        let first = match next_piece(&mut receiver).await? {
            Piece::Last(whole) => return Ok(head.body(whole)),
            Piece::More(first) => first,
        };
        let rest = stream::try_unfold(Some(receiver), async |receiver| {
            let Some(mut receiver) = receiver else { return Ok::<_, Failure>(None) };
            match next_piece(&mut receiver).await? {
                Piece::More(bytes) => Ok(Some((bytes, Some(receiver)))),
                Piece::Last(bytes) => Ok(Some((bytes, None))),
            }
        });
        Ok(head.streaming(stream::iter([Ok(first)]).chain(rest)))
    }
}

async fn next_piece(receiver: &mut mpsc::Receiver<Result<Piece>>) -> Result<Piece> {
    match receiver.recv().await {
        Some(piece) => piece,
        None => Err(Failure::busy("The answer could not be finished. Ask again.")),
    }
}

/// The head of a JSON answer.
pub fn json() -> HttpResponseBuilder {
    let mut head = HttpResponse::Ok();
    head.content_type(mime::APPLICATION_JSON);
    head
}

/// The head of a file to save. Its name is fixed, so that no user's text reaches a header.
pub fn download(name: &'static str, media: mime::Mime) -> HttpResponseBuilder {
    let mut head = HttpResponse::Ok();
    head.content_type(media).insert_header(ContentDisposition::attachment(name));
    head
}

/// The head of a CSV file that is named for a user's title and a date, such as `Year 4 2027-01-08.csv`.
pub fn csv_download(title: &str, date: Date) -> HttpResponseBuilder {
    let words: Vec<&str> = title.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = format!("{} {date}.csv", words.join(" ")).trim_start().to_owned();
    // Not every program reads a name that is not ASCII, so it is given both ways.
    let mut parameters = vec![DispositionParam::Filename(name.replace(|sign: char| !sign.is_ascii(), "_"))];
    if !name.is_ascii() {
        let value = ExtendedValue { charset: Charset::Ext("UTF-8".into()), language_tag: None, value: name.into() };
        parameters.push(DispositionParam::FilenameExt(value));
    }
    let mut head = HttpResponse::Ok();
    head.content_type(mime::TEXT_CSV_UTF_8);
    head.insert_header(ContentDisposition { disposition: DispositionType::Attachment, parameters });
    head
}

/// Where an answer is written.
pub struct Sink {
    buffer: Vec<u8>,
    pieces: mpsc::Sender<Result<Piece>>,
}

impl Sink {
    /// Writes text as it is.
    pub async fn text(&mut self, text: impl std::fmt::Display) -> Result<()> {
        write!(self.buffer, "{text}").map_err(Failure::fault)?;
        self.flush_if_full().await
    }

    /// Writes the bytes of a file, as they come.
    pub async fn bytes(&mut self, pieces: impl Stream<Item = Result<Vec<u8>>>) -> Result<()> {
        let mut pieces = pin!(pieces);
        while let Some(piece) = pieces.try_next().await? {
            self.buffer.extend(piece);
            self.flush_if_full().await?;
        }
        Ok(())
    }

    /// Writes a JSON value.
    pub async fn json(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.buffer, value)?;
        self.flush_if_full().await
    }

    /// Writes a JSON object that has fields, and leaves it open for more.
    pub async fn open_object(&mut self, fields: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.buffer, fields)?;
        self.buffer.pop();
        Ok(())
    }

    /// Writes a JSON object that has fields, and leaves it open for the value of one more.
    pub async fn object_before(&mut self, fields: &impl Serialize, key: &str) -> Result<()> {
        self.open_object(fields).await?;
        self.key(key).await
    }

    /// Writes the key of one more field of an object that is open.
    pub async fn key(&mut self, key: &str) -> Result<()> {
        self.text(format_args!(",\"{key}\":")).await
    }

    /// Writes a JSON array.
    pub async fn array(&mut self, items: impl Stream<Item = Result<impl Serialize>>) -> Result<()> {
        self.array_with(items, async |sink, item| sink.json(&item).await).await
    }

    /// Writes a JSON array, and has `write` write each item.
    pub async fn array_with<Item>(
        &mut self,
        items: impl Stream<Item = Result<Item>>,
        write: impl AsyncFn(&mut Self, Item) -> Result<()>,
    ) -> Result<()> {
        let mut items = pin!(items);
        let mut is_first = true;
        self.buffer.push(b'[');
        while let Some(item) = items.try_next().await? {
            if !is_first {
                self.buffer.push(b',');
            }
            is_first = false;
            write(self, item).await?;
        }
        self.text(']').await
    }

    /// Writes a CSV file that spreadsheets open as UTF-8, and in which no cell runs as a formula.
    pub async fn csv<const N: usize>(
        &mut self,
        header: [&str; N],
        rows: impl Stream<Item = Result<[String; N]>>,
    ) -> Result<()> {
        const ROWS_AT_ONCE: usize = 128;
        self.text(BYTE_ORDER_MARK).await?;
        write_csv_rows(&mut self.buffer, [header.map(str::to_owned)]).map_err(Failure::fault)?;
        let mut chunks = pin!(rows.try_chunks(ROWS_AT_ONCE));
        while let Some(chunk) = chunks.try_next().await.map_err(|error| error.1)? {
            write_csv_rows(&mut self.buffer, chunk).map_err(Failure::fault)?;
            self.flush_if_full().await?;
        }
        Ok(())
    }

    /// Writes a CSV file as [`csv`](Self::csv) does, from rows that are at hand. The first row names the columns.
    pub async fn csv_table(&mut self, rows: impl Iterator<Item = Vec<String>>) -> Result<()> {
        self.text(BYTE_ORDER_MARK).await?;
        write_csv_rows(&mut self.buffer, rows).map_err(Failure::fault)
    }

    /// Has `write` write the whole answer, and gives the piece that is left to send.
    async fn write_all(&mut self, write: impl AsyncFnOnce(&mut Self) -> Result<()>) -> Result<Piece> {
        write(self).await?;
        self.flush_if_full().await?;
        Ok(Piece::Last(std::mem::take(&mut self.buffer).into()))
    }

    /// Once enough has been written, waits for the client to take it.
    async fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() >= PIECE_BYTES {
            let mut written = Bytes::from(std::mem::take(&mut self.buffer));
            while !written.is_empty() {
                let piece = written.split_to(written.len().min(2 * PIECE_BYTES));
                self.send(Ok(Piece::More(piece))).await?;
            }
        }
        Ok(())
    }

    async fn send(&self, piece: Result<Piece>) -> Result<()> {
        // Other requests share this thread, and a client on a fast line would never make it wait.
        tokio::task::yield_now().await;
        self.pieces.send_timeout(piece, PATIENCE).await.map_err(|_| Failure::busy("The answer was not read."))
    }
}
