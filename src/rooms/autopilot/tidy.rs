//! A way to play that, unlike the bot's, works by any rules.

use super::Keys;
use crate::blocks::{Action, Game, Input, Piece, Point};
use crate::random::Random;
use crate::time::Micros;

/// Three turns, and half of the widest field. Where each tap locks a piece, nothing else would stop the search.
const MOST_INPUTS: usize = 28;

/// Drops the piece where it leaves the stack lowest, flattest and with fewest holes. `gap` gives the
/// time between two inputs from how many there are.
pub(crate) fn keys(game: &Game, random: &mut Random, gap: impl Fn(u64) -> Micros) -> Keys {
    let (mut turned, mut turns, mut plans) = (game.clone(), Vec::new(), Vec::new());
    let tap = |game: &mut Game, inputs: &mut Vec<Input>, action| {
        let both = [Input::Press(action), Input::Release(action)];
        inputs.extend(both.into_iter().filter(|input| game.apply(input)));
    };
    turns.extend([Input::ReleaseAll].into_iter().filter(|input| turned.apply(input)));
    for _ in 0..4 {
        for side in [Action::Left, Action::Right] {
            let (mut game, mut inputs, mut last) = (turned.clone(), turns.clone(), None);
            while let Some(piece) = game.piece().filter(|&it| last.replace(it) != Some(it)) {
                plans.push((untidiness(&game, piece) + random.below(2) as i32, inputs.clone()));
                tap(&mut game, &mut inputs, side);
                if inputs.len() > MOST_INPUTS {
                    break;
                }
            }
        }
        tap(&mut turned, &mut turns, Action::Clockwise);
    }
    let mut inputs = plans.into_iter().min_by_key(|it| it.0).map(|it| it.1).unwrap_or_default();
    inputs.extend(game.rules().controls.has_hard_drop.then_some(Input::Press(Action::HardDrop)));
    let gap = gap(inputs.len().max(1) as u64);
    (1..).map(|count| game.now() + count * gap).zip(inputs).collect()
}

/// Of the board, once the piece has landed.
fn untidiness(game: &Game, piece: Piece) -> i32 {
    let (mut board, mut cost, mut beside) = (game.board().clone(), 0, None);
    board.place(board.landing(piece));
    board.clear_full_rows();
    let rows = board.stack_height() as i8;
    for x in 0..game.rules().field.width as i8 {
        let filled = || (0..rows).filter(|&y| board.block(Point { x, y }).is_some());
        let height = filled().next_back().map_or(0, |y| i32::from(y) + 1);
        let step = beside.replace(height).map_or(0, |beside: i32| (height - beside).abs());
        cost += 5 * height + 8 * (height - filled().count() as i32) + 2 * step;
    }
    cost
}
