//! Rules that players make: their text, their one check, and what each setting does.

use super::Action::*;
use super::*;
use crate::blocks::rules::Draft;
use crate::blocks::rules::presets::PRESETS;
use crate::time::SECOND;

fn custom(rules: &str, queue: &str, board: &str) -> Game {
    start("custom", &ruled(rules, queue, board))
}

fn holes(game: &Game) -> Vec<usize> {
    let rows = game.settled();
    rows.split('/')
        .filter(|row| row.matches('.').count() == 1)
        .filter_map(|it| it.find('.'))
        .collect()
}

/// Links name a preset, and replays store these numbers: they must never change.
#[test]
fn each_preset_is_the_same_for_good() {
    let standard = Draft::of(PRESETS[0].rules).0;
    #[rustfmt::skip]
    assert_eq!(standard[..31], [
        10, 20, 0, 0, 0, 0, 1, 0, 5, 1, 0, 1, 1, 0, 1000, 1, 0, 500_000, 0, 0, 0, 0, 0, 0, 0, 500_000,
        0, 0, 0, 0, 40,
    ]);
    assert_eq!(
        PRESETS.map(|preset| preset.rules.to_key())[2..7],
        [
            "standard_messiness-40_timer-6000_quicken-2_goal-survival",
            "standard_width-4_residue-3_goal-time_target-120",
            "standard_gravity-marathon_messiness-100_goal-dig",
            "standard_rotation-retro_spins-none_dealer-retro_previews-1_hold-off_keys-retro_\
             harddrop-off_ghost-off_gravity-retro_level-0_reset-none_entry-166.39_higher-33.278_\
             clear-299.502_scoring-retro",
            "standard_rotation-master_spins-none_dealer-master_previews-1_hold-off_keys-master_\
             harddrop-off_ghost-early_gravity-master_level-0_reset-falling_entry-500_\
             clear-683.333_scoring-master_goal-master",
        ]
    );
    let league = "standard_topout-lenient_rotation-league_spins-all_speed-1.2_attack-league_\
                  escalate-on_wait-333";
    assert_eq!(Rules::parse(league).unwrap().to_text(), "league");
    for preset in PRESETS {
        assert_eq!(Rules::parse(preset.name).as_ref(), Ok(preset.rules));
    }
}

#[test]
fn text_reads_in_any_case_and_is_written_from_the_nearest_preset() {
    let named =
        NamedRules::parse(" League _ WIDTH - 6_lock-16,67_name- my_rules-2\u{a0}é\n").unwrap();
    assert_eq!(named.to_text(), "league_width-6_lock-16.67_name-my_rules-2 é");
    assert_eq!(Rules::parse("standard_target-7_quicken-3_").unwrap().to_text(), "standard");
    assert_eq!(NamedRules::new(named.rules, &"я".repeat(99)).name.chars().count(), 30);
}

#[test]
fn a_refusal_names_the_setting() {
    for (text, message) in [
        ("", "unknown preset \"\"; the presets are standard league survival"),
        ("league_colour-red", "unknown setting \"colour\"; the settings are width height"),
        ("league_width-3", "width: expected 4 to 20"),
        ("league_width-260", "width: expected 4 to 20"),
        ("league_width", "width: expected 4 to 20"),
        ("league_previews-2.5", "previews: expected 0 to 5"),
        ("league_entry--1", "entry: expected 0 to 2000"),
        ("league_speed-0", "speed: expected 0.01 to 1200"),
        ("league_spins-some", "spins: expected one of none t all"),
        ("league_timer-100", "timer: expected 0, or at least 250"),
        ("retro_gravity-steady_speed-1200", "reset: this gravity needs a lock delay"),
        ("standard_goal-survival_gravity-off", "goal: survival needs gravity or a timer"),
        ("master_gravity-retro", "goal: master needs the master gravity"),
    ] {
        let refusal = Rules::parse(text).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{text}: {refusal}");
    }
    for mode in ["classic", "retro"] {
        let refusal = Mode::named(mode).unwrap().parse_rules("league").unwrap_err();
        assert_eq!(refusal.to_string(), format!("rules: {mode} has no rules to choose"));
    }
}

#[test]
fn a_mode_keeps_what_makes_it_that_mode() {
    let rules = |mode| setup(mode, &ruled("survival_speed-9_entry-100", "", "")).unwrap().rules;
    assert_eq!((rules("sprint").goal.lines(), rules("sprint").gravity.speed), (Some(40), 9000));
    assert!(rules("marathon").gravity.has_levels());
    assert_eq!((rules("dig").garbage.timer, rules("practice").delays.entry), (0, 0));
}

#[test]
fn every_piece_of_every_system_appears_and_turns_in_every_field() {
    for (system, size) in ["srs", "retro", "master"]
        .iter()
        .flat_map(|it| [(it, (4, 4)), (it, (5, 30)), (it, (20, 4))])
    {
        let rules = format!("standard_rotation-{system}_width-{}_height-{}", size.0, size.1);
        for kind in Kind::ALL {
            let mut game = custom(&rules, &kind.letter().to_string(), "");
            game.taps(Clockwise, 4);
            assert_eq!(game.take_events(), [Event::Turned; 4], "{kind:?} in {rules}");
        }
    }
}

#[test]
fn the_further_keys_drop_without_locking_and_go_to_either_wall() {
    let mut game = game("sprint", "O", "");
    assert_eq!([game.tap(ToLeftWall).column(), game.tap(ToRightWall).column()], [0, 8]);
    game.tap(SonicDrop);
    assert_eq!((game.altitude(), game.score(), game.stats().pieces), (0, 19, 0));
    assert!(!super::game("sprint", "O", "").tap(ToLeftWall).drop().is_fault);
    assert!(!super::game("classic", "O", "").apply(&Input::Press(SonicDrop)));
}

#[test]
fn a_turn_or_a_hold_that_is_pressed_in_the_entry_delay_acts_on_the_next_piece() {
    let mut game = custom("standard_entry-200", "OTJL", "");
    game.tap(HardDrop).tap(Hold).tap(Clockwise).tap(HardDrop).wait(199);
    assert_eq!(game.piece(), None);
    let piece = game.wait(1).piece().unwrap();
    assert_eq!((piece.kind, piece.orientation, game.held().unwrap().kind), (Kind::J, 1, Kind::T));
    assert_eq!(game.tap(HardDrop).wait(200).piece().unwrap().orientation, 0);
}

#[test]
fn an_invisible_stack_shows_at_the_end_and_no_ghost_gives_it_away() {
    let mut game = custom("standard_invisible-on_goal-pieces_target-2", "OO", "");
    let shown = |game: &Game| {
        let cells = game.grid_with(Extras { ghost: true, ..Extras::default() });
        cells.iter().filter(|cell| matches!(cell, Cell::Done(_) | Cell::Ghost(_))).count()
    };
    assert_eq!(shown(game.tap(HardDrop)), 0);
    assert_eq!((shown(game.tap(HardDrop)), game.ending()), (8, Some(Ending::Finished)));
}

#[test]
fn garbage_rises_on_a_timer_that_quickens_and_lifts_the_piece() {
    let mut game = custom("standard_gravity-off_timer-1000_quicken-10_goal-survival", "O", "");
    game.tap(SonicDrop);
    let heights = [999, 1000, 1899, 1900].map(|ms| game.run_to(ms * MS).board().stack_height());
    assert_eq!((heights, game.altitude()), ([0, 1, 1, 2], 2));
    game.advance_to(1000 * SECOND);
    assert_eq!((game.ending(), game.result()), (Some(Ending::TopOut), Some(game.now())));
}

#[test]
fn messiness_is_the_chance_that_a_hole_moves() {
    for (messiness, moves) in [(0, 0..=0), (50, 8..=21), (100, 29..=29)] {
        let mut game =
            custom(&format!("standard_gravity-off_timer-1000_messiness-{messiness}"), "", "");
        let holes = holes(game.run_to(30 * SECOND));
        let moved = holes.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(holes.len() == 30 && moves.contains(&moved), "{messiness}: {holes:?}");
    }
}

#[test]
fn a_share_of_what_is_sent_comes_back() {
    let board = format!("#........./{}", stack("#####.####", 4));
    for (share, lines) in [(0, 0), (50, 2), (200, 8)] {
        let mut game = custom(&format!("standard_backfire-{share}"), "I1O", &board);
        assert_eq!(game.tap(HardDrop).incoming().lines(), lines);
        assert_eq!(holes(game.wait(500).tap(HardDrop)).len(), lines as usize);
    }
}

#[test]
fn each_goal_ends_the_game_and_has_its_own_result() {
    let played = |goal: &str| {
        let mut game = custom(&format!("standard_width-4_goal-{goal}"), &"I".repeat(9), "");
        for _ in 0..5 {
            game.wait(900).tap(HardDrop);
        }
        (game.ending(), game.lines(), game.result() == Some(game.score()))
    };
    assert_eq!(played("lines_target-2"), (Some(Ending::Finished), 2, false));
    assert_eq!(played("pieces_target-3"), (Some(Ending::Finished), 3, true));
    assert_eq!(played("time_target-4"), (Some(Ending::TimeUp), 4, true));
    assert_eq!(played("score"), (None, 5, true));
    assert_eq!(played("survival"), (None, 5, false));
}

#[test]
fn the_ready_made_rules_start_as_they_say() {
    assert_eq!(custom("fourwide", "", "").settled(), "###.");
    assert_eq!(holes(&custom("endlessdig_height-8", "", "")).len(), 4);
    let mut game = custom("endlessdig", "I1", "");
    let hole = holes(&game)[0];
    game.tap(ToLeftWall).taps(Right, hole).drop();
    assert_eq!(
        (game.result(), game.lines_left(), game.board().stack_height()),
        (Some(1), None, 13)
    );
}

#[test]
fn a_double_bag_holds_each_piece_twice() {
    let supply = Rules::parse("standard_dealer-double").unwrap().supply;
    let mut dealer = dealer::Dealer::new(supply, 1, &[]);
    let bags: Vec<Vec<_>> =
        (0..20).map(|_| (0..14).map(|_| dealer.deal().kind).collect()).collect();
    let count = |pieces: &[Kind], kind| pieces.iter().filter(|&&it| it == kind).count();
    assert!(bags.iter().all(|bag| Kind::ALL.iter().all(|&kind| count(bag, kind) == 2)));
    assert!(bags.iter().any(|bag| count(&bag[..7], Kind::I) == 2));
}
