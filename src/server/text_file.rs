//! Reads text as editors save it.

use encoding_rs::UTF_8;

/// DOS ends a file with this, and ANSI art keeps its credits after it.
const END_OF_FILE: char = '\x1a';

/// UTF-8, or UTF-16 with its byte order mark. The error gives the line and the likely cause.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (whole, encoding, had_errors) = UTF_8.decode(bytes);
    let text = whole.split(END_OF_FILE).next().unwrap_or_default();
    if had_errors && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let line = text[..at].split('\n').count();
        let cause = if encoding == UTF_8 {
            "expected text saved as UTF-8, but this looks like a code page such as Windows-1252 \
             (\"ANSI\") or CP437"
        } else {
            "it begins as UTF-16 but is damaged; save it as UTF-8"
        };
        return Err(format!("line {line}: {cause}"));
    }
    if text.contains('\0') {
        return Err("line 1: expected text saved as UTF-8, but this looks like UTF-32, or UTF-16 \
                    without its byte order mark"
            .into());
    }
    Ok(text.trim_start_matches('\u{feff}').into())
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn marks_and_credits_are_left_out() {
        for bytes in [
            &b"\xef\xbb\xbf\xc3\xa9"[..],
            b"\xff\xfe\xe9\0",
            b"\xfe\xff\0\xe9",
            b"\xc3\xa9\x1aSAUCE\xff\0",
        ] {
            assert_eq!(decode(bytes).unwrap(), "é");
        }
        assert_eq!(decode("\u{fffd}".as_bytes()).unwrap(), "\u{fffd}");
    }

    #[test]
    fn an_error_names_the_line_and_the_cause() {
        for (bytes, line, cause) in [
            (&b"a\n\n\xe9"[..], "line 3:", "Windows-1252"),
            (b"\xff\xfea\0\n\0b", "line 2:", "UTF-16 but is damaged"),
            (b"\xfe\xff\xd8\0\0a", "line 1:", "UTF-16 but is damaged"),
            (b"\xff\xfe\0\0a\0\0\0", "line 1:", "UTF-32"),
        ] {
            let error = decode(bytes).unwrap_err();
            assert!(error.starts_with(line) && error.contains(cause), "{error}");
        }
    }
}
