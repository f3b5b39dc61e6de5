//! Who meets whom in an arena.

use crate::rooms::lobby::MemberId;
use crate::time::Micros;

#[derive(Clone, Copy)]
pub(super) struct FreePlayer {
    pub(super) id: MemberId,
    /// In the standings.
    pub(super) rank: u32,
    pub(super) since: Micros,
    pub(super) last_rival: Option<MemberId>,
}

/// Whoever has waited longest gets the nearest in the standings, but not the rival that either had last.
pub(super) fn pairs(mut free: Vec<FreePlayer>) -> Vec<[MemberId; 2]> {
    free.sort_by_key(|it| (it.since, it.rank));
    let mut pairs = Vec::new();
    while !free.is_empty() {
        let own = free.remove(0);
        let is_new =
            |it: &FreePlayer| own.last_rival != Some(it.id) && it.last_rival != Some(own.id);
        let fit = (0..free.len()).filter(|&index| is_new(&free[index]));
        if let Some(nearest) = fit.min_by_key(|&index| free[index].rank.abs_diff(own.rank)) {
            pairs.push([own.id, free.remove(nearest).id]);
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ids are ranks.
    fn player(id: MemberId, since: Micros, last_rival: Option<MemberId>) -> FreePlayer {
        FreePlayer { id, rank: id, since, last_rival }
    }

    #[test]
    fn neighbours_meet_and_the_longest_wait_is_served_first() {
        let together = [9, 1, 5, 2, 6].map(|id| player(id, 0, None));
        assert_eq!(pairs(together.into()), [[1, 2], [5, 6]]);
        assert_eq!(
            pairs(vec![player(1, 5, None), player(2, 5, None), player(9, 0, None)]),
            [[9, 2]]
        );
    }

    #[test]
    fn nobody_meets_the_same_rival_twice_running() {
        let free = vec![player(1, 0, Some(2)), player(2, 0, Some(7))];
        assert!(pairs(free.clone()).is_empty());
        assert_eq!(pairs([free, vec![player(30, 0, None)]].concat()), [[1, 30]]);
    }
}
