//! "Did you mean" for misspelt names.

/// The candidate closest to `name`, if one is close enough to be a slip of the keyboard.
///
/// Letter case costs nothing, and ties go to the alphabetically first, so the candidates' order does not matter.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = name.to_lowercase();
    let allowed = (wanted.chars().count() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_slips_and_nothing_else() {
        let names = ["UNITY_MATRIX_MVP", "UNITY_MATRIX_MV", "position"];
        assert_eq!(nearest("UNITY_MATRI_MVP", names), Some("UNITY_MATRIX_MVP"));
        assert_eq!(nearest("Postiion", names), Some("position"));
        assert_eq!(nearest("colour", names), None);
    }
}
