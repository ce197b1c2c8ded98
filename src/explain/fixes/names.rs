//! The names of a place, for a setting's templates.

use crate::explain::commands::names_of;
use crate::fabric::Fabric;
use crate::facts::Place;
use crate::platform::{Placeholder, Release, is_safe_port};
use crate::rules::Spelling;

/// A release that was not read is taken to be the newest.
const NEWEST_RELEASE: u32 = 9999;

pub fn at<'a>(fabric: &'a Fabric<'a>, place: Place) -> Spelling {
    let device = fabric.device(place.device);
    let port = place.port.map(|port| fabric.port(port));
    let mut names = Spelling::default();
    let own = names_of(fabric, place);
    for placeholder in Placeholder::ALL {
        own.value(placeholder).into_iter().for_each(|name| names.set(placeholder.name(), name));
    }
    let qos_port = port.map(|port| port.bond().unwrap_or(port));
    // An adapter may be known only by its RDMA device, which is no interface.
    let qos_port =
        qos_port.and_then(|port| if port.on_host() { port.netdev() } else { Some(port.name()) });
    if let Some(name) = qos_port.filter(|name| is_safe_port(name)) {
        names.set("qos_port", name);
    }
    let (priority, class, dscp) = fabric.convention_at(device, port);
    names.set("priority", priority);
    names.set("class", class);
    names.set("dscp", dscp);
    if let Some(pools) = device.likely_mode().and_then(|mode| mode.pools.as_ref()) {
        names.set("pool", pools.roce.as_str());
        names.set("other_pool", pools.other.as_str());
    }
    let usual = port.map_or(device.conventions(), |port| port.conventions());
    names.set("cnp_priority", usual.cnp_priority);
    names.set("cnp_dscp", usual.cnp_dscp);
    let release = device.release().and_then(Release::find);
    names.set("release", release.map_or(NEWEST_RELEASE, Release::as_number));
    if device.has_qos_by_port() {
        super::by_port::add_names(&mut names, device, port);
    }
    names
}
