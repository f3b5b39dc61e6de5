//! The game that the page's address asks for.

use web_sys::UrlSearchParams;

use super::{dom, notice, strings};
use crate::blocks::{Options, Setup};
use crate::text::{shortened, without_spaces};

/// What the player chose to play. It outlasts a restart.
#[derive(Clone, Default)]
pub(super) struct Choice {
    options: Options,
    seed: Option<u32>,
}

impl Choice {
    /// With chosen pieces, a result says little about the player.
    pub(super) fn sets_records(&self) -> bool {
        self.seed.is_none() && without_spaces(&self.options.queue).is_empty()
    }

    pub(super) fn setup(&self) -> Setup {
        let seed = self.seed.unwrap_or_else(|| getrandom::u32().unwrap_or_default());
        Setup::new(&Options { seed, ..self.options.clone() })
            .unwrap_or_else(|error| panic!("checked when it was chosen: {error}"))
    }
}

/// A bad parameter gives a notice and the default game. Unknown ones are someone else's.
pub(super) fn choice() -> Choice {
    let query = dom::window().location().search().unwrap_or_default();
    let parameters = UrlSearchParams::new_with_str(&query).ok();
    let parameter = |key: &str| parameters.as_ref()?.get(key);
    parse(parameter).unwrap_or_else(|key| {
        let value = shortened(&parameter(key).unwrap_or_default());
        notice::show(&strings::text_with(&format!("link.{key}"), &[("value", &value)]));
        Choice::default()
    })
}

/// The error is the parameter at fault.
fn parse(parameter: impl Fn(&str) -> Option<String>) -> Result<Choice, &'static str> {
    let seed = parameter("seed").map(|seed| seed.trim().parse().or(Err("seed"))).transpose()?;
    let options = Options {
        mode: parameter("mode"),
        queue: parameter("queue").unwrap_or_default(),
        ..Options::default()
    };
    Setup::new(&options).map_err(|error| error.key())?;
    Ok(Choice { options, seed })
}
