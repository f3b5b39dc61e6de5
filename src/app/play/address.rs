//! The page's address, which names the game on it.

use super::chosen_game::{ChosenGame, parse_goal};
use crate::app::context::{Context, Effect, Notice};
use crate::app::storage::Values;
use crate::blocks::Options;
use crate::engine::{Engine, GameMode, GameSpec};
use crate::formats::history::goal_text;
use crate::text::shortened;

const PARAMETERS: [&str; 5] = ["mode", "seed", "queue", "goal", "level"];
const LONGEST_QUEUE: usize = 100;

type Parameter<'a> = &'a dyn Fn(&str) -> Option<String>;

/// `None` if it names no game. A bad parameter gives a notice and the default game. Unknown ones
/// are someone else's.
pub(super) fn read(parameter: Parameter, cx: &mut Context) -> Option<ChosenGame> {
    PARAMETERS.into_iter().find_map(parameter)?;
    Some(parse(parameter, &mut cx.values).unwrap_or_else(|name| {
        let value = shortened(&parameter(name).unwrap_or_default());
        cx.notices.show(Notice::BadLink { parameter: name, value });
        ChosenGame::remembered(GameMode::DEFAULT, &mut cx.values)
    }))
}

/// A link means the same to everyone, but for the speed of Tiles. The error names the parameter.
fn parse(parameter: Parameter, values: &mut Values) -> Result<ChosenGame, &'static str> {
    let number = |name| parameter(name).map(|text| text.trim().parse().or(Err(name))).transpose();
    let mode = parameter("mode").map_or(Some(GameMode::DEFAULT), |name| GameMode::named(&name));
    let (mode, seed) = (mode.ok_or("mode")?, number("seed")?);
    let mut options = Options {
        seed: seed.unwrap_or_default(),
        queue: parameter("queue").unwrap_or_default(),
        goal: parameter("goal").map(|text| parse_goal(&text).ok_or("goal")).transpose()?,
        level: number("level")?,
        ..Options::default()
    };
    if mode == GameMode::Tiles && options.level.is_none() {
        options.level = ChosenGame::remembered(mode, values).spec.options.level;
    }
    let spec = GameSpec { mode, options };
    Engine::new(&spec).map_err(|error| error.key())?;
    Ok(ChosenGame::new(spec, seed.is_some()))
}

/// So that a reload or a copy of the address opens what is on the page.
pub(super) fn write(chosen: &ChosenGame, cx: &mut Context) {
    let chosen = chosen.for_next_game();
    let options = &chosen.spec.options;
    // A queue means little without the board and hold that go with it, which an address lacks.
    let is_whole = options.board.is_empty() && options.hold.is_none();
    let has_queue = is_whole && (1..=LONGEST_QUEUE).contains(&options.queue.len());
    let values = [
        Some(chosen.mode().name().to_owned()),
        chosen.is_seed_chosen.then(|| options.seed.to_string()),
        has_queue.then(|| options.queue.clone()),
        options.goal.map(goal_text),
        options.level.map(|level| level.to_string()),
    ];
    cx.emit(Effect::SetAddress(PARAMETERS.into_iter().zip(values).collect()));
}
