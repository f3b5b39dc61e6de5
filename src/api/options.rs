//! The options of `new Game()`.

use wasm_bindgen::prelude::*;

use super::values::{self, Checked, Fields};
use crate::blocks::{self, ENDLESS, Handling, MAX_GOAL, MAX_STARTING_LEVEL, MODES, Mode, Options};
use crate::engine::{GameMode, GameSpec, Input};
use crate::formats::fumen::{Fumen, FumenError};
use crate::public::Piece;
use crate::session::Session;
use crate::time::Micros;

#[wasm_bindgen(typescript_custom_section)]
const OPTIONS: &str = r#"
export interface GameOptions {
    /** "classic" (the default), "rush", "compact", "wide", "marathon", "sprint", "ultra", "dig", "practice", "custom", "retro" or "master". Case and spaces do not matter. */
    mode?: string;
    /** For the modern modes: "standard" (the default), "league", or the text of custom rules. */
    rules?: string;
    /** 0 to 2^32-1; random if left out. */
    seed?: number;
    /** Pieces dealt first: "TIL". A digit picks the spawn orientation: "T2I0". */
    queue?: string;
    /** The piece in hold, under rules that have one. */
    hold?: Piece | null;
    /** Settled rows down to the floor, with "/" between them. "." is empty; '#' or a piece letter is filled. */
    board?: string;
    /** Lines to clear, in Marathon (Infinity is endless), Sprint and Dig. */
    goal?: number;
    /** The starting level in Marathon, 1 to 20, and in Retro, 0 to 19. In Practice it turns gravity on. */
    level?: number;
    /** For the modern modes. Times are 0 to 1000 ms; sdf is 1 to 100, or Infinity. */
    handling?: { das?: number; arr?: number; sdf?: number; dcd?: number; guard?: number };
    /** Start from the first page of this fumen, with its hold and queue. */
    fumen?: string;
}
"#;

pub(super) fn start_game(options: &JsValue) -> Checked<Session> {
    let keys =
        ["mode", "rules", "seed", "queue", "hold", "board", "goal", "level", "handling", "fumen"];
    let fields = Fields::new("options", options, &keys)?;
    let mode = fields.read("mode", values::text)?;
    let mode = mode.as_deref().map_or(Ok(&MODES[0]), Mode::named).map_err(values::refusal)?;
    let rules = fields.read("rules", |key, value| {
        Ok(mode.parse_rules(&values::text(key, value)?).map_err(values::refusal)?.rules)
    })?;
    let (lowest, highest) = mode.levels.unwrap_or((0, MAX_STARTING_LEVEL));
    let board = fields.read("board", values::text)?;
    let fumen = fields.read("fumen", |key, value| {
        Fumen::read(&values::text(key, value)?).map_err(values::refusal)
    })?;
    let has_fumen = fumen.is_some();
    if has_fumen && board.is_some() {
        return Err(values::error("fumen: it sets the board, so it cannot go together with board"));
    } else if has_fumen && mode.rules_with(rules).field.width != 10 {
        return Err(values::refusal(FumenError::NotTenWide));
    }
    let position = fumen.map(|fumen| fumen.page(0).options()).unwrap_or_default();
    let options = Options {
        seed: fields.seed()?,
        queue: fields.read("queue", values::text)?.unwrap_or(position.queue),
        board: board.unwrap_or(position.board),
        hold: fields.read("hold", values::hold)?.map_or(position.hold, |it| it.map(Piece::kind)),
        goal: fields.read("goal", |key, value| {
            Ok(up_to_or_infinite(key, value, MAX_GOAL)?.unwrap_or(ENDLESS))
        })?,
        level: fields
            .read("level", |key, value| values::whole_number(key, value, lowest, highest))?,
        rules,
        ..Options::default()
    };
    let handling = fields.read("handling", read_handling)?.unwrap_or_default();
    let mut session =
        Session::new(GameSpec { mode: GameMode::Blocks(mode), options }).map_err(|error| {
            match error.key() {
                "board" if has_fumen => values::error(&format!("fumen: {error}")),
                _ => values::refusal(error),
            }
        })?;
    session.apply(&Input::Blocks(blocks::Input::Handling(handling)));
    Ok(session)
}

fn up_to_or_infinite(name: &str, value: &JsValue, max: u32) -> Checked<Option<u32>> {
    if value.as_f64() == Some(f64::INFINITY) {
        return Ok(None);
    }
    values::whole_number(name, value, 1, max).map(Some)
}

fn read_handling(name: &str, value: &JsValue) -> Checked<Handling> {
    let fields = Fields::new(name, value, &["das", "arr", "sdf", "dcd", "guard"])?;
    let time = |key, default: Micros| {
        let read = |key: &str, value: &JsValue| {
            let time = value.as_f64().and_then(Handling::time_from_ms);
            time.ok_or_else(|| {
                values::expected(&format!("{name}.{key}"), "a time from 0 to 1000 ms", value)
            })
        };
        fields.read(key, read).map(|time| time.unwrap_or(default))
    };
    let sdf = fields.read("sdf", |_, value| {
        up_to_or_infinite("handling.sdf", value, Handling::MAX_SDF.into())
    })?;
    let default = Handling::DEFAULT;
    Ok(Handling {
        das: time("das", default.das)?,
        arr: time("arr", default.arr)?,
        sdf: sdf.map_or(default.sdf, |factor| factor.map(|factor| factor as u8)),
        dcd: time("dcd", default.dcd)?,
        guard: time("guard", default.guard)?,
    })
}
