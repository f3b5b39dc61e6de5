use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::blocks::{Handling, Input};
use crate::bot::PlayerView;
use crate::formats::replay::ENVELOPE;
use crate::moves::{self, KnownRules};
use crate::random::{Random, Stream};

const MODES: [Mode; 12] = {
    use Mode::*;
    [Classic, Rush, Compact, Wide, Marathon, Sprint, Ultra, Dig, Practice, Custom, Retro, Master]
};
const T_SLOT: &str = "##......../#...######/##.#######";

fn practice(queue: &str, board: &str) -> Game {
    Game::new(Options::new(Mode::Practice).queue(queue).board(board)).unwrap()
}

fn locks(game: &Game) -> Vec<Lock> {
    let lock =
        |event: &Event| if let Event::Locked(lock) = event { Some(lock.clone()) } else { None };
    game.events().iter().filter_map(lock).collect()
}

fn t_spin_double() -> Placement {
    Placement::new(Piece::T, Orientation::South, (2, 1), Spin::Full)
}

#[test]
fn in_every_mode_each_placement_plays_as_it_is_named_and_the_replay_agrees() {
    let instant = Options::new(Mode::Marathon).level(20);
    for (seed, options) in (0..).zip(MODES.map(Options::new).into_iter().chain([instant])) {
        let mut random = Random::new(seed, Stream::Attacks);
        let (mut game, mut played) = (Game::new(options.clone().seed(seed)).unwrap(), Vec::new());
        while played.len() < 12 && !game.is_over() {
            let placements = game.placements();
            let chosen = placements[random.below(placements.len())];
            game.place(chosen).unwrap();
            assert_eq!(Vec::from_iter(locks(&game).iter().map(|it| it.placement)), [chosen]);
            assert!(game.piece().is_some() || game.is_over(), "{options:?}");
            played.push(chosen);
        }
        let replay: Replay = game.replay().unwrap().to_string().parse().unwrap();
        assert_eq!(Vec::from_iter(replay.locks(0).map(|it| it.placement)), played);
        assert_eq!(
            (replay.player_count(), replay.locks(1).count(), replay.locks(99).count()),
            (1, 0, 0)
        );
        assert_eq!(Game::from_replay(&replay).unwrap().grid(), game.grid());
    }
}

#[test]
fn the_placements_of_a_new_piece_are_those_of_the_move_generator() {
    for (known, rules) in
        [(KnownRules::Standard, Rules::STANDARD), (KnownRules::League, Rules::LEAGUE)]
    {
        let mut random = Random::new(1, Stream::Attacks);
        let mut game = Game::new(Options::new(Mode::Practice).rules(rules)).unwrap();
        for _ in 0..14 {
            let (view, listed) = (PlayerView::of(game.engine()).unwrap(), game.placements());
            let kinds = [view.queue[0], view.hold.unwrap_or(view.queue[1])];
            let generated = kinds.map(|kind| moves::placements(&view.field, kind, known));
            let generated =
                HashSet::<_>::from_iter(generated.iter().flat_map(|it| it.iter().map(Placement)));
            assert_eq!(
                (listed.len(), HashSet::from_iter(listed.clone())),
                (generated.len(), generated)
            );
            let low = Vec::from_iter(listed.into_iter().filter(|it| it.centre().1 < 9));
            game.place(low[random.below(low.len())]).unwrap();
        }
    }
}

#[test]
fn classic_has_no_hold_and_a_piece_that_has_fallen_past_a_ledge_cannot_return() {
    assert_eq!(Game::new(Options::default().queue("O")).unwrap().placements().len(), 9);
    let tower = ["##........"; 10].join("/");
    let mut game = Game::new(Options::default().queue("O").board(&tower)).unwrap();
    let on_top = Placement::new(Piece::O, Orientation::North, (0, 10), Spin::None);
    assert!(game.placements().contains(&on_top));
    game.advance(Duration::from_secs(2));
    assert!(!game.placements().contains(&on_top));
    assert_eq!(game.place(on_top), Err(PlaceError::OutOfReach));
}

#[test]
fn a_lock_says_what_it_did_and_cancels_garbage_before_it_sends() {
    let mut game = practice("T", T_SLOT);
    game.garbage(3);
    game.place(t_spin_double()).unwrap();
    let [lock] = &locks(&game)[..] else { panic!() };
    assert_eq!((&lock.rows[..], lock.attack, lock.sent, game.incoming()), (&[0, 1][..], 4, 1, 0));
    game.key(Key::Left);
    assert_eq!(game.events(), [Event::Shifted]);
}

#[test]
fn garbage_rises_with_no_wait_is_recorded_and_rules_out_a_record() {
    for mode in MODES {
        let mut game = Game::new(Options::new(mode)).unwrap();
        let grey = |game: &Game| game.grid().iter().filter(|&&it| it == Cell::Done(None)).count();
        let before = grey(&game);
        game.garbage(2);
        game.place(game.placements()[0]).unwrap();
        assert_eq!(grey(&game) - before, 2 * (game.width() - 1), "{mode:?}");
        assert!(game.events().contains(&Event::GarbageRose) && game.engine().was_assisted());
        let text = game.replay().unwrap().to_string();
        // So that an earlier release calls it newer, and not a mismatch.
        assert_eq!(ENVELOPE.open(&text).unwrap()[1], 4);
        assert_eq!(Game::from_replay(&text.parse().unwrap()).unwrap().grid(), game.grid());
    }
}

#[test]
fn a_placement_is_played_whatever_the_keys_and_the_handling() {
    let mut game = practice("OT", T_SLOT);
    let infinite = Handling { sdf: None, ..Handling::DEFAULT };
    game.apply([Input::Handling(infinite)]);
    game.key_down(Key::Right);
    game.place(t_spin_double()).unwrap();
    assert_eq!(
        (game.lines(), game.hold(), game.engine().handling()),
        (2, Some(Piece::O), infinite)
    );

    // A piece has just locked by itself, so a hard drop is ignored.
    let mut game = Game::new(Options::new(Mode::Sprint)).unwrap();
    while locks(&game).is_empty() {
        game.tick();
    }
    game.place(game.placements()[0]).unwrap();
    assert_eq!(locks(&game).len(), 1);
}

#[test]
fn a_refused_placement_names_its_cause_and_changes_nothing() {
    let mut game = practice("TI", T_SLOT);
    let before = game.replay();
    let at = |piece, centre| Placement::new(piece, Orientation::North, centre, Spin::None);
    assert_eq!(game.place(at(Piece::O, (7, 2))), Err(PlaceError::OtherPiece));
    for centre in [(4, 9), (i8::MIN, i8::MAX), (i8::MAX, i8::MIN)] {
        assert_eq!(game.place(at(Piece::I, centre)), Err(PlaceError::OutOfReach));
    }
    assert_eq!(game.replay(), before);
    let mut game = Game::new(Options::default()).unwrap();
    game.advance(Duration::MAX);
    assert_eq!(game.events().last(), Some(&Event::Lost));
    assert_eq!(
        (game.place(t_spin_double()), game.placements()),
        (Err(PlaceError::NoPiece), vec![])
    );
}

#[test]
fn a_step_keeps_its_last_events_only() {
    let mut game = Game::new(
        Options::new(Mode::Custom)
            .rules("standard_width-4".parse().unwrap())
            .queue(&"I".repeat(500)),
    )
    .unwrap();
    game.advance(Duration::from_secs(100_000));
    assert_eq!((game.events().len(), game.events().last()), (1000, Some(&Event::Lost)));
}

#[test]
fn errors_name_their_cause() {
    let option = |options| Game::new(options).unwrap_err().option();
    assert_eq!(option(Options::default().rules(Rules::LEAGUE)), "rules");
    assert_eq!(option(Options::default().queue("Q")), "queue");
    assert_eq!(option(Options::new(Mode::Sprint).goal(0)), "goal");
    assert_eq!(option(Options::new(Mode::Retro).level(20)), "level");
    assert!("standard_wdth-4".parse::<Rules>().unwrap_err().to_string().contains("wdth"));
    assert_eq!("hello".parse::<Fumen>(), Err(FumenError::NotAFumen));
    assert_eq!("hello".parse::<Replay>(), Err(ReplayError::NotAReplay));
    assert_eq!(suggest(&Game::new(Options::default()).unwrap(), 1), Err(UnknownRules));
    assert!(matches!(Solver::new().solve("IQ"), Err(SolveError::Pattern(_))));
    assert!(matches!(Solver::new().board("###").chance("*p7"), Err(SolveError::Board(_))));
    assert!(matches!(Solver::new().lines(7).solve("*p7"), Err(SolveError::Lines(_))));
}

#[test]
fn a_solution_can_be_played() {
    let (board, queue) = ("###.....##/###....###/###...####/###....###", "ITJIO");
    let mut game = practice(queue, board);
    for placement in Solver::new().board(board).solve(queue).unwrap().unwrap().placements {
        game.place(placement).unwrap();
    }
    assert!(locks(&game)[0].is_perfect_clear);
    assert_eq!(Solver::new().lines(2).hold(false).solve("SSSSS"), Ok(None));
}

#[test]
fn the_bot_suggests_only_what_the_piece_can_still_reach() {
    let mut game = practice("TT", T_SLOT);
    assert_eq!(suggest(&game, 2000).unwrap()[0], t_spin_double());
    game.key(Key::Hold);
    let on_the_left = |all: Vec<Placement>| all.iter().any(|it| it.centre().0 == 0);
    assert!(on_the_left(suggest(&game, 100).unwrap()));
    let mut game = practice("OO", &["##........"; 10].join("/"));
    game.key(Key::Hold);
    for _ in 0..15 {
        game.key(Key::SoftDrop);
    }
    assert!(!on_the_left(suggest(&game, 100).unwrap()));
    assert_eq!(
        HashSet::<_>::from_iter(suggest(&game, 100).unwrap()),
        HashSet::from_iter(game.placements())
    );
}

#[test]
fn a_game_and_a_replay_can_be_shared_between_threads() {
    let game = practice("T", T_SLOT);
    let replay = game.replay().unwrap();
    let found = std::thread::scope(|scope| {
        scope.spawn(|| (game.placements(), Game::from_replay(&replay))).join().unwrap()
    });
    assert_eq!(found.0, found.1.unwrap().placements());
}

#[test]
fn a_match_has_a_winner_and_rounds() {
    let replay: Replay = include_str!("../../tests/data/v1/versus.txt").parse().unwrap();
    let rounds = HashSet::<_>::from_iter(replay.locks(1).map(|lock| lock.round));
    assert_eq!((replay.player_count(), replay.winner(), rounds), (2, Some(1), [0, 1].into()));
    assert_eq!(Game::from_replay(&replay).unwrap_err(), ReplayError::NotOneBoard);
}
