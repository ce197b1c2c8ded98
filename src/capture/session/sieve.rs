//! Passes over ordinary output quickly, which is nearly all of a large log.

use memchr::memchr3;

/// Nearly every prompt, fence, quotation and interruption holds one of these.
const SIGNS: [[u8; 3]; 2] = [*b"$#>", *b"%`^"];

pub(super) struct Sieve<'a> {
    text: &'a [u8],
    /// Where the next of each set of signs is.
    next: [usize; 2],
}

impl<'a> Sieve<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), next: [0; 2] }
    }

    /// Whether the line at `start` can only be output. Lines must be asked about in order.
    pub fn is_plain(&mut self, start: usize, line: &str) -> bool {
        for (next, [a, b, c]) in self.next.iter_mut().zip(SIGNS) {
            if *next < start {
                *next = memchr3(a, b, c, &self.text[start..]).map_or(usize::MAX, |at| start + at);
            }
        }
        // The starts and ends of the prompts, fences and boundaries that have no sign.
        let starts_otherwise = matches!(
            line.as_bytes().trim_ascii_start(),
            [b'[' | b'(' | b'*' | b'+' | b'~' | b'{' | 0x80.., ..]
                | [b'=', b'~', ..]
                | [b'S', b'c', ..]
                | [b'C' | b'l', b'o', ..]
                | [b's', b's', ..]
        );
        self.next.iter().all(|&next| next >= start + line.len())
            && !starts_otherwise
            && !line.ends_with("e}")
            && !line.ends_with("t}")
    }
}
