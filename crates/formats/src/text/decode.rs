//! Bytes to text: UTF-8, or UTF-16 if a byte-order mark says so.
//!
//! No other encoding is guessed at. Bytes of a legacy code page become [`UNDECODABLE`], which does
//! no harm in a title or a comment. Each reader refuses it inside the grid, where it could be any
//! symbol.

use std::borrow::Cow;

use gridsweep_base::Refusal;

/// U+FFFD, which stands for bytes that are not UTF-8.
pub const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;
const NO_BREAK_SPACE: char = '\u{a0}';

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 without a byte-order mark has a NUL beside every ASCII character.
    if text.contains('\0') {
        return Err(Refusal::from(
            "it has NUL bytes, and is no PNG, BMP, GIF, JPEG, PBM, PGM, PPM or 256-byte .maz: if it is text, \
             save it as UTF-8, and if it is some other binary file, move it out of the way",
        ));
    }
    // Word processors and web pages turn spaces into no-break spaces.
    if text.contains(NO_BREAK_SPACE) {
        return Ok(text.replace(NO_BREAK_SPACE, " ").into());
    }
    Ok(text)
}

/// Whether `symbol` could be a letter. Most of what a legacy code page adds to ASCII is letters.
pub fn may_be_letter(symbol: char) -> bool {
    symbol.is_alphabetic() || symbol == UNDECODABLE
}

/// Whether `symbol` could be a lowercase letter, which words have and rows of cells seldom do.
pub fn may_be_lowercase(symbol: char) -> bool {
    symbol.is_lowercase() || symbol == UNDECODABLE
}

/// Whether `text` has two undecodable characters together, as a word in another alphabet does.
pub fn has_undecodable_word(text: &str) -> bool {
    text.contains("\u{fffd}\u{fffd}")
}
