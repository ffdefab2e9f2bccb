//! The search for a project's pipeline asset, which those who share indexes make once.

use std::path::Path;

use litlab_files::Memory;
use litlab_scene::RenderPipeline;
use litlab_unity::{Home, Indexes, pipeline_sharing};

const HEADER: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
const GUID: &str = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";

#[test]
fn what_was_found_holds_for_one_project_and_one_job() {
    let files = Memory::default();
    let setting = format!("m_CustomRenderPipeline: {{fileID: 11400000, guid: {GUID}, type: 2}}");
    for root in ["one", "other"] {
        let folder = Path::new(root).join("ProjectSettings");
        files.insert(
            folder.join("GraphicsSettings.asset"),
            format!("{HEADER}--- !u!30 &1\nGraphicsSettings:\n  {setting}\n"),
        );
    }
    let add_asset = |root: &str| {
        let script = "m_Script: {fileID: 11500000, guid: bf2edee5c58d82540a51f03df9d42094, type: 3}";
        let folder = Path::new(root).join("Assets");
        files.insert(folder.join("U.asset"), format!("{HEADER}--- !u!114 &11400000\nMonoBehaviour:\n  {script}\n"));
        files.insert(folder.join("U.asset.meta"), format!("fileFormatVersion: 2\nguid: {GUID}\n"));
    };
    let pipeline = |root: &str, indexes: &Indexes| pipeline_sharing(&Home::UnityProject(root.into()), &files, indexes);

    let indexes = Indexes::default();
    add_asset("one");
    assert_eq!(pipeline("one", &indexes), Some(RenderPipeline::Urp));
    assert_eq!(pipeline("other", &indexes), Some(RenderPipeline::BuiltIn));
    add_asset("other");
    assert_eq!(pipeline("other", &Indexes::default()), Some(RenderPipeline::Urp));
}
