//! How the server is set up, and what follows from it for each request.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use actix_web::HttpRequest;
use actix_web::http::{Uri, header};

use super::links::Links;
use crate::base::limits::Limits;

/// The address that players use, such as `https://games.example.org`.
#[derive(Clone, Debug)]
pub struct PublicUrl(String);

impl std::str::FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const ADVICE: &str = "give a scheme and a host with no path, such as https://games.example.org";
        let url: Uri = text.to_lowercase().parse().map_err(|_| ADVICE)?;
        let (Some(scheme @ ("http" | "https")), Some(host), "/") = (url.scheme_str(), url.authority(), url.path())
        else {
            return Err(ADVICE);
        };
        let usual_port = if scheme == "https" { ":443" } else { ":80" };
        Ok(Self(format!("{scheme}://{}", host.as_str().trim_end_matches(usual_port))))
    }
}

/// The server's settings.
pub struct Settings {
    /// Where players find the site. Without it, each request's own `Host` is believed.
    pub public_url: Option<PublicUrl>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// Whether rates and quotas apply.
    pub limits: Limits,
    /// Makes the site's links.
    pub(super) links: Links,
}

impl Settings {
    /// The settings of a site that stands at the root of its host.
    pub fn new(public_url: Option<PublicUrl>, trusted_proxies: Vec<IpAddr>, limits: Limits) -> Self {
        Self { public_url, trusted_proxies, limits, links: Links::default() }
    }

    /// The whole URL of one of the site's paths, for a link that will be passed on.
    pub(super) fn url(&self, request: &HttpRequest, path: &str) -> String {
        self.origin(request) + &self.links.to(path)
    }

    /// The scheme and host at which players find the site.
    pub(super) fn origin(&self, request: &HttpRequest) -> String {
        let asked = || {
            let connection = request.connection_info();
            format!("{}://{}", connection.scheme(), connection.host())
        };
        self.public_url.as_ref().map_or_else(asked, |url| url.0.clone())
    }

    /// Whether a browser sent this from another site's page.
    pub(super) fn is_cross_site(&self, request: &HttpRequest) -> bool {
        let text = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        // Browsers send `Sec-Fetch-Site` only to https and localhost, so a LAN name falls back on `Origin`.
        match (text("sec-fetch-site"), text(header::ORIGIN.as_str())) {
            (Some(site), _) => !matches!(site, "same-origin" | "none"),
            (None, None) => false,
            (None, Some(origin)) => {
                let host = origin.split_once("://").map(|(_, host)| host);
                let is_asked_host =
                    host.is_some_and(|host| host.eq_ignore_ascii_case(request.connection_info().host()));
                !is_asked_host && self.public_url.as_ref().is_none_or(|url| url.0 != origin)
            }
        }
    }

    /// The address that rate limits count by. One IPv6 customer has a whole /64.
    pub(super) fn client(&self, request: &HttpRequest) -> IpAddr {
        let mut client = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let headers = request.headers().get_all("x-forwarded-for").filter_map(|value| value.to_str().ok());
        let mut hops: Vec<&str> = headers.flat_map(|hops| hops.split(',')).collect();
        while self.trusted_proxies.contains(&client)
            && let Some(Ok(hop)) = hops.pop().map(|hop| hop.trim().parse::<IpAddr>())
        {
            client = hop.to_canonical();
        }
        match client {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => client,
        }
    }
}
