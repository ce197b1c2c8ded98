//! Lays the fabric out in rows of cards, with its cables and the path that pause takes.
//!
//! Lines meet a card in a strip at its left, so that none crosses its text.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use super::folding::{self, Folded};
use super::marks::{self, Mark, State, greater};
use crate::phrases::some_of;
use crate::report::view::Entry;
use crate::report::{Report, Role};
use crate::units;

const WIDTH: i32 = 1060;
const WIDEST_CARD: i32 = 200;
const CARD_HEIGHT: i32 = 56;
const STRIP: i32 = 30;
const ROW_PITCH: i32 = 136;
/// Pause arrives to the left of the strip's middle, and leaves to its right.
const LANE: i32 = 7;
/// In the wide fonts of Linux, for each line of a card.
const LETTER_WIDTHS: [f64; 3] = [8.4, 6.2, 6.2];

/// A row, and a place in it.
type Slot = (usize, usize);

#[derive(Serialize)]
pub struct Drawing {
    width: i32,
    height: i32,
    card_height: i32,
    strip: i32,
    cards: Vec<Card>,
    /// SVG paths.
    cables: Vec<String>,
    /// Each with whether it leaves the device where a path starts.
    measured: Vec<(bool, String)>,
    inferred: BTreeSet<String>,
    /// Where a queue stands that starts the pause.
    origins: BTreeSet<(i32, i32)>,
    states: BTreeSet<State>,
    /// The top row holds switches whose tier is unknown.
    unplaced: bool,
}

#[derive(Serialize)]
struct Card {
    x: i32,
    y: i32,
    width: i32,
    state: State,
    folded: bool,
    read: bool,
    lines: Vec<String>,
    tooltip: String,
    finding: Option<usize>,
}

pub fn of(report: &Report, entries: &[Entry]) -> Option<Drawing> {
    let exhibits = &report.exhibits;
    let switches = exhibits.nodes.iter().filter(|node| node.role != Role::Host).count();
    if exhibits.cables.is_empty() && switches < 2 {
        return None;
    }
    let index: HashMap<&str, usize> =
        exhibits.nodes.iter().map(|node| node.name.as_str()).zip(0..).collect();
    let marks = marks::of(report, entries, &index);
    let folded = folding::fold(exhibits, &marks);
    let slot = |device: &str| Some(folded.card_of[*index.get(device)?]);

    let hops = || report.findings.iter().flat_map(|finding| &finding.pause_path);
    let across = hops().filter(|hop| hop.measured);
    let paused: BTreeSet<(Slot, Slot)> =
        across.filter_map(|hop| slot(&hop.from.device).zip(slot(&hop.to.device))).collect();
    let cabled =
        exhibits.cables.iter().map(|cable| cable.0.each_ref().map(|end| folded.card_of[end.0]));
    let cabled: BTreeSet<_> = cabled.map(|[a, b]| (a.min(b), a.max(b))).collect();
    let plain =
        |&&(a, b): &&(Slot, Slot)| a != b && !paused.contains(&(a, b)) && !paused.contains(&(b, a));

    let starts = report.findings.iter().filter_map(|finding| finding.pause_path.first());
    let starts: BTreeSet<Slot> = starts.filter_map(|hop| slot(&hop.from.device)).collect();

    let mut drawing = Drawing {
        width: WIDTH,
        height: folded.top(folded.rows.len() - 1) + CARD_HEIGHT + 10,
        card_height: CARD_HEIGHT,
        strip: STRIP,
        cards: cards(report, &folded, &marks),
        cables: cabled.iter().filter(plain).map(|&(a, b)| folded.curve(a, b, 0)).collect(),
        measured: paused
            .iter()
            .map(|&(from, to)| (starts.contains(&from), folded.curve(from, to, LANE)))
            .collect(),
        inferred: BTreeSet::new(),
        origins: BTreeSet::new(),
        unplaced: folded.rows[0].0 == Role::Unplaced,
        states: marks.iter().map(|mark| mark.state).collect(),
    };
    let mut far_ends: HashMap<(usize, &str), Slot> = HashMap::new();
    for [a, b] in exhibits.cables.iter().map(|cable| &cable.0) {
        far_ends.insert((a.0, &a.1), folded.card_of[b.0]);
        far_ends.insert((b.0, &b.1), folded.card_of[a.0]);
    }
    let reached: BTreeSet<_> = hops().filter(|hop| hop.measured).map(|hop| &hop.to).collect();
    for hop in hops().filter(|hop| !hop.measured) {
        let Some(&node) = index.get(hop.from.device.as_str()) else { continue };
        let end = |port: &Option<String>, lane| {
            let far = far_ends.get(&(node, port.as_deref().unwrap_or_default()));
            folded.anchor(folded.card_of[node], far.copied(), lane)
        };
        let ((x, y), (to_x, to_y)) =
            (end(&hop.from.interface, -LANE), end(&hop.to.interface, LANE));
        let middle = folded.top(folded.card_of[node].0) + CARD_HEIGHT / 2;
        let pull = if y == to_y { middle + (middle - y) / 3 } else { middle };
        drawing.inferred.insert(format!("M{x} {y}C{x} {pull} {to_x} {pull} {to_x} {to_y}"));
        drawing.origins.extend((!reached.contains(&hop.from)).then_some((x, y)));
    }
    Some(drawing)
}

impl Folded {
    /// The first row has room above it for cables between its own cards.
    fn top(&self, row: usize) -> i32 {
        24 + ROW_PITCH * row as i32
    }

    fn left_and_width(&self, (row, column): Slot) -> (i32, i32) {
        let share = WIDTH / self.rows[row].1.len() as i32;
        let width = WIDEST_CARD.min(share - 8);
        (share * column as i32 + (share - width) / 2, width)
    }

    /// Where a line to `far` meets a card. One that leads nowhere known is taken to lead down.
    fn anchor(&self, own: Slot, far: Option<Slot>, lane: i32) -> (i32, i32) {
        let downward = far.is_none_or(|far| far.0 > own.0);
        let y = self.top(own.0) + if downward { CARD_HEIGHT } else { 0 };
        (self.left_and_width(own).0 + STRIP / 2 + lane, y)
    }

    fn curve(&self, from: Slot, to: Slot, lane: i32) -> String {
        let (x, y) = self.anchor(from, Some(to), lane);
        let (to_x, to_y) = self.anchor(to, Some(from), -lane);
        let (out, back) = match from.0 == to.0 {
            true => (-28, -28),
            false => (10 * (to_y - y).signum(), 28 * (y - to_y).signum()),
        };
        // A straight end keeps the arrowhead square to the card.
        let near = to_y + 8 * back.signum();
        format!("M{x} {y}C{x} {} {to_x} {} {to_x} {near}V{to_y}", y + out, to_y + back)
    }
}

fn cards(report: &Report, folded: &Folded, marks: &[Mark]) -> Vec<Card> {
    let mut slots = BTreeMap::new();
    for (row, (role, cards)) in folded.rows.iter().enumerate() {
        slots
            .extend(cards.iter().enumerate().map(|(column, nodes)| ((row, column), (role, nodes))));
    }
    let card = |(slot, (role, nodes)): (Slot, (&Role, &Vec<usize>))| {
        let (x, width) = folded.left_and_width(slot);
        let name = |&node: &usize| report.exhibits.nodes[node].name.clone();
        let members: Vec<&Mark> = nodes.iter().map(|&node| &marks[node]).collect();
        let mut lines = match &nodes[..] {
            [node] => vec![name(node)],
            _ => vec![format!("{} {}", units::count(nodes.len() as f64), role.plural())],
        };
        lines.extend(caption(&members));
        if lines.len() == 2 && nodes.len() > 1 {
            lines.push(format!("such as {}", name(&nodes[0])));
        }
        let room = LETTER_WIDTHS.map(|letter| (f64::from(width - STRIP - 10) / letter) as usize);
        let fitted = lines.iter().zip(room);
        Card {
            x,
            y: folded.top(slot.0),
            width,
            state: members[0].state,
            folded: nodes.len() > 1,
            read: nodes.iter().any(|&node| report.exhibits.nodes[node].read),
            lines: fitted.map(|(line, room)| shortened(line, room)).collect(),
            tooltip: some_of(nodes.iter().map(name), 40),
            finding: members[0].finding.map(|(number, _)| number),
        }
    };
    slots.into_iter().map(card).collect()
}

fn caption(members: &[&Mark]) -> Vec<String> {
    let (first, alone) = (members[0], members.len() == 1);
    let paused = members.iter().fold(None, |most, mark| greater(most, mark.paused));
    let state = match (first.state, first.finding, paused) {
        (State::Victim, _, Some(share)) => {
            format!("paused {}{}", if alone { "" } else { "up to " }, units::percent(share))
        }
        (State::Victim, ..) => {
            format!("sees {}", first.symptom.unwrap_or("pause").replace('-', " "))
        }
        (State::Unread, ..) => "not read".into(),
        (_, Some((_, finding)), _) => {
            let same = |mark: &&Mark| mark.finding.is_some_and(|(_, it)| it.id == finding.id);
            let id = if members.iter().all(same) { &finding.id } else { "several findings" };
            let port = finding.at.interface.as_ref().filter(|_| alone);
            return [id.to_owned()]
                .into_iter()
                .chain(port.map(|port| format!("at {port}")))
                .collect();
        }
        _ => "no finding".into(),
    };
    [state].into_iter().chain(first.behind.map(|port| format!("cabled to {port}"))).collect()
}

/// Names differ most at their ends, so it is the middle that goes.
fn shortened(text: &str, room: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= room {
        return text.to_owned();
    }
    let (head, tail) = ((room - 1) / 2, room / 2);
    letters[..head].iter().chain(&['…']).chain(&letters[letters.len() - tail..]).collect()
}
