//! A bot, from its greeting to its end.

use std::time::{Duration, Instant};

use super::forfeit::Forfeit;
use super::process::Process;
use super::{FromBot, Move, Rules, ToBot};
use crate::cli::Failure;
use crate::text::shortened;

#[derive(Clone, Debug)]
pub(crate) struct BotCommand {
    program: String,
    arguments: Vec<String>,
}

impl BotCommand {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let words = shlex::split(text).ok_or("a quote or a backslash is left open")?;
        Self::of(&words).ok_or("the command is empty")
    }

    pub(crate) fn of(words: &[String]) -> Option<Self> {
        let (program, arguments) = words.split_first()?;
        Some(Self { program: program.clone(), arguments: arguments.to_vec() })
    }
}

pub(crate) struct Player {
    process: Process,
    pub(crate) timeout: Duration,
    /// As the bot gives it, or else its program's.
    pub(crate) name: String,
    is_ready: bool,
}

impl Player {
    pub(crate) fn launch(command: &BotCommand, timeout: Duration) -> Result<Self, Failure> {
        let BotCommand { program, arguments } = command;
        let process = Process::spawn(program, arguments)
            .map_err(|error| format!("cannot run {program:?}: {error}"))?;
        Ok(Self { process, timeout, name: program.clone(), is_ready: false })
    }

    /// Agrees on the rules, once.
    pub(crate) fn greet(&mut self) -> Result<(), Forfeit> {
        if self.is_ready {
            return Ok(());
        }
        let as_info = |message| if let FromBot::Info(it) = message { Some(it) } else { None };
        let (info, _) = self.process.expect("info", Instant::now() + self.timeout, as_info)?;
        if !info.name.is_empty() {
            let name = format!("{} {}", shortened(&info.name), shortened(&info.version));
            self.name = name.replace(char::is_control, " ").trim_end().to_owned();
        }
        self.send(&ToBot::Rules(Rules::seven_bag()));
        let as_ready = |message| (message == FromBot::Ready).then_some(());
        self.process.expect("ready", Instant::now() + self.timeout, as_ready)?;
        self.is_ready = true;
        Ok(())
    }

    pub(crate) fn send(&self, message: &ToBot) {
        self.process.send(message);
    }

    /// The answer to a `suggest` that was sent at `asked`, and how long it took.
    pub(crate) fn suggestion(&mut self, asked: Instant) -> Result<(Vec<Move>, Duration), Forfeit> {
        let as_moves = |message| match message {
            FromBot::Suggestion { moves, .. } => Some(moves),
            _ => None,
        };
        let (moves, time) = self.process.expect("suggestion", asked + self.timeout, as_moves)?;
        Ok((moves, time.saturating_duration_since(asked)))
    }

    pub(crate) fn quit(self) {
        self.process.quit();
    }
}
