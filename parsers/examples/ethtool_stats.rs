//! Our side of `bench/replay`'s comparison with TextFSM: see `bench/textfsm_ethtool.py`.

use std::time::Instant;

use roce_parsers::{Input, Value, parse};

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let dumps: Vec<&str> = text.split('\x0c').collect();
    let (mut counters, mut sum) = (0_u64, 0_u64);
    let began = Instant::now();
    for text in dumps {
        let outputs = parse(&Input { command: Some("ethtool -S eth0"), text, cut: false });
        let records = outputs.iter().flat_map(|output| &output.records);
        for entry in records.flat_map(|record| &record.entries) {
            if let Value::Count(count) = entry.value {
                counters += 1;
                sum = sum.wrapping_add(count);
            }
        }
    }
    println!("{} {counters} {sum}", began.elapsed().as_secs_f64());
    Ok(())
}
