use super::{Headers, Host, OTHER_ORIGIN, greet};
use crate::{assert_refused, spawn};

const ADDRESSES: Headers =
    &[("x-forwarded-for", "192.0.2.1, 192.0.2.2"), ("x-real-ip", "2001:db8::3")];

#[test]
fn a_client_is_whom_the_nearest_proxy_names_in_the_header_that_is_believed() {
    for (options, client) in
        [(&[][..], "192.0.2.2"), (&["--address-header", "X-Real-IP"], "2001:db8::/64")]
    {
        let host = Host::start_by("addresses", |usual| spawn(&[usual, options].concat()));
        host.enter("abc", ADDRESSES);
        let log = host.stop().log;
        assert!(log.contains(&format!("opened by {client}\n")), "{log}");
    }
    assert_refused(&["host", "--address-header", "no name"], "--address-header");
}

#[test]
fn behind_a_rewritten_host_a_page_gets_in_or_is_told_why_not() {
    let host = Host::start("origins");
    let (page, inner) = (("origin", "https://play.example"), ("host", "inner:1"));
    assert_eq!(greet(host.open("abc", &[page, inner]), 7).err(), Some(OTHER_ORIGIN));
    assert_eq!(host.health(), "ok: 0 rooms, 0 connections\n");
    host.enter("abc", &[page, inner, ("x-forwarded-host", "play.example")]);
    let log = host.stop().log;
    for words in ["otherOrigin", "\"https://play.example\"", "\"inner:1\"", "X-Forwarded-Host"] {
        assert!(log.contains(words), "{log}");
    }
}

#[test]
fn a_proxy_that_drops_the_upgrade_is_named_in_the_log() {
    let host = Host::start("upgrades");
    assert_eq!(host.get("/rooms/abc", &[]).status, 400);
    assert!(host.stop().log.contains("the headers Upgrade and Connection"));
}
