//! What is cabled to what, and what follows from that.

mod links;
mod membership;
mod route;
mod tiers;

pub(super) use links::abbreviates;
pub(super) use membership::is_management;
pub use route::Route;
pub use tiers::Direction;

use super::Fabric;

pub(super) fn connect(fabric: &mut Fabric) {
    links::join_bonds(fabric);
    links::follow_lldp(fabric);
    super::platforms::settle(fabric);
    membership::choose_fabric_ports(fabric);
    tiers::assign(fabric);
}
