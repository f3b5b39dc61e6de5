use std::time::Duration;

use super::bout::{Bout, Loss, Verdict};
use super::score::{Tally, wilson};
use super::table::Table;
use crate::aim::Aim;
use crate::blocks::{Ending, Kind, Options, Point, Seat, Spin, centred_at};
use crate::bot::{PlayerView, Search};
use crate::cli::protocol::{
    BotCommand, Forfeit, FromBot, Grid, Move, MoveInfo, Player, Randomizer, Start, ToBot, to_line,
};

const NORTH: u8 = 0;
const EAST: u8 = 1;
const SOUTH: u8 = 2;
const READY_FOR_FOUR: &str = "#........./#########./#########./#########./#########.";

fn table(queue: &str, board: &str) -> Table {
    Table::new(Options { queue: queue.into(), board: board.into(), ..Options::default() }).unwrap()
}

fn at(kind: Kind, orientation: u8, x: i8, y: i8) -> Move {
    Move::new(centred_at(kind, orientation, Point { x, y }), Spin::None)
}

fn play(table: &mut Table, moves: [Move; 2]) -> [Vec<ToBot>; 2] {
    let [first, second] =
        Seat::BOTH.map(|seat| table.rehearse(seat, &[moves[seat as usize]]).unwrap());
    table.play([&first, &second])
}

fn start(table: &Table, seat: Seat) -> Start {
    let ToBot::Start(start) = table.start(seat) else { panic!("not a start") };
    start
}

#[test]
fn the_interval_is_wilsons() {
    let percent = |(low, high): (f64, f64)| format!("{:.2} {:.2}", 100.0 * low, 100.0 * high);
    assert_eq!(percent(wilson(0.5, 100.0)), "40.38 59.62");
    assert_eq!(percent(wilson(0.0, 10.0)), "0.00 27.75");
    assert_eq!(percent(wilson(1.0, 1.0)), "20.65 100.00");
}

#[test]
fn the_first_legal_move_is_played_under_any_of_its_names() {
    let mut table = table("SOIJLTZ", "");
    let (floating, not_dealt) = (at(Kind::S, NORTH, 4, 5), at(Kind::T, NORTH, 4, 0));
    let mut spun = at(Kind::S, NORTH, 4, 0);
    spun.spin = Spin::Full;
    let illegal = [floating, not_dealt, spun, at(Kind::S, NORTH, 0, 0)];
    assert_eq!(table.rehearse(Seat::First, &illegal).err(), Some(Forfeit::Illegal(floating)));
    assert_eq!(table.rehearse(Seat::First, &[]).err(), Some(Forfeit::NoMove));

    let played = at(Kind::S, SOUTH, 4, 1);
    let chosen = table.rehearse(Seat::First, &[floating, played, at(Kind::S, NORTH, 1, 0)]);
    let chosen = chosen.unwrap();
    let [news, _] = table.play([&chosen, &chosen]);
    assert_eq!(news, [ToBot::Play { played }, ToBot::NewPiece { piece: Kind::Z }]);
}

#[test]
fn a_first_hold_reveals_two_pieces_and_a_later_one_one() {
    let mut table = table("SOIJLTZIJ", "");
    let new = |piece| ToBot::NewPiece { piece };
    let [news, _] = play(&mut table, [at(Kind::O, NORTH, 0, 0); 2]);
    assert_eq!(news[1..], [new(Kind::Z), new(Kind::I)]);
    let [news, _] = play(&mut table, [at(Kind::S, NORTH, 5, 0); 2]);
    assert_eq!(news[1..], [new(Kind::J)]);
    assert_eq!(start(&table, Seat::First).hold, Some(Kind::I));
}

#[test]
fn garbage_waits_one_piece_then_restarts_the_bot_in_either_seat() {
    for (attacker, defender) in [(Seat::First, Seat::Second), (Seat::Second, Seat::First)] {
        let mut table = table("IOOO", READY_FOR_FOUR);
        let mut turn = |attack, defence| {
            let mut moves = [attack; 2];
            moves[defender as usize] = defence;
            play(&mut table, moves)[defender as usize].clone()
        };
        turn(at(Kind::I, EAST, 9, 2), at(Kind::I, NORTH, 2, 4));
        let news = turn(at(Kind::O, NORTH, 5, 0), at(Kind::O, NORTH, 5, 4));
        assert!(matches!(news[0], ToBot::Play { .. }));
        let news = turn(at(Kind::O, NORTH, 7, 0), at(Kind::O, NORTH, 7, 4));
        let [ToBot::Stop, ToBot::Start(restart)] = &news[..] else { panic!("{news:?}") };
        assert_eq!(table.game(defender).board().stack_height(), 6 + 4);
        assert_eq!(restart.board, Grid::of(table.game(defender).board()));
        assert!(!restart.back_to_back && start(&table, attacker).back_to_back);
    }
}

#[test]
fn attacks_at_one_instant_cancel() {
    let mut table = table("I", READY_FOR_FOUR);
    play(&mut table, [at(Kind::I, EAST, 9, 2); 2]);
    assert_eq!(Seat::BOTH.map(|seat| table.game(seat).incoming().lines()), [0, 0]);
    assert_eq!(start(&table, Seat::First).combo, 1);
}

#[test]
fn the_bag_state_is_what_the_dealer_has_left() {
    let mut table = table("", "");
    for _ in 0..20 {
        let Start { queue, randomizer, .. } = start(&table, Seat::First);
        let Some(Randomizer::SevenBag { bag_state }) = randomizer else { panic!("no bag") };
        let game = table.game(Seat::First);
        let hidden = &game.position().queue_text()[queue.len()..][..bag_state.len()];
        assert!(!hidden.is_empty() && bag_state.iter().all(|it| hidden.contains(it.letter())));
        let best =
            Search::new(PlayerView::of(game).unwrap(), Aim::Sprint).best().unwrap().placement;
        play(&mut table, [Move::new(best.piece(), best.spin); 2]);
    }
}

/// Two bots that answer with these moves, whatever they are told.
#[cfg(unix)]
fn bout(mut table: Table, moves: [&[Move]; 2], most_pieces: u32) -> Verdict {
    let mut players = moves.map(|moves| {
        let answer = |&chosen| {
            to_line(&FromBot::Suggestion { moves: vec![chosen], move_info: MoveInfo::default() })
        };
        let answers: String = moves.iter().map(answer).collect();
        let lines = format!("{{\"type\":\"info\"}}\n{{\"type\":\"ready\"}}\n{answers}");
        let command = shlex::try_join(["printf", "%s", &lines]).unwrap();
        Player::launch(&BotCommand::parse(&command).unwrap(), Duration::from_secs(600)).unwrap()
    });
    let (players, tallies) = (&mut players, &mut <[Tally; 2]>::default());
    Bout { table: &mut table, players, tallies, time_a_move: Duration::ZERO, most_pieces }.play()
}

#[cfg(unix)]
#[test]
fn a_board_that_ends_loses_and_two_that_end_at_once_draw() {
    let tower = ["....#....."; 19].join("/");
    let (fatal, safe) = ([at(Kind::O, NORTH, 4, 19)], [at(Kind::O, NORTH, 0, 0)]);
    let verdict = |moves| bout(table("OO", &tower), moves, 1);
    let lost = Some(Loss::Ended(Ending::BlockOut));
    assert_eq!(verdict([&fatal, &safe]).losses, [lost.clone(), None]);
    assert_eq!(verdict([&safe, &fatal]).to_string(), "A wins at piece 1; B: block out");
    assert_eq!(verdict([&fatal, &fatal]).losses, [lost.clone(), lost]);
    assert_eq!(verdict([&fatal, &fatal]).winner(), None);
}

#[cfg(unix)]
#[test]
fn a_game_that_will_not_end_is_a_draw() {
    let moves = [0, 2, 4, 6].map(|x| at(Kind::O, NORTH, x, 0));
    assert_eq!(bout(table("OOOO", ""), [&moves; 2], 3).to_string(), "draw at piece 3");
}
