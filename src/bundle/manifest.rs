//! `manifest.json`, which `docs/formats.md` specifies.

use serde_json::{Value, json};

use super::Bundle;
use crate::capture::manifest::{FORMAT, Member, sha256};
use crate::capture::{Block, Capture, Outcome};
use crate::rules::RuleFile;

pub(super) fn json(bundle: &Bundle<'_>, members: &[Member]) -> String {
    let redacted = bundle.left_out.is_some();
    let rule = |file: &RuleFile| {
        let name = if file.built_in { &file.path } else { "(the sender's own)" };
        json!({"name": name, "built_in": file.built_in, "sha256": sha256(file.text.as_bytes())})
    };
    let limits = bundle.rules.limits.iter().map(|(name, limit)| (name.clone(), json!(limit.value)));
    let attachment = |(path, _): &(String, _)| json!({"path": path, "redacted": false});
    let commands = bundle.capture.blocks.iter().map(|block| command(bundle.capture, block));
    let manifest = json!({
        "format": FORMAT,
        "tool": concat!("roce-triage ", env!("CARGO_PKG_VERSION")),
        "ticket": bundle.ticket,
        "redacted": redacted,
        "members": members,
        "commands": commands.collect::<Vec<_>>(),
        "attachments": bundle.attachments.iter().map(attachment).collect::<Vec<_>>(),
        "left_out": bundle.left_out.unwrap_or_default(),
        "escalation_set": bundle.checklist,
        "rules": bundle.rules.files.iter().map(rule).collect::<Vec<_>>(),
        "limits": Value::Object(limits.collect()),
    });
    format!("{manifest:#}\n")
}

fn command(capture: &Capture, block: &Block) -> Value {
    let (exit, failed) = match &block.outcome {
        Outcome::Unknown => (None, None),
        Outcome::Exit(status) => (Some(status), None),
        Outcome::Failed(why) => (None, Some(why)),
    };
    json!({
        "device": block.device,
        "command": block.command,
        "phase": block.phase,
        "time": block.time.map(|time| time.to_string()),
        "exit": exit,
        "failed": failed,
        "cut": block.cut,
        "path": capture.sources[block.source].path,
        "line": block.line,
    })
}
