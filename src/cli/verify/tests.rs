use serde_json::{Value, json};

use super::Verify;
use crate::blocks::{Action, Input, Options, Seat};
use crate::cli::Failure;
use crate::engine::{self, GameMode, GameSpec};
use crate::formats::replay::Replay;
use crate::session::Session;
use crate::time::SECOND;

fn printed(replay: &Replay, json: bool) -> Result<String, Failure> {
    let (text, mut out) = (replay.to_text().unwrap(), Vec::new());
    Verify { replay: "-".into(), json }.run(&mut text.as_bytes(), &mut out)?;
    Ok(String::from_utf8(out).unwrap())
}

/// The first seat drops an O each second. The eleventh has no room to fall, and locks by itself.
fn lost_duel() -> Replay {
    let options =
        Options { queue: "O".repeat(20), goal: Some(1), level: Some(3), ..Options::default() };
    let mut session =
        Session::new(GameSpec { mode: GameMode::named("versus").unwrap(), options }).unwrap();
    while !session.engine().totals().is_over {
        session.advance_to(session.engine().now() + SECOND);
        session.apply(&engine::Input::of(Seat::First, Input::Press(Action::HardDrop)));
    }
    session.replay()
}

#[test]
fn a_duel_is_summed_up_for_both_players() {
    let player = |wins, pieces| json!({ "wins": wins, "lines": 0, "pieces": pieces, "attack": 0 });
    let wanted = json!({
        "mode": "versus", "seed": 0, "goal": 1, "level": 3, "over": true,
        "ending": "second player won", "timeMs": 10500.0, "score": 0, "lines": 0, "pieces": 11,
        "assisted": false, "customStart": true, "players": [player(0, 11), player(1, 0)],
    });
    let line = printed(&lost_duel(), true).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap(), wanted);
    assert!(printed(&lost_duel(), false).unwrap().contains("10.500 s\nRounds  0 to 1\n"));
}

#[test]
fn a_result_that_the_inputs_do_not_reach_is_refused() {
    let mut forged = lost_duel();
    forged.result.score = 1;
    let refusal = printed(&forged, true);
    assert!(matches!(refusal, Err(Failure::Message(message)) if message.contains("mismatch")));
}
