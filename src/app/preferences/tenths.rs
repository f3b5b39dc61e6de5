//! Numbers of one decimal place, as people type them. Rust's own reading and writing of floats
//! would each add about 10 kB to the first download.

/// Rounds to a tenth. `None` unless it is digits, with at most one point or comma.
pub(super) fn parse(text: &str) -> Option<u32> {
    let (mut hundredths, mut has_digits, mut decimals) = (0_u32, false, None);
    for byte in text.trim().bytes() {
        let digit = u32::from(byte.wrapping_sub(b'0'));
        match (byte, &mut decimals) {
            (b'.' | b',', None) => decimals = Some(0),
            (b'0'..=b'9', None) => {
                hundredths = hundredths.checked_mul(10)?.checked_add(digit * 100)?
            }
            (b'0'..=b'9', Some(place)) => {
                hundredths = hundredths.checked_add(digit * [10, 1].get(*place).unwrap_or(&0))?;
                *place += 1;
            }
            _ => return None,
        }
        has_digits |= byte.is_ascii_digit();
    }
    has_digits.then_some(hundredths.checked_add(5)? / 10)
}

pub(super) fn to_text(tenths: u32) -> String {
    match tenths % 10 {
        0 => (tenths / 10).to_string(),
        tenth => format!("{}.{tenth}", tenths / 10),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (text, tenths) in [
            ("83.3", 833),
            ("083.30", 833),
            (".5", 5),
            ("16.67", 167),
            (" 90,5 ", 905),
            ("0.049", 0),
            ("7.", 70),
        ] {
            assert_eq!(parse(text), Some(tenths), "{text}");
            assert_eq!(parse(&to_text(tenths)), Some(tenths), "{text}");
        }
    }

    #[test]
    fn all_else_is_refused() {
        for text in ["", ".", "-1", "-0.5", "1e2", "99999999999", "1 0", "fast", "1.2.3", "NaN"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
