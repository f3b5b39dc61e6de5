//! The placements of a game in progress, under any rules, and how a program plays one. Each is tried
//! on a copy of the game, so the engine has the last word.

use super::keys::{Key, after, keys, landings, press};
use super::placement::Placement;
use crate::blocks::board::MAX_HEIGHT;
use crate::blocks::{Action, Event, Game, Handling, Input};

/// Enough to fall through any field, lock, and wait out the delays.
const MOST_TICKS: usize = MAX_HEIGHT + 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Deed {
    Input(Input),
    Tick,
}

/// From wherever the piece is now, and then those of the piece that hold would bring.
pub(crate) fn reachable(game: &Game) -> Vec<Placement> {
    let can_hold = game.can_hold() && game.rules().allows(Action::Hold);
    let held = if can_hold { after(game, Key::Tap(Action::Hold)) } else { None };
    let mut all = Vec::new();
    for placement in landings(game).chain(held.iter().flat_map(landings)) {
        if !all.contains(&placement) {
            all.push(placement);
        }
    }
    all.retain(|&placement| way_to(game, placement).is_some());
    all
}

/// All that locks a piece there and brings the next one in. `None` if it is out of reach.
pub(crate) fn way_to(game: &Game, target: Placement) -> Option<Vec<Deed>> {
    let (own, pieces) = (game.handling(), game.stats().pieces);
    let mut trial = Trial { game: game.clone(), deeds: Vec::new() };
    trial.apply(Input::ReleaseAll);
    // An infinite soft drop could not stop in the air.
    trial.apply(Input::Handling(Handling { sdf: own.sdf.or(Handling::DEFAULT.sdf), ..own }));
    for key in keys(&trial.game, target)? {
        trial.press(key);
    }
    // Some rules have no hard drop, and others ignore one for a moment.
    for _ in 0..MOST_TICKS {
        let is_waiting = trial.game.piece().is_none() || trial.game.stats().pieces == pieces;
        if !is_waiting || trial.game.ending().is_some() {
            break;
        }
        trial.game.tick();
        trial.deeds.push(Deed::Tick);
    }
    trial.apply(Input::Handling(own));
    let lock = trial.game.take_events().into_iter().find_map(|event| match event {
        Event::Locked(lock) => Placement::named(lock.piece, lock.clear.spin),
        _ => None,
    });
    (lock == Some(target)).then_some(trial.deeds)
}

struct Trial {
    game: Game,
    deeds: Vec<Deed>,
}

impl Trial {
    fn apply(&mut self, input: Input) {
        if self.game.apply(&input) {
            self.deeds.push(Deed::Input(input));
        }
    }

    fn press(&mut self, key: Key) {
        for input in press(&self.game, key) {
            self.apply(input);
        }
    }
}
