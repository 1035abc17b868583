//! Numbers as `format/2` shows them.

use dashu_int::IBig;

use crate::term::Number;

/// No float has a digit other than 0 this far from its point.
const EXACT_PLACES: usize = 1100;

/// `value` divided by ten to the `places`, with its whole part in groups of a size, set apart by a mark.
pub(super) fn decimal(value: &IBig, places: usize, grouping: Option<(usize, char)>) -> String {
    let signed = value.to_string();
    if places == 0 && grouping.is_none() {
        return signed;
    }
    let digits = signed.trim_start_matches('-');
    let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + digits;
    let (whole, fraction) = padded.split_at(padded.len() - places);
    let mut text = signed[..signed.len() - digits.len()].to_owned();
    for (index, digit) in whole.char_indices() {
        let mark = grouping.filter(|&(size, _)| index > 0 && (whole.len() - index).is_multiple_of(size));
        text.extend(mark.map(|(_, mark)| mark).into_iter().chain([digit]));
    }
    if places > 0 { text + "." + fraction } else { text }
}

fn zeros_beyond_exact(places: usize) -> String {
    "0".repeat(places.saturating_sub(EXACT_PLACES))
}

/// As C's `%f`, but exact for an integer of any size.
pub(super) fn fixed(number: &Number, places: usize) -> String {
    match (number.to_big(), number.to_float()) {
        (Some(whole), _) if places == 0 => whole.to_string(),
        (Some(whole), _) => format!("{whole}.{}", "0".repeat(places)),
        (None, value) if !value.is_finite() => value.to_string().to_lowercase(),
        (None, value) => format!("{value:.*}{}", places.min(EXACT_PLACES), zeros_beyond_exact(places)),
    }
}

/// The digits and the exponent of a finite `value`.
fn scientific_parts(value: f64, places: usize) -> (String, i32) {
    let text = format!("{value:.*e}", places.min(EXACT_PLACES));
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.to_owned() + &zeros_beyond_exact(places), exponent.parse().unwrap_or_default())
}

/// As C's `%e`.
pub(super) fn scientific(value: f64, places: usize) -> String {
    let (digits, exponent) = scientific_parts(value, places);
    if value.is_finite() { format!("{digits}e{exponent:+03}") } else { fixed(&value.into(), 0) }
}

/// As C's `%g`.
pub(super) fn general(value: f64, significant: usize) -> String {
    let places = significant.clamp(1, EXACT_PLACES) - 1;
    let trimmed = |digits: &str| {
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
            .to_owned()
    };
    match scientific_parts(value, places) {
        (digits, exponent) if exponent < -4 || exponent > places as i32 => {
            format!("{}e{exponent:+03}", trimmed(&digits))
        }
        (_, exponent) => trimmed(&fixed(&value.into(), (places as i32 - exponent) as usize)),
    }
}
