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

/// Narrows a long list down to the few names that a given one could be a slip for, so that many can be looked up.
///
/// A slip leaves the start or the end of a name alone, so the name that was meant sorts near it, forwards or backwards.
pub struct NameIndex([Vec<(String, usize)>; 2]);

impl NameIndex {
    /// The neighbours on each side that count.
    const REACH: usize = 16;

    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut orders = [Vec::new(), Vec::new()];
        for (place, name) in names.into_iter().enumerate() {
            orders.iter_mut().zip(Self::keys(name)).for_each(|(order, key)| order.push((key, place)));
        }
        orders.iter_mut().for_each(|order| order.sort_unstable());
        Self(orders)
    }

    /// Places in the list, ascending.
    pub fn around(&self, name: &str) -> Vec<usize> {
        let neighbours = self.0.iter().zip(Self::keys(name)).flat_map(|(order, key)| {
            let at = order.partition_point(|(other, _)| *other < key);
            &order[at.saturating_sub(Self::REACH)..order.len().min(at + Self::REACH)]
        });
        let mut places: Vec<_> = neighbours.map(|&(_, place)| place).collect();
        places.sort_unstable();
        places.dedup();
        places
    }

    fn keys(name: &str) -> [String; 2] {
        let forwards = name.replace('_', "").to_lowercase();
        [forwards.chars().rev().collect(), forwards]
    }
}

#[cfg(test)]
mod tests {
    use super::{NameIndex, nearest};

    #[test]
    fn an_index_keeps_the_name_that_was_meant_among_a_few() {
        let mut names: Vec<_> = (0..5000).map(|number| format!("_Layer{number}Tint")).collect();
        names.push("_RimPower".into());
        let index = NameIndex::new(names.iter().map(String::as_str));
        for slip in ["_LimPower", "_RimPowre", "RimPower", "_rimpower", "_Rim_Powr"] {
            let places = index.around(slip);
            assert!(places.contains(&5000) && places.len() <= 4 * NameIndex::REACH, "{slip}: {places:?}");
        }
    }

    #[test]
    fn finds_slips_and_nothing_else() {
        let names = ["UNITY_MATRIX_MVP", "UNITY_MATRIX_MV", "position"];
        assert_eq!(nearest("UNITY_MATRI_MVP", names), Some("UNITY_MATRIX_MVP"));
        assert_eq!(nearest("Postiion", names), Some("position"));
        assert_eq!(nearest("colour", names), None);
    }
}
