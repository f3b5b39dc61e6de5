//! The placements of a game in progress, under any rules, and how a program plays one. Each is tried
//! on a copy of the game, so the engine has the last word.

use super::keys::{Key, keys, landings, press};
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
    let start = Trial::new(game);
    let mut held = start.clone();
    held.press(Key::Tap(Action::Hold));
    let has_held = game.can_hold() && !held.game.can_hold();
    let (mut seen, mut all) = (Vec::new(), Vec::new());
    for from in [&start].into_iter().chain(has_held.then_some(&held)) {
        for (placement, mut keys) in landings(&from.game) {
            if seen.contains(&placement) {
                continue;
            }
            seen.push(placement);
            keys.push(Key::Tap(Action::HardDrop));
            // Those keys nearly always do, which spares a search for each placement.
            if from.clone().lock(&keys) == Some(placement) || way_to(game, placement).is_some() {
                all.push(placement);
            }
        }
    }
    all
}

/// All that locks a piece there and brings the next one in. `None` if it is out of reach.
pub(crate) fn way_to(game: &Game, target: Placement) -> Option<Vec<Deed>> {
    let mut trial = Trial::new(game);
    let locked = trial.lock(&keys(&trial.game, target)?);
    trial.apply(Input::Handling(game.handling()));
    (locked == Some(target)).then_some(trial.deeds)
}

#[derive(Clone)]
struct Trial {
    game: Game,
    deeds: Vec<Deed>,
}

impl Trial {
    fn new(game: &Game) -> Self {
        let (mut trial, own) = (Self { game: game.clone(), deeds: Vec::new() }, game.handling());
        trial.apply(Input::ReleaseAll);
        // An infinite soft drop could not stop in the air.
        trial.apply(Input::Handling(Handling { sdf: own.sdf.or(Handling::DEFAULT.sdf), ..own }));
        trial
    }

    /// Says where the piece has locked. The next one is then in play.
    fn lock(&mut self, keys: &[Key]) -> Option<Placement> {
        let pieces = self.game.stats().pieces;
        for &key in keys {
            self.press(key);
        }
        // Some rules have no hard drop, and others ignore one for a moment.
        for _ in 0..MOST_TICKS {
            let is_waiting = self.game.piece().is_none() || self.game.stats().pieces == pieces;
            if !is_waiting || self.game.ending().is_some() {
                break;
            }
            self.game.tick();
            self.deeds.push(Deed::Tick);
        }
        self.game.take_events().into_iter().find_map(|event| match event {
            Event::Locked(lock) => Placement::named(lock.piece, lock.clear.spin),
            _ => None,
        })
    }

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
