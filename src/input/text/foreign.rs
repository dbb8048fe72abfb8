//! Formats that people keep mazes in and that are not read. Each is refused by name, with what to export instead.

use crate::input::refusal::Refusal;

const AS_CSV: &str = "export the sheet as CSV";
const AS_PNG: &str = "export it as PNG";

/// Refuses a file whose first bytes show one of these formats.
pub fn check_format(bytes: &[u8]) -> Result<(), Refusal> {
    let has = |part: &[u8]| memchr::memmem::find(bytes, part).is_some();
    let (name, remedy) = match bytes {
        [b'P', b'K', 3, 4, ..] => (
            "a workbook or another zip archive",
            "unpack it, or export the sheet as CSV",
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("an old Excel workbook or another Office file", AS_CSV),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            ("a NumPy array", "save it as CSV, with savetxt")
        }
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF", AS_PNG),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => ("a TIFF image", AS_PNG),
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'E',
            b'B',
            b'P',
            ..,
        ] => ("a WebP image", AS_PNG),
        [b'<', ..] if has(b"<svg") => ("an SVG drawing", AS_PNG),
        _ => return Ok(()),
    };
    Err(format!("it is {name}, which is not read: {remedy}").into())
}

/// Whether the text has JSON's objects, which can hold a maze in any number of ways.
pub fn is_json_object(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) && text.contains("\":")
}

pub fn unread_json(refusal: Refusal) -> Refusal {
    Refusal::from(format!(
        "it is JSON that is not read as it is ({refusal}): export the grid alone, as rows of 0 and 1"
    ))
}
