//! What a run may send, for someone to approve.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::collect::script::{comment, probe, shapes};
use crate::collect::{Device, Plan};
use crate::platform::DeviceKind;

pub fn describe(plan: &Plan, devices: &[Device]) -> String {
    let mut text = comment(
        "Every command that this run may send. Each only reads. A name in <angle brackets> comes \
         from the device, and is used only if it is letters, digits and . _ : - \
         A host's tool that is not on the login's PATH is tried from /usr/sbin, then /sbin.",
    );
    if !devices.is_empty() {
        let names: Vec<_> = devices.iter().map(|device| device.name.as_str()).collect();
        text += &comment(&format!("Devices: {}", names.join(" ")));
    }
    for kind in DeviceKind::ALL {
        let _ = writeln!(text, "\n# On {}", kind.plural());
        let mut lines = Vec::new();
        if kind == DeviceKind::Host {
            let probes =
                plan.platforms.running_on(DeviceKind::Switch).into_iter().filter_map(probe);
            let probes = probes.collect::<BTreeSet<_>>().into_iter();
            lines.extend(
                probes.map(|probe| format!("{probe}  # fails, which shows that it is a host")),
            );
        }
        for shape in plan.platforms.running_on(kind).into_iter().flat_map(|it| shapes(plan, it)) {
            let only_root = shape.form.root && !plan.sudo;
            let note =
                if only_root { "only when logged in as root".into() } else { shape.releases() };
            let separator = if note.is_empty() { "" } else { "  # " };
            let line = format!("{}{separator}{note}", shape.command);
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        text += &(lines.join("\n") + "\n");
    }
    text
}
