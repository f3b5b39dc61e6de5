//! `bot`: the game's own bot behind the Tetris Bot Protocol.

use std::io::{BufRead, Write};
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use super::protocol::{self, FromBot, Info, Move, MoveInfo, Randomizer, Start, ToBot};
use super::{Failure, known_rules};
use crate::aim::Aim;
use crate::blocks::Streaks;
use crate::bot::{PlayerView, Search};
use crate::moves::{Field, KnownRules, Placement};

/// The thinking between two looks at the input: well under a millisecond.
const SLICE: u32 = 1000;
const MOST_UNREAD: usize = 64;
/// Further moves are for a game whose kicks differ from ours, and so refuses the first.
const MOST_SUGGESTED: usize = 8;
/// Beyond any real combo or chain. The count must have room to grow.
const LONGEST_STREAK: u32 = 1000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The rules that it plays by: standard or league
    #[arg(long, default_value = "standard", value_parser = known_rules)]
    rules: KnownRules,
    /// Use the weights that were tuned for these rules [default: the same]
    #[arg(long, value_name = "RULES", value_parser = known_rules)]
    weights: Option<KnownRules>,
}

impl Args {
    pub(super) fn run(
        &self,
        input: impl BufRead + Send + 'static,
        out: &mut dyn Write,
        log: &mut dyn Write,
    ) -> Result<(), Failure> {
        let aim = Aim::attack(self.weights.unwrap_or(self.rules));
        serve(Bot { rules: self.rules, aim, search: None }, input, out, log)
    }
}

fn serve(
    mut bot: Bot,
    input: impl BufRead + Send + 'static,
    out: &mut dyn Write,
    log: &mut dyn Write,
) -> Result<(), Failure> {
    let (sender, inbox) = mpsc::sync_channel(MOST_UNREAD);
    thread::spawn(move || protocol::messages(input).all(|message| sender.send(message).is_ok()));
    let mut say = |message: &FromBot| {
        out.write_all(protocol::to_line(message).as_bytes())?;
        out.flush()
    };
    say(&FromBot::Info(Info {
        name: "Fourfall".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "The Fourfall project".into(),
        features: Vec::new(),
    }))?;
    loop {
        let line = match inbox.try_recv() {
            Err(TryRecvError::Empty) if bot.think() => continue,
            waiting => waiting.or_else(|_| inbox.recv()),
        };
        let heard = match line {
            Err(_) | Ok(Ok(ToBot::Quit)) => return Ok(()),
            Ok(Ok(message)) => bot.hear(message),
            Ok(Err(error)) => Err(error.to_string()),
        };
        match heard {
            Ok(answer) => answer.iter().try_for_each(&mut say)?,
            Err(problem) => _ = writeln!(log, "skipped {problem}"),
        }
    }
}

struct Bot {
    rules: KnownRules,
    aim: Aim,
    /// From a `start` to its `stop`.
    search: Option<Search>,
}

impl Bot {
    /// False if there is nothing to think about.
    fn think(&mut self) -> bool {
        self.search.as_mut().is_some_and(|search| search.think(SLICE))
    }

    /// A message that is refused changes nothing.
    fn hear(&mut self, message: ToBot) -> Result<Option<FromBot>, String> {
        match message {
            ToBot::Rules(_) => return Ok(Some(FromBot::Ready)),
            ToBot::Start(start) => {
                self.search = Some(Search::new(view(start, self.rules), self.aim))
            }
            ToBot::Suggest => return Ok(Some(suggestion(self.running("suggest")?))),
            ToBot::Play { played } => {
                let search = self.running("play")?;
                let placement = played.piece().map(|piece| Placement::of(piece, played.spin));
                if !placement.is_some_and(|placement| search.play_foreign(placement)) {
                    return Err(format!("a play message with an illegal move: {played}"));
                }
            }
            ToBot::NewPiece { piece } => self.running("new_piece")?.reveal(piece),
            ToBot::Stop => self.search = None,
            ToBot::Quit | ToBot::Unknown => {}
        }
        Ok(None)
    }

    fn running(&mut self, kind: &str) -> Result<&mut Search, String> {
        self.search.as_mut().ok_or_else(|| format!("a {kind} message with no game started"))
    }
}

fn view(start: Start, rules: KnownRules) -> PlayerView {
    let Start { hold, queue, combo, back_to_back, chain, board, randomizer } = start;
    let bag = match randomizer {
        Some(Randomizer::SevenBag { bag_state }) => Some(bag_state.into_iter().collect()),
        Some(Randomizer::Unknown) | None => None,
    };
    let chain = chain.unwrap_or(back_to_back.into()).min(LONGEST_STREAK);
    let streaks = Streaks { clears_in_a_row: combo.min(LONGEST_STREAK), chain };
    PlayerView {
        hold,
        bag,
        rules,
        streaks,
        grey_rows: board.garbage_rows(),
        ..PlayerView::new(Field::from_cells(|at| board.is_filled(at)), queue)
    }
}

fn suggestion(search: &Search) -> FromBot {
    let best = search.ranked().into_iter().take(MOST_SUGGESTED).map(|ranked| ranked.placement);
    FromBot::Suggestion {
        moves: best.map(|placement| Move::new(placement.piece(), placement.spin)).collect(),
        move_info: MoveInfo { nodes: search.nodes(), depth: search.depth() },
    }
}
