//! The secrets that one line shows by what stands before them.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex::Regex;

/// In a pattern, `VALUE` is a word or a quoted string, and `NAME` ends the name of a secret.
/// Whichever group matches is the secret.
fn compile(pattern: &str) -> Regex {
    let value = r#"(?:"([^"]*)"|'([^']*)'|([^ \t]+))"#;
    let name = r"(?i-u:(?:password|passwd|passphrase|secret|token|credentials?)(?:_\w+)?|[_-](?:pass|pwd|auth)|sshpass|(?:[_.-]|api|access|auth|account|private|secret|license|pass)key(?:_?\d)?|_cak)";
    Regex::new(&pattern.replace("VALUE", value).replace("NAME", name)).expect("a valid pattern")
}

static ANYWHERE: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"(?i-u:password|passphrase|passcode|verification code)(?: for [^:]*| \([^)]*\))?:[ \t]*([^ \t].*)",
        r#"NAME\\?": *\\?"((?:[^"\\]|\\[^"])*)"#,
        r#"NAME'?(?:=| = |: +)VALUE"#,
        r"(?:^|[ \t])KEY=VALUE",
        r"(?:--[a-zA-Z0-9_.-]*NAME|--key) +VALUE",
        r"^ *\[?[a-z-]*(?:password|secret|-community|-community-v6|auth-md5|auth-sha|encrypt-[ad]es)\]? {2,}([^ ].*)",
        r"(?i-u:password (?:is|was)):? +VALUE",
        r"sshpass +-p *VALUE",
        r#"(?:Bearer|(?i-u:authorization: *(?:basic|token|apikey))) +([^ "']+)"#,
        r"://[^ /:@]*:([^ /]+)@",
        r"^ *r[ow]community6? +VALUE",
        r#""SNMP_COMMUNITY\|([^"]+)"#,
        r"passkey +VALUE",
        r"^ +(?:password|key(?:-octet-string)?(?: [0-9a-fA-F]+)?)(?: [0-9]{1,2}[a-z]?)? ([^ \t]{6,})(?: cryptographic.*| fallback)? *$",
        r"wandb login +(?:--[a-z-]+ +)*VALUE",
    ];
    compile(&patterns.join("|"))
});

/// Each pattern counts only after one of its words. Finding the word first keeps the search linear.
#[rustfmt::skip]
const AFTER: [(&[&str], &str); 9] = [
    (&["config snmp community"], r" (?:add|del|replace) +VALUE"),
    (
        &["nv set", "nv unset", "nv show", "net add", "username", "-server", "neighbor ", "enable ", "ntp ", "ospf ", "key-string", "aaa root", "authentication "],
        r"(?:password|secret|community|community-v6|[ -]key|key-string|auth-(?:md5|sha[0-9-]*)|encrypt-[a-z0-9]+|auth (?:md5|sha[0-9-]*)| priv) +(?:(?:[0-9]{1,3}|md5|sha[0-9]*|[ad]es[0-9-]*|encrypted) +)*VALUE",
    ),
    (&["snmp-server host"], r" (?:1|2c) +VALUE"),
    (&["snmpget", "snmpwalk", "snmpbulk", "snmpset", "snmptrap"], r" -[cAX] *VALUE"),
    (&["createUser"], r" (?:MD5|SHA[0-9-]*|[AD]ES[0-9-]*) +VALUE"),
    (&["ipmitool "], r" -P *VALUE"),
    (&["curl "], r" (?:-u|--user) +[^ :]+:VALUE"),
    (&["docker login", "podman login", "registry login", "oc login"], r" -p *VALUE"),
    (&["sudo -S"], r"<<< *VALUE"),
];

/// What is piped to one of these is a secret.
static PIPED: LazyLock<Regex> = LazyLock::new(|| {
    compile(r"(?:echo|printf) +(.+?) *\| *(?:sudo +-S|(?:sudo +)?(?:(?:ch)?passwd|[a-z]+ login ))")
});

pub(super) fn find(line: &str) -> impl Iterator<Item = Range<usize>> {
    static COMPILED: [OnceLock<Regex>; AFTER.len()] = [const { OnceLock::new() }; AFTER.len()];
    let gated = AFTER.iter().zip(&COMPILED).filter_map(|((words, pattern), compiled)| {
        let from = words.iter().filter_map(|word| line.find(word)).min()?;
        Some((from, compiled.get_or_init(|| compile(pattern))))
    });
    let piped = line.contains('|').then(|| (0, &*PIPED));
    [(0, &*ANYWHERE)].into_iter().chain(piped).chain(gated).flat_map(move |(from, pattern)| {
        pattern.captures_iter(&line[from..]).filter_map(move |captures| {
            let secret = captures.iter().skip(1).flatten().next()?;
            let label = &line[from + captures.get(0)?.start()..from + secret.start()];
            (!is_harmless(label, secret.as_str()))
                .then(|| from + secret.start()..from + secret.end())
        })
    })
}

fn is_harmless(label: &str, value: &str) -> bool {
    let word = value.trim_end_matches(['.', ',']);
    // "A password is required" is a device's error, and must stay readable.
    let ordinary = ["", "required", "incorrect", "expired", "wrong", "not", "needed", "refused"];
    // LACP's keys are small numbers.
    let is_index = label.contains("key") && word.parse::<u16>().is_ok();
    ordinary.contains(&word) || is_index
}
