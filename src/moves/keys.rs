//! The fewest keys that take the piece in play to a placement.

use std::collections::VecDeque;

use super::geometry::ORIENTATIONS;
use super::placement::Placement;
use crate::blocks::board::{MAX_HEIGHT, MAX_WIDTH};
use crate::blocks::piece::Dealt;
use crate::blocks::{Action, Board, Game, Input, Piece, Position, Rules, Side, Spin, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// A tap of soft drop is one row.
    Tap(Action),
    /// A side held until the piece stops.
    ToWall(Side),
    /// Soft drop held until the piece rests.
    ToFloor,
}

impl Key {
    pub(crate) fn action(self) -> Action {
        match self {
            Self::Tap(action) => action,
            Self::ToWall(Side::Left) => Action::Left,
            Self::ToWall(Side::Right) => Action::Right,
            Self::ToFloor => Action::SoftDrop,
        }
    }
}

/// Among equally short ways, one that uses the earlier of these first is preferred.
const MOVES: [Key; 9] = [
    Key::Tap(Action::Left),
    Key::Tap(Action::Right),
    Key::ToWall(Side::Left),
    Key::ToWall(Side::Right),
    Key::Tap(Action::Clockwise),
    Key::Tap(Action::Anticlockwise),
    Key::Tap(Action::HalfTurn),
    Key::ToFloor,
    Key::Tap(Action::SoftDrop),
];

/// The most that some placements ask of a player, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Demand {
    Plain,
    HalfTurn,
    /// A soft drop must stop in the air, which an infinite one cannot.
    PartialDrop,
}

/// The piece in play, and the spin that it would lock with.
type Stance = (Piece, Spin);

/// From wherever the piece is now. They begin with a hold if the kind needs one, and end with a
/// hard drop. `None` if the placement is out of reach.
pub(crate) fn keys(game: &Game, target: Placement) -> Option<Vec<Key>> {
    let mut game = game.clone();
    game.apply(&Input::ReleaseAll);
    let steered = |game: &Game| steer(game, target);
    let mut keys = steered(&game).or_else(|| {
        if !game.can_hold() {
            return None;
        }
        // Holding also brings a piece of the same kind in afresh.
        let held = after(&game, Key::Tap(Action::Hold))?;
        Some([vec![Key::Tap(Action::Hold)], steered(&held)?].concat())
    })?;
    keys.push(Key::Tap(Action::HardDrop));
    Some(keys)
}

/// The inputs that do a key at one instant: a held key becomes taps. Soft drop must be finite.
pub(crate) fn press(game: &Game, key: Key) -> Vec<Input> {
    let distance = |dx, dy| {
        game.piece().map_or(0, |piece| {
            let (from, to) = (piece.corner, game.board().slide(piece, dx, dy).corner);
            from.x.abs_diff(to.x) + from.y.abs_diff(to.y)
        })
    };
    let (action, taps) = (
        key.action(),
        match key {
            Key::Tap(_) => 1,
            Key::ToWall(side) => distance(side as i8, 0),
            Key::ToFloor => distance(0, -1),
        },
    );
    (0..taps).flat_map(|_| [Input::Press(action), Input::Release(action)]).collect()
}

pub(crate) fn demand(position: &Position, line: &[Placement]) -> Demand {
    let (rules, mut board) = (&position.rules, position.board.clone());
    let mut most = Demand::Plain;
    for &target in line {
        let start = (rules.new_piece(Dealt::upright(target.kind)), Spin::None);
        let is_enough = |demand: &Demand| {
            let step = |&from: &Stance, key| match key {
                Key::Tap(Action::SoftDrop) => None,
                Key::Tap(Action::HalfTurn) if *demand == Demand::Plain => None,
                _ => moved(&board, rules, from, key),
            };
            shortest(start, step, |&at| Some(at), |at| lands_on(&board, at, target)).is_some()
        };
        let own = [Demand::Plain, Demand::HalfTurn].into_iter().find(is_enough);
        most = most.max(own.unwrap_or(Demand::PartialDrop));
        board.place(target.piece());
        board.clear_full_rows();
    }
    most
}

/// Where the piece in play could lock if it never fell or locked by itself, with the keys that
/// take it over there.
pub(super) fn landings(game: &Game) -> impl Iterator<Item = (Placement, Vec<Key>)> {
    let step = |&from: &Stance, key| moved(game.board(), game.rules(), from, key);
    let all = stance(game).into_iter().flat_map(move |start| explore(start, step, |&at| Some(at)));
    all.filter_map(|(at, keys)| {
        let (piece, spin) = landed(game.board(), at);
        Some((Placement::named(piece, spin)?, keys))
    })
}

fn landed(board: &Board, (piece, spin): Stance) -> Stance {
    let landed = board.landing(piece);
    (landed, if landed == piece { spin } else { Spin::None })
}

fn lands_on(board: &Board, from: Stance, target: Placement) -> bool {
    let (piece, spin) = landed(board, from);
    spin == target.spin && piece.cells() == target.cells()
}

fn steer(game: &Game, target: Placement) -> Option<Vec<Key>> {
    let start = stance(game).filter(|(piece, _)| piece.kind == target.kind)?;
    let arrives = |at| lands_on(game.board(), at, target);
    let step = |&from: &Stance, key| moved(game.board(), game.rules(), from, key);
    let keys = shortest(start, step, |&at| Some(at), arrives)?;
    let played = keys.iter().try_fold(game.clone(), |game, &key| after(&game, key));
    if played.as_ref().and_then(stance).is_some_and(arrives) {
        return Some(keys);
    }
    // Instant gravity or the limit on lock resets got in the way. Whole games are slower to search.
    shortest(game.clone(), after, stance, arrives)
}

fn stance(game: &Game) -> Option<Stance> {
    Some((game.piece()?, game.spin()))
}

/// The game after a key, unless that locked the piece.
fn after(game: &Game, key: Key) -> Option<Game> {
    let mut next = game.clone();
    for input in &press(game, key) {
        next.apply(input);
    }
    next.take_events();
    (next.stats().pieces == game.stats().pieces).then_some(next)
}

/// What a key does to a piece that neither falls nor locks by itself.
fn moved(board: &Board, rules: &Rules, (piece, _): Stance, key: Key) -> Option<Stance> {
    let turned = |way| {
        rules.rotation.turns.contains(&way).then_some(())?;
        let turned = rules.rotation.turn(piece, way, board)?;
        Some((turned.piece, rules.spins.judge(turned, board)))
    };
    let shifted = match key {
        Key::Tap(Action::Clockwise) => return turned(Turn::Clockwise),
        Key::Tap(Action::Anticlockwise) => return turned(Turn::Anticlockwise),
        Key::Tap(Action::HalfTurn) => return turned(Turn::Half),
        Key::Tap(action) => action.side().map_or(piece.moved(0, -1), |it| piece.moved(it as i8, 0)),
        Key::ToWall(side) => board.slide(piece, side as i8, 0),
        Key::ToFloor => board.landing(piece),
    };
    (shifted != piece && board.fits(shifted)).then_some((shifted, Spin::None))
}

fn shortest<Node>(
    start: Node,
    step: impl Fn(&Node, Key) -> Option<Node>,
    stance_of: impl Fn(&Node) -> Option<Stance>,
    arrives: impl Fn(Stance) -> bool,
) -> Option<Vec<Key>> {
    explore(start, step, stance_of).find(|&(at, _)| arrives(at)).map(|(_, keys)| keys)
}

/// Breadth first: each stance that can be reached, with the fewest keys to it.
fn explore<Node>(
    start: Node,
    step: impl Fn(&Node, Key) -> Option<Node>,
    stance_of: impl Fn(&Node) -> Option<Stance>,
) -> impl Iterator<Item = (Stance, Vec<Key>)> {
    let mut seen = [[[0_u8; ORIENTATIONS]; MAX_WIDTH]; MAX_HEIGHT];
    let mut if_new = move |node: Node| {
        let (piece, spin) = stance_of(&node)?;
        let cell = piece.cells()[0];
        let at_cell = seen.get_mut(cell.y as usize)?.get_mut(cell.x as usize)?;
        let (spins, bit) = (&mut at_cell[usize::from(piece.orientation)], 1 << spin as u8);
        let is_new = *spins & bit == 0;
        *spins |= bit;
        is_new.then_some((node, (piece, spin)))
    };
    let mut pending = VecDeque::from_iter(if_new(start).map(|first| (first, Vec::new())));
    std::iter::from_fn(move || {
        let ((node, stance), keys) = pending.pop_front()?;
        for key in MOVES {
            if let Some(next) = step(&node, key).and_then(&mut if_new) {
                pending.push_back((next, [&keys[..], &[key]].concat()));
            }
        }
        Some((stance, keys))
    })
}
