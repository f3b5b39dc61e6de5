//! Times the bot's keys, by trying them on a copy of its game: gravity runs on while it presses.

use crate::blocks::{Action, Event, Game, Handling, Input};
use crate::moves::{self, Key, Placement};
use crate::rooms::autopilot::Keys;
use crate::time::{MS, Micros};

/// Quick, and within what a player can set.
const HANDLING: Handling =
    Handling { das: 16 * MS, arr: 0, sdf: Some(Handling::MAX_SDF), dcd: 0, guard: 0 };
/// A piece's time is this many gaps between keys. Those that no key needs come first, to think in.
const GAPS: Micros = 12;
/// Gravity could keep undoing a key.
const MOST_KEYS: usize = 60;

/// On the game's clock. Near the top a piece may not have `piece_time`, and is then hurried.
pub(crate) fn keys(game: &Game, target: Placement, piece_time: Micros) -> Option<Keys> {
    let count = moves::keys(game, target)?.len() as Micros;
    [piece_time, piece_time / 4, 0].into_iter().find_map(|time| {
        let gap = (time / GAPS / MS).max(1) * MS;
        rehearse(game.clone(), target, GAPS.saturating_sub(count) * gap, gap)
    })
}

/// For a piece that has no place to go.
pub(crate) fn give_up(game: &Game) -> Keys {
    vec![(game.now() + HANDLING.das, Input::Press(Action::HardDrop))]
}

fn rehearse(mut game: Game, target: Placement, wait: Micros, gap: Micros) -> Option<Keys> {
    let (mut keys, pieces) = (Keys::new(), game.stats().pieces);
    let mut apply = |game: &mut Game, input: Input| {
        if game.apply(&input) {
            keys.push((game.now(), input));
        }
    };
    game.advance_to(game.now() + wait);
    // A match that is resumed may have been left in the middle of a key.
    apply(&mut game, Input::ReleaseAll);
    apply(&mut game, Input::Handling(HANDLING));
    for _ in 0..MOST_KEYS {
        game.advance_to(game.now() + gap);
        if game.stats().pieces != pieces {
            return None;
        }
        let key = *moves::keys(&game, target)?.first()?;
        apply(&mut game, Input::Press(key.action()));
        match key {
            Key::Tap(Action::HardDrop) => return has_placed(&mut game, target).then_some(keys),
            Key::Tap(_) => {}
            Key::ToWall(_) => game.advance_to(game.now() + HANDLING.das),
            Key::ToFloor => {
                while game.piece().is_some_and(|piece| game.board().landing(piece) != piece) {
                    game.tick();
                }
            }
        }
        apply(&mut game, Input::Release(key.action()));
    }
    None
}

fn has_placed(game: &mut Game, target: Placement) -> bool {
    game.take_events().iter().any(|event| {
        matches!(event, Event::Locked(lock) if Placement::of(lock.piece, lock.clear.spin) == target)
    })
}
