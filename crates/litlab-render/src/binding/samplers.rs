//! Samplers that spell their settings out in their names.

use litlab_frame::{Filter, Sampler, Wrap};

/// Reads a name such as `my_point_clamp_sampler` or `TrilinearClampU_RepeatV_Aniso4`.
pub fn inline_sampler(name: &str) -> Option<Sampler> {
    let name = name.to_ascii_lowercase();
    let filters = [("trilinear", Filter::Trilinear), ("linear", Filter::Bilinear), ("point", Filter::Point)];
    let (_, filter) = filters.into_iter().find(|(word, _)| name.contains(word))?;

    let wraps =
        [("mirroronce", Wrap::MirrorOnce), ("mirror", Wrap::Mirror), ("clamp", Wrap::Clamp), ("repeat", Wrap::Repeat)];
    let mut wrap = [None; 3];
    for (at, _) in name.char_indices() {
        let Some((rest, mode)) = wraps.iter().find_map(|(word, mode)| Some((name[at..].strip_prefix(word)?, *mode)))
        else {
            continue;
        };
        let axes: Vec<usize> = rest.chars().map_while(|axis| "uvw".find(axis)).collect();
        for (axis, wrap) in wrap.iter_mut().enumerate() {
            if axes.contains(&axis) || (axes.is_empty() && wrap.is_none()) {
                *wrap = Some(mode);
            }
        }
    }
    let anisotropy = [16, 8, 4, 2].into_iter().find(|level| name.contains(&format!("aniso{level}"))).unwrap_or(1);
    Some(Sampler { filter, wrap: wrap.map(|wrap| wrap.unwrap_or(Wrap::Repeat)), anisotropy })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_inline_sampler_names() {
        assert_eq!(inline_sampler("my_point_clamp_sampler"), Some(Sampler::new(Filter::Point, Wrap::Clamp)));
        assert_eq!(inline_sampler("sampler_LinearMirrorOnce"), Some(Sampler::new(Filter::Bilinear, Wrap::MirrorOnce)));
        let wrap = [Wrap::Clamp, Wrap::Mirror, Wrap::Mirror];
        assert_eq!(
            inline_sampler("TrilinearClampU_MirrorVW_Aniso8"),
            Some(Sampler { filter: Filter::Trilinear, wrap, anisotropy: 8 })
        );
        assert_eq!(inline_sampler("sampler_MainTex"), None);
    }
}
