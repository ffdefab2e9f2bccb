//! Between paths and `file:` URIs (RFC 8089). Editors differ in what they escape, so nothing has to be.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'_').remove(b'.');

/// Whose way of writing paths applies.
#[derive(Clone, Copy, PartialEq)]
enum System {
    Unix,
    Windows,
}

const SYSTEM: System = if cfg!(windows) { System::Windows } else { System::Unix };

/// `None` for another scheme, such as `untitled:` or `git:`. The disk is not asked.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let bytes = decode(uri, SYSTEM)?;
    #[cfg(unix)]
    return Some(<std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into());
    #[cfg(not(unix))]
    Some(String::from_utf8_lossy(&bytes).into_owned().into())
}

pub fn uri_of(path: &Path) -> String {
    encode(path.as_os_str().as_encoded_bytes(), SYSTEM)
}

fn decode(uri: &str, system: System) -> Option<Vec<u8>> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let after_slashes = rest.strip_prefix("//").map(|rest| rest.split_at(rest.find('/').unwrap_or(rest.len())));
    // Another host stays in front, as in a UNC path.
    let local = after_slashes.filter(|(host, _)| host.is_empty() || host.eq_ignore_ascii_case("localhost"));
    let path: Vec<u8> = percent_decode_str(local.map_or(rest, |(_, path)| path)).collect();
    let slashes = path.iter().take_while(|&&byte| byte == b'/').count();
    match &path[slashes..] {
        [drive, b':', rest @ ..] if system == System::Windows => {
            Some([&[drive.to_ascii_uppercase(), b':'], rest].concat())
        }
        [_, ..] if slashes > 0 => Some(path[slashes.saturating_sub(2)..].into()),
        _ => None,
    }
}

fn encode(path: &[u8], system: System) -> String {
    let path: Vec<u8> =
        path.iter().map(|&byte| if system == System::Windows && byte == b'\\' { b'/' } else { byte }).collect();
    // Windows' real paths begin with `\\?\`.
    let (start, rest) = match &path[..] {
        [b'/', b'/', b'?', b'/', b'U', b'N', b'C', b'/', shared @ ..] => ("file://", shared),
        [b'/', b'/', b'?', b'/', from_drive @ ..] => ("file:///", from_drive),
        [b'/', b'/', shared @ ..] => ("file://", shared),
        [b'/', from_root @ ..] | from_root => ("file:///", from_root),
    };
    format!("{start}{}", percent_encode(rest, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_windows_path_is_read() {
        for (uri, path) in [
            ("file:///C:/a/b.shader", "C:/a/b.shader"),
            ("file:///c%3A/a/b.shader", "C:/a/b.shader"),
            ("file:///c%3a/a%20b", "C:/a b"),
            ("file:/c:/a", "C:/a"),
            ("file:c:/a", "C:/a"),
            ("file://c:/a", "C:/a"),
            ("FILE://LocalHost/C:/a", "C:/a"),
            ("file://host/share/a", "//host/share/a"),
            ("file:////host/share/a", "//host/share/a"),
            ("file://///host/share/a", "//host/share/a"),
        ] {
            assert_eq!(decode(uri, System::Windows), Some(path.into()), "{uri}");
        }
    }

    #[test]
    fn a_unix_path_is_any_bytes() {
        assert_eq!(decode("file:///c%3A/%B9%E2 100%", System::Unix), Some(b"/c:/\xb9\xe2 100%".into()));
        assert_eq!(encode(b"/\xb9\xe2/C#\\[1]", System::Unix), "file:///%B9%E2/C%23%5C%5B1%5D");
    }

    #[test]
    fn windows_paths_keep_their_drive_or_host() {
        for (path, uri) in [
            (r"C:\a b\c", "file:///C:/a%20b/c"),
            (r"\\?\C:\a", "file:///C:/a"),
            (r"\\host\share\a", "file://host/share/a"),
            (r"\\?\UNC\host\share\a", "file://host/share/a"),
        ] {
            assert_eq!(encode(path.as_bytes(), System::Windows), uri);
        }
    }
}
