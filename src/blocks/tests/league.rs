use super::Action::*;
use super::*;
use crate::blocks::modes::DUO;
use crate::blocks::rules::attack::{self, Boost, Landing};
use crate::time::SECOND;

const WELL: &str = "#####.####";

fn judged(rows: u8, streaks: Streaks, boost: Boost) -> Clear {
    let landing = Landing { rows, spin: Spin::None, leaves_nothing: false, clears_garbage: false };
    attack::LEAGUE.judge(landing, &mut { streaks }, boost)
}

fn duel(queue: &str, board: &str) -> Contest {
    Contest::new(&Setup::new(&DUO, &ruled("league", queue, board)).unwrap())
}

#[test]
fn the_recorded_games_go_lock_for_lock() {
    for number in 1..=5 {
        let path = format!("{}/tests/data/league/game-{number}.trace", env!("CARGO_MANIFEST_DIR"));
        let trace = std::fs::read_to_string(path).unwrap();
        let mut lines = trace.lines();
        let mut header = |key| lines.next().unwrap().strip_prefix(key).unwrap();
        let (board, queue) = (header("board ").trim_start_matches('-'), header("queue "));
        let mut game = start("practice", &ruled("league", queue, board));
        for line in lines {
            let keys = line.split(' ').next().unwrap();
            for key in keys.chars().filter(|&key| key != '-') {
                let actions = [Left, Right, Clockwise, Anticlockwise, HalfTurn, SonicDrop, Hold];
                game.tap(actions["LRXZADC".find(key).unwrap()]);
            }
            let Lock { piece, clear, .. } = game.drop();
            let seen = format!(
                "{keys} {} {} {} {} {} {} {}",
                piece.kind.letter(),
                ["none", "mini", "normal"][clear.spin as usize],
                clear.rows,
                game.streaks().chain,
                clear.attack.surge,
                game.stats().attack,
                Some(game.settled()).filter(|rows| !rows.is_empty()).unwrap_or("-".into()),
            );
            assert_eq!(seen, line, "game {number}");
        }
    }
}

#[test]
fn whole_numbers_give_the_logarithms_attack_at_any_boost() {
    for (combo, seconds) in (2..400).flat_map(|combo| [0, 1, 37, 250].map(|late| (combo, late))) {
        let boost = Boost::at((180 + seconds) * SECOND);
        let exact = (1.25 * f64::from(combo)).ln_1p() * (1.0 + 0.008 * seconds as f64);
        let clear = judged(1, Streaks { clears_in_a_row: combo, chain: 0 }, boost);
        assert_eq!(clear.attack.lines(), exact as u32, "combo {combo}, {seconds} s late");
    }
}

#[test]
fn a_surge_goes_first_as_three_attacks() {
    for (chain, parts) in
        [(4, &[1][..]), (5, &[1, 1, 2, 1]), (6, &[2, 2, 1, 1]), (10, &[3, 3, 3, 1])]
    {
        let clear = judged(2, Streaks { clears_in_a_row: 0, chain }, Boost::NONE);
        assert_eq!(clear.attack.parts().collect::<Vec<_>>(), parts, "a chain of {chain}");
    }
}

#[test]
fn garbage_is_ripe_after_333_ms() {
    let mut duel = duel("I1", &format!("#........./{}", stack(WELL, 4)));
    duel.apply(Seat::First, &Input::Press(HardDrop));
    let ripe = |ms| duel.game(Seat::Second).incoming().ripe_lines(ms * MS);
    assert_eq!([ripe(332), ripe(333)], [0, 5]);
}

#[test]
fn in_the_first_14_pieces_an_attack_cancels_double_unless_more_was_sent() {
    let cancelled_a_line = |pieces_before: usize, has_sent_more: bool| {
        let queue = "I0".repeat(pieces_before) + "I1I1";
        let mut game = start("duo", &ruled("league_width-4", &queue, ""));
        for _ in 0..pieces_before {
            game.drop();
        }
        let sent = game.incoming().sent();
        game.receive(&[if has_sent_more { sent - 1 } else { sent + 100 }]);
        let waiting = game.incoming().lines();
        let attack = game.tap(Anticlockwise).drop().clear.attack.lines();
        (waiting - game.incoming().lines()) / attack
    };
    assert_eq!(cancelled_a_line(13, false), 2);
    assert_eq!(cancelled_a_line(14, false), 1);
    assert_eq!(cancelled_a_line(13, true), 1);
}

#[test]
fn in_a_match_gravity_grows_from_two_minutes_and_attack_from_three() {
    let rules = ruled("league_width-4", &"I".repeat(5000), "");
    let [mut game, mut sprint] = [("duo", None), ("sprint", Some(5000))]
        .map(|(mode, goal)| start(mode, &Options { goal, ..rules.clone() }));
    let step_at = |game: &mut Game, seconds| {
        game.advance_to(seconds * SECOND);
        game.wait(101).drop();
        game.next_due().unwrap() - game.now()
    };
    assert_eq!(step_at(&mut game, 119), 833_333);
    assert_eq!(step_at(&mut game, 130), 303_030);
    assert_eq!(step_at(&mut sprint, 130), 833_333);
    let all_clear_at = |game: &mut Game, seconds| {
        game.advance_to(seconds * SECOND);
        game.wait(101).drop().clear.attack.parts().last().unwrap()
    };
    assert_eq!([all_clear_at(&mut game, 204), all_clear_at(&mut game, 205)], [5, 6]);
    assert_eq!(all_clear_at(&mut sprint, 205), 5);
}

#[test]
fn there_is_no_lock_out_and_after_a_clear_a_piece_appears_above_the_stack() {
    let tower = stack("...#......", 20);
    for (rules, ending) in [("standard", Some(Ending::LockOut)), ("league", None)] {
        let mut game = start("sprint", &ruled(rules, "IO", &tower));
        assert_eq!(game.taps(Left, 3).tap(HardDrop).ending(), ending);
    }
    // The I clears its own row, and the roof that comes down fills the spawn.
    let roofed = |row: &str| format!("{}/{row}/{tower}", stack("...####...", 3));
    let mut game = start("sprint", &ruled("league", "IO", &roofed("###....###")));
    assert_eq!((game.drop().clear.rows, game.ending(), game.altitude()), (1, None, 23));
    let mut game = start("sprint", &ruled("league", "IO", &roofed("##.....###")));
    assert_eq!((game.drop().clear.rows, game.ending()), (0, Some(Ending::BlockOut)));
}
