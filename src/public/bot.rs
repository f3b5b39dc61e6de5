//! The bot's advice.

use std::fmt;

use super::game::Game;
use super::placement::Placement;
use crate::aim::Aim;
use crate::blocks::PlayKind;
use crate::bot::{PlayerView, best_first};
use crate::moves::{self, KnownRules};

/// The bot plays only with the field, the kicks and the attack of the Standard or the League rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownRules;

/// The game's placements as the bot ranks them, the best first. There are none while no piece is in play.
///
/// It sees what a player sees, and plays for the mode's goal, or in Practice for attack. It weighs
/// about `nodes` placements, so the same call always gives the same answer. 100,000 make a strong player.
///
/// ```
/// use fourfall::{Game, Mode, Options, suggest};
///
/// let mut game = Game::new(Options::new(Mode::Sprint).seed(7))?;
/// while let Some(&best) = suggest(&game, 2_000)?.first() {
///     game.place(best)?;
/// }
/// assert!(game.is_over() && game.lines() >= 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn suggest(game: &Game, nodes: u32) -> Result<Vec<Placement>, UnknownRules> {
    let game = game.engine();
    let rules = KnownRules::of(game.rules()).ok_or(UnknownRules)?;
    let Some(view) = PlayerView::of(game) else { return Ok(Vec::new()) };
    let is_practice = game.play_kind() == PlayKind::Practice;
    let aim = if is_practice { Aim::attack(rules) } else { Aim::of(game.rules()) };
    let mut ranked = best_first(view, aim, nodes);
    // The bot begins from where a piece comes in, and this one may have moved since.
    let legal = moves::reachable(game);
    ranked.retain(|it| legal.contains(it));
    let others = Vec::from_iter(legal.into_iter().filter(|it| !ranked.contains(it)));
    Ok(ranked.into_iter().chain(others).map(Placement).collect())
}

impl fmt::Display for UnknownRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rules: the bot knows only the Standard and the League ones")
    }
}

impl std::error::Error for UnknownRules {}
