//! How the server is set up, and what follows from it for each request.

use std::net::IpAddr;

use actix_web::HttpRequest;
use actix_web::http::{Uri, header};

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
        let is_plain = |part: &str| {
            !part.trim_matches('.').is_empty()
                && part.chars().all(|it| it.is_ascii_alphanumeric() || "-._~%".contains(it))
        };
        if !root.split('/').skip(1).all(is_plain) {
            return Err(ADVICE);
        }
        let usual_port = if scheme == "https" { ":443" } else { ":80" };
        let origin = format!("{scheme}://{}", host.as_str().trim_end_matches(usual_port).to_lowercase());
        Ok(Self { origin, root: root.to_owned() })
    }
}

/// The server's settings.
pub struct Settings {
    /// Where players find the site. Without it, each request's own `Host` is believed.
    pub public_url: Option<PublicUrl>,
    /// Makes the site's links.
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
        let (proxies, policy, notice, turned_off) = Default::default();
        Self {
            public_url,
            links,
            proxies,
            limits: Limits::Enforced,
            policy,
            name: "Parlour".into(),
            notice,
            turned_off,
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
        let asked = || {
            let (scheme, host) = self.proxies.asked_origin(request);
            format!("{scheme}://{host}")
        };
        self.public_url.as_ref().map_or_else(asked, |url| url.origin.clone())
    }

    /// Whether a browser sent this from another site's page.
    pub fn is_cross_site(&self, request: &HttpRequest) -> bool {
        let text = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        // Browsers send `Sec-Fetch-Site` only to https and localhost, so a LAN name falls back on `Origin`.
        match (text("sec-fetch-site"), text(header::ORIGIN.as_str())) {
            (Some(site), _) => !matches!(site, "same-origin" | "none"),
            (None, None) => false,
            (None, Some(origin)) => {
                let host = origin.split_once("://").map(|(_, host)| host);
                let is_asked_host =
                    host.is_some_and(|host| host.eq_ignore_ascii_case(&self.proxies.asked_origin(request).1));
                !is_asked_host && self.public_url.as_ref().is_none_or(|url| url.origin != origin)
            }
        }
    }

    /// The address that rate limits count by.
    pub fn client(&self, request: &HttpRequest) -> IpAddr {
        self.proxies.client(request)
    }
}
