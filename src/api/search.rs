//! The functions of `fourfall/search`. Their types are in `tools/npm/search.d.ts`.

use std::io::{self, BufWriter, Write};
use std::num::NonZero;

use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;

use super::placements;
use super::values::{self, Checked, Fields};
use crate::aim::Aim;
use crate::bot::{PlayerView, best_first};
use crate::foreign::LONGEST_FILE;
use crate::formats::fumen::Fumen;
use crate::formats::replay::ReplayError;
use crate::moves::{HalfTurns, KnownRules};
use crate::public::{self, Piece, SolveError, Solver};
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

/// Placements, the best first, for a queue, a fumen or the end of a replay.
#[wasm_bindgen(skip_typescript)]
pub fn suggest(position: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let text = values::text_up_to(LONGEST_FILE, "position", &position)?;
    let refusal =
        format!("position: {} is no queue, no replay, and no fumen with a queue", Excerpt(&text));
    let queue = reader::pieces_of(&text);
    let found = if queue.is_none() { reader::read_steps(text) } else { None };
    let known: &[_] = match &found {
        Some(Found { kind: Kind::Fumen, .. }) => &["nodes", "rules"],
        Some(_) => &["nodes"],
        None => &["nodes", "rules", "board", "hold"],
    };
    let fields = Fields::new("options", &options, known)?;
    let nodes = fields.read("nodes", |key, it| values::whole_number(key, it, 1, MOST_NODES))?;
    let nodes = nodes.unwrap_or(USUAL_NODES);
    let (board, hold, queue) = match found {
        Some(Found { kind: Kind::Replay | Kind::Review, text }) => {
            let game = values::solo_game(values::resume(&text)?)?;
            return Ok(placements::to_array(
                public::suggest(&game, nodes).map_err(values::refusal)?,
            ));
        }
        Some(Found { kind: Kind::Fumen, text }) => {
            let page = Fumen::read(&text).map_err(values::refusal)?.page(0);
            (page.picture(), page.hold, reader::pieces_of(&page.queue))
        }
        _ => {
            let hold = fields.read("hold", values::hold)?.flatten().map(Piece::kind);
            (fields.read("board", values::text)?.unwrap_or_default(), hold, queue)
        }
    };
    let queue = queue.filter(|it| !it.is_empty()).ok_or_else(|| values::error(&refusal))?;
    let (field, rules) = (reader::field(board).map_err(values::refusal)?, read_rules(&fields)?);
    let view = PlayerView { rules, hold, ..PlayerView::new(field, queue) };
    let ranked = best_first(view, Aim::attack(rules), nodes);
    Ok(placements::to_array(ranked.into_iter().map(public::Placement).collect()))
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
