//! `fourfall host` on loopback: a way to start it, and to be its client.

mod join;
mod log;
mod proxies;
mod rooms;
mod site;
mod start;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Message, WebSocket, client};

use super::{Ran, finish, spawn};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

// The numbers of refusals.
const STOPPING: u8 = 1;
const NONSENSE: u8 = 2;
const TOO_LARGE: u8 = 3;
const TOO_MANY_CONNECTIONS: u8 = 13;
const OTHER_ORIGIN: u8 = 14;

type Socket = WebSocket<TcpStream>;
type Headers<'a> = &'a [(&'static str, &'a str)];

/// Sends a `Hello` of version 2, with nothing but a secret under 128. The error is a refusal.
fn greet(mut socket: Socket, secret: u8) -> Result<Socket, u8> {
    socket.send(Message::binary(vec![0, 2, secret, 0, 0, 0, 0, 0])).unwrap();
    match socket.read().unwrap().into_data()[..] {
        [0, refusal] => Err(refusal),
        [1, ..] => Ok(socket),
        ref other => panic!("neither a refusal nor a welcome: {other:?}"),
    }
}

/// The number of the refusal that a socket ends with.
fn refusal(socket: &mut Socket) -> u8 {
    loop {
        if let [0, refusal] = socket.read().unwrap().into_data()[..] {
            return refusal;
        }
    }
}

#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A new folder with only a page in it. The folder above is the test's own too.
fn new_site(name: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("host").join(name);
    _ = fs::remove_dir_all(&root);
    fs::create_dir_all(root.join("site")).unwrap();
    fs::write(root.join("site/index.html"), "<p>Fourfall</p>".repeat(100)).unwrap();
    root.join("site")
}

fn arguments(site: &Path) -> [&str; 5] {
    ["host", "--listen", "127.0.0.1:0", "--site", site.to_str().unwrap()]
}

struct Host {
    program: Option<Child>,
    address: String,
    site: PathBuf,
}

#[derive(Debug)]
struct Answer {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Host {
    fn start(name: &str) -> Self {
        Self::start_by(name, spawn)
    }

    /// Reads the first line of the output, and no more.
    fn start_by(name: &str, spawn: impl FnOnce(&[&str]) -> Child) -> Self {
        let site = new_site(name);
        let mut program = spawn(&arguments(&site));
        let mut out = BufReader::with_capacity(1, program.stdout.as_mut().unwrap()).lines();
        let address = out.next().unwrap().unwrap().split('/').nth(2).unwrap().to_owned();
        Self { program: Some(program), address, site }
    }

    fn program(&mut self) -> &mut Child {
        self.program.as_mut().unwrap()
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The answer is left to be read.
    fn send(&self, method: &str, path: &str, headers: Headers) -> TcpStream {
        let lines = String::from_iter(headers.iter().map(|(name, it)| format!("{name}: {it}\r\n")));
        let request =
            format!("{method} {path} HTTP/1.1\r\nHost: here\r\nConnection: close\r\n{lines}\r\n");
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn get(&self, path: &str, headers: Headers) -> Answer {
        Answer::read(self.send("GET", path, headers))
    }

    fn health(&self) -> String {
        String::from_utf8(self.get("/health", &[]).body).unwrap()
    }

    /// From the server's own page, unless the headers say otherwise.
    fn open(&self, code: &str, headers: Headers) -> Socket {
        let mut request =
            format!("ws://{}/rooms/{code}", self.address).into_client_request().unwrap();
        for &(name, value) in
            [("origin", &*format!("http://{}", self.address))].iter().chain(headers)
        {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        client(request, self.connect()).unwrap().0
    }

    fn enter(&self, code: &str, headers: Headers) -> Socket {
        greet(self.open(code, headers), 7).unwrap()
    }

    /// Its output is not read until it has ended.
    fn stop(mut self) -> Ran {
        Command::new("kill").arg(self.program().id().to_string()).status().unwrap();
        wait_until(|| self.program().try_wait().unwrap().is_some());
        finish(self.program.take().unwrap())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if let Some(program) = &mut self.program {
            _ = (program.kill(), program.wait());
        }
    }
}

impl Answer {
    fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Self { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}
