//! The address to give to people at other devices, and its QR code.

use std::net::{IpAddr, SocketAddr};

use actix_web::http::Uri;
use actix_web::{HttpRequest, HttpResponse, mime};
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};

use super::site::Site;
use crate::base::failure::{Failure, Result};

/// How widely an address can be expected to work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// It is the public URL, or the name by which the asker has reached the site.
    Known,
    /// The asker is at `localhost`, so it is this machine's address on its network instead.
    Guessed,
    /// It works on this machine alone.
    ThisMachine,
}

/// Where others find the site.
pub struct ExternalAddress {
    /// The URL of its front page, with no slash at the end.
    pub root: String,
    pub reach: Reach,
    /// The port that the server listens on.
    pub port: u16,
}

impl ExternalAddress {
    /// The best address to pass on from a request. Its asker stays where they are, since their cookie is there.
    pub fn of(request: &HttpRequest) -> Self {
        let settings = &Site::of(request).settings;
        let listening = request.app_config().local_addr();
        let root = settings.url(request, "");
        let port = listening.port();
        if !is_local(&root) {
            return Self { root, reach: Reach::Known, port };
        }
        let guess = if settings.public_url.is_none() { network_address(listening.ip()) } else { None };
        match guess {
            Some(address) => {
                let root = format!("http://{}{}", SocketAddr::new(address, port), settings.links.to(""));
                Self { root, reach: Reach::Guessed, port }
            }
            None => Self { root, reach: Reach::ThisMachine, port },
        }
    }

    /// One of the site's paths, as it is quickest to type.
    pub fn to_type(&self, path: &str) -> String {
        let (_, without_scheme) = self.root.split_once("://").unwrap_or_default();
        format!("{without_scheme}{path}")
    }

    /// Whether the address could work from a pupil's home, as far as its form tells.
    pub fn is_public(&self) -> bool {
        self.reach == Reach::Known && is_public_host(&host_of(&self.root))
    }

    /// The QR code of one of the site's paths, as an image.
    pub fn qr_code(&self, path: &str) -> Result<HttpResponse> {
        Ok(HttpResponse::Ok().content_type(mime::IMAGE_SVG).body(self.qr_svg(path)?))
    }

    /// The QR code of one of the site's paths, as an `svg` element.
    pub fn qr_svg(&self, path: &str) -> Result<String> {
        let code = QRBuilder::new(format!("{}{path}", self.root)).ecl(ECL::M).build();
        let code = code.map_err(|_| Failure::invalid("The site's address is too long for a QR code."))?;
        // Without the hint, a browser draws hairlines between the squares.
        Ok(SvgBuilder::default().to_str(&code).replacen("<svg", r#"<svg shape-rendering="crispEdges""#, 1))
    }
}

fn host_of(url: &str) -> String {
    let url = url.to_lowercase().parse::<Uri>().unwrap_or_default();
    url.host().unwrap_or_default().trim_matches(['[', ']', '.']).to_owned()
}

/// Whether a host is neither a private address nor a name that only a school's or a home's own network knows.
fn is_public_host(host: &str) -> bool {
    const PRIVATE_DOMAINS: [&str; 7] = ["local", "lan", "internal", "intranet", "home", "corp", "arpa"];
    match host.parse() {
        Ok(IpAddr::V4(address)) => {
            let is_behind_carrier = matches!(address.octets(), [100, 64..128, ..]);
            !address.is_private() && !address.is_link_local() && !is_behind_carrier
        }
        Ok(IpAddr::V6(address)) => !address.is_unique_local() && !address.is_unicast_link_local(),
        Err(_) => host.rsplit_once('.').is_some_and(|(_, domain)| !PRIVATE_DOMAINS.contains(&domain)),
    }
}

/// Whether a URL leads whoever opens it to their own device.
fn is_local(url: &str) -> bool {
    let host = host_of(url);
    let is_own_address = |address: IpAddr| address.to_canonical().is_loopback() || address.is_unspecified();
    host == "localhost" || host.ends_with(".localhost") || host.parse().is_ok_and(is_own_address)
}

/// An address at which a server that listens on `listening` can be reached from its network.
fn network_address(listening: IpAddr) -> Option<IpAddr> {
    if !listening.is_unspecified() {
        return Some(listening).filter(|address| !address.is_loopback());
    }
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let working = interfaces.iter().filter(|interface| interface.is_oper_up());
    likeliest(working.map(if_addrs::Interface::ip))
}

/// Homes and schools use 192.168 and 10, and 172 is more often a container's bridge.
fn likeliest(addresses: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    let rank = |address: &IpAddr| match address {
        IpAddr::V4(address) if address.is_loopback() || address.is_link_local() => None,
        IpAddr::V4(address) => match address.octets() {
            [192, ..] => Some(0),
            [10, ..] => Some(1),
            _ => Some(2),
        },
        IpAddr::V6(_) => None,
    };
    addresses.filter(|address| rank(address).is_some()).min_by_key(rank)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_local_if_it_would_lead_a_phone_to_itself() {
        for host in ["localhost:8080", "LOCALHOST.", "games.localhost", "127.0.1.1:80", "[::1]:8080", "0.0.0.0:8080"] {
            assert!(is_local(&format!("http://{host}")), "{host}");
        }
        for host in ["192.168.1.20:8080", "classroom", "localhost.example.org", "[fd00::7]"] {
            assert!(!is_local(&format!("http://{host}")), "{host}");
        }
    }

    #[test]
    fn only_a_public_name_or_address_can_be_reached_from_home() {
        for host in ["192.168.1.20", "10.0.0.4", "100.100.1.1", "classroom", "games.school.local", "fd00::7"] {
            assert!(!is_public_host(host), "{host}");
        }
        for host in ["games.school.example", "203.0.113.9", "2001:db8::1"] {
            assert!(is_public_host(host), "{host}");
        }
    }

    #[test]
    fn a_schools_network_comes_before_a_containers() {
        let among = |all: &str| likeliest(all.split(' ').map(|it| it.parse().unwrap())).map(|it| it.to_string());
        assert_eq!(among("127.0.0.1 172.17.0.1 fd00::7 10.4.0.9").as_deref(), Some("10.4.0.9"));
        assert_eq!(among("127.0.0.1 169.254.3.3 ::1"), None);
    }
}
