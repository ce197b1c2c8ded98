//! Splits a terminal session or a ticket into blocks, at prompts and fences.

mod allowance;
mod ansible;
mod clipped;
mod command;
mod current_host;
mod draft;
mod fanout;
mod heading;
mod markup;
mod prompt;
mod prompt_clock;
mod quoting;
mod remote;
mod skip_plain;
mod slurm;
mod switch_cli;
mod tail;
mod watch;
mod wrapped;

use std::cmp::Reverse;

use self::allowance::Allowance;
use self::clipped::Edge;
use self::current_host::CurrentHost;
use self::draft::Draft;
use self::fanout::Expect;
use self::prompt::Prompt;
use self::wrapped::Margin;
use super::Block;
use super::text::stamps::Times;
use crate::encoding::Unreadable;

pub(super) fn is_prompt(line: &str) -> bool {
    prompt::shell(line).is_some()
}

/// The blocks and the clipped lines. `stem` stands for the device where nothing names one.
pub(super) fn split(
    text: &str,
    stem: &str,
    times: &Times,
) -> Result<(Vec<Block>, Vec<u32>), Unreadable> {
    let mut splitter = Splitter {
        text,
        stem,
        times,
        draft: Draft::new(Block::new(stem, 1), 0),
        current_host: CurrentHost::default(),
        done: Vec::new(),
        depths: Vec::new(),
        last_prompt: Prompt::default(),
        previous_line: "",
        line: "",
        margin: Margin::of(text),
        edge: Edge::default(),
        joined_lines: 0,
        number: 0,
        allowance: Allowance::default(),
        in_fence: false,
        is_mail: false,
    };
    let mut start = 0;
    while start < text.len() {
        let end = memchr::memchr(b'\n', &text.as_bytes()[start..]);
        let line = &text[start..end.map_or(text.len(), |end| start + end)];
        splitter.number += 1;
        splitter.read(line);
        splitter.check_limits()?;
        splitter.previous_line = line;
        start = splitter.pass_plain_output(start + line.len() + 1);
    }
    splitter.close(0);
    splitter.check_limits()?;
    let clipped = splitter.edge.clipped_lines(text);
    if !splitter.is_mail {
        splitter.done.shrink_to_fit();
        return Ok((splitter.done, clipped));
    }
    // What a mail quotes is older than the mail, wherever it stands.
    let mut blocks: Vec<_> = splitter.depths.into_iter().zip(splitter.done).collect();
    blocks.sort_by_key(|(depth, _)| Reverse(*depth));
    Ok((blocks.into_iter().map(|(_, block)| block).collect(), clipped))
}

struct Splitter<'a> {
    text: &'a str,
    stem: &'a str,
    times: &'a Times,
    draft: Draft,
    current_host: CurrentHost<'a>,
    done: Vec<Block>,
    /// The depth of quoting of each of those.
    depths: Vec<usize>,
    last_prompt: Prompt<'a>,
    previous_line: &'a str,
    /// The line in hand, with any quoting.
    line: &'a str,
    margin: Margin<'a>,
    edge: Edge<'a>,
    /// How many of the lines to come are already part of the command.
    joined_lines: usize,
    number: u32,
    allowance: Allowance,
    in_fence: bool,
    is_mail: bool,
}

impl<'a> Splitter<'a> {
    fn check_limits(&self) -> Result<(), Unreadable> {
        self.allowance.excess().map_or(Ok(()), |cause| Err(Unreadable { line: self.number, cause }))
    }

    /// Adds to the output in hand the lines that can be nothing else. Returns where they end.
    fn pass_plain_output(&mut self, start: usize) -> usize {
        if start >= self.text.len()
            || !self.draft.is_under_way()
            || switch_cli::has_sections(&self.last_prompt)
        {
            return start;
        }
        let end = skip_plain::end_of_plain(self.text.as_bytes(), start);
        if let Some(lines) = self.text[start..end].strip_suffix('\n') {
            self.draft.push(start..end, self.number + 1);
            self.number += 1 + memchr::memchr_iter(b'\n', lines.as_bytes()).count() as u32;
            self.previous_line = lines.rsplit_once('\n').map_or(lines, |(_, last)| last);
        }
        end
    }

    fn read(&mut self, whole: &'a str) {
        self.line = whole;
        if self.joined_lines > 0 {
            self.joined_lines -= 1;
        } else if !self.continue_command(whole) {
            let mut line = self.unquote(whole);
            let fence = markup::after_fence(line);
            if let Some(rest) = fence {
                self.fence();
                line = rest;
            }
            if let Some(before) = markup::before_fence(line) {
                self.read_inner(before);
                self.fence();
            } else if fence.is_none() || !line.is_empty() {
                self.read_inner(line);
            }
        }
    }

    fn read_inner(&mut self, line: &'a str) {
        let unprompted = !self.draft.prompted;
        if self.add_pasted_command(line) {
            return;
        }
        if let Some(prompt) = self.prompt_on(line) {
            let (prompt, message) = prompt.without_kernel_message();
            self.start_command(&prompt, line);
            message.into_iter().for_each(|message| self.output(message));
        } else if let Some(header) = watch::header(line) {
            self.start_screenful(&header);
        } else if let Some((output, prompt)) = self.glued_prompt(line) {
            self.output(output);
            self.draft.block.cut = !markup::is_complete(output);
            self.start_command(&prompt, prompt.text);
        } else if unprompted && let Some(label) = heading::label(line) {
            self.start_command(&label, "");
        } else if markup::is_boundary(line) {
            if markup::is_disconnection(line) && self.draft.block.command.is_none() {
                self.current_host.leave();
            }
            self.close(self.draft.quote_depth);
        } else if let Some(output) = line.strip_suffix("^C") {
            self.output(output);
            self.draft.block.cut = !markup::is_complete(output);
            self.close(self.draft.quote_depth);
        } else if let Some(host) = self.introduced_host(line) {
            self.current_host.host = Some(host.to_owned());
            self.close(self.draft.quote_depth);
        } else {
            self.output(line);
        }
    }

    /// After a prompt's output, only a heading that stands apart moves to another host.
    fn introduced_host(&self, line: &'a str) -> Option<&'a str> {
        let stands_apart = || {
            markup::unquote(self.previous_line).1.trim().is_empty()
                && self.draft.expect == Expect::Nothing
                && heading::is_heading(line)
        };
        (!self.draft.prompted || stands_apart()).then(|| heading::introduced_host(line))?
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    fn output(&mut self, line: &'a str) {
        if self.draft.first_line().is_none() && markup::is_preamble(line) {
            return;
        }
        let start = self.offset(line);
        let end = start + line.len();
        let ended = self.text.as_bytes().get(end) == Some(&b'\n');
        self.draft.block.cut = end == self.text.len() && !markup::is_complete(line);
        self.draft.push(start..end + usize::from(ended), self.number);
    }

    /// Ends the block in hand and starts one with no command, here.
    fn close(&mut self, quote_depth: usize) {
        let host = self.current_host.host.as_deref();
        let next =
            Block { named: host.is_some(), ..Block::new(host.unwrap_or(self.stem), self.number) };
        let mut draft = std::mem::replace(&mut self.draft, Draft::new(next, quote_depth));
        let first_line = draft.first_line();
        if draft.block.command.is_none() {
            draft.block.line = first_line.unwrap_or(draft.block.line);
        }
        // A prompt is stamped when it appears, which may be long before Enter.
        let time = first_line.and_then(|line| self.times.of(line));
        draft.block.time = time.or_else(|| self.times.of(draft.block.line)).or(draft.block.time);
        // One stamp cannot time two readings. The `date` between them can.
        let times_itself =
            |command: &String| command.contains("sleep ") && command.contains("date");
        draft.block.time.take_if(|_| draft.block.command.as_ref().is_some_and(times_itself));
        let depth = draft.quote_depth;
        draft.finish(self.text, &mut self.allowance, &mut self.done);
        self.allowance.take_blocks(self.done.len() - self.depths.len());
        self.depths.resize(self.done.len(), depth);
    }
}
