//! Text from the bytes of a file, as editors save it.

use super::token::line_breaks;

const ADVICE: &str = "save the file as UTF-8";

/// Reads UTF-8 or UTF-16, with or without a byte-order mark. The error names the line.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(format!("this is UTF-32; {ADVICE}")),
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if is_high_byte(bytes, 1) => utf16(bytes, u16::from_le_bytes),
        _ if is_high_byte(bytes, 0) => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    }?;
    match text.find('\0') {
        Some(at) => Err(complaint(&text[..at], "has a zero byte, so this is not a text file")),
        None => Ok(text),
    }
}

/// Whether that byte of each pair is zero as often as in UTF-16, where ASCII makes it so.
fn is_high_byte(bytes: &[u8], place: usize) -> bool {
    let zeros = |place| bytes.iter().skip(place).step_by(2).filter(|&&byte| byte == 0).count();
    zeros(place) > zeros(1 - place) && zeros(place) * 6 > bytes.len()
}

fn utf8(bytes: &[u8]) -> Result<String, String> {
    let Some(chunk) = bytes.utf8_chunks().next() else { return Ok(String::new()) };
    match chunk.invalid() {
        [] => Ok(chunk.valid().to_owned()),
        [byte, ..] => {
            Err(complaint(chunk.valid(), &format!("has the byte 0x{byte:02X}, which is not UTF-8")))
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| complaint(&text, "has half of a UTF-16 character"))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(complaint(&text, "ends in half of a UTF-16 character")) }
}

fn complaint(before: &str, what: &str) -> String {
    format!("line {} {what}; {ADVICE}", line_breaks(before) + 1)
}

/// The text with its control characters spelt out, so that a terminal obeys none but those that are `allowed`.
pub fn harmless<'a>(text: &'a str, allowed: &[char]) -> std::borrow::Cow<'a, str> {
    let is_harmful = |c: char| c.is_control() && !allowed.contains(&c);
    if !text.contains(is_harmful) {
        return text.into();
    }
    text.chars().map(|c| if is_harmful(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// [`harmless`], for text that may keep its lines and tabs.
pub fn harmless_lines(text: &str) -> std::borrow::Cow<'_, str> {
    harmless(text, &['\n', '\t'])
}
