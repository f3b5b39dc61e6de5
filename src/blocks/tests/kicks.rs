use super::super::piece::Dealt;
use super::super::rules::rotation::SRS;
use super::*;

type Offsets = Vec<(i8, i8)>;

/// Each piece and turn of `kicks.tsv`, as (piece in mid-board, turn, offsets).
fn listed() -> Vec<(Piece, Turn, Offsets)> {
    let mut entries = Vec::new();
    for line in include_str!("../../../tests/data/kicks.tsv").lines().skip(1) {
        let [kinds, names, offsets] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let [from, to] = [0, 1].map(|index| "NESW".find(&names[index..=index]).unwrap());
        let turn = [Turn::Clockwise, Turn::Half, Turn::Anticlockwise][(to + 3 - from) % 4];
        let pairs = offsets.split(' ').map(|pair| pair.split_once(',').unwrap());
        let offsets: Vec<_> =
            pairs.map(|(dx, dy)| (dx.parse().unwrap(), dy.parse().unwrap())).collect();
        for kind in kinds.chars().map(|letter| Kind::from_letter(letter).unwrap()) {
            let piece = Piece::new(
                Dealt { kind, orientation: from as u8 },
                Point { x: 3, y: 10 },
                &shapes::MODERN,
            );
            entries.push((piece, turn, offsets.clone()));
        }
    }
    assert_eq!(entries.len(), 6 * 12);
    entries
}

#[test]
fn every_turn_tries_the_listed_offsets_in_order() {
    for (piece, turn, offsets) in listed() {
        assert_eq!(
            SRS.listed_kicks(piece.kind, piece.orientation, turn),
            offsets,
            "{piece:?} {turn:?}"
        );
    }
}

#[test]
fn every_kick_is_taken_on_a_board_that_has_room_for_nothing_else() {
    let turn =
        |piece, way, board: &Board| SRS.turn(piece, way, board).map(|it| (it.piece, it.kick));
    let mut solid = Board::empty(10, 40);
    for index in 0..200_i16 {
        solid.set(Point { x: (index % 10) as i8, y: (index / 10) as i8 }, Some(Block::Grey));
    }
    for (piece, way, offsets) in listed() {
        for (kick, (dx, dy)) in offsets.into_iter().enumerate() {
            let kicked = piece.turned(way as u8, SRS.shapes).moved(dx, dy);
            let mut board = solid.clone();
            for cell in kicked.cells() {
                board.set(cell, None);
            }
            assert_eq!(turn(piece, way, &board), Some((kicked, kick)));
        }
        assert_eq!(turn(piece, way, &solid), None);
    }
}

#[test]
fn an_upright_i_kicks_off_each_wall() {
    for (side, column) in [(Action::Left, 0), (Action::Right, 6)] {
        for turn in [Action::Clockwise, Action::Anticlockwise] {
            let mut game = game("sprint", "I1", "");
            assert_eq!(game.taps(side, 9).tap(turn).column(), column);
            assert_eq!(game.piece().unwrap().orientation % 2, 0);
        }
    }
}

#[test]
fn o_never_moves() {
    let mut game = game("sprint", "O", "");
    let cells = game.land().current();
    for turn in [Action::Clockwise, Action::HalfTurn, Action::Anticlockwise] {
        assert_eq!(game.tap(turn).current(), cells);
    }
}

#[test]
fn league_kicks_i_by_its_own_table_and_alike_to_either_side() {
    use super::super::rules::rotation::LEAGUE;
    let kicks = |from, turn| LEAGUE.listed_kicks(Kind::I, from, turn);
    assert_eq!(kicks(0, Turn::Clockwise), [(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)]);
    assert_eq!(kicks(1, Turn::Anticlockwise), [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)]);
    assert_eq!(kicks(1, Turn::Clockwise), [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]);
    assert_eq!(kicks(2, Turn::Anticlockwise), [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)]);
    for from in 0..4 {
        let mirrored: Vec<_> =
            kicks(from, Turn::Clockwise).iter().map(|&(dx, dy)| (-dx, dy)).collect();
        assert_eq!(kicks((4 - from) % 4, Turn::Anticlockwise), mirrored);
    }
}
