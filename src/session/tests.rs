use super::*;
use crate::blocks::{self, Action, Entrant, Fact, Kind, Lineup, Options, Seat};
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
