//! The reverse proxies that are believed, and what they say of a request.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use actix_web::HttpRequest;
use actix_web::http::header::{self, HeaderName};
use ipnet::IpNet;

/// The first 64 bits of an IPv6 address.
const IPV6_PREFIX_MASK: u128 = u128::MAX << 64;

/// The addresses whose forwarded headers count.
#[derive(Clone, Debug, Default)]
pub struct Proxies(Vec<IpNet>);

impl std::str::FromStr for Proxies {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut ranges = Vec::new();
        for text in list.split([',', ' ']).filter(|text| !text.is_empty()) {
            let range = text.parse().ok().or_else(|| address_in(text).map(IpNet::from));
            ranges.push(range.ok_or_else(|| format!("`{text}` is neither an address nor a range such as 10.0.0.0/8"))?);
        }
        Ok(Self(ranges))
    }
}

impl FromIterator<Self> for Proxies {
    fn from_iter<Lists: IntoIterator<Item = Self>>(lists: Lists) -> Self {
        Self(lists.into_iter().flat_map(|list| list.0).collect())
    }
}

impl Proxies {
    /// The address that rate limits count by. One IPv6 customer has a whole /64.
    ///
    /// A proxy writes one of two headers, and passes the other on as the client wrote it. Nothing says which is which,
    /// so where they disagree, neither is believed.
    pub fn client(&self, request: &HttpRequest) -> IpAddr {
        let by_list = self.sender_in(request, header::X_FORWARDED_FOR, |hop| Some(hop));
        let by_forwarded = self.sender_in(request, header::FORWARDED, forwarded_for);
        let client = match (by_list, by_forwarded) {
            (Some(one), Some(other)) if one != other => peer(request),
            (Some(sender), _) | (_, Some(sender)) => sender,
            (None, None) => peer(request),
        };
        match client {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & IPV6_PREFIX_MASK).into(),
            IpAddr::V4(_) => client,
        }
    }

    /// The last hop of a header that is no trusted proxy, if the request has that header.
    fn sender_in(
        &self,
        request: &HttpRequest,
        name: HeaderName,
        sender_of: fn(&str) -> Option<&str>,
    ) -> Option<IpAddr> {
        // Whatever the sender wrote before the proxy's own entry must not spoil that.
        let values = request.headers().get_all(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let values: Vec<_> = values.collect();
        if values.is_empty() {
            return None;
        }
        let mut hops = values.iter().flat_map(|hops| hops.split(',')).rev();
        let mut client = peer(request);
        while self.trusts(client)
            && let Some(hop) = hops.next().and_then(sender_of).and_then(address_in)
        {
            client = hop;
        }
        Some(client)
    }

    /// The scheme and the host that a request's sender asked for.
    pub fn asked_origin(&self, request: &HttpRequest) -> (String, String) {
        if self.trusts(peer(request)) {
            let connection = request.connection_info();
            return (connection.scheme().to_owned(), connection.host().to_owned());
        }
        let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
        ("http".into(), host.unwrap_or(request.app_config().host()).to_owned())
    }

    fn trusts(&self, address: IpAddr) -> bool {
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
    let address = match text.parse::<SocketAddr>() {
        Ok(with_port) => with_port.ip(),
        Err(_) => text.trim_matches(['[', ']']).parse().ok()?,
    };
    Some(address.to_canonical())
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
    fn a_client_cannot_choose_its_address_by_the_header_that_the_proxy_does_not_write() {
        let proxies: Proxies = "10.0.0.1".parse().unwrap();
        let client = |list: &str, forwarded: &str| {
            let request = TestRequest::default().peer_addr("10.0.0.1:1".parse().unwrap());
            let request = request.insert_header(("x-forwarded-for", list)).insert_header(("forwarded", forwarded));
            proxies.client(&request.to_http_request()).to_string()
        };
        assert_eq!(client("192.0.2.7", "for=192.0.2.7"), "192.0.2.7");
        assert_eq!(client("198.51.100.1", "for=192.0.2.7"), "10.0.0.1");
        assert_eq!(client("192.0.2.7", "for=198.51.100.1"), "10.0.0.1");
    }

    #[test]
    fn only_a_trusted_proxy_can_say_what_host_was_asked_for() {
        let proxies: Proxies = "10.0.0.1".parse().unwrap();
        let asked = |peer| proxies.asked_origin(&sent_by(peer, "forwarded", "proto=https;host=other.example"));
        assert_eq!(asked("10.0.0.1:1"), ("https".into(), "other.example".into()));
        assert_eq!(asked("10.0.0.2:1"), ("http".into(), "school.example".into()));
    }
}
