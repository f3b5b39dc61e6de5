//! The query that names a game.

use super::save_search::Wanted;
use crate::app::activity::{ChosenGame, can_be_played, last_played, parse_goal};
use crate::app::context::{Context, Notice};
use crate::app::place::{self, PARAMETERS, Place};
use crate::app::storage::{SaveKey, Values};
use crate::blocks::rules::RulesError;
use crate::blocks::{self, Options, PlayKind, SetupError};
use crate::engine::{Engine, GameMode, GameSpec};
use crate::formats::history::goal_text;
use crate::text::shortened;

const LONGEST_QUEUE: usize = 100;

type Parameter<'a> = &'a dyn Fn(&str) -> Option<String>;

/// With the saves that will do instead. A query that names no game means the last mode played, and
/// a bad parameter gives a notice and the default game.
pub(super) fn read(query: &str, cx: &mut Context) -> (ChosenGame, Wanted) {
    let look_up = cx.location.parameter;
    let parameter = &|name: &str| look_up(query, name);
    if PARAMETERS.into_iter().find_map(parameter).is_none() {
        let mode = last_played(&mut cx.values).unwrap_or(GameMode::DEFAULT);
        return (ChosenGame::remembered(mode, &mut cx.values), Wanted::Any);
    }
    let chosen = parse(parameter, &mut cx.values).unwrap_or_else(|Refusal(name, word)| {
        let value = shortened(&word.or_else(|| parameter(name)).unwrap_or_default());
        cx.notices.show(Notice::BadLink { parameter: name, value });
        ChosenGame::remembered(GameMode::DEFAULT, &mut cx.values)
    });
    (chosen, Wanted::AsChosen)
}

/// The parameter at fault, and the word in it if it is not all of it.
struct Refusal(&'static str, Option<String>);

impl From<&'static str> for Refusal {
    fn from(parameter: &'static str) -> Self {
        Self(parameter, None)
    }
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Rules(RulesError::Ambiguous(setting)) => {
                Self("number", Some(setting.name().to_owned()))
            }
            SetupError::Rules(error) => Self("setting", Some(error.subject().to_owned())),
            error => error.key().into(),
        }
    }
}

/// A link means the same to everyone, but for the speed of Tiles.
fn parse(parameter: Parameter, values: &mut Values) -> Result<ChosenGame, Refusal> {
    let number = |name| parameter(name).map(|text| text.trim().parse().or(Err(name))).transpose();
    let rules = parameter("rules");
    let unnamed =
        if rules.is_some() { GameMode::Blocks(blocks::custom()) } else { GameMode::DEFAULT };
    let mode = parameter("mode").map_or(Some(unnamed), |name| GameMode::named(&name));
    let (mode, seed) = (mode.ok_or("mode")?, number("seed")?);
    let mut options = Options {
        seed: seed.unwrap_or_default(),
        queue: parameter("queue").unwrap_or_default(),
        goal: parameter("goal").map(|text| parse_goal(&text).ok_or("goal")).transpose()?,
        level: number("level")?,
        bot_speed: number("speed")?,
        ..Options::default()
    };
    if mode == GameMode::Tiles && options.level.is_none() {
        options.level = ChosenGame::remembered(mode, values).spec.options.level;
    }
    let mut chosen = ChosenGame::new(GameSpec { mode, options }, seed.is_some());
    if let Some(text) = rules {
        let named = mode.parse_rules(&text)?;
        can_be_played(mode, named.rules).then_some(()).ok_or("rules")?;
        chosen.set_rules(named);
    }
    Engine::new(&chosen.spec)?;
    Ok(chosen)
}

/// So that a reload or a copy of the address opens what is on the page.
pub(super) fn place_of(chosen: &ChosenGame, save: Option<SaveKey>) -> Place {
    let chosen = chosen.for_next_game();
    let options = &chosen.spec.options;
    // A queue means little without the board and hold that go with it, which an address lacks.
    let is_whole = options.board.is_empty() && options.hold.is_none();
    let has_queue = is_whole && (1..=LONGEST_QUEUE).contains(&options.queue.len());
    let values = [
        Some(chosen.mode().name().to_owned()),
        chosen.rules_text(),
        chosen.is_seed_chosen.then(|| options.seed.to_string()),
        has_queue.then(|| options.queue.clone()),
        options.goal.map(goal_text),
        options.level.map(|level| level.to_string()),
        options.bot_speed.map(|speed| speed.to_string()),
    ];
    let given = PARAMETERS.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?)));
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(given).finish();
    // One game of Practice can lie on another, and Back must tell them apart after a reload.
    let save = save.filter(|it| it.mode.kind() == PlayKind::Practice);
    Place::new(
        place::GAME,
        query + &save.map(|it| format!("#{}", it.to_text())).unwrap_or_default(),
    )
}

pub(super) fn save_in(place: &Place) -> Option<SaveKey> {
    SaveKey::from_text(place.subject().split_once('#')?.1)
}
