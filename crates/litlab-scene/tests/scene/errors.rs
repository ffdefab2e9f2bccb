//! What a wrong scene file is told.

use proptest::prelude::*;

use crate::support::*;

#[test]
fn errors_point_at_the_fault_and_name_it() {
    let folder = Folder::new();
    folder.picture("brick.png", [3, 2], |_, _| [0; 4]);
    for (text, code, marked, words) in [
        ("[camera]\npostion = [0, 0, 0]", "unknown-key", "postion", "Did you mean `position`?"),
        ("[[light]]", "unknown-key", "light", "Did you mean `lights`?"),
        ("globals._T = { textur = 'a' }", "unknown-key", "textur", "Did you mean `texture`?"),
        ("[[objects]]\nmaterials = [{ shadr = 'a' }]", "unknown-key", "shadr", "Did you mean `shader`?"),
        ("[[lights]]\ntype = 'Point'", "invalid-value", "'Point'", "Did you mean `point`?"),
        ("[[lights]]\ntype = 3", "invalid-value", "3", "`type`: expected a word in quotes"),
        ("[[lights]]\nrange = 'far'", "invalid-value", "'far'", "`range`: found string \"far\", expected a number"),
        ("time = 2020-01-01", "invalid-value", "2020-01-01", "`time`: found a date, expected a number"),
        ("msaa = 4.0", "invalid-value", "4.0", "found the number `4.0`, expected a whole number"),
        ("globals._T.wrap = 1", "invalid-value", "1", "`wrap`: expected a word in quotes"),
        ("[lights]", "invalid-value", "[lights]", "[[lights]]"),
        ("[[camera]]\nfov = 3", "invalid-value", "[[camera]]", "[camera]"),
        ("camera = []", "invalid-value", "[]", "[camera]"),
        ("camera.position = [1, 2, 3, 4]", "invalid-value", "[1, 2, 3, 4]", "expected 3 values, found 4"),
        ("camera.position = [1, nan, 3]", "invalid-value", "nan", "`position` must hold finite numbers"),
        ("time = 1e60", "invalid-value", "1e60", "finite"),
        ("camera.fov = 180", "invalid-value", "180", "`fov` must be above 0 and below 180"),
        ("camera.far = 0.1", "invalid-value", "0.1", "more than `near`"),
        ("camera.background = '#12345'", "invalid-value", "'#12345'", "not a colour"),
        ("camera = { rotation = [0, 0, 0], look_at = [1, 1, 1] }", "invalid-value", "[1, 1, 1]", "cannot both"),
        ("[[lights]]\n[[lights]]\nlook_at = [0, 0, 0]", "invalid-value", "[0, 0, 0]", "must differ from `position`"),
        ("pixel_light_count = -1", "invalid-value", "-1", "a whole number, 0 or more"),
        ("msaa = 3", "invalid-value", "3", "1, 2, 4 or 8"),
        ("size = [0, 5]", "invalid-value", "[0, 5]", "no pixels"),
        ("size = [99999, 5]", "limit", "[99999, 5]", "MAX_PICTURE_SIDE"),
        ("size = [16384, 16384]", "limit", "[16384, 16384]", "MAX_PICTURE_PIXELS"),
        ("objects = [{ layer = 32 }]", "invalid-value", "32", "from 0 to 31"),
        ("objects = [{ mesh = 'spere' }]", "invalid-value", "'spere'", "Did you mean `sphere`?"),
        ("objects = [{ shader = 'no.shader' }]", "missing-file", "'no.shader'", "no.shader"),
        ("globals._T = 'brik.png'", "missing-file", "'brik.png'", "Did you mean `brick.png`?"),
        ("globals._T = { texture = 'brick.png', shape = '3d', grid = [0, 1] }", "invalid-asset", "'brick.png'", "0x1"),
        ("globals._M = [[1, 2], 3]", "invalid-value", "3", "only numbers"),
        ("[[effects]]\npass = 1", "invalid-value", "[[effects]]", "needs a `shader`"),
        ("novelty = 1\nversion = 2", "unsupported", "2", "newer litlab"),
        ("skybox = \"sky\\day.png\"", "scene-syntax", "", "forward slashes"),
        ("skybox = \"C:\\Users\"", "scene-syntax", "", "forward slashes"),
        ("skybox = \"sky\\", "scene-syntax", "", "cut short"),
    ] {
        let error = folder.scene(text).unwrap_err();
        let said = format!("{} {}", error.message, error.help.join(" "));
        assert_eq!((error.code.name(), error.location.unwrap().text()), (code, marked), "{text}: {said}");
        assert!(said.contains(words), "{text}: {said}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let text = format!("globals._A = {}", "[".repeat(100_000));
    assert_eq!(Folder::new().scene(text).unwrap_err().code.name(), "scene-syntax");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_loads_or_points_into_itself(
        changes in prop::collection::vec((any::<usize>(), prop::sample::select(&b"09-.e[]{}=,'# \n\xE5"[..])), 1..4),
        cut in prop::option::of(any::<usize>()),
    ) {
        let folder = crate::saving::folder();
        if let Err(error) = folder.scene(damaged(crate::saving::FULL_SCENE.as_bytes(), &changes, cut)) {
            prop_assert!(error.location.is_some(), "{error}");
        }
    }
}
