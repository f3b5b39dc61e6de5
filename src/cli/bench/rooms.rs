//! Fills a server of its own with rooms of two, and measures it. Its time and memory are read from
//! Linux's `/proc`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::guests::Visit;

const ROOMS: [u32; 3] = [125, 250, 500];
/// A little over ten inputs a second, because none comes between rounds.
const PACE: Duration = Duration::from_millis(90);
/// For all to connect, and for the countdown.
const WARM_UP: Duration = Duration::from_secs(6);
/// For the rooms to close, and their memory to be given back.
const COOL_DOWN: Duration = Duration::from_secs(7);
const MEASURED: Duration = Duration::from_secs(20);

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Server {
    fn start() -> std::io::Result<(Self, Option<u16>)> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["host", "--listen", "127.0.0.1:0", "--site"]);
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/www"));
        let mut server = Self(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let line = server.0.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        let line = line.transpose()?.unwrap_or_default();
        Ok((server, line.split([':', '/']).find_map(|part| part.parse().ok())))
    }

    /// The first number after `label` in one of its files.
    fn read(&self, file: &str, label: &str) -> f64 {
        let text = std::fs::read_to_string(format!("/proc/{}/{file}", self.0.id()));
        let number =
            |text: String| text.split_once(label)?.1.split_whitespace().next()?.parse().ok();
        text.ok().and_then(number).unwrap_or(f64::NAN)
    }

    fn seconds_of_work(&self) -> f64 {
        self.read("schedstat", "") / 1e9
    }

    fn megabytes(&self) -> f64 {
        self.read("status", "VmRSS:") / 1000.0
    }
}

pub(super) fn run() -> Result<(), String> {
    let (server, port) = Server::start().map_err(|error| format!("no server: {error}"))?;
    let port = port.ok_or("the server did not start")?;
    println!("rooms: the empty server has {:.1} MB", server.megabytes());
    for rooms in ROOMS {
        let from = Instant::now() + WARM_UP;
        let visit = Visit { port, pace: PACE, ends: from + MEASURED };
        let watch = async {
            tokio::time::sleep_until(from.into()).await;
            let before = server.seconds_of_work();
            tokio::time::sleep_until(visit.ends.into()).await;
            ((server.seconds_of_work() - before) / MEASURED.as_secs_f64(), server.megabytes())
        };
        let codes = (0..rooms).map(|number| format!("bench-{number}"));
        let (relayed, (load, megabytes)) = visit.fill(codes, 2, watch)?;
        let mut delays: Vec<_> = relayed.iter().filter(|it| it.0 >= from).map(|it| it.1).collect();
        delays.sort();
        let ms =
            |share: usize| delays.get(delays.len() * share / 100).map(|it| it.as_secs_f64() * 1e3);
        let (median, slow) = ms(50).zip(ms(99)).ok_or("no input was relayed")?;
        let rate = delays.len() as f64 / MEASURED.as_secs_f64() / f64::from(2 * rooms);
        std::thread::sleep(COOL_DOWN);
        println!(
            "{rooms} rooms, {rate:.1} inputs a second from each player: half relayed in {median:.1} ms \
             and 99% in {slow:.1} ms (at most 50), {:.0}% of a core, {megabytes:.1} MB (at most 200), \
             and {:.1} MB once they have closed",
            100.0 * load,
            server.megabytes(),
        );
    }
    Ok(())
}
