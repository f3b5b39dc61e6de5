//! An analysis as JSON. `docs/cli.md` has its fields.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{Analysis, Solution};
use crate::blocks::Kind;

#[derive(Serialize)]
struct Json<'a> {
    solved: u64,
    queues: u64,
    #[serde(serialize_with = "failing_queues")]
    failed: &'a Analysis,
    solutions: Option<Vec<Ranked>>,
    fewest: Option<Vec<String>>,
    proved: bool,
    saves: Option<BTreeMap<char, u64>>,
}

#[derive(Serialize)]
struct Ranked {
    fumen: String,
    queues: u64,
}

/// One at a time, since there may be millions.
fn failing_queues<S: Serializer>(analysis: &Analysis, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(analysis.failed())
}

pub(crate) fn write(analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    let report = analysis.report(0);
    let ranked = |it: Solution| Ranked { fumen: it.fumen(), queues: it.queues };
    let fewest = report.fewest.as_ref();
    let json = Json {
        solved: report.chance.as_ref().map_or(0, |chance| chance.solved),
        queues: report.queues,
        failed: analysis,
        solutions: report.solutions.map(|_| analysis.solutions().map(ranked).collect()),
        fewest: fewest.map(|it| it.solutions.iter().map(Solution::fumen).collect()),
        proved: fewest.is_some_and(|fewest| fewest.is_proved),
        saves: report.saves.map(|it| Kind::ALL.into_iter().map(Kind::letter).zip(it).collect()),
    };
    Ok(serde_json::to_writer(out, &json)?)
}
