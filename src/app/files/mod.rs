//! The files that people upload and take away.

pub mod export;
pub mod roster;

use crate::rules::Name;

pub fn text(bytes: &[u8]) -> Result<String, String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(
            "It is not UTF-8 text. Save it again as UTF-8; in a spreadsheet, choose “CSV UTF-8”."
                .to_owned(),
        ),
    }
}

/// Safe on any file system.
pub fn file_name(name: &Name, extension: &str) -> String {
    let words: Vec<_> = name
        .as_str()
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let stem =
        if words.is_empty() { "sawbones".to_owned() } else { words.join("-").to_lowercase() };
    format!("{stem}.{extension}")
}
