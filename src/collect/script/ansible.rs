//! The shell collector, wrapped in a playbook.

/// `raw` needs no Python on the devices and leaves no file there.
pub fn ansible(collector: &str) -> String {
    let indented: String = collector
        .lines()
        .map(|line| if line.is_empty() { "\n".into() } else { format!("      {line}\n") })
        .collect();
    format!("{}{indented}", include_str!("playbook.yaml"))
}
