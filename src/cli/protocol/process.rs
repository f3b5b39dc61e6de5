//! A bot as a child process. Threads do the reading and writing, so that no wait is unbounded.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::forfeit::Forfeit;
use super::{FromBot, LineError, ToBot};

/// A bot that writes more than this unasked is made to wait.
const MOST_UNREAD: usize = 16;
/// How long a bot gets to end by itself.
const GRACE: Duration = Duration::from_millis(200);
const EXIT_POLL: Duration = Duration::from_millis(2);

type Arrival = (Instant, Result<FromBot, LineError>);

pub(super) struct Process {
    child: Child,
    to_bot: Sender<String>,
    from_bot: Receiver<Arrival>,
    _group: Group,
}

impl Process {
    pub(super) fn spawn(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let group = Group::around(&mut command)?;
        let mut child = command.spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;

        let (to_bot, lines) = mpsc::channel::<String>();
        thread::spawn(move || lines.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let (arrivals, from_bot) = mpsc::sync_channel(MOST_UNREAD);
        thread::spawn(move || {
            super::messages(BufReader::new(output))
                .filter(|message| *message != Ok(FromBot::Unknown))
                .all(|message| arrivals.send((Instant::now(), message)).is_ok())
        });
        Ok(Self { child, to_bot, from_bot, _group: group })
    }

    /// Never waits. A bot that no longer reads is found out when its answer is due.
    pub(super) fn send(&self, message: &ToBot) {
        _ = self.to_bot.send(super::to_line(message));
    }

    /// The first message that `pick` takes, and when it came. `wanted` names it in a forfeit.
    pub(super) fn expect<T>(
        &mut self,
        wanted: &'static str,
        deadline: Instant,
        pick: impl Fn(FromBot) -> Option<T>,
    ) -> Result<(T, Instant), Forfeit> {
        // Chatter is let pass, but it may well be the answer gone wrong.
        let mut unreadable = None;
        loop {
            match self.from_bot.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Disconnected) => return Err(self.obituary()),
                Err(RecvTimeoutError::Timeout) => break,
                Ok((time, _)) if time > deadline => break,
                Ok((_, Ok(FromBot::Error { reason }))) => return Err(Forfeit::Refused(reason)),
                Ok((time, Ok(message))) => {
                    if let Some(picked) = pick(message) {
                        return Ok((picked, time));
                    }
                }
                Ok((_, Err(error @ (LineError::Malformed { .. } | LineError::TooLong)))) => {
                    return Err(Forfeit::Garbled(error));
                }
                Ok((_, Err(error))) => unreadable = Some(error),
            }
        }
        Err(Forfeit::Hung { wanted, unreadable })
    }

    pub(super) fn quit(mut self) {
        self.send(&ToBot::Quit);
        self.obituary();
    }

    /// Waits a moment for the process to end, and says how it did.
    fn obituary(&mut self) -> Forfeit {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(EXIT_POLL),
                status => return Forfeit::Died(status.ok().flatten()),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A process group of its own for a bot and all that it starts. Its leader is a shell that kills
/// the group when its input closes, which happens however this program ends, even by SIGKILL.
struct Group(Option<Child>);

impl Group {
    #[cfg(unix)]
    fn around(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let leader = Command::new("/bin/sh")
            .args(["-c", "read -r _; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(leader.id() as i32);
        Ok(Self(Some(leader)))
    }

    #[cfg(not(unix))]
    fn around(_: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the leader's input first.
        _ = self.0.as_mut().map(Child::wait);
    }
}
