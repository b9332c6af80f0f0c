//! Encodings, and colouring.

use crate::syntax::{KEYWORDS, TokenClass, decode, highlight};

#[test]
fn every_encoding_gives_the_same_text() {
    let text = "let g = ↑∗ # 見合い 🙂\r\ng + g";
    for marked in [text.to_owned(), format!("\u{feff}{text}")] {
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.into_bytes(), little, big] {
            assert_eq!(decode(&bytes).as_deref(), Ok(text));
        }
    }
    assert_eq!(decode(b"").as_deref(), Ok(""));
}

#[test]
fn other_bytes_get_an_error_that_names_the_line() {
    for (bytes, start) in [
        (&b"1\r\n2\n\xb11"[..], "line 3 has the byte 0xB1"),
        (b"let a = 1\nlet b\0 = 2", "line 2 has a zero byte"),
        (b"\xff\xfe1\0\n\0\x00\xd81\0", "line 2 has half"),
        (b"\xff\xfe1\x002", "line 1 ends in half"),
        (b"\xff\xfe\0\x001\0\0\0", "this is UTF-32"),
    ] {
        let error = decode(bytes).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn colours_follow_meaning() {
    use TokenClass::*;
    let text = "let g = 2*n +-{v*|r.in} # why\n@ \"open";
    let (pieces, classes): (Vec<_>, Vec<_>) =
        highlight(text).into_iter().map(|(range, class)| (&text[range], class)).unzip();
    assert_eq!(pieces.join("`"), "let`g`=`2`*`n`+-`{`v*`|`r`.`in`}`# why`@`\"open");
    let (before, after) = classes.split_at(8);
    assert_eq!(before, [Keyword, Name, Operator, Number, Operator, Name, Game, Open]);
    assert_eq!(after, [Game, Game, Name, Operator, Name, Close, Comment, Invalid, Text]);
}

#[test]
fn the_listed_keywords_are_the_lexers() {
    for keyword in KEYWORDS {
        assert_eq!(highlight(keyword), [(0..keyword.len(), TokenClass::Keyword)]);
    }
}
