//! Whom a connection is counted against.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::{HeaderMap, HeaderName};

/// An IPv4 address, or the /64 of an IPv6 one, since each home has a whole /64 to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Address(IpAddr);

impl Address {
    /// The `trusted` header is believed from any peer. Without one, `X-Forwarded-For` is believed
    /// from this machine and its private network.
    pub(super) fn of_client(
        peer: IpAddr,
        headers: &HeaderMap,
        trusted: Option<&HeaderName>,
    ) -> Self {
        let usual = is_near(peer).then_some("x-forwarded-for");
        let name = trusted.map(HeaderName::as_str).or(usual);
        name.and_then(|name| last_entry(headers, name)).unwrap_or(peer).into()
    }
}

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(it) => Ipv6Addr::from_bits(it.to_bits() >> 64 << 64).into(),
            whole => whole,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.0.is_ipv6() { "/64" } else { "" })
    }
}

fn is_near(peer: IpAddr) -> bool {
    match peer.to_canonical() {
        IpAddr::V4(it) => it.is_loopback() || it.is_private(),
        IpAddr::V6(it) => it.is_loopback() || it.is_unique_local(),
    }
}

/// The nearest proxy wrote it. What comes before may be the client's own, and need not be text.
fn last_entry(headers: &HeaderMap, name: &str) -> Option<IpAddr> {
    let line = headers.get_all(name).iter().next_back()?;
    let entry = str::from_utf8(line.as_bytes().rsplit(|&it| it == b',').next()?).ok()?.trim();
    entry.parse().or_else(|_| entry.parse().map(|it: SocketAddr| it.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORWARDED: &str = "x-forwarded-for";

    fn client(peer: &str, lines: &[(&'static str, &str)], trusted: Option<&'static str>) -> String {
        let line = |&(name, value): &(_, &str)| {
            (HeaderName::from_static(name), value.as_bytes().try_into().unwrap())
        };
        let (headers, trusted) =
            (lines.iter().map(line).collect(), trusted.map(HeaderName::from_static));
        Address::of_client(peer.parse().unwrap(), &headers, trusted.as_ref()).to_string()
    }

    #[test]
    fn only_what_a_near_proxy_added_last_is_believed() {
        let lines = [(FORWARDED, "192.0.2.1"), (FORWARDED, "é, 192.0.2.2, 192.0.2.3")];
        for peer in ["127.0.0.1", "10.1.2.3", "::1", "fd00::1", "::ffff:192.168.0.1"] {
            assert_eq!(client(peer, &lines, None), "192.0.2.3", "{peer}");
        }
        assert_eq!(client("203.0.113.1", &lines, None), "203.0.113.1");
        assert_eq!(client("10.0.0.1", &[(FORWARDED, "192.0.2.1:80")], None), "192.0.2.1");
        for line in [("x-real-ip", "192.0.2.1"), (FORWARDED, "192.0.2.1, unknown"), (FORWARDED, "")]
        {
            assert_eq!(client("10.0.0.1", &[line], None), "10.0.0.1", "{line:?}");
        }
    }

    #[test]
    fn a_named_header_is_believed_from_any_peer_and_no_other_is() {
        let (lines, named) =
            ([(FORWARDED, "192.0.2.1"), ("fly-client-ip", "192.0.2.2")], Some("fly-client-ip"));
        assert_eq!(client("203.0.113.1", &lines, named), "192.0.2.2");
        assert_eq!(client("127.0.0.1", &lines[..1], named), "127.0.0.1");
    }

    #[test]
    fn ipv6_counts_by_its_network_and_mapped_ipv4_as_ipv4() {
        assert_eq!(client("2001:db8:1:2:ffff:4:5:6", &[], None), "2001:db8:1:2::/64");
        assert_eq!(
            client("::1", &[(FORWARDED, "[2001:db8:1:3::9]:80")], None),
            "2001:db8:1:3::/64"
        );
        assert_eq!(client("::ffff:192.0.2.1", &[], None), "192.0.2.1");
    }
}
