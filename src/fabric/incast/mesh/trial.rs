//! Runs as the search for a shared part sees them: where each went, and whether it went well.

/// A run that gets less than this share of what the quick ones get is slow. Noise of 3% stays
/// four deviations clear of it.
pub const SLOW: f64 = 0.85;

/// One end of a run. Hosts, NICs and leaves are each numbered by the caller.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub host: usize,
    pub nic: Option<usize>,
    pub leaf: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct Trial {
    /// The sender and the receiver, or every host of a collective.
    pub ends: Vec<Spot>,
    pub is_pair: bool,
    pub is_bad: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Both,
    Sending,
    Receiving,
}

/// What several runs may share. Of two that explain as much, the earlier is the narrower claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// With its cable and its switch port.
    Nic(usize, Side),
    Host(usize, Side),
    Uplinks(usize),
    Leaf(usize),
    /// Whatever lies between two ends, and on no other run's way.
    Path(Spot, Spot),
}

impl Part {
    pub fn holds(self, spot: Spot) -> bool {
        match self {
            Self::Nic(nic, _) => spot.nic == Some(nic),
            Self::Host(host, _) => spot.host == host,
            Self::Leaf(leaf) => spot.leaf == Some(leaf),
            Self::Uplinks(_) | Self::Path(..) => false,
        }
    }

    /// One part for each place. A leaf is proven by runs that leave it.
    pub fn whole(self) -> Option<Self> {
        match self {
            Self::Nic(nic, _) => Some(Self::Nic(nic, Side::Both)),
            Self::Host(host, _) => Some(Self::Host(host, Side::Both)),
            Self::Leaf(leaf) | Self::Uplinks(leaf) => Some(Self::Uplinks(leaf)),
            Self::Path(..) => None,
        }
    }

    pub fn leaf(self) -> Option<usize> {
        if let Self::Leaf(leaf) | Self::Uplinks(leaf) = self { Some(leaf) } else { None }
    }
}

impl Trial {
    pub fn crosses_leaves(&self) -> bool {
        matches!(self.ends[..], [Spot { leaf: Some(a), .. }, Spot { leaf: Some(b), .. }] if a != b)
    }

    pub fn parts(&self) -> Vec<Part> {
        if !self.is_pair {
            return self.ends.iter().map(|end| Part::Host(end.host, Side::Both)).collect();
        }
        let (from, to) = (self.ends[0], self.ends[1]);
        let mut parts = vec![Part::Path(from.min(to), from.max(to))];
        for (end, own) in [(from, Side::Sending), (to, Side::Receiving)] {
            for side in [Side::Both, own] {
                parts.push(Part::Host(end.host, side));
                parts.extend(end.nic.map(|nic| Part::Nic(nic, side)));
            }
            parts.extend(end.leaf.map(Part::Leaf));
            parts.extend(end.leaf.filter(|_| self.crosses_leaves()).map(Part::Uplinks));
        }
        parts.sort_unstable();
        parts.dedup();
        parts
    }
}

/// The value that this share of the others does not exceed, rounding up.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len().checked_sub(1)? as f64 * share).ceil() as usize).copied()
}

/// What the quick runs get. Not the median, as one bad host of four spoils half the runs.
pub fn quick_rate(rates: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(rates.into_iter().filter(|&rate| rate > 0.0), 0.9)
}
