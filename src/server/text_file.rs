//! Reads text as editors save it.

/// DOS ends a file with this, and ANSI art keeps its credits after it.
const END_OF_FILE: u8 = 0x1a;

/// UTF-8, or UTF-16 with its byte order mark. The error gives the line and the likely cause.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => utf8(bytes.split(|&byte| byte == END_OF_FILE).next().unwrap_or_default())?,
    };
    if text.contains('\0') {
        return Err("line 1: expected text saved as UTF-8, but this looks like UTF-32, or UTF-16 \
                    without its byte order mark"
            .into());
    }
    Ok(text.trim_start_matches('\u{feff}').into())
}

fn utf8(bytes: &[u8]) -> Result<String, String> {
    str::from_utf8(bytes).map(String::from).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        format!(
            "line {line}: expected text saved as UTF-8, but this looks like a code page such as \
             Windows-1252 (\"ANSI\") or CP437"
        )
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => Err("line 1: it begins as UTF-16 but is damaged; save it as UTF-8".into()),
    }
}
