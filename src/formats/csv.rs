//! The history as a table for spreadsheets.

use std::time::{Duration, UNIX_EPOCH};

use super::figures::{Figures, Trend};
use super::history::Entry;
use crate::blocks::{Lineup, Measure, Seat};
use crate::time::MS;

/// With a byte order mark, without which Excel does not read UTF-8.
pub(crate) const HEADING: &str = "\u{feff}date,mode,rules_name,status,result,time_ms,lines,pieces,\
    rounds_won,rounds_lost,bot_level,pps,apm,attack_per_piece,finesse,accuracy,player,team_mates,rivals\r\n";

/// The names in a match.
#[derive(Default)]
pub(crate) struct Players {
    pub(crate) own: String,
    pub(crate) team_mates: Vec<String>,
    pub(crate) rivals: Vec<String>,
}

impl Players {
    pub(crate) fn of(Lineup { players, .. }: &Lineup, seat: Seat) -> Option<Self> {
        let own = players.get(seat as usize)?;
        let mut names = Self { own: own.name.clone(), ..Self::default() };
        for (_, other) in players.iter().enumerate().filter(|&(index, _)| index != seat as usize) {
            let is_mate = own.team.is_some() && other.team == own.team;
            if is_mate { &mut names.team_mates } else { &mut names.rivals }
                .push(other.name.clone());
        }
        Some(names)
    }
}

pub(crate) fn row(
    entry: &Entry,
    rules_name: &str,
    figures: Option<&Figures>,
    accuracy: Option<u8>,
    players: &Players,
) -> String {
    let date = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_millis(entry.id.date));
    let words = [&date.to_string(), &entry.ranking.to_text(), rules_name, entry.status.name()];
    let ((time, lines), duel) = (entry.shown(), entry.duel);
    let is_time = matches!(entry.ranking.measure(), Measure::TimeTaken | Measure::TimeSurvived);
    let counts = [
        entry.result.map(|result| if is_time { result / MS } else { result }),
        Some(time / MS),
        Some(lines.into()),
        figures.map(|it| it.pieces.into()),
        duel.map(|it| it.wins[0].into()),
        duel.map(|it| it.wins[1].into()),
        duel.map(|it| it.bot_level.into()).filter(|&level| level > 0),
    ];
    let trend = |trend: Trend| {
        trend.of(entry, figures?, accuracy).map(|it| format!("{}.{:02}", it / 100, it % 100))
    };
    let numbers =
        counts.map(|it| it.map(|count| count.to_string())).into_iter().chain(Trend::ALL.map(trend));
    let names = [players.own.clone(), players.team_mates.join(", "), players.rivals.join(", ")];
    let names = names.map(|it| if it.is_empty() { it } else { cell(&it) });
    let cells = words.map(cell).into_iter().chain(numbers.map(Option::unwrap_or_default));
    Vec::from_iter(cells.chain(names)).join(",") + "\r\n"
}

/// Whatever does not begin with a letter or a digit gets an apostrophe, so that it is no formula. So
/// does what follows a semicolon, at which some spreadsheets split a line whatever its quotes.
pub(crate) fn cell(text: &str) -> String {
    let guarded = |part: &str| {
        let guard = if part.starts_with(|it: char| !it.is_alphanumeric()) { "'" } else { "" };
        [guard, part].concat()
    };
    let parts: Vec<_> = text.replace(char::is_control, " ").split(';').map(guarded).collect();
    format!("\"{}\"", parts.join(";").replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn no_name_becomes_a_formula() {
        let names = ["=1+1", "+a", "-a", "@a", "\t=a", "＝a", "a;=b", "a\",=b", "Тест", ""];
        let cells = r#""'=1+1" "'+a" "'-a" "'@a" "' =a" "'＝a" "a;'=b" "a"",=b" "Тест" """#;
        assert_eq!(names.map(cell).join(" "), cells);
    }
}
