//! Reading files, and the cache.

use std::sync::Arc;

use litlab_scene::*;
use litlab_source::Code;

use crate::support::*;

#[test]
fn only_changed_files_are_loaded_again() {
    let folder = Folder::new();
    let (model, picture) = (folder.write("m.obj", TWO_MATERIALS), folder.picture("t.png", [1, 1], |_, _| [1; 4]));
    let path = folder.write("s.toml", "objects = [{ mesh = 'm.obj' }]\nglobals._T = 't.png'");
    let mut assets = on_disk();
    let mut load = || {
        let scene = Loader::new(&mut assets, &mut NoUnityFiles).scene_file(&path).unwrap();
        assert!(assets.take_files().iter().eq([&model, &path, &picture]));
        (scene.objects[0].mesh.clone(), texture_of(&scene.globals["_T"]).clone())
    };
    let first = load();
    folder.picture("t.png", [1, 1], |_, _| [2; 4]);
    std::fs::File::options().write(true).open(&picture).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let second = load();
    assert!(Arc::ptr_eq(&first.0, &second.0));
    assert_eq!(texels(&second.1, 0), [[2; 4]]);
}

#[test]
fn a_missing_file_is_listed_so_that_it_can_be_watched_for() {
    let (folder, mut assets) = (Folder::new(), on_disk());
    assert_eq!(assets.find(folder.path(), "later.png").unwrap_err().code, Code::MissingFile);
    assert_eq!(assets.take_files(), [folder.path().join("later.png")]);
}

#[test]
fn what_is_not_the_file_itself_is_named() {
    let folder = Folder::new();
    let message = |path: &std::path::Path| on_disk().read(path).unwrap_err().message;
    let pointer = folder.write("a.png", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 5\n");
    assert!(message(&pointer).contains("Git LFS"));
    assert!(message(folder.path()).contains("a folder"));
    #[cfg(unix)]
    assert!(message("/dev/null".as_ref()).contains("a device or a pipe"));
}
