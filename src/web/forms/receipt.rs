//! What a form did, kept for when it is sent again.

use std::time::Duration;

use actix_web::dev::ServiceResponse;
use actix_web::http::{StatusCode, header};
use actix_web::{HttpRequest, HttpResponse};
use chacha20poly1305::ChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tokio::time::{Instant, sleep};

use super::fields::Form;
use super::store::{Claim, Receipts};
use crate::base::failure::{Failure, Result};
use crate::base::shares::Owner;
use crate::base::{rates, text};
use crate::web::cookies::{CookieChange, CookieName};
use crate::web::identity::{Visitor, identify_browser};
use crate::web::site::Site;

/// How long a second submission waits for the first to be answered.
const PATIENCE: Duration = Duration::from_secs(40);
const POLL_INTERVAL: Duration = Duration::from_millis(40);
const NONCE_BYTES: usize = 12;
/// How much of a form is hashed before other requests get a turn.
const HASHED_AT_ONCE: usize = 256 << 10;

/// What is to be done with a request.
pub enum FormStatus {
    NeedsNoReceipt,
    /// The form has not been sent before. It is to be answered, and then settled.
    First(Submission),
    /// The form has been answered before, in this way.
    Answered(HttpResponse),
}

/// A form, as it was filled in and sent to one address.
pub struct Submission {
    id: String,
    /// A receipt can hold a token, so it is sealed with a key that only the form itself gives.
    key: [u8; 32],
    /// The player who sent it, if anybody did.
    sender: Option<Owner>,
}

#[derive(Serialize, Deserialize)]
struct Receipt {
    /// The player's cookie, as it came with the form.
    sent_with: String,
    status: u16,
    location: String,
    cookies: Vec<CookieChange>,
}

impl Submission {
    /// Works out the key of a request's form.
    pub async fn of(request: &HttpRequest, form: &Form) -> Self {
        let mut hash = Sha256::new_with_prefix(request.path());
        // A button is sent where it stands, and two that do the same may stand apart.
        let mut parts = Vec::from_iter(form.parts());
        parts.sort_by_key(|&part| &part.name);
        for bytes in parts.into_iter().flat_map(|part| [part.name.as_bytes(), &part.data[..]]) {
            hash.update(bytes.len().to_le_bytes());
            for piece in bytes.chunks(HASHED_AT_ONCE) {
                hash.update(piece);
                // Other players' moves share this thread.
                tokio::task::yield_now().await;
            }
        }
        let key: [u8; 32] = hash.finalize().into();
        let sender = Visitor::known(request).and_then(|visitor| visitor.0).map(|player| player.owner());
        Self { id: text::digest(key), key, sender }
    }

    /// Claims it, or waits for the receipt of whoever has.
    pub async fn claim(self, request: &HttpRequest) -> Result<FormStatus> {
        let receipts: &Receipts = Site::of(request).service();
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            match receipts.claim(&self.id).await? {
                Claim::Granted => return Ok(FormStatus::First(self)),
                Claim::Pending => sleep(POLL_INTERVAL).await,
                Claim::Settled(sealed) => match self.open(&sealed) {
                    Some(receipt) if receipt.is_still_valid(request).await? => {
                        return Ok(FormStatus::Answered(receipt.repeat(request)?));
                    }
                    _ => receipts.withdraw(&self.id, sealed).await?,
                },
            }
        }
        Err(Failure::busy("That was sent before, and is still being worked on. Try again in a moment."))
    }

    /// Keeps an answer that is a redirect. Any other has changed nothing, and leaves the form free to be sent again.
    pub async fn settle(&self, response: &ServiceResponse) {
        let receipts: &Receipts = Site::of(response.request()).service();
        // A guest in a room pays for their own, so that one who floods it cannot take the others' away.
        let sender = self.sender.unwrap_or_else(Owner::current);
        let sealed = match Receipt::of(response) {
            Some(receipt) if receipts.limiter.spend(&rates::RECEIPTS.to_player(sender)).is_ok() => self.seal(&receipt),
            _ => None,
        };
        let settled = match sealed {
            Some(sealed) => receipts.settle(&self.id, sealed).await,
            None => receipts.withdraw(&self.id, Vec::new()).await,
        };
        if let Err(cause) = settled {
            tracing::warn!(%cause, "a form has been left without a receipt");
        }
    }

    fn seal(&self, receipt: &Receipt) -> Option<Vec<u8>> {
        let nonce: [u8; NONCE_BYTES] = rand::random();
        let plain = serde_json::to_vec(receipt).ok()?;
        let sealed = self.cipher().encrypt(&nonce.into(), &plain[..]).ok()?;
        Some([&nonce[..], &sealed].concat())
    }

    fn open(&self, sealed: &[u8]) -> Option<Receipt> {
        let (&nonce, sealed) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        let plain = self.cipher().decrypt(&nonce.into(), sealed).ok()?;
        serde_json::from_slice(&plain).ok()
    }

    fn cipher(&self) -> ChaCha20Poly1305 {
        ChaCha20Poly1305::new(&self.key.into())
    }
}

impl Receipt {
    fn of(response: &ServiceResponse) -> Option<Self> {
        Some(Self {
            sent_with: CookieName::Player.read(response.request()),
            status: response.status().as_u16(),
            location: response.headers().get(header::LOCATION)?.to_str().ok()?.to_owned(),
            cookies: CookieChange::pending(response.request()),
        })
    }

    /// A receipt lapses once its sender has left the browser, or once the game that it started is over.
    async fn is_still_valid(&self, request: &HttpRequest) -> Result<bool> {
        let site = Site::of(request);
        let present = CookieName::Player.read(request);
        let given = self.cookies.iter().find(|change| change.name == CookieName::Player).map(|change| &change.value);
        let token = given.unwrap_or(&self.sent_with);
        // The first answer may or may not have reached the browser.
        let is_same_browser = present == self.sent_with || present == *token;
        if !is_same_browser {
            return Ok(false);
        }
        if !token.is_empty() && identify_browser(request, token).await?.is_none() {
            return Ok(false);
        }
        // Signing in or out only returns to a game, which it names in its query.
        let is_only_returning = !request.query_string().is_empty();
        if !is_only_returning && let Some(path) = site.settings.links.path_in(&self.location) {
            for feature in site.features() {
                if feature.has_ended(site, path).await? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn repeat(self, request: &HttpRequest) -> Result<HttpResponse> {
        for change in self.cookies {
            change.schedule(request);
        }
        let status = StatusCode::from_u16(self.status).map_err(Failure::fault)?;
        Ok(HttpResponse::build(status).insert_header((header::LOCATION, self.location)).finish())
    }
}
