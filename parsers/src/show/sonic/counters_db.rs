//! A dump of COUNTERS_DB: every counter, raw, under object ids that its own maps give names.

use std::collections::HashMap;

use crate::output::Output;
use crate::show::ports::Os;
use crate::show::table;
use crate::text::narrow;
use crate::tree::Node;
use crate::{Entry, Field, Subject, Value};

const NAMELESS: &str = "the dump lacks COUNTERS_PORT_NAME_MAP, so its counters belong to no port";

fn of_port(name: &str) -> Option<(Field, Option<u16>)> {
    let name = name.strip_prefix("SAI_PORT_STAT_")?;
    if let Some((priority, what)) = name.strip_prefix("PFC_").and_then(|it| it.split_once('_')) {
        // Other ASICs give a duration in quanta, of which no sample is known.
        let field = match what {
            "RX_PKTS" => Field::RxPauseFrames,
            "TX_PKTS" => Field::TxPauseFrames,
            "RX_PAUSE_DURATION_US" => Field::RxPauseTime,
            _ => return None,
        };
        return Some((field, Some(table::queue(priority)?)));
    }
    let field = match name {
        "IF_IN_OCTETS" => Field::RxBytes,
        "IF_OUT_OCTETS" => Field::TxBytes,
        "IF_IN_UCAST_PKTS" => Field::RxPackets,
        "IF_OUT_UCAST_PKTS" => Field::TxPackets,
        "IF_IN_ERRORS" => Field::RxErrors,
        "IF_IN_DISCARDS" => Field::RxDiscards,
        "IF_OUT_DISCARDS" => Field::TxDiscards,
        "ETHER_RX_OVERSIZE_PKTS" => Field::OversizeDrops,
        "DOT3_STATS_FCS_ERRORS" => Field::CrcErrors,
        "IF_IN_FEC_NOT_CORRECTABLE_FRAMES" => Field::SymbolErrors,
        "PAUSE_RX_PKTS" => Field::RxLinkPauseFrames,
        "PAUSE_TX_PKTS" => Field::TxLinkPauseFrames,
        _ => return None,
    };
    Some((field, None))
}

/// Of a queue or a priority group.
fn of_part(name: &str) -> Option<Field> {
    Some(match name {
        "SAI_QUEUE_STAT_PACKETS" => Field::TxClassPackets,
        "SAI_QUEUE_STAT_BYTES" => Field::TxClassBytes,
        "SAI_QUEUE_STAT_DROPPED_PACKETS" => Field::TxClassDrops,
        "SAI_QUEUE_STAT_WRED_DROPPED_PACKETS" => Field::TxClassWredDrops,
        "SAI_QUEUE_STAT_WRED_ECN_MARKED_PACKETS" => Field::TxClassMarked,
        "PFC_WD_QUEUE_STATS_DEADLOCK_DETECTED" => Field::WatchdogEvents,
        "SAI_INGRESS_PRIORITY_GROUP_STAT_DROPPED_PACKETS" => Field::RxClassDrops,
        _ => return None,
    })
}

fn watermark(name: &str) -> Option<Field> {
    Some(match name {
        "SAI_QUEUE_STAT_SHARED_WATERMARK_BYTES" => Field::QueuePeak,
        "SAI_INGRESS_PRIORITY_GROUP_STAT_SHARED_WATERMARK_BYTES" => Field::GroupPeak,
        "SAI_INGRESS_PRIORITY_GROUP_STAT_XOFF_ROOM_WATERMARK_BYTES" => Field::HeadroomPeak,
        "SAI_BUFFER_POOL_STAT_WATERMARK_BYTES" => Field::PoolPeak,
        _ => return None,
    })
}

struct Database<'t, 'a>(HashMap<&'t str, Node<'t, 'a>>);

impl<'t, 'a> Database<'t, 'a> {
    fn fields(&self, key: &str) -> impl Iterator<Item = Node<'t, 'a>> + use<'t, 'a> {
        self.0.get(key).copied().into_iter().flat_map(Node::children)
    }

    /// The fields in one table of the object that an entry of a name map points to.
    fn of(&self, table: &str, named: Node) -> impl Iterator<Item = Node<'t, 'a>> + use<'t, 'a> {
        self.fields(&format!("{table}:{}", named.text().unwrap_or_default()))
    }

    /// A watermark of zero is one that the switch does not poll.
    fn put_watermarks(&self, out: &mut Output<'a, '_>, named: Node, index: Option<u16>) {
        for node in self.of("USER_WATERMARKS", named) {
            if let (Some(field), Some(peak @ Value::Count(1..))) =
                (watermark(node.name()), node.quantity())
            {
                node.put(out, field, index, peak);
            }
        }
    }
}

pub fn read<'a>(out: &mut Output<'a, '_>, root: Node<'_, 'a>) {
    let rows = root.children().filter_map(|key| Some((key.name(), key.get("value")?)));
    let database = Database(rows.collect());
    if database.fields("COUNTERS_PORT_NAME_MAP").next().is_none() {
        return out.misfit(root.line, NAMELESS);
    }
    put_time(out, root);
    for port in
        database.fields("COUNTERS_PORT_NAME_MAP").filter(|it| Os::Sonic.port(it.name()).is_some())
    {
        out.about_port(port.key.clone(), port.line);
        for node in database.of("COUNTERS", port) {
            let (field, index) = of_port(node.name()).unwrap_or((Field::Other, None));
            node.quantity().into_iter().for_each(|count| node.put(out, field, index, count));
        }
    }
    let types = database.fields("COUNTERS_QUEUE_TYPE_MAP");
    let multicast: std::collections::HashSet<&str> = types
        .filter(|it| it.text().is_some_and(|kind| kind.ends_with("MULTICAST")))
        .map(Node::name)
        .collect();
    for part in
        database.fields("COUNTERS_QUEUE_NAME_MAP").chain(database.fields("COUNTERS_PG_NAME_MAP"))
    {
        let port = narrow(&part.key, |key| {
            Some(key.split_once(':')?.0).filter(|it| Os::Sonic.port(it).is_some())
        });
        let index = part.name().rsplit(':').next().and_then(table::queue);
        let is_unicast = part.text().is_some_and(|id| !multicast.contains(id));
        let Some(port) = port.filter(|_| index.is_some() && is_unicast) else { continue };
        out.about_port(port, part.line);
        for node in database.of("COUNTERS", part) {
            match (of_part(node.name()), node.quantity()) {
                (field, Some(count)) => node.put(out, field.unwrap_or(Field::Other), index, count),
                _ if node.name() == "PFC_WD_STATUS" => {
                    node.put(
                        out,
                        Field::WatchdogTripped,
                        index,
                        Value::Flag(node.text() == Some("stormed")),
                    );
                }
                _ => {}
            }
        }
        database.put_watermarks(out, part, index);
    }
    for pool in database.fields("COUNTERS_BUFFER_POOL_NAME_MAP") {
        out.about(Subject::Pool(pool.key.clone()));
        database.put_watermarks(out, pool, None);
    }
}

/// No key ever expires, so `expireat` is the time of the dump.
fn put_time<'a>(out: &mut Output<'a, '_>, root: Node<'_, 'a>) {
    let Some(stamp) = root.children().find_map(|key| key.get("expireat")) else { return };
    if let Some(seconds) = stamp.quantity().and_then(|it| it.number()) {
        out.about(Subject::Switch);
        let text = Value::Text(format!("{seconds:.3}").into());
        out.add_checked(Entry::new(Field::Clock, "expireat", text, stamp.line));
    }
}
