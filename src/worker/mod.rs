//! The bot, as the page's Web Worker. Messages are text, and are never stored.
//!
//! | Request | Answer |
//! |---|---|
//! | `follow REPLAY` | None. The worker keeps its own copy of that game. |
//! | `move TIME FEED` | The second board's keys for its piece, as a feed of timed inputs |
//! | `hint TIME FEED` | The piece, its orientation, x and y, then its keys; `+` marks one held |
//! | `review SEAT REPLAY` | `progress PERCENT` many times, then `report …` or `error …` |
//! | `perft QUEUE` | The count, for the benchmark |
//!
//! `FEED` holds the inputs since the last request, and `TIME` is the game's clock.

mod fingers;
mod levels;
mod opponent;
mod report;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::cell::RefCell;

use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::blocks::{Game, Kind, Seat};
use crate::bot::{self, Aim, Field, Key, Position, Search};
use crate::engine::Engine;
use crate::formats::replay::{Replay, Session, feed};
use opponent::Opponent;

const HINT_NODES: u32 = 200_000;

/// Works on a request from the page, and calls `reply` with each message for it.
#[wasm_bindgen(skip_typescript)]
pub fn answer(request: &str, reply: &Function) {
    thread_local! {
        static WORKER: RefCell<Worker> = RefCell::default();
    }
    let mut reply = |message: &str| drop(reply.call1(&JsValue::NULL, &message.into()));
    WORKER.with_borrow_mut(|worker| worker.answer(request, &mut reply));
}

#[derive(Default)]
struct Worker {
    followed: Option<Session>,
    opponent: Opponent,
}

impl Worker {
    fn answer(&mut self, request: &str, reply: &mut dyn FnMut(&str)) {
        let (kind, rest) = request.split_once(' ').unwrap_or((request, ""));
        match kind {
            "follow" => {
                let replay = Replay::from_text(rest);
                self.followed =
                    replay.and_then(|replay| Session::resume(&replay, &mut |_| {})).ok();
            }
            "move" => {
                let duel = catch_up(&mut self.followed, rest).and_then(Engine::duel);
                let keys =
                    duel.and_then(|duel| self.opponent.play(duel, Seat::Second, duel.bot_level()?));
                reply(&keys.unwrap_or_default());
            }
            "hint" => {
                let game = catch_up(&mut self.followed, rest).and_then(Engine::blocks);
                reply(&game.and_then(hint).unwrap_or_default());
            }
            "review" => {
                let (seat, replay) = rest.split_once(' ').unwrap_or_default();
                report::review(replay, Seat::BOTH[usize::from(seat == "1")], reply);
            }
            "perft" => {
                let queue: Vec<_> = rest.chars().filter_map(Kind::from_letter).collect();
                reply(&bot::perft(&Field::default(), &queue).to_string());
            }
            _ => reply("error request"),
        }
    }
}

fn catch_up<'a>(followed: &'a mut Option<Session>, request: &str) -> Option<&'a Engine> {
    let (session, (now, inputs)) = (followed.as_mut()?, request.split_once(' ')?);
    for (time, input) in feed::read(session.spec().mode, inputs) {
        session.advance_to(time);
        session.apply(&input);
    }
    session.advance_to(now.parse().ok()?);
    session.take_events();
    Some(session.engine())
}

/// The best placement that the piece can still get to from where it is.
fn hint(game: &Game) -> Option<String> {
    let mut search = Search::new(Position::of(game)?, Aim::of(game.mode()));
    search.think(HINT_NODES);
    let mut placements = search.ranked().into_iter().map(|ranked| ranked.placement);
    let (best, keys) = placements.find_map(|best| Some((best, bot::keys(game, best)?)))?;
    let (letter, centre) = (best.kind.letter(), best.centre);
    let mut hint = format!("{letter} {} {} {}", best.orientation, centre.x, centre.y);
    for key in keys {
        let held = if matches!(key, Key::Tap(_)) { "" } else { "+" };
        hint += &format!(" {}{held}", fingers::action_of(key).name());
    }
    Some(hint)
}
