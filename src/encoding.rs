//! Bytes to text, in the encodings that people's editors and shells write.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file decides whether it is text.
pub const SAMPLE_BYTES: usize = 8192;

/// Where and why a file is refused.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unreadable {
    pub line: u32,
    pub cause: String,
}

#[derive(Clone, Copy)]
enum Wide {
    Utf16(&'static encoding_rs::Encoding),
    Utf32(fn([u8; 4]) -> u32),
}

/// Valid UTF-8 is not copied. A byte that is not UTF-8 is read as Windows-1252.
pub fn decode(bytes: Vec<u8>) -> Result<String, Unreadable> {
    check(&bytes)?;
    let mut text = match wide(&bytes) {
        Some(Wide::Utf16(encoding)) => encoding.decode_without_bom_handling(&bytes).0.into_owned(),
        Some(Wide::Utf32(number)) => {
            let character = |unit: &[u8; 4]| char::from_u32(number(*unit)).unwrap_or('\u{fffd}');
            bytes.as_chunks().0.iter().map(character).collect()
        }
        None => String::from_utf8(bytes).unwrap_or_else(|error| mixed(error.as_bytes())),
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// Judges a file by its first [`SAMPLE_BYTES`].
pub fn check(bytes: &[u8]) -> Result<(), Unreadable> {
    const DOCUMENTS: [(&[u8], &str); 7] = [
        (b"%PDF-", "a PDF document; save the output as plain text"),
        (b"{\\rtf", "an RTF document; save the output as plain text"),
        (b"\x89PNG", "an image; ask for the output as text"),
        (b"\xff\xd8\xff", "an image; ask for the output as text"),
        (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
        (b"\x28\xb5\x2f\xfd", "a zstd archive; unpack it first"),
        (b"BZh91AY", "a bzip2 archive; unpack it first"),
    ];
    if let Some((_, what)) = DOCUMENTS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Unreadable { line: 1, cause: format!("this is {what}") });
    }
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    // Terminals send bell to shift-in, and escape; a few strays are line noise.
    let odd = |byte: &u8| (*byte < 7) | (16..32).contains(byte) & (*byte != 27);
    let count = |chunk: &[u8]| chunk.iter().map(|byte| u8::from(odd(byte))).sum::<u8>();
    let strays: usize = sample.chunks(128).map(|chunk| usize::from(count(chunk))).sum();
    if strays * 20 <= sample.len() || wide(bytes).is_some() {
        return Ok(());
    }
    let before = sample.iter().take_while(|byte| !odd(byte));
    let line = before.filter(|&&byte| byte == b'\n').count() as u32 + 1;
    Err(Unreadable { line, cause: "this is binary data, not text".to_owned() })
}

fn wide(bytes: &[u8]) -> Option<Wide> {
    let mostly = |is_ascii: fn(&[u8; 2]) -> bool| {
        let units = bytes[..bytes.len().min(512)].as_chunks().0;
        units.len() >= 4 && units.iter().filter(|unit| is_ascii(unit)).count() * 5 > units.len() * 4
    };
    match bytes {
        [0xff, 0xfe, 0, 0, ..] => Some(Wide::Utf32(u32::from_le_bytes)),
        [0, 0, 0xfe, 0xff, ..] => Some(Wide::Utf32(u32::from_be_bytes)),
        [0xff, 0xfe, ..] => Some(Wide::Utf16(UTF_16LE)),
        [0xfe, 0xff, ..] => Some(Wide::Utf16(UTF_16BE)),
        _ if mostly(|unit| matches!(unit, [7..=126, 0])) => Some(Wide::Utf16(UTF_16LE)),
        _ if mostly(|unit| matches!(unit, [0, 7..=126])) => Some(Wide::Utf16(UTF_16BE)),
        _ => None,
    }
}

fn mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}
