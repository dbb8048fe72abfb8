//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::input::refusal::Refusal;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[bom..]);
    if text.contains('\0') {
        return Err("this is a binary file, and no PNG, BMP, GIF, JPEG or 256-byte .maz: move it out of the way".into());
    }
    // Word processors and web pages turn spaces into no-break spaces.
    Ok(if text.contains('\u{a0}') {
        text.replace('\u{a0}', " ").into()
    } else {
        text
    })
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(512)];
    let is_zero = |half: usize| {
        head.iter()
            .skip(half)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
            * 3
            > head.len()
    };
    match (is_zero(0), is_zero(1)) {
        (true, false) => UTF_16BE,
        (false, true) => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
