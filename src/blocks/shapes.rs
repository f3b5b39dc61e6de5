//! What each piece looks like in each orientation.

use super::piece::Kind;

/// Four cells in a box of at most 4×4, as (column, row) from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape([(i8, i8); 4]);

impl Shape {
    pub(super) fn cells(self) -> [(i8, i8); 4] {
        self.0
    }

    const fn parse(picture: &str) -> Self {
        let mut cells = [(0, 0); 4];
        let (mut found, mut column, mut row) = (0, 0, 0);
        let mut rest = picture.as_bytes();
        while let [symbol, tail @ ..] = rest {
            if *symbol == b'#' {
                cells[found] = (column, row);
                found += 1;
            }
            (column, row) = if *symbol == b'/' { (0, row + 1) } else { (column + 1, row) };
            rest = tail;
        }
        assert!(found == 4, "a piece has four cells");
        Self(cells)
    }
}

/// The orientations of I, J, L, O, S, T and Z, each in turning order.
#[derive(Debug, PartialEq)]
pub(super) struct ShapeSet([&'static [Shape]; 7]);

impl ShapeSet {
    pub(super) fn of(&self, kind: Kind) -> &'static [Shape] {
        self.0[kind as usize]
    }
}

const fn shapes<const N: usize>(pictures: [&str; N]) -> [Shape; N] {
    let mut parsed = [Shape([(0, 0); 4]); N];
    let mut index = 0;
    while index < N {
        parsed[index] = Shape::parse(pictures[index]);
        index += 1;
    }
    parsed
}

#[rustfmt::skip]
pub(super) const CLASSIC: ShapeSet = ShapeSet([
    &shapes([".#../.#../.#../.#..", "..../####/..../....", ".#../.#../.#../.#..", "..../####/..../...."]),
    &shapes(["..#./..#./.##./....", "..../.#../.###/....", "..../.##./.#../.#..", "..../###./..#./...."]),
    &shapes([".#../.#../.##./....", "..../.###/.#../....", "..../.##./..#./..#.", "..../..#./###./...."]),
    &shapes([".##./.##./..../....", ".##./.##./..../....", ".##./.##./..../....", ".##./.##./..../...."]),
    &shapes([".##./##../..../....", "#.../##../.#../....", ".##./##../..../....", "#.../##../.#../...."]),
    &shapes([".#../###./..../....", "#.../##../#.../....", "###./.#../..../....", ".#../##../.#../...."]),
    &shapes(["##../.##./..../....", ".#../##../#.../....", "##../.##./..../....", ".#../##../#.../...."]),
]);
