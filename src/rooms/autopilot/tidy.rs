//! A way to play that, unlike the bot's, works by any rules.

use std::iter::repeat_n;

use super::Keys;
use crate::blocks::{Action, Game, Input, Point};
use crate::random::Random;
use crate::time::Micros;

/// Drops the piece where it leaves the stack lowest, flattest and with fewest holes. `gap` gives the
/// time between two inputs from how many there are.
pub(crate) fn keys(game: &Game, random: &mut Random, gap: impl Fn(u64) -> Micros) -> Keys {
    let tap = |action| [Input::Press(action), Input::Release(action)];
    let reach = usize::from(game.rules().field.width).div_ceil(2);
    let mut plans = Vec::new();
    for (turns, side) in (0..4).flat_map(|turns| [(turns, Action::Left), (turns, Action::Right)]) {
        for shifts in 0..=reach {
            let actions = repeat_n(Action::Clockwise, turns).chain(repeat_n(side, shifts));
            let inputs = [Input::ReleaseAll].into_iter().chain(actions.flat_map(tap));
            let mut game = game.clone();
            let inputs = inputs.chain([Input::Press(Action::HardDrop)]);
            let inputs = Vec::from_iter(inputs.filter(|input| game.apply(input)));
            plans.push((untidiness(&game) + random.below(2) as i32, inputs));
        }
    }
    let inputs = plans.into_iter().min_by_key(|it| it.0).map(|it| it.1).unwrap_or_default();
    let gap = gap(inputs.len().max(1) as u64);
    (1..).map(|count| game.now() + count * gap).zip(inputs).collect()
}

fn untidiness(game: &Game) -> i32 {
    let (board, mut cost, mut beside) = (game.board(), 0, None);
    for x in 0..game.rules().field.width as i8 {
        let filled =
            || (0..board.stack_height() as i8).filter(|&y| board.block(Point { x, y }).is_some());
        let height = filled().next_back().map_or(0, |y| i32::from(y) + 1);
        let step = beside.replace(height).map_or(0, |beside: i32| (height - beside).abs());
        cost += 5 * height + 8 * (height - filled().count() as i32) + 2 * step;
    }
    cost
}
