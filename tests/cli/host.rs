use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command};

use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message, WebSocket, client};

use super::{Ran, assert_refused, finish, spawn};

/// A `Hello` of version 1, with the secret 7 and no name.
const HELLO: [u8; 4] = [0, 1, 7, 0];

struct Host {
    program: Option<Child>,
    address: String,
}

impl Host {
    /// With a site that has a secret beside it, and a link to that.
    fn start(name: &str) -> Self {
        let root = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
        let site = root.join("site");
        _ = std::fs::remove_dir_all(&root);
        std::fs::create_dir_all(&site).unwrap();
        std::fs::write(site.join("index.html"), "<p>Fourfall</p>".repeat(100)).unwrap();
        std::fs::write(site.join("page.wasm"), [0; 100]).unwrap();
        std::fs::write(site.join("page.js"), ";".repeat(100)).unwrap();
        std::fs::write(site.join(".hidden"), "secret").unwrap();
        std::fs::write(root.join("secret"), "secret").unwrap();
        std::os::unix::fs::symlink(root.join("secret"), site.join("link")).unwrap();
        let mut program =
            spawn(&["host", "--listen", "127.0.0.1:0", "--site", site.to_str().unwrap()]);
        let line =
            BufReader::new(program.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { program: Some(program), address: line.split('/').nth(2).unwrap().to_owned() }
    }

    fn get(&self, path: &str) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        let headers = "Host: here\r\nAccept-Encoding: gzip\r\nConnection: close";
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into_owned()
    }

    /// The error is the status of a refusal.
    fn join(&self, code: &str, origin: &str) -> Result<WebSocket<TcpStream>, u16> {
        let mut request =
            format!("ws://{}/rooms/{code}", self.address).into_client_request().unwrap();
        request.headers_mut().insert("origin", format!("http://{origin}").parse().unwrap());
        match client(request, TcpStream::connect(&self.address).unwrap()) {
            Ok((socket, _)) => Ok(socket),
            Err(tokio_tungstenite::tungstenite::HandshakeError::Failure(Error::Http(answer))) => {
                Err(answer.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    fn enter(&self, code: &str) -> WebSocket<TcpStream> {
        let mut socket = self.join(code, &self.address).unwrap();
        socket.send(Message::binary(HELLO.to_vec())).unwrap();
        assert_eq!(socket.read().unwrap().into_data()[0], 1, "a welcome");
        socket
    }

    fn stop(mut self) -> Ran {
        let program = self.program.take().unwrap();
        Command::new("kill").arg(program.id().to_string()).status().unwrap();
        finish(program)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Some(program) = &mut self.program {
            _ = (program.kill(), program.wait());
        }
    }
}

/// The number of the refusal that a socket ends with.
fn refusal(socket: &mut WebSocket<TcpStream>) -> u8 {
    loop {
        if let [0, refusal] = socket.read().unwrap().into_data()[..] {
            return refusal;
        }
    }
}

#[test]
fn it_serves_the_site_compressed_and_nothing_outside_it() {
    let host = Host::start("serves");
    for (path, kind) in [
        ("/?room=abc", "text/html"),
        ("/page.wasm", "application/wasm"),
        ("/page.js", "text/javascript"),
    ] {
        let answer = host.get(path);
        assert!(answer.starts_with("HTTP/1.1 200") && answer.contains(kind), "{answer}");
        assert!(
            answer.contains("content-encoding: gzip") && answer.contains("no-cache"),
            "{answer}"
        );
    }
    for path in ["/../secret", "/%2e%2e/secret", "/..%2fsecret", "/link", "/.hidden", "/none"] {
        assert!(host.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn it_counts_and_logs_its_rooms_and_tells_them_when_it_stops() {
    let host = Host::start("counts");
    let mut sockets = [host.enter("One"), host.enter("two")];
    assert!(host.get("/health").ends_with("ok: 2 rooms, 2 connections\n"));
    let ran = host.stop();
    assert_eq!((ran.status, sockets.each_mut().map(refusal)), (Some(0), [1, 1]));
    assert!(ran.log.contains("room one opened by 127.0.0.1"), "{ran:?}");
}

#[test]
fn it_refuses_other_origins_bad_codes_and_bad_messages_and_logs_why() {
    let host = Host::start("refuses");
    assert_eq!(host.join("abc", "elsewhere.example").err(), Some(403));
    assert_eq!(host.join("a%0Ab", &host.address).err(), Some(400));
    for (message, number) in [(Message::text("hello"), 2), (Message::binary(vec![0; 9000]), 3)] {
        let mut socket = host.enter("abc");
        socket.send(message).unwrap();
        assert_eq!(refusal(&mut socket), number);
    }
    let log = host.stop().log;
    for why in ["another origin", "no room's code", "nonsense", "tooLarge"] {
        assert!(log.contains(why), "{log}");
    }
}

#[test]
fn an_address_can_hold_only_so_many_rooms_and_connections() {
    let host = Host::start("holds");
    let _held: Vec<_> = (0..100).map(|number| host.enter(&number.to_string())).collect();
    assert_eq!(refusal(&mut host.join("more", &host.address).unwrap()), 14);
}

#[test]
fn a_missing_site_and_a_taken_port_are_named() {
    assert_refused(&["host", "--site", "nowhere"], "nowhere has no index.html");
    let (host, site) = (Host::start("taken"), concat!(env!("CARGO_MANIFEST_DIR"), "/www"));
    assert_refused(&["host", "--listen", &host.address, "--site", site], "in use");
}
