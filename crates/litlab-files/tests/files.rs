//! The disk, a memory, and a memory over the disk give the same answers.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_files::{Absent, Disk, Files, InputKind, Memory, Spellings, Walk};

const TREE: [&str; 6] =
    ["a.shader", "光照/Lit.cginc", "光照/deep/b.shader", "光照.meta", ".git/c.shader", "Samples~/d.shader"];

fn write(root: &Path, name: &str) {
    std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    std::fs::write(root.join(name), name).unwrap();
}

/// Each file holds its own name.
fn on_each(test: impl Fn(&dyn Files, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    let root = Disk.real_path(folder.path());
    test(&TREE.map(|name| (Path::new("project").join(name), name)).into_iter().collect::<Memory>(), "project".as_ref());

    let overlay = Memory::over(Arc::new(Disk));
    TREE[..2].iter().for_each(|name| write(&root, name));
    TREE[2..].iter().for_each(|name| overlay.insert(root.join(name), *name));
    test(&overlay, &root);

    TREE.iter().for_each(|name| write(&root, name));
    test(&Disk, &root);
}

fn walked(files: &dyn Files, root: &Path, enters: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut found = Walk::new(files, root, enters).files;
    found.sort();
    found.iter().map(|path| path.strip_prefix(root).unwrap().to_owned()).collect()
}

#[test]
fn only_regular_files_are_read() {
    on_each(|files, root| {
        assert_eq!(files.read(&root.join("光照/../a.shader")).unwrap(), b"a.shader");
        assert_eq!(files.read_start(&root.join("光照.meta"), 3).unwrap(), "光".as_bytes());
        assert_eq!(files.read(&root.join("光照/deep")).unwrap_err().kind(), ErrorKind::IsADirectory);
        assert_eq!(files.read(&root.join("光")).unwrap_err().kind(), ErrorKind::NotFound);
        assert_eq!(files.list(&root.join("光")).unwrap_err().kind(), ErrorKind::NotFound);
        assert_eq!(files.names(&root.join("光照")), ["Lit.cginc", "deep"]);
    });
}

#[test]
fn a_name_is_found_in_any_letter_case() {
    on_each(|files, root| {
        let find = |name: &str| Spellings::default().find(files, root, name.as_ref());
        assert_eq!(files.read(&find("光照/DEEP/B.Shader").unwrap()).unwrap(), TREE[2].as_bytes());
        assert_eq!(find("光照/Lid.cginc/x"), Err(Absent { folder: root.join("光照"), name: "Lid.cginc".into() }));
    });
}

#[test]
fn folders_that_differ_only_in_letter_case_are_all_looked_into() {
    let files = Memory::from_iter(["Lib/a", "Lib/b", "lib/B"].map(|name| (name, "")));
    let found = ["lib/a", "lib/b"].map(|name| Spellings::default().find(&files, "".as_ref(), name.as_ref()).unwrap());
    assert_eq!(found, ["Lib/a", "lib/B"].map(Path::new));
}

#[test]
fn a_walk_leaves_out_what_unity_hides() {
    on_each(|files, root| {
        assert_eq!(walked(files, root, &|_| true), [0, 1, 2, 3].map(|at| Path::new(TREE[at])));
        assert_eq!(walked(files, root, &|_| false), [0, 3].map(|at| Path::new(TREE[at])));
    });
}

#[cfg(unix)]
#[test]
fn a_walk_follows_links_but_not_upwards() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("root");
    ["root/inner/a", "outside/b", "beside/c"].iter().for_each(|name| write(folder.path(), name));
    for (target, link) in [
        ("..", "inner/up"),
        ("../outside", "out"),
        ("../root", "../outside/back"),
        ("gone", "dead"),
        ("../..", "inner/above"),
    ] {
        std::os::unix::fs::symlink(target, root.join(link)).unwrap();
    }
    assert_eq!(walked(&Disk, &root, &|_| true), ["inner/a", "out/b"].map(Path::new));
}

#[test]
fn a_file_changes_only_when_its_new_contents_are_committed() {
    on_each(|files, root| {
        let path = root.join("a.shader");
        let (before, names) = (files.metadata(&path).unwrap(), files.names(root));
        drop(files.stage(&path, b"dropped").unwrap());
        assert_eq!((files.read(&path).unwrap(), files.names(root)), (b"a.shader".into(), names));
        files.write(&path, b"new").unwrap();
        assert_eq!(files.read(&path).unwrap(), b"new");
        assert_ne!(files.metadata(&path).unwrap(), before);
        assert!(files.write(&root.join("光照"), b"").is_err());
    });
}

#[test]
fn a_memory_tells_its_writes_apart_and_keeps_them_from_what_is_below() {
    let below = Arc::new(Memory::from_iter([("a", "old")]));
    let (overlay, path) = (Memory::over(below.clone()), Path::new("./a"));
    let versions = ["one", "two"].map(|text| {
        overlay.insert(path, text);
        overlay.metadata(path).unwrap()
    });
    assert!(versions[0] != versions[1] && versions[0] != below.metadata(path).unwrap());
    assert_eq!([overlay.read(path).unwrap(), below.read(path).unwrap()], [b"two", b"old"]);
}

#[test]
fn a_kind_is_told_in_any_letter_case() {
    let kinds = ["a.SHADER", "a.b.Hlsl", "shader", "a.shader.meta"].map(InputKind::of);
    assert_eq!(kinds, [Some(InputKind::Shader), Some(InputKind::Include), None, None]);
}
