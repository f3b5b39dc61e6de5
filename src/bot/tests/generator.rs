use super::*;
use crate::bot::field::HEIGHT;

/// The benchmark checks the larger counts.
const QUICK: u64 = 500_000;

#[test]
fn the_quick_counts_are_as_listed() {
    let lines = include_str!("../../../tests/data/perft.tsv").lines();
    for line in lines.filter(|line| !line.starts_with("# ")) {
        let [rows, queue, counts] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let counts = counts.split(' ').map(|count| count.parse::<u64>().unwrap());
        for (depth, listed) in (1..).zip(counts).filter(|&(_, listed)| listed < QUICK) {
            let counted = perft(&field(rows.trim_start_matches('-')), &kinds(&queue[..depth]));
            assert_eq!(counted, listed, "depth {depth} of {line}");
        }
    }
}

#[test]
fn on_random_boards_it_agrees_with_the_plain_search() {
    let (mut random, mut spins) = (random(), [0; 3]);
    // Up to the limits of each packing of the planes, of an open spawn, and of the field.
    for most in [8, 13, 18, 23, HEIGHT].repeat(80) {
        let rows = random_rows(&mut random, most);
        let board = board(&rows);
        for kind in Kind::ALL {
            let (found, expected) =
                (placements(&Field::of(&board), kind), plain::placements(&board, kind));
            let missing: Vec<_> = expected.iter().filter(|&&it| !found.contains(it)).collect();
            assert!(missing.is_empty(), "{missing:?} on {rows}");
            assert_eq!(
                [found.len(), found.iter().count()],
                [expected.len(); 2],
                "{kind:?} on {rows}"
            );
            found.iter().for_each(|placement| spins[placement.spin as usize] += 1);
        }
    }
    assert!(spins.iter().all(|&count| count > 50), "{spins:?}");
}

#[test]
fn a_blocked_spawn_has_no_placements() {
    let tower = field(&["....#....."; 21].join("/"));
    assert!(
        Kind::ALL
            .iter()
            .all(|&kind| tower.blocks_spawn(kind) && placements(&tower, kind).len() == 0)
    );
    assert_eq!(perft(&tower, &kinds("TI")), 0);
}
