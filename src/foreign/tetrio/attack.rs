//! What a clear sends. Unlike ours, these sums are in floating point, and a room can change them.

use super::options::AttackRules;
use crate::blocks::rules::attack::Landing;
use crate::blocks::{Spin, Streaks};

/// By spin, and by rows from 1.
const BASE: [[f64; 4]; 3] = [[0.0, 1.0, 2.0, 4.0], [0.0, 1.0, 2.0, 4.0], [2.0, 4.0, 6.0, 10.0]];
const MOST_LINES: u32 = 200;

/// The attacks in the order in which they are sent.
pub(super) fn judge(landing: Landing, streaks: &mut Streaks, rules: &AttackRules) -> Vec<u32> {
    let Landing { rows, spin, leaves_nothing, clears_garbage } = landing;
    let combo = std::mem::take(&mut streaks.clears_in_a_row);
    if rows == 0 {
        return Vec::new();
    }
    let is_difficult = rows == 4 || spin != Spin::None;
    let links = if leaves_nothing { rules.all_clear_chain } else { 0 };
    let growth = match rules.all_clear_adds {
        true => links + u32::from(is_difficult),
        false => links.max(is_difficult.into()),
    };
    let ended = if growth == 0 { std::mem::take(&mut streaks.chain) } else { 0 };
    *streaks = Streaks { clears_in_a_row: combo + 1, chain: streaks.chain.saturating_add(growth) };

    let earns_bonus = rules.all_clear_earns_bonus || !leaves_nothing || growth != links;
    let bonus = if earns_bonus { chain_bonus(streaks.chain, rules) } else { 0.0 };
    let base = BASE[spin as usize][usize::from(rows) - 1] + bonus;
    let least = if combo > 1 { (1.25 * f64::from(combo)).ln_1p() } else { 0.0 };
    let own = (base * (1.0 + 0.25 * f64::from(combo))).max(least);
    let whole = |lines: f64| ((lines * rules.multiplier.value) as u32).min(MOST_LINES);
    let charged = rules.surge.filter(|&(from, _)| ended > from);
    let surge = charged.map_or(0, |(from, base)| whole(f64::from(ended - from) + f64::from(base)));
    let third = (surge + 1) / 3;
    let bonus = u32::from(rules.has_garbage_bonus && clears_garbage && is_difficult);
    let all_clear = if leaves_nothing { whole(rules.all_clear_lines) } else { 0 };
    let parts = [third, third, surge - 2 * third, whole(own) + bonus, all_clear];
    parts.into_iter().filter(|&lines| lines > 0).collect()
}

fn chain_bonus(chain: u32, rules: &AttackRules) -> f64 {
    match chain {
        0 | 1 => 0.0,
        3.. if rules.is_chaining => {
            let growth = (0.8 * f64::from(chain - 1)).ln_1p();
            (1.0 + growth).floor() + (1.0 + growth.fract()) / 3.0
        }
        _ => 1.0,
    }
}
