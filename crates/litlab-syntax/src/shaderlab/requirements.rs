//! The `PackageRequirements` block, and the ranges of versions in it.

use std::ops::{Bound, RangeBounds};

use litlab_source::Location;

use super::cursor::{Cursor, Parsed, syntax_error};
use crate::limit_error;

/// Each pass holds a copy of its SubShader's.
const MAX_REQUIREMENTS: usize = 64;

/// One line of the block.
#[derive(Clone, Debug)]
pub struct Requirement {
    /// `None` if it asks only for a version of Unity.
    pub package: Option<String>,
    pub package_versions: Versions,
    pub unity_versions: Versions,
    pub location: Location,
}

/// A preview comes before the release of the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    numbers: [u32; 3],
    preview: u32,
}

/// Without a range, any version will do.
#[derive(Clone, Debug, Default)]
pub struct Versions(Vec<(Bound<Version>, Bound<Version>)>);

impl Version {
    pub fn release(numbers: [u32; 3]) -> Self {
        Self { numbers, preview: u32::MAX }
    }

    /// `10.2`, `10.2.1` or `10.2.1-preview.3`.
    pub fn parse(text: &str) -> Option<Self> {
        let (release, suffix) = text.trim().split_once('-').map_or((text.trim(), None), |(a, b)| (a, Some(b)));
        let given: Vec<u32> = release.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let numbers = match given[..] {
            [major, minor] => [major, minor, 0],
            [major, minor, patch] => [major, minor, patch],
            _ => return None,
        };
        let count = |suffix: &str| suffix.split_once('.').and_then(|(_, count)| count.parse().ok()).unwrap_or(0);
        Some(Self { numbers, preview: suffix.map_or(u32::MAX, count) })
    }
}

impl Versions {
    pub fn contains(&self, version: Version) -> bool {
        self.0.is_empty() || self.0.iter().any(|range| range.contains(&version))
    }

    fn parse(text: &str) -> Option<Self> {
        text.split(';').map(|range| Self::range(range.trim())).collect::<Option<_>>().map(Self)
    }

    /// `1.2` and all later, exactly `[1.2]`, or an interval such as `[1.2,2.0)`.
    fn range(text: &str) -> Option<(Bound<Version>, Bound<Version>)> {
        let Some(inner) = text.strip_prefix(['[', '(']) else {
            return Some((Bound::Included(Version::parse(text)?), Bound::Unbounded));
        };
        let inner = inner.strip_suffix([']', ')'])?;
        let (low, high) = inner.split_once(',').unwrap_or((inner, inner));
        let end = |version: &str, is_closed: bool| match version.trim() {
            "" => Some(Bound::Unbounded),
            version => Version::parse(version).map(if is_closed { Bound::Included } else { Bound::Excluded }),
        };
        Some((end(low, text.starts_with('['))?, end(high, text.ends_with(']'))?))
    }
}

pub(super) fn block(cursor: &mut Cursor, requirements: &mut Vec<Requirement>) -> Parsed<()> {
    cursor.braced(|cursor| {
        let requirement = requirement(cursor)?;
        if requirements.len() == MAX_REQUIREMENTS {
            let error = limit_error("package requirements", "MAX_REQUIREMENTS", MAX_REQUIREMENTS);
            return Err(error.at(requirement.location));
        }
        requirements.push(requirement);
        cursor.eat(',');
        Ok(())
    })
}

fn requirement(cursor: &mut Cursor) -> Parsed<Requirement> {
    let name = cursor.string("a package's name")?;
    let package = (name.value != "unity").then_some(name.value);
    let [mut package_versions, mut unity_versions] = [Versions::default(), Versions::default()];
    if cursor.eat(':') {
        let written = cursor.string("a range of versions")?;
        let (versions, text) = match written.value.strip_prefix("unity=") {
            Some(text) => (&mut unity_versions, text),
            None if package.is_none() => (&mut unity_versions, &*written.value),
            None => (&mut package_versions, &*written.value),
        };
        *versions = Versions::parse(text).ok_or_else(|| {
            let error = syntax_error(format!("`{text}` is no range of versions"), written.location.clone());
            error.with_help("write `10.2` for that version and later, `[10.2]` for it alone, or `[10.2,11.0)`")
        })?;
    }
    Ok(Requirement { package, package_versions, unity_versions, location: cursor.since(&name.location) })
}
