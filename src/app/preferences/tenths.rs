//! Numbers of one decimal place, as a browser's number field gives them. Rust's own reading and
//! writing of floats would each add about 10 kB to the first download.

/// `None` unless the number is a whole count of tenths, and not negative.
pub(super) fn parse(text: &str) -> Option<u32> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = u64::try_from([whole, fraction].concat().parse::<i64>().ok()?).ok()?;
    let shift = i64::from(exponent.parse::<i8>().ok()?) + 1 - fraction.len() as i64;
    let scale = 10_u64.checked_pow(shift.unsigned_abs() as u32)?;
    let tenths = match shift {
        0.. => digits.checked_mul(scale)?,
        _ => digits.is_multiple_of(scale).then_some(digits / scale)?,
    };
    tenths.try_into().ok()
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
    fn whatever_a_number_field_takes_is_read() {
        for (text, tenths) in
            [("83.3", 833), ("083.30", 833), (".5", 5), ("1e2", 1000), ("25E-1", 25), ("-0", 0)]
        {
            assert_eq!(parse(text), Some(tenths), "{text}");
            assert_eq!(parse(&to_text(tenths)), Some(tenths), "{text}");
        }
    }

    #[test]
    fn all_else_is_refused() {
        for text in ["", ".", "-1", "-0.5", "0.05", "1e", "1e99", "1e-99", "fast", "1.2.3", "NaN"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
