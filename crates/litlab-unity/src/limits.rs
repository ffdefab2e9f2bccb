//! The sizes past which a project's files are refused.

/// Lists and maps inside one another, in a text file.
pub const MAX_VALUE_NESTING: u64 = 64;
/// Prefabs inside prefabs, variants included.
pub const MAX_PREFAB_NESTING: u64 = 64;
/// The fields of all prefab instances together: some 200,000 instances of an object with a mesh.
pub const MAX_PREFAB_VALUES: u64 = 1 << 24;
/// The length that an override may give to a list.
pub const MAX_OVERRIDDEN_LIST: u64 = 4096;
pub const MAX_HIERARCHY_DEPTH: u64 = 256;
/// Material variants of variants.
pub const MAX_MATERIAL_PARENTS: u64 = 64;

/// Refuses an `$amount` of `$what` that is above `$limit`, naming the limit.
macro_rules! check {
    ($amount:expr, $what:expr, $limit:ident) => {
        litlab_scene::limits::check_named($amount as u64, $what, $crate::limits::$limit, stringify!($limit))
    };
}
pub(crate) use check;
