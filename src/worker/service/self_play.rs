//! A match of the bot against itself, by keys, for measuring its levels.

use std::collections::VecDeque;

use super::opponent::Opponent;
use crate::blocks::{BotStrength, Options, Rules, Seat};
use crate::engine::{GameMode, GameSpec, Input};
use crate::session::Session;
use crate::time::{MS, Micros};

/// One round, broken off at `longest`. Each bot thinks for its level's whole budget.
pub(crate) fn round(
    strength: BotStrength,
    rules: Rules,
    seed: u32,
    longest: Micros,
) -> Option<Session> {
    let options = Options { seed, goal: Some(1), rules: Some(rules), ..Options::default() };
    let mode = GameMode::named("duo")?;
    let mut session = Session::new(GameSpec { mode, options }).ok()?;
    let mut bots = Seat::BOTH.map(|_| (Opponent::default(), VecDeque::<(Micros, Input)>::new()));
    // Or the two would make the same moves, and every attack would meet its twin.
    let mut delay = 137 * MS;
    while let Some(duel) =
        session.engine().contest().filter(|it| !it.is_over() && it.now() < longest)
    {
        for (seat, (bot, keys)) in Seat::BOTH.into_iter().zip(&mut bots) {
            if keys.is_empty() {
                let feed = bot.play(duel, seat, strength, 1.0)?;
                keys.extend(feed.inputs(mode).map(|(time, input)| (time + delay, input)));
                delay = 0;
            }
        }
        let (_, keys) =
            bots.iter_mut().min_by_key(|(_, keys)| keys.front().map(|&(time, _)| time))?;
        let (time, input) = keys.pop_front()?;
        session.advance_to(time);
        session.apply(&input);
        session.take_events();
    }
    Some(session)
}
