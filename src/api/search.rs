//! The functions of `fourfall/search`. Their types are in `tools/npm/search.d.ts`.

use std::io::{self, BufWriter, Write};
use std::num::NonZero;

use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;

use super::placements;
use super::values::{self, Checked, Fields};
use crate::aim::Aim;
use crate::bot::PlayerView;
use crate::foreign::LONGEST_FILE;
use crate::formats::replay::ReplayError;
use crate::moves::{HalfTurns, KnownRules};
use crate::public::{self, SolveError, Solver};
use crate::reader::{self, Found, Kind};
use crate::review::file::GameFile;
use crate::review::json;
use crate::solver::{self, GivenUp, MOST_LINES};
use crate::text::Excerpt;

const USUAL_NODES: u32 = 100_000;
/// The bot's tree is full well before.
const MOST_NODES: u32 = 100_000_000;

/// One perfect clear, or `null`.
#[wasm_bindgen(skip_typescript)]
pub fn solve(pattern: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let (pattern, solver) = (values::text("pattern", &pattern)?, read_solver(&options)?);
    let Some(solution) = solver.solve(&pattern).map_err(values::refusal)? else {
        return Ok(JsValue::NULL);
    };
    let line = values::json_array(solution.placements.into_iter().map(placements::to_json));
    Ok(values::parsed(&format!(r#"{{"fumen":"{}","placements":{line}}}"#, solution.fumen)))
}

/// What `fourfall analyse --json` prints.
#[wasm_bindgen(skip_typescript)]
pub fn analyse(pattern: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let (pattern, solver) = (values::text("pattern", &pattern)?, read_solver(&options)?);
    let mut analysis = solver.begin(&pattern).map_err(values::refusal)?;
    while !analysis.work() {}
    if analysis.report(0).given_up == Some(GivenUp::Chance) {
        return Err(values::refusal(SolveError::TooHard));
    }
    let parts = Array::new();
    let mut out = BufWriter::new(Parts(&parts));
    solver::write_json(&analysis, &mut out).and_then(|()| out.flush()).map_err(values::refusal)?;
    parse(&parts.join(""))
}

/// Placements, the best first, for a queue or for the end of a replay.
#[wasm_bindgen(skip_typescript)]
pub fn suggest(position: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let text = values::text_up_to(LONGEST_FILE, "position", &position)?;
    let queue = reader::pieces_of(&text);
    let known: &[_] =
        if queue.is_some() { &["nodes", "board", "held", "rules"] } else { &["nodes"] };
    let fields = Fields::new("options", &options, known)?;
    let nodes = fields.read("nodes", |key, it| values::whole_number(key, it, 1, MOST_NODES))?;
    let nodes = nodes.unwrap_or(USUAL_NODES);
    let ranked = match queue {
        Some(queue) if !queue.is_empty() => {
            let board = fields.read("board", values::text)?.unwrap_or_default();
            let field = reader::field(board).map_err(values::refusal)?;
            let (rules, hold) = (read_rules(&fields)?, fields.read("held", read_held)?.flatten());
            let view = PlayerView { rules, hold, ..PlayerView::new(field, queue) };
            public::best_first(view, Aim::attack(rules), nodes)
        }
        _ => {
            let start = Excerpt(&text).to_string();
            let Some(Found { kind: Kind::Replay, text }) =
                reader::read_off_site(text, &[Kind::Replay])
            else {
                return Err(values::error(&format!("position: {start} is no queue or replay")));
            };
            let game = values::solo_game(values::resume(&text)?)?;
            public::suggest(&game, nodes).map_err(values::refusal)?
        }
    };
    Ok(placements::to_array(ranked))
}

/// What `fourfall review --json` prints.
#[wasm_bindgen(skip_typescript)]
pub fn review(game: JsValue) -> Result<JsValue, JsValue> {
    let text = values::text_up_to(LONGEST_FILE, "replay", &game)?;
    let found = reader::read_off_site(text, &[Kind::Review, Kind::Replay]);
    let found = found.ok_or_else(|| values::refusal(ReplayError::NotAReplay))?;
    if !matches!(found.kind, Kind::Review | Kind::Replay | Kind::TetrioGame) {
        return Err(values::error(&format!("replay: this is {}", found.kind.noun())));
    }
    let file = GameFile::read(found).map_err(values::refusal)?;
    let reviewed = file.review(NonZero::<usize>::MIN).map_err(values::refusal)?;
    JSON::parse(&json::of(&reviewed).to_string())
}

fn read_solver(options: &JsValue) -> Checked<Solver> {
    let fields =
        Fields::new("options", options, &["board", "lines", "hold", "halfTurns", "rules"])?;
    let mut solver = Solver::new().board(&fields.read("board", values::text)?.unwrap_or_default());
    let most = MOST_LINES.into();
    if let Some(lines) = fields.read("lines", |key, it| values::whole_number(key, it, 1, most))? {
        solver = solver.lines(lines as u8);
    }
    let has_hold = fields.read("hold", |key, it| {
        it.as_bool().ok_or_else(|| values::expected(key, "true or false", it))
    })?;
    let half_turns = fields.read("halfTurns", |key, it| match it.as_bool() {
        Some(true) => Ok(HalfTurns::Own),
        Some(false) => Ok(HalfTurns::None),
        None if *it == "jstris" => Ok(HalfTurns::Jstris),
        None => Err(values::expected(key, "true, false or \"jstris\"", it)),
    })?;
    solver.controls = solver::Controls {
        rules: read_rules(&fields)?,
        has_hold: has_hold.unwrap_or(true),
        half_turns: half_turns.unwrap_or(HalfTurns::Own),
    };
    Ok(solver)
}

fn read_rules(fields: &Fields) -> Checked<KnownRules> {
    let index = fields.read("rules", |key, it| values::one_of(key, it, &["standard", "league"]))?;
    Ok(KnownRules::ALL[index.unwrap_or(0)])
}

/// `null` is an empty hold, as `Game.pieces` has it.
fn read_held(name: &str, value: &JsValue) -> Checked<Option<public::Piece>> {
    if value.is_null() { Ok(None) } else { values::piece(name, value).map(Some) }
}

/// Takes ASCII over to JavaScript as it is written. Millions of failing queues would not fit in here.
struct Parts<'a>(&'a Array);

impl Write for Parts<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(&(*String::from_utf8_lossy(bytes)).into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = JSON)]
    fn parse(json: &JsValue) -> Checked<JsValue>;
}
