//! Which runs of a mesh lost packets, from the receiver's counters around each round.

use roce_parsers::Field;

use super::ends::Ends;
use super::pairs::block_of;
use super::trial::quantile;
use super::{Grade, Outing};
use crate::evidence::known::{Lines, Proven};
use crate::fabric::Fabric;

/// So few gaps in a run are ignored.
const FEW: f64 = 5.0;
/// Where RoCE is lossy by design every run has gaps, so a run must have this many times more.
const STANDS_OUT: f64 = 10.0;

/// The packets that reached its receiver out of sequence. A NIC receives once in each round.
fn gaps<'a>(fabric: &'a Fabric<'a>, run: &Outing, ends: &Ends) -> Option<Proven<f64>> {
    let start = block_of(fabric.item(run.item)).filter(|_| run.in_mesh)?.time?;
    let receiver = fabric.port(ends.port(run.ends[1])?);
    let points = receiver.readings().counter(Field::OutOfSequence, None)?.points();
    let next = points.iter().position(|point| point.time > Some(start))?;
    let (before, after) = (points.get(next.checked_sub(1)?)?, &points[next]);
    Some(Proven::new(after.moved_since(before)?, Lines::of(before.line).and(Lines::of(after.line))))
}

pub fn mark<'a>(fabric: &'a Fabric<'a>, like: &mut [Outing], ends: &Ends) {
    like.iter_mut().for_each(|run| run.gaps = gaps(fabric, run, ends));
    let usual = quantile(like.iter().filter_map(|run| Some(run.gaps?.value)), 0.25);
    let most = FEW.max(STANDS_OUT * usual.unwrap_or(0.0));
    for run in like.iter_mut().filter(|run| run.grade == Grade::Good) {
        if let Some(gaps) = run.gaps.filter(|gaps| gaps.value > most) {
            (run.grade, run.lines) = (Grade::Lossy, gaps.lines);
        } else if usual == Some(0.0) && run.gaps.is_some_and(|gaps| gaps.value > 0.0) {
            // Too few to accuse, but where others have none they clear nobody.
            run.is_judged = false;
        }
    }
}
