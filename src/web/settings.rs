//! How the server is set up, and what follows from it for each request.

use std::net::IpAddr;

use actix_web::http::{Uri, header};
use actix_web::{HttpMessage, HttpRequest};

use super::links::Links;
use super::proxies::Proxies;
use crate::base::limits::Limits;
use crate::base::policy::Policy;

/// What `turned_off` calls the public leaderboards.
pub const BOARDS: &str = "leaderboards";

/// The address that players use, such as `https://school.example/games`.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    origin: String,
    /// Empty, or a path with no slash at its end.
    root: String,
}

impl std::str::FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "give a scheme, a host and any plain path, such as https://school.example/games";
        let url: Uri = text.trim().parse().map_err(|_| ADVICE)?;
        let (Some(scheme @ ("http" | "https")), Some(host), None) = (url.scheme_str(), url.authority(), url.query())
        else {
            return Err(ADVICE);
        };
        let root = url.path().trim_end_matches('/');
        if !root.split('/').skip(1).all(is_plain_segment) {
            return Err(ADVICE);
        }
        let usual_port = if scheme == "https" { ":443" } else { ":80" };
        let origin = format!("{scheme}://{}", host.as_str().trim_end_matches(usual_port).to_lowercase());
        Ok(Self { origin, root: root.to_owned() })
    }
}

fn is_plain_segment(segment: &str) -> bool {
    let is_only_dots = segment.trim_matches('.').is_empty();
    !is_only_dots && segment.chars().all(|character| character.is_ascii_alphanumeric() || "-._~%".contains(character))
}

/// What [`Settings::client`] has found for a request.
struct ClientAddress(IpAddr);

pub struct Settings {
    /// Where players find the site. Without it, each request's own `Host` is believed.
    pub public_url: Option<PublicUrl>,
    pub links: Links,
    /// The proxies whose forwarded headers are believed.
    pub proxies: Proxies,
    /// Whether rates and quotas apply.
    pub limits: Limits,
    /// Who may sign up, and who may upload.
    pub policy: Policy,
    /// What the site is called.
    pub name: String,
    /// What every page says at its top.
    pub notice: Option<String>,
    /// The ids of the games that the site does without, and perhaps [`BOARDS`].
    pub turned_off: Vec<String>,
}

impl Settings {
    /// The usual settings, for a site at an address.
    pub fn at(public_url: Option<PublicUrl>) -> Self {
        let links = Links::under(public_url.as_ref().map_or("", |url| &url.root));
        Self {
            public_url,
            links,
            proxies: Proxies::default(),
            limits: Limits::Enforced,
            policy: Policy::default(),
            name: "Parlour".into(),
            notice: None,
            turned_off: Vec::new(),
        }
    }

    /// Whether the site has a game, or its [`BOARDS`].
    pub fn has(&self, part: &str) -> bool {
        !self.turned_off.iter().any(|off| off == part)
    }

    /// The whole URL of one of the site's paths, for a link that will be passed on.
    pub fn url(&self, request: &HttpRequest, path: &str) -> String {
        self.origin(request) + &self.links.to(path)
    }

    /// The scheme and host at which players find the site.
    pub fn origin(&self, request: &HttpRequest) -> String {
        if let Some(url) = &self.public_url {
            return url.origin.clone();
        }
        let (scheme, host) = self.proxies.asked_origin(request);
        format!("{scheme}://{host}")
    }

    /// Whether a browser sent this from another site's page.
    pub fn is_cross_site(&self, request: &HttpRequest) -> bool {
        let text = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        if let Some(site) = text("sec-fetch-site") {
            return !matches!(site, "same-origin" | "none");
        }
        // Browsers send `Sec-Fetch-Site` only to https and localhost, so a LAN name falls back on `Origin`.
        let Some(origin) = text(header::ORIGIN.as_str()) else { return false };
        let (_, asked_host) = self.proxies.asked_origin(request);
        let is_asked_host = origin.split_once("://").is_some_and(|(_, host)| host.eq_ignore_ascii_case(&asked_host));
        let is_public_origin = self.public_url.as_ref().is_some_and(|url| url.origin == origin);
        !is_asked_host && !is_public_origin
    }

    /// The address that rate limits count by. It is worked out once, and kept with the request.
    pub fn client(&self, request: &HttpRequest) -> IpAddr {
        if let Some(ClientAddress(address)) = request.extensions().get() {
            return *address;
        }
        let address = self.proxies.client(request);
        request.extensions_mut().insert(ClientAddress(address));
        address
    }
}
