//! The history's games, in a list for each ranking.

use std::collections::BTreeMap;

use crate::app::storage::{Values, kept_rules, records};
use crate::blocks::PlayKind;
use crate::blocks::rules::Draft;
use crate::engine::GameMode;
use crate::formats::history::{Entry, Ranking};
use crate::formats::pace::Pace;

pub(crate) struct RankingList {
    pub(crate) ranking: Ranking,
    /// Empty unless its rules are among the kept ones.
    pub(crate) rules_name: String,
    pub(crate) best: Option<u64>,
    /// Oldest first.
    pub(crate) entries: Vec<Entry>,
}

impl RankingList {
    /// The matches won and lost against each level of the bot that has been played to an end.
    pub(crate) fn against_bots(&self) -> BTreeMap<u32, [u32; 2]> {
        let mut record = BTreeMap::<_, [u32; 2]>::new();
        let matches = self.entries.iter().filter(|it| !it.is_unfinished()).filter_map(|it| it.duel);
        for duel in matches.filter(|it| it.bot_level > 0 && it.wins[0] != it.wins[1]) {
            let is_lost = duel.wins[0] < duel.wins[1];
            record.entry(duel.bot_level).or_default()[usize::from(is_lost)] += 1;
        }
        record
    }

    /// Whether none of its games has set it.
    pub(crate) fn has_stray_record(&self) -> bool {
        self.best.is_some() && self.best != self.best_of_games()
    }

    fn best_of_games(&self) -> Option<u64> {
        let results = self.entries.iter().filter_map(Entry::ranked_result);
        results.reduce(|best, result| self.ranking.better_of(best, result))
    }
}

/// Where there is no record to compete for, other rules make no other list.
pub(super) fn list_of(ranking: Ranking) -> Ranking {
    let has_records = !matches!(ranking.mode.kind(), PlayKind::Imported | PlayKind::Room);
    if has_records { ranking } else { Ranking { rules: None, ..ranking } }
}

/// In the order of the modes. A record that storage has lost is restored.
pub(in crate::app::screens) fn of(entries: Vec<Entry>, values: &mut Values) -> Vec<RankingList> {
    let (kept, mut lists) = (kept_rules::all(values), BTreeMap::new());
    let games = entries.into_iter().map(|entry| (list_of(entry.ranking), Some(entry)));
    for (ranking, entry) in games.chain(records::rankings(values).into_iter().map(|it| (it, None)))
    {
        let Ranking { mode, variant, rules } = ranking;
        let rank = GameMode::all().position(|other| other == mode);
        let order = (rank, mode.name(), rules.map(|it| Draft::of(&it).0), variant);
        let list = lists.entry(order).or_insert_with(|| {
            let rules_name = kept_rules::name_of(rules, &kept).to_owned();
            RankingList { ranking, rules_name, best: None, entries: Vec::new() }
        });
        list.entries.extend(entry);
    }
    for list in lists.values_mut() {
        if let Some(best) = list.best_of_games() {
            records::submit(list.ranking, best, &Pace::default(), values);
        }
        list.best = records::best(list.ranking, values);
    }
    lists.into_values().collect()
}
