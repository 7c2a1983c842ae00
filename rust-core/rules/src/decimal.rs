//! Exact conversions between decimal text and scaled integers, for numbers and times.

/// `numerator / denominator`, halves away from zero; 0 for a denominator of 0.
pub fn divide_rounding(numerator: i128, denominator: i128) -> i128 {
    let Some(quotient) = numerator.checked_div(denominator) else {
        return 0;
    };
    let remainder = (numerator % denominator).unsigned_abs();
    if remainder * 2 >= denominator.unsigned_abs() {
        quotient + numerator.signum() * denominator.signum()
    } else {
        quotient
    }
}

/// Reads decimal text as a count of `10^-decimals`, rounding and saturating.
pub fn parse(text: &str, decimals: u32) -> Option<i64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i64>().ok()?),
        None => (unsigned, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = whole.bytes().chain(fraction.bytes());
    if digits.clone().next().is_none() || !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    // Twenty zeros beyond the text saturate anything but 0, so more need not be counted.
    let kept = exponent
        .saturating_add(whole.len() as i64 + i64::from(decimals))
        .min(mantissa.len() as i64 + 20);
    let mut scaled = 0_i64;
    for _ in 0..kept {
        let digit = digits.next().unwrap_or(b'0') - b'0';
        scaled = scaled.saturating_mul(10).saturating_add(digit.into());
    }
    if kept >= 0 && digits.next().is_some_and(|digit| digit >= b'5') {
        scaled = scaled.saturating_add(1);
    }
    Some(if text.starts_with('-') { -scaled } else { scaled })
}

/// Whether a number, in any notation, has no digit but 0 before its exponent.
pub fn spells_zero(text: &str) -> bool {
    let mut mantissa = text.chars().take_while(|c| !matches!(c, 'e' | 'E' | 'ｅ' | 'Ｅ'));
    !mantissa.any(|c| matches!(c, '1'..='9' | '１'..='９'))
}

/// A float as a count of `10^-decimals`; `None` unless it is finite.
#[inline(always)]
pub fn scale_float(value: f64, decimals: u32) -> Option<i64> {
    // Floats this large are 1 apart, so adding it rounds, and leaves the whole number in the bits.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    let scaled = value * f64::from(10_u32.pow(decimals));
    let shifted = scaled + SHIFT;
    if scaled.abs() < 1e12 && (scaled - (shifted - SHIFT)).abs() < 0.499 {
        return Some(shifted.to_bits().cast_signed() - SHIFT.to_bits().cast_signed());
    }
    scale_as_spelled(value, decimals)
}

/// Near a half, binary error would decide the rounding, so this goes by the decimal spelling.
#[cold]
fn scale_as_spelled(value: f64, decimals: u32) -> Option<i64> {
    parse(&format!("{value:e}"), decimals)
}

/// A count of `10^-decimals` as text, without trailing zeros.
pub fn spell(scaled: i128, decimals: u32) -> String {
    let unit = 10_u128.pow(decimals);
    let sign = if scaled < 0 { "-" } else { "" };
    let (whole, fraction) = (scaled.unsigned_abs() / unit, scaled.unsigned_abs() % unit);
    let text = format!("{sign}{whole}.{fraction:0width$}", width = decimals as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
