//! The reverse proxies that are believed, and what they say of a request.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use actix_web::HttpRequest;
use actix_web::http::header;
use ipnet::IpNet;

/// The addresses whose forwarded headers count.
#[derive(Clone, Debug, Default)]
pub struct Proxies(Vec<IpNet>);

impl std::str::FromStr for Proxies {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let range = |text: &str| {
            let range = text.parse().ok().or_else(|| address_in(text).map(IpNet::from));
            range.ok_or_else(|| format!("`{text}` is neither an address nor a range such as 10.0.0.0/8"))
        };
        list.split([',', ' ']).filter(|text| !text.is_empty()).map(range).collect::<Result<_, _>>().map(Self)
    }
}

impl FromIterator<Self> for Proxies {
    fn from_iter<Lists: IntoIterator<Item = Self>>(lists: Lists) -> Self {
        Self(lists.into_iter().flat_map(|list| list.0).collect())
    }
}

impl Proxies {
    /// The address that rate limits count by. One IPv6 customer has a whole /64.
    pub fn client(&self, request: &HttpRequest) -> IpAddr {
        let has_chain = request.headers().contains_key(header::X_FORWARDED_FOR);
        let headers = request.headers().get_all(if has_chain { header::X_FORWARDED_FOR } else { header::FORWARDED });
        // Whatever the sender wrote before the proxy's own entry must not spoil that.
        let headers = Vec::from_iter(headers.map(|value| String::from_utf8_lossy(value.as_bytes())));
        let hops = headers.iter().flat_map(|hops| hops.split(','));
        let mut hops =
            Vec::from_iter(hops.map(|hop| if has_chain { hop } else { forwarded_for(hop).unwrap_or_default() }));
        let mut client = peer(request);
        while self.has(client)
            && let Some(hop) = hops.pop().and_then(address_in)
        {
            client = hop;
        }
        match client {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => client,
        }
    }

    /// The scheme and the host that a request's sender asked for.
    pub fn asked_origin(&self, request: &HttpRequest) -> (String, String) {
        if self.has(peer(request)) {
            let connection = request.connection_info();
            return (connection.scheme().to_owned(), connection.host().to_owned());
        }
        let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
        ("http".into(), host.unwrap_or(request.app_config().host()).to_owned())
    }

    fn has(&self, address: IpAddr) -> bool {
        self.0.iter().any(|range| range.contains(&address))
    }
}

fn peer(request: &HttpRequest) -> IpAddr {
    request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical())
}

/// The sender that one hop of a `Forwarded` header names.
fn forwarded_for(hop: &str) -> Option<&str> {
    let mut pairs = hop.split(';').filter_map(|pair| pair.split_once('='));
    pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case("for")).map(|(_, sender)| sender)
}

/// An address, with or without a port, brackets or quotes.
fn address_in(text: &str) -> Option<IpAddr> {
    let text = text.trim().trim_matches('"');
    let address = text.parse().map(|with_port: SocketAddr| with_port.ip());
    address.or_else(|_| text.trim_matches(['[', ']']).parse()).ok().map(|address| address.to_canonical())
}

#[cfg(test)]
mod tests {
    use actix_web::test::TestRequest;

    use super::*;

    fn sent_by(peer: &str, name: &str, value: &str) -> HttpRequest {
        let request = TestRequest::default().peer_addr(peer.parse().unwrap()).insert_header(("host", "school.example"));
        request.insert_header((name, value)).to_http_request()
    }

    #[test]
    fn the_client_is_the_last_hop_that_is_no_trusted_proxy_however_it_is_written() {
        let proxies: Proxies = "10.0.0.0/8, fd00::/8 ,::1,".parse().unwrap();
        for (peer, name, value, client) in [
            ("10.1.2.3:1", "x-forwarded-for", "é, 192.0.2.7:51234, 10.9.9.9", "192.0.2.7"),
            ("[fd00::5]:1", "x-forwarded-for", "[2001:db8:1:2::9]", "2001:db8:1:2::"),
            ("[::ffff:10.0.0.1]:1", "x-forwarded-for", "[2001:db8:1:2::9]:443", "2001:db8:1:2::"),
            ("[::1]:1", "forwarded", "for=192.0.2.1, proto=https;For=\"192.0.2.7:80\"", "192.0.2.7"),
            ("192.0.2.9:1", "x-forwarded-for", "192.0.2.7", "192.0.2.9"),
        ] {
            assert_eq!(proxies.client(&sent_by(peer, name, value)).to_string(), client, "{value}");
        }
    }

    #[test]
    fn only_a_trusted_proxy_can_say_what_host_was_asked_for() {
        let proxies: Proxies = "10.0.0.1".parse().unwrap();
        let asked = |peer| proxies.asked_origin(&sent_by(peer, "forwarded", "proto=https;host=other.example"));
        assert_eq!(asked("10.0.0.1:1"), ("https".into(), "other.example".into()));
        assert_eq!(asked("10.0.0.2:1"), ("http".into(), "school.example".into()));
    }
}
