//! Text from a device stays text.

use std::io::Write;
use std::net::TcpListener;
use std::sync::mpsc;

use pulldown_cmark::{Event, Options, Parser, Tag};
use roce_simulator::{Entry, Fault};
use roce_triage::capture::Capture;
use roce_triage::report::{self, Format, Report};

use crate::{browser, capture_of, report_of, run, save, suffering};

const HOST: &str = "<i>\"'&amp;|*x*`</svg><script>top=1</script>";
const SOURCE: &str = "\"><u onclick='x'>[a](b).log";

fn description(address: &str) -> String {
    format!("<img src=\"http://{address}/a\"> ![b](http://{address}/b) | ``` </style>")
}

fn remark(address: &str) -> String {
    format!("<iframe src=\"http://{address}/c\"></iframe> ```` <!--")
}

/// The diagnosis's switch, its file, its port's description and a quoted line all hold markup.
fn marked_up(address: &str) -> Report {
    let mut logs = suffering(Fault::HighThreshold).logs();
    for log in &mut logs {
        log.entries
            .iter_mut()
            .for_each(|entry| entry.output = entry.output.replace("leaf02", "leafXX"));
    }
    let leaf = logs.iter_mut().find(|log| log.device == "leaf02").unwrap();
    let output = serde_json::json!({"type": "swp", "description": description(address)});
    let command = "nv show interface swp3 -o json".into();
    leaf.entries.insert(0, Entry { command, output: format!("{output}\n") });
    for entry in &mut leaf.entries {
        let annotate = |line: &str| match line.contains("min-threshold") {
            true => format!("{line}    {}\n", remark(address)),
            false => format!("{line}\n"),
        };
        entry.output = entry.output.lines().map(annotate).collect();
    }
    let mut capture: Capture = capture_of(&logs);
    for block in capture.blocks.iter_mut().filter(|block| block.device == "leaf02") {
        block.device = HOST.into();
        capture.sources[block.source].path = SOURCE.into();
    }
    let report = report_of(&capture);
    let first = &report.findings[0];
    assert_eq!(first.at.device, HOST);
    assert!(first.evidence.iter().any(|cited| cited.text.contains(&remark(address))), "{first:?}");
    report
}

/// A server's address, and a message for each connection that is made to it.
fn listen() -> (String, mpsc::Receiver<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let (heard, connections) = mpsc::channel();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = heard.send(());
            let _ = stream.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
        }
    });
    (address, connections)
}

#[test]
fn markup_shows_as_text_in_a_browser_and_no_request_leaves_the_page() {
    let (address, connections) = listen();
    let page = report::render(&marked_up(&address), Format::Html);
    let Some(seen) = browser::open(&page) else { return };
    assert!(seen.title.contains(HOST), "{}", seen.title);
    for text in [HOST, SOURCE, &description(&address), &remark(&address)] {
        assert!(seen.text.contains(text), "{text} is not shown");
    }
    assert!(seen.cards.iter().any(|card| card.state == "root" && card.lines[0].starts_with("<i>")));
    for element in ["i", "u", "img", "iframe", "script", "link", "object"] {
        assert!(!seen.elements.iter().any(|name| name == element), "<{element}>");
    }
    assert!(!seen.attributes.iter().any(|name| name == "src" || name.starts_with("on")));
    assert!(seen.links.iter().all(|link| link.href.starts_with('#') && link.target.is_some()));
    assert!(!page.replace("url(#", "").contains("url(") && !page.contains("@import"));
    assert!(connections.try_recv().is_err());

    // Were markup to get through, the policy would stop its request, and without one we hear it.
    let breached = page.replace("<footer>", &format!("{}<footer>", description(&address)));
    assert!(browser::open(&breached).unwrap().elements.contains(&"img".into()));
    assert!(connections.try_recv().is_err());
    browser::open(&breached.replace("Content-Security-Policy", "Nothing"));
    assert!(connections.try_recv().is_ok());
}

/// What a reader sees, with a line for each cell and each block. Fails on a link or on HTML.
fn as_read(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis) => {
                panic!("{event:?} in\n{markdown}")
            }
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::Start(Tag::TableCell | Tag::Paragraph | Tag::Heading { .. } | Tag::Item) => {
                text += "\n"
            }
            _ => {}
        }
    }
    text
}

#[test]
fn markup_shows_as_text_in_markdown() {
    let address = "example.invalid";
    let text = as_read(&report::render(&marked_up(address), Format::Markdown));
    for shown in [SOURCE, &description(address), &remark(address), "Steps of roce-slow"] {
        assert!(text.contains(shown), "{shown} is not in\n{text}");
    }
    assert!(text.lines().any(|cell| cell == HOST), "the name is not one whole cell:\n{text}");
}

#[test]
fn a_command_in_a_sentence_is_code_and_still_inert() {
    let mut report = marked_up("example.invalid");
    report.notes = vec!["On a `grep <i>*` failed: *no*.".into(), "One ` is <u>text.".into()];
    let markdown = report::render(&report, Format::Markdown);
    assert!(as_read(&markdown).contains("\nOn a grep <i>* failed: *no*.\nOne ` is <u>text."));
    let page = report::render(&report, Format::Html);
    assert!(
        page.contains("On a <code>grep &lt;i&gt;*</code> failed") && page.contains("` is &lt;u")
    );
}

#[test]
fn markup_shows_as_text_in_a_comparison() {
    const FOLDER: &str = if cfg!(windows) { "[a](b)&amp;" } else { "<i>*x*|[a](b)&amp;" };
    let folder = tempfile::tempdir().unwrap();
    save(&suffering(Fault::HighThreshold).logs(), &folder.path().join(FOLDER));
    save(&suffering(Fault::HeldIncast).logs(), &folder.path().join("after"));
    let printed = |format| run(folder.path(), &["diff", FOLDER, "after", "--format", format]).1;
    let text = as_read(&printed("markdown"));
    assert!(text.starts_with("\nFixed: ") && text.contains(FOLDER), "{text}");

    let Some(seen) = browser::open(&printed("html")) else { return };
    assert!(seen.title.starts_with("Fixed: ") && seen.text.contains(FOLDER), "{seen:?}");
    assert!(!seen.elements.contains(&"i".into()));
}
