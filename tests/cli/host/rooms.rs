use tokio_tungstenite::tungstenite::Message;

use super::{Host, NONSENSE, STOPPING, TOO_LARGE, TOO_MANY_CONNECTIONS, greet, refusal};

#[test]
fn it_counts_and_logs_its_rooms_and_tells_them_when_it_stops() {
    let host = Host::start("counts");
    let mut sockets = [host.enter("One", &[]), host.enter("two", &[])];
    assert_eq!(host.health(), "ok: 2 rooms, 2 connections\n");
    let ran = host.stop();
    assert_eq!((ran.status, sockets.each_mut().map(refusal)), (Some(0), [STOPPING; 2]));
    assert!(ran.log.contains("room one opened by 127.0.0.1"), "{ran:?}");
}

#[test]
fn it_refuses_bad_codes_and_bad_messages_and_logs_why() {
    let host = Host::start("refuses");
    assert_eq!(host.get("/rooms/a%0Ab", &[]).status, 400);
    for (message, why) in
        [(Message::text("hello"), NONSENSE), (Message::binary(vec![0; 33_000]), TOO_LARGE)]
    {
        let mut socket = host.enter("abc", &[]);
        socket.send(message).unwrap();
        assert_eq!(refusal(&mut socket), why);
    }
    let log = host.stop().log;
    for why in ["no room's code", "nonsense, in room abc", "tooLarge"] {
        assert!(log.contains(why), "{log}");
    }
}

#[test]
fn an_address_at_its_limit_gets_only_its_own_seats() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let (host, school) = (Host::start("holds"), &[("x-forwarded-for", "192.0.2.1")]);
    let _held = Vec::from_iter((0..750).map(|number| host.enter(&number.to_string(), school)));
    for code in ["more", "749"] {
        assert_eq!(greet(host.open(code, school), 8).err(), Some(TOO_MANY_CONNECTIONS));
    }
    host.enter("749", school);
    host.enter("more", &[("x-forwarded-for", "192.0.2.2")]);
}
