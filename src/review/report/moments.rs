//! What a round's report leads with.

use super::{Burst, Judged, OwnPart, RoundReport};
use crate::time::Micros;

const MOST_MISTAKES: usize = 5;
/// Mistakes this close that have one reason are one mistake, repeated.
const ECHO: usize = 4;
const MOST_BURSTS: usize = 3;
/// In lines.
const LEAST_BURST: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    /// Among the moves.
    pub(crate) index: usize,
    /// With `None`, it is that move's mistake.
    pub(crate) burst: Option<Burst>,
}

impl RoundReport {
    /// The one that the story names first, and then the costliest.
    pub(crate) fn key_mistakes(&self) -> Vec<usize> {
        let mut unsound =
            Vec::from_iter((0..self.moves.len()).filter(|&it| self.moves[it].fault.is_some()));
        unsound.sort_by(|&a, &b| self.moves[b].points.total_cmp(&self.moves[a].points));
        unsound.sort_by_key(|&index| Some(index) != self.named_move());
        let reason =
            |index: usize| self.moves[index].fault.as_ref().map(|it| it.mistake.reason.key());
        let mut chosen: Vec<usize> = Vec::new();
        for index in unsound {
            let echoes =
                |&shown: &usize| reason(shown) == reason(index) && shown.abs_diff(index) <= ECHO;
            if chosen.len() < MOST_MISTAKES && !chosen.iter().any(echoes) {
                chosen.push(index);
            }
        }
        chosen
    }

    /// The player's mistakes and the rival's attacks, in the order of play.
    pub(crate) fn moments(&self) -> Vec<Moment> {
        let mut bursts = self.bursts.clone();
        bursts.retain(|burst| burst.lines >= LEAST_BURST);
        bursts.sort_by_key(|burst| std::cmp::Reverse((burst.lines - burst.cancelled, burst.from)));
        let bursts = bursts.into_iter().take(MOST_BURSTS);
        let mistakes = self.key_mistakes().into_iter().map(|index| Moment { index, burst: None });
        let of_burst =
            |burst: Burst| Moment { index: self.move_at(burst.from), burst: Some(burst) };
        let mut moments = Vec::from_iter(mistakes.chain(bursts.map(of_burst)));
        moments.sort_by_key(|moment| moment.index);
        moments
    }

    /// The move to open on.
    pub(crate) fn lead(&self) -> usize {
        self.named_move().or(self.key_mistakes().first().copied()).unwrap_or(0)
    }

    fn named_move(&self) -> Option<usize> {
        self.story.and_then(|story| story.own_part).map(OwnPart::index).or(self.turning_point)
    }

    /// The one whose piece was in play then.
    pub(crate) fn move_at(&self, time: Micros) -> usize {
        self.moves.partition_point(|it| it.began <= time).saturating_sub(1)
    }

    /// The lines that came in while its piece was in play.
    pub(crate) fn taken_during(&self, judged: &Judged) -> u32 {
        let span = judged.began..judged.began + judged.took;
        self.taken.iter().filter(|(time, _)| span.contains(time)).map(|&(_, lines)| lines).sum()
    }
}
