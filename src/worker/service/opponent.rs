//! Chooses the bot's move in a duel, as well as its level lets it.

use super::fingers;
use super::levels::{LEVELS, Level};
use crate::aim::Aim;
use crate::blocks::{BotStrength, Contest, Game, Seat};
use crate::bot::{PlayerView, Search};
use crate::engine::Input;
use crate::formats::replay::Feed;
use crate::random::{Random, Stream};
use crate::rooms::autopilot::Keys;
use crate::time::Micros;
use crate::worker::messages::piece_time;

/// A slip is one of this many moves after the best.
const SLIP_DEPTH: usize = 8;

#[derive(Default)]
pub(super) struct Opponent {
    /// What was worked out last turn, from the move that was then played.
    search: Option<Search>,
}

impl Opponent {
    /// The keys, as a feed on the match's clock. It thinks for this share of the level's nodes.
    pub(super) fn play(
        &mut self,
        duel: &Contest,
        seat: Seat,
        strength: BotStrength,
        share: f64,
    ) -> Option<Feed> {
        let level = LEVELS.get(strength.level as usize - 1)?;
        self.play_as(level, piece_time(strength.speed), duel, seat, share)
    }

    pub(super) fn play_as(
        &mut self,
        level: &Level,
        piece_time: Micros,
        duel: &Contest,
        seat: Seat,
        share: f64,
    ) -> Option<Feed> {
        let mut feed = Feed::default();
        for (time, input) in
            self.keys(level, piece_time, duel.game(seat), duel.now() as u32, share)?
        {
            feed.push(duel.round_from() + time, &Input::of(seat, input));
        }
        Some(feed)
    }

    /// On the board's clock. `None` while no piece is in play, or if it does not know the rules.
    pub(super) fn keys(
        &mut self,
        level: &Level,
        piece_time: Micros,
        game: &Game,
        seed: u32,
        share: f64,
    ) -> Option<Keys> {
        let attacks = level.attacks && !game.rules().goal.is_race();
        let mut search = self.search_from(as_seen(PlayerView::of(game)?, level), attacks);
        search.think((f64::from(level.nodes) * share) as u32);
        let mut random = Random::new(seed, Stream::Slips);
        let slip = if random.below(100) < level.slips { 1 + random.below(SLIP_DEPTH) } else { 0 };
        let ranked = search.ranked();
        let chosen = ranked.iter().skip(slip).chain(&ranked).find_map(|ranked| {
            Some((ranked.placement, fingers::keys(game, ranked.placement, piece_time)?))
        });
        self.search =
            chosen.as_ref().is_some_and(|&(played, _)| search.play(played)).then_some(search);
        Some(chosen.map_or_else(|| fingers::give_up(game), |(_, keys)| keys))
    }

    /// Goes on with the last search, unless garbage or a misdrop has changed things.
    fn search_from(&mut self, view: PlayerView, attacks: bool) -> Search {
        let kept = self.search.take().and_then(|mut search| {
            let known = search.view().queue.len();
            for &kind in view.queue.get(known..)? {
                search.reveal(kind);
            }
            (*search.view() == view).then_some(search)
        });
        let aim = if attacks { Aim::attack(view.rules) } else { Aim::Sprint };
        kept.unwrap_or_else(|| Search::new(view, aim))
    }
}

fn as_seen(mut view: PlayerView, level: &Level) -> PlayerView {
    if view.queue.len() > 1 + level.previews {
        view.queue.truncate(1 + level.previews);
        view.bag = None;
    }
    view
}
