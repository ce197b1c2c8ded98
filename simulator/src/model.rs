//! Devices, ports, and what their counters do in the window.

#[derive(Clone)]
pub struct Net {
    pub devices: Vec<Device>,
    pub ports: Vec<Port>,
    /// Each path that carries traffic, as the ports that it leaves by.
    pub(crate) paths: Vec<Vec<usize>>,
    /// The lossless priority. Its traffic class is always 3.
    pub priority: u8,
    /// The hour of the day in which it is read.
    pub hour: u8,
    pub seconds: u64,
    /// Added to every counter in every reading.
    pub old_total: u64,
    /// Print the views that cover all ports at once, as from release 5.14.
    pub sweeps: bool,
}

#[derive(Clone)]
pub struct Device {
    pub name: String,
    /// A switch's global settings. A host has none.
    pub qos: Option<Qos>,
    pub ports: Vec<usize>,
    /// Seconds by which its clock is ahead.
    pub skew: i64,
    /// It is of a made-up vendor, whose commands and counters no reader knows.
    pub foreign: bool,
    /// A switch that runs SONiC, and not Cumulus Linux.
    pub sonic: bool,
}

#[derive(Clone, PartialEq)]
pub struct Qos {
    pub enabled: bool,
    pub mode: &'static str,
    pub pfc: bool,
    pub ecn: bool,
    pub ecn_min: u64,
    pub ecn_max: u64,
    pub trust: &'static str,
    pub pool_percent: u64,
}

impl Default for Qos {
    fn default() -> Self {
        Self {
            enabled: true,
            mode: "lossless",
            pfc: true,
            ecn: true,
            ecn_min: 150_000,
            ecn_max: 1_500_000,
            trust: "pcp,dscp",
            pool_percent: 50,
        }
    }
}

#[derive(Clone, Default)]
pub struct Port {
    pub device: usize,
    pub name: String,
    pub peer: Option<usize>,
    /// Gb/s.
    pub speed: u64,
    pub mtu: u64,
    pub down: bool,
    pub bond: Option<&'static str>,
    /// A switch port's own settings, where a profile overrides the switch's.
    pub qos: Option<Qos>,
    pub nic: Option<Nic>,
    pub moved: Moved,
    /// The deepest that its queue was before the first reading.
    pub old_peak: u64,
}

#[derive(Clone)]
pub struct Nic {
    pub rdma: String,
    pub mac: String,
    pub part: u32,
    pub trusts_dscp: bool,
    pub pfc: Option<u8>,
    pub link_pause: bool,
    pub forces_tos: bool,
}

/// Rates are Gb/s, pause is a share of the window, and the rest are counts.
#[derive(Default, Clone)]
pub struct Moved {
    pub sent: f64,
    /// Sent outside the lossless class.
    pub sent_lossy: f64,
    pub received: f64,
    pub received_lossy: f64,
    pub paused: f64,
    pub pausing: f64,
    pub marks: u64,
    pub queue_peak: u64,
    pub drops_in: u64,
    pub drops_out: u64,
    pub lossy_drops: u64,
    pub wred_drops: u64,
    pub crc_errors: u64,
    pub symbol_errors: u64,
    pub oversize: u64,
    pub watchdog: u64,
    pub marks_received: u64,
    pub cnps_sent: u64,
    pub cnps_handled: u64,
    pub cnps_ignored: u64,
    pub out_of_sequence: u64,
    pub naks: u64,
}

impl Moved {
    /// Adds what moves in a part of another window. The queue's peak is a watermark.
    pub(crate) fn add(&mut self, other: &Self, part: f64) {
        macro_rules! add {
            ($($rate:ident)*; $($count:ident)*) => {
                $(self.$rate += other.$rate * part;)*
                $(self.$count += (other.$count as f64 * part) as u64;)*
            };
        }
        add!(
            sent sent_lossy received received_lossy paused pausing;
            marks drops_in drops_out lossy_drops wred_drops crc_errors symbol_errors oversize watchdog
            marks_received cnps_sent cnps_handled cnps_ignored out_of_sequence naks
        );
        if part > 0.0 {
            self.queue_peak = self.queue_peak.max(other.queue_peak);
        }
    }
}

impl Net {
    pub fn device_of(&self, port: usize) -> &Device {
        &self.devices[self.ports[port].device]
    }

    /// The other end of a port that is cabled.
    pub fn peer(&self, port: usize) -> usize {
        self.ports[port].peer.unwrap_or(port)
    }

    /// The settings in force on a switch port.
    pub fn qos_of(&self, port: usize) -> Qos {
        let global = self.device_of(port).qos.as_ref();
        self.ports[port].qos.as_ref().or(global).cloned().unwrap_or_default()
    }

    /// The NICs that are cabled to the fabric, host by host.
    pub fn nics(&self) -> Vec<usize> {
        let cabled =
            |&port: &usize| self.ports[port].nic.is_some() && self.ports[port].peer.is_some();
        (0..self.ports.len()).filter(cabled).collect()
    }

    /// Packets in the window at a rate.
    pub fn packets(&self, gbps: f64) -> u64 {
        (gbps * 1e9 / 8.0 * self.seconds as f64 / PACKET_BYTES as f64) as u64
    }
}

pub const PACKET_BYTES: u64 = 4154;
