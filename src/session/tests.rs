use super::*;
use crate::blocks::{
    self, Action, ENDLESS, Entrant, Fact, Kind, Lineup, NamedRules, Options, Seat,
};
use crate::formats::replay::Playback;

fn session(mode: &str, options: Options) -> Session {
    Session::new(GameSpec { mode: GameMode::stored(mode).unwrap(), options }).unwrap()
}

fn room_of(players: usize) -> Session {
    let lineup = Lineup { rounds_to_win: 9, players: vec![Entrant::default(); players] };
    session("room-battle", Options { lineup: Some(lineup), ..Options::default() })
}

/// That of playing its replay back.
fn work_of(session: &Session) -> u64 {
    let (_, mut playback) = Playback::new(&session.replay()).unwrap();
    while playback.step() {}
    playback.work()
}

#[test]
fn a_step_is_work_for_every_board() {
    for players in [2, 8] {
        let mut room = room_of(players);
        for _ in 0..100 {
            room.apply(&Input::Blocks(blocks::Input::Press(Action::Clockwise)));
        }
        assert_eq!(work_of(&room), 100 * players as u64);
    }
}

#[test]
fn a_new_round_is_more_work_than_a_step() {
    let mut room = room_of(2);
    room.apply(&Input::of(Seat::Second, blocks::Input::Resign));
    let before = work_of(&room);
    room.tick();
    assert_eq!((room.engine().contest().unwrap().round(), work_of(&room) - before), (1, 18));
}

#[test]
fn a_slice_takes_only_a_few_long_inputs() {
    let mut game = session("imported-sprint", Options::default());
    for _ in 0..1500 {
        game.apply(&Input::Blocks(blocks::Input::Fact(Fact::Pieces(vec![Kind::I; 1000]))));
    }
    let mut opening = Opening::new(game.replay()).unwrap();
    assert_eq!(opening.work(), Ok(false));
    assert!(opening.percent() < 2, "{}", opening.percent());
}

#[test]
fn a_heavy_duel_opens_in_slices() {
    let text = include_str!("../../tests/data/heavy-replays/duel.txt");
    let mut opening = Opening::for_watching(Replay::from_text(text).unwrap()).unwrap();
    let slices = (1..).find(|_| opening.work().unwrap()).unwrap();
    assert!((15..100).contains(&slices), "{slices}");
    assert_eq!(opening.into_timeline().end().engine().totals().pieces, 4137);
}

#[test]
fn skipping_ahead_ends_where_advancing_does() {
    for mode in GameMode::all() {
        for time in [SECOND, 25 * SECOND, 3000 * SECOND] {
            let mut skipped = session(mode.name(), Options::default());
            let mut advanced = skipped.clone();
            skipped.skip_to(time);
            advanced.advance_to(time);
            advanced.take_events();
            assert_eq!(skipped, advanced, "{mode:?}");
        }
    }
}

#[test]
fn a_long_queue_is_read_in_slices_and_once_for_all_copies_of_its_replay() {
    let game = session("sprint", Options { queue: "IOT".repeat(3000), ..Options::default() });
    let replay = game.replay();
    let copy = replay.clone();
    assert!(!copy.read_start(0));
    assert_eq!((1..).find(|_| replay.read_start(1000)), Some(10));
    assert!(copy.read_start(0));
    assert_eq!(Session::resume(&copy).unwrap().replay(), game.replay());
}

#[test]
fn pieces_that_lock_at_one_instant_take_many_steps_and_come_to_the_same() {
    const PIECES: u32 = 3000;
    const HELD_DOWN: &str = "standard_width-4_speed-1200_keys-master";
    let options = |rules| Options {
        queue: "I".repeat(PIECES as usize),
        rules: Some(NamedRules::parse(rules).unwrap().rules),
        ..Options::default()
    };
    let marathon =
        |level| Options { level, goal: Some(ENDLESS), ..options("standard_width-4_reset-none") };
    for (mode, options, seat) in [
        ("custom", options(HELD_DOWN), Seat::First),
        ("duo", options(HELD_DOWN), Seat::Second),
        ("marathon", marathon(Some(18)), Seat::First),
        ("marathon", marathon(Some(20)), Seat::First),
    ] {
        let mut game = session(mode, options);
        game.apply(&Input::of(seat, blocks::Input::Press(Action::SoftDrop)));
        game.skip_to(60 * SECOND);
        assert!(game.engine().totals().pieces >= PIECES, "{mode}");
        let (_, mut playback) = Playback::new(&game.replay()).unwrap();
        let mut pieces = 0;
        loop {
            let before = std::mem::replace(&mut pieces, playback.engine().totals().pieces);
            assert!(pieces - before <= 256, "{mode}: {before} to {pieces}");
            if !playback.step() {
                break;
            }
        }
        playback.take_events();
        assert_eq!(playback.engine(), game.engine(), "{mode}");
    }
}
