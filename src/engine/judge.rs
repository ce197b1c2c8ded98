//! Runs every pattern over every subject of its kind.

use rayon::iter::Either;
use rayon::prelude::*;

use super::{BATCH, Subject};
use crate::evidence::known::{Doubt, Lines, Need};
use crate::fabric::Fabric;
use crate::facts;
use crate::facts::{Place, SubjectKind};
use crate::report::{Confidence, Severity};
use crate::rules::{
    Condition, Facts, FixPlan, Pattern, Rules, Signature, SubjectPath, Truth, Variant,
};

/// What a pattern makes of one subject.
pub enum Outcome<'r> {
    Fires(Firing<'r>),
    /// With the reads that would decide it.
    Unknown(Vec<Need>),
}

pub struct Firing<'r> {
    pub variant: Option<&'r Variant>,
    pub severity: Severity,
    pub confidence: Confidence,
    pub proof: Vec<Lines>,
    /// The reads that could have chosen an earlier variant.
    pub needs: Vec<Need>,
}

impl Firing<'_> {
    /// Its variant says that the symptoms it explains do no harm, and no value was cut off.
    pub fn is_harmless(&self) -> bool {
        self.confidence != Confidence::Possible && self.variant.is_some_and(|it| it.harmless)
    }
}

/// A pattern that fired.
pub struct Match<'r> {
    pub signature: &'r Signature,
    pub pattern: &'r Pattern,
    pub subject: usize,
    /// Where the subject is, which may not be where the finding is reported.
    pub origin: Place,
    pub place: Place,
    pub firing: Firing<'r>,
}

impl<'r> Match<'r> {
    /// Less comes first in the report.
    pub fn rank(&self) -> impl Ord + use<> {
        let Firing { severity, confidence, .. } = self.firing;
        let rank = self.pattern.rank.unwrap_or(self.signature.rank);
        (severity, confidence == Confidence::Possible, rank, confidence, self.place)
    }

    /// Its variant's fix, or else its pattern's.
    pub fn fix(&self) -> Option<&'r FixPlan> {
        self.firing.variant.and_then(|variant| variant.fix.as_ref()).or(self.pattern.fix.as_ref())
    }
}

/// A pattern that began to match and ran out of evidence.
pub struct Undecided<'r> {
    pub signature: &'r Signature,
    pub origin: Place,
    pub needs: Vec<Need>,
}

/// `None` when the filter or the first condition does not hold, or a later condition is false.
pub fn pattern<'r, 'a>(pattern: &'r Pattern, facts: &impl Facts<'a>) -> Option<Outcome<'r>> {
    let first = &pattern.when[..1];
    // Nearly every subject stops here, so no proof is gathered yet.
    if !(Condition::all_hold(&pattern.filter, facts) && Condition::all_hold(first, facts)) {
        return None;
    }
    let mut proof = match Truth::of_all(&pattern.when, facts) {
        Truth::False => return None,
        _ if Condition::any_holds(&pattern.unless, facts) => return None,
        Truth::Unknown(needs) => return Some(Outcome::Unknown(needs)),
        Truth::True(lines) => lines,
    };

    let mut needs = Vec::new();
    let variant =
        pattern.variants.iter().find(|variant| match Truth::of_all(&variant.when, facts) {
            Truth::True(lines) => {
                // The lines that name the cause come before those that show its harm.
                proof.splice(0..0, lines);
                true
            }
            Truth::False => false,
            Truth::Unknown(open) => {
                needs.extend(open);
                false
            }
        });
    let severity = variant.and_then(|variant| variant.severity).unwrap_or(pattern.severity);
    let confidence = variant.and_then(|variant| variant.confidence).unwrap_or(pattern.confidence);
    let (severity, confidence) =
        match proof.iter().map(|lines| lines.doubt).max().unwrap_or_default() {
            Doubt::None => (severity, confidence),
            Doubt::Estimated | Doubt::Bound => (severity, confidence.max(Confidence::Likely)),
            Doubt::Partial => (severity.max(Severity::Warning), Confidence::Possible),
        };
    if confidence == Confidence::Confirmed {
        needs.clear();
    }
    needs.extend(pattern.asks.iter().filter_map(|fact| facts.get(fact).err()?.0));
    Some(Outcome::Fires(Firing { variant, severity, confidence, proof, needs }))
}

/// Where a path leads from a subject, if there is a path and it leads anywhere.
pub fn place_of(path: Option<&SubjectPath>, subject: Subject) -> Option<Place> {
    let path = path?;
    (path.kind().place)(subject.fabric, path.one(subject.fabric, subject.id).ok()?.value)
}

pub fn everything<'r>(rules: &'r Rules, fabric: &Fabric) -> (Vec<Match<'r>>, Vec<Undecided<'r>>) {
    let (mut matches, mut undecided) = (Vec::new(), Vec::new());
    for kind in facts::kinds() {
        let all = rules.signatures.iter().flat_map(|s| s.patterns.iter().map(move |p| (s, p)));
        let patterns: Vec<_> = all.filter(|(_, pattern)| pattern.each == kind.name).collect();
        // Every pattern in turn on one subject, while its readings are in the cache.
        let judge = |id| {
            let subject = Subject { fabric, id };
            patterns.iter().filter_map(move |&(s, pattern)| one(s, pattern, kind, subject))
        };
        let subjects = (kind.all)(fabric).into_par_iter().with_max_len(BATCH);
        let (fired, open): (Vec<_>, Vec<_>) =
            subjects.flat_map_iter(judge).partition_map(|found| found);
        matches.extend(fired);
        undecided.extend(open);
    }
    (matches, undecided)
}

fn one<'a>(
    signature: &'a Signature,
    pattern: &'a Pattern,
    kind: &SubjectKind,
    subject: Subject,
) -> Option<Either<Match<'a>, Undecided<'a>>> {
    let origin = || (kind.place)(subject.fabric, subject.id);
    match self::pattern(pattern, &subject)? {
        Outcome::Fires(firing) => {
            let at = firing.variant.and_then(|variant| variant.at.as_ref()).or(pattern.at.as_ref());
            let place = place_of(at, subject).or_else(origin)?;
            let (subject, origin) = (subject.id, origin().unwrap_or(place));
            Some(Either::Left(Match { signature, pattern, subject, origin, place, firing }))
        }
        Outcome::Unknown(needs) if !needs.is_empty() => {
            Some(Either::Right(Undecided { signature, origin: origin()?, needs }))
        }
        _ => None,
    }
}
