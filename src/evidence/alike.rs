//! The hosts of a cluster print the same settings, which are parsed only once.

use std::sync::{PoisonError, RwLock};

use foldhash::HashMap;
use roce_parsers::{Field, FieldKind, Input, Parsed};

/// A longer output is a log or a listing, which no two hosts share.
const LONGEST: usize = 4096;

/// By command, the first output that held no counter, and what it was parsed to.
#[derive(Default)]
pub struct Alike<'a>(RwLock<HashMap<&'a str, (&'a str, Vec<Parsed<'a>>)>>);

impl<'a> Alike<'a> {
    /// What `parse` makes of the input, or made of the same command and text on any device.
    pub fn parse(
        &self,
        input: &Input<'a>,
        parse: impl FnOnce() -> Vec<Parsed<'a>>,
    ) -> Vec<Parsed<'a>> {
        let Some(command) = input.command.filter(|_| !input.cut && input.text.len() <= LONGEST)
        else {
            return parse();
        };
        let is_new = match self.0.read().unwrap_or_else(PoisonError::into_inner).get(command) {
            Some((text, outputs)) if *text == input.text => return outputs.clone(),
            earlier => earlier.is_none(),
        };
        let outputs = parse();
        if is_new && !has_counter(&outputs) {
            let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
            all.insert(command, (input.text, outputs.clone()));
        }
        outputs
    }
}

/// Each device numbers its named counters for itself, and other counters seldom agree.
fn has_counter(outputs: &[Parsed]) -> bool {
    let mut entries = outputs.iter().flat_map(|it| &it.records).flat_map(|it| &it.entries);
    entries.any(|it| it.field == Field::Named || it.field.kind() == FieldKind::Counter)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of the outputs had to be parsed. Each must come out as the parsers give it.
    fn parses(outputs: &[(&str, &str, bool)]) -> usize {
        let (alike, mut count) = (Alike::default(), 0);
        for &(command, text, cut) in outputs {
            let input = Input { command: Some(command), text, cut };
            let parse = || {
                count += 1;
                roce_parsers::parse_known(&input)
            };
            assert_eq!(alike.parse(&input, parse), roce_parsers::parse_known(&input));
        }
        count
    }

    #[test]
    fn only_the_same_whole_answer_to_the_same_command_is_reused() {
        let [off, on] = ["off", "on"]
            .map(|rx| format!("Pause parameters for eth0:\nAutonegotiate:\toff\nRX:\t\t{rx}\n"));
        let first = ("ethtool -a eth0", off.as_str(), false);
        assert_eq!(parses(&[first, first, first]), 1);
        assert_eq!(parses(&[first, ("ethtool -a eth0", &on, false), first]), 2);
        assert_eq!(parses(&[first, ("ethtool -a eth0 | head -3", &off, false)]), 2);
        assert_eq!(parses(&[first, ("ethtool -a eth0", &off, true)]), 2);
    }

    #[test]
    fn counters_are_parsed_each_time() {
        let dump = ("ethtool -S eth0", "NIC statistics:\n     rx_prio3_pause: 0\n", false);
        assert_eq!(parses(&[dump, dump]), 2);
    }
}
