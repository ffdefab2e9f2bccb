//! `litlab.toml`, fixes, and unsaved texts.

use std::fs;

use litlab::tools::Drafts;
use litlab::{CheckOptions, Coverage, ErrorKind, FileReport, Host, Level, Workers};
use litlab_source::{Origin, SourceFile};

use super::{expect_in, fragment, pass};
use crate::harness::Fixture;

fn truncating() -> String {
    fragment("float d = n; return d;")
}

fn including(name: &str) -> String {
    pass("", &format!("#include \"{name}\"\nfixed4 frag(v2f i) : SV_Target {{ return shade(i.world.xyzz); }}"))
}

fn check(fixture: &Fixture, name: &str, change: impl Fn(&mut CheckOptions)) -> Vec<FileReport> {
    let mut options = CheckOptions::default();
    change(&mut options);
    litlab::check(&[fixture.path(name)], &options).unwrap()
}

#[test]
fn the_nearest_config_gives_excludes_include_folders_and_levels() {
    let config =
        "exclude = ['Vendor/', '*.old.shader']\ninclude_dirs = ['Vendor']\n[rules]\nimplicit-truncation = 'error'";
    let fixture = Fixture::new()
        .file("litlab.toml", config)
        .file("Vendor/shade.cginc", "float4 shade(float4 p) { return mul(_World2Object, p); }")
        .file("Vendor/broken.shader", "nonsense")
        .file("Mine/a.old.shader", "nonsense")
        .file("Mine/a.shader", including("shade.cginc"))
        .file("Mine/b.shader", truncating())
        .file("Other/litlab.toml", "rules.implicit-truncation = 'allow'")
        .file("Other/c.shader", truncating());
    let reports = check(&fixture, "", |_| {});
    assert_eq!(reports.len(), 3);
    expect_in(&reports.into_iter().flat_map(|it| it.diagnostics).collect::<Vec<_>>(), &["b.shader ~ error[implicit-"]);

    let allowed = check(&fixture, "Mine/b.shader", |it| it.levels = vec![("implicit-truncation".into(), Level::Allow)]);
    expect_in(&allowed[0].diagnostics, &[]);
    assert!(check(&fixture, "Vendor/broken.shader", |_| {})[0].diagnostics[0].is_error());
    fixture.render("Mine/a.shader");
}

#[test]
fn a_faulty_config_is_an_error_with_its_place() {
    let cases = [
        ("\nexcludes = []", "litlab.toml:2:1 ~ unknown-key ~ `exclude`"),
        ("exclude = 'a'", ":1:11 ~ expected a list"),
        ("include_dirs = ['nowhere']", "`nowhere` does not exist"),
        ("[rules]\nold-names = 'allow'", "unknown-code ~ `old-name`"),
        ("[rules]\nold-name = 'off'", ":2:12 ~ \"allow\""),
        ("exclude = [", "not valid TOML"),
    ];
    for (config, expected) in cases {
        let fixture = Fixture::new().file("litlab.toml", config).file("a.shader", truncating());
        let error = litlab::check(&[fixture.path("")], &Default::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        expect_in(error.diagnostics(), &[expected]);
    }
}

#[test]
fn fixes_change_only_their_own_bytes_in_every_encoding() {
    let old =
        "// 光照 _Object2World\nfloat4 p\u{3000}= mul(_Object2World, i.pos)；\nreturn mul(UNITY_MATRIX_MVP, p); // 😀";
    let new =
        "// 光照 _Object2World\nfloat4 p = mul(unity_ObjectToWorld, i.pos);\nreturn UnityObjectToClipPos(p); // 😀";
    let utf16 =
        |text: &str, unit: fn(u16) -> [u8; 2]| format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect();
    type Encode<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let encodings: [Encode; 5] = [
        &|text| text.into(),
        &|text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        &|text| [b"// \xC2\xFE\xB7\xB4\xC9\xE4\r\n", text.as_bytes(), b"\n// \xB9\xE2\xD5"].concat(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
    ];
    for encode in encodings {
        let fixture = Fixture::new().file("着色器.shader", encode(&fragment(old)));
        let report = check(&fixture, "", |it| it.fix = true).remove(0);
        expect_in(&report.diagnostics, &[]);
        assert_eq!(report.fixed.len(), 4);
        assert_eq!(fs::read(fixture.path("着色器.shader")).unwrap(), encode(&fragment(new)));
    }
}

#[test]
fn only_safe_fixes_are_written_and_only_where_asked() {
    let old = "float4 shade(float4 p) { return mul(_World2Object, p); }";
    let fixture = Fixture::new()
        .file("outside.cginc", old)
        .file("mine/shared.cginc", old)
        .file("mine/a.shader", including("shared.cginc"))
        .file("mine/b.shader", including("../mine/shared.cginc"))
        .file("mine/c.shader", including("../outside.cginc"))
        .file("mine/d.shader", truncating());
    let text = |name: &str| fs::read_to_string(fixture.path(name)).unwrap();
    check(&fixture, "mine", |_| {});
    assert_eq!(text("mine/shared.cginc"), old);

    let left: Vec<_> = check(&fixture, "mine", |it| it.fix = true).into_iter().flat_map(|it| it.diagnostics).collect();
    expect_in(&left, &["outside.cginc ~ old-name", "implicit-truncation"]);
    assert_eq!(text("mine/shared.cginc"), old.replace("_World2Object", "unity_WorldToObject"));
    assert_eq!([text("outside.cginc"), text("mine/d.shader")], [old.to_owned(), truncating()]);
}

#[test]
fn a_draft_sees_unsaved_includes() {
    let good = "float4 shade(float4 p) { return p; }";
    let fixture = Fixture::new().file("a/a.shader", including("../shade.cginc")).file("shade.cginc", good);
    let (include, edited) = (fixture.path("shade.cginc"), good.replace("return p", "return q"));
    let (host, options) = (Host::on_disk(Workers::start(None).unwrap()), Default::default());
    let drafts = Drafts::new(&host, [&*SourceFile::new(&include, Origin::User, edited)], &options);
    let draft = drafts.shader(&fixture.path("a/a.shader")).unwrap();
    expect_in(&draft.check(Coverage::EachKeyword), &["shade.cginc:1:33 ~ `q`"]);
    assert!(draft.files().contains(&include));
}

#[test]
fn an_include_file_is_judged_through_a_shader_that_uses_it_or_else_by_its_syntax() {
    let unknown = "float4 shade(float4 p) { return q; }";
    let fixture = Fixture::new()
        .file("a.shader", including("lib/used.cginc").replace("i.world.xyzz", "own_fault") + "// named.cginc")
        .file("lib/used.cginc", unknown)
        .file("lib/named.cginc", unknown)
        .file("lib/broken.cginc", "float4 shade(float4 p) { return q q; }");
    let (host, options) = (Host::on_disk(Workers::start(None).unwrap()), Default::default());
    let drafts = Drafts::new(&host, [], &options);
    let codes = |name: &str| {
        let found = drafts.include(&fixture.path(name)).unwrap().check(Coverage::EachKeyword);
        found.iter().map(|found| found.code.name()).collect::<Vec<_>>()
    };
    assert_eq!(codes("lib/used.cginc"), ["unknown-name"]);
    assert_eq!(codes("lib/named.cginc"), [""; 0]);
    assert_eq!(codes("lib/broken.cginc"), ["syntax"]);
}

#[test]
fn pragma_once_knows_a_file_by_any_path() {
    let includes = "#include \"Lib/Once.cginc\"\n#include \"lib/once.cginc\"\n#include \"Once.cginc\"";
    let shader = pass("", &format!("{includes}\nfixed4 frag() : SV_Target {{ return one(); }}"));
    let fixture =
        Fixture::new().file("Lib/Once.cginc", "#pragma once\nint one() { return 1; }").file("a.shader", shader);
    let reports = check(&fixture, "", |it| it.compile.include_dirs = vec![fixture.path("Lib/../Lib")]);
    expect_in(&reports[0].diagnostics, &[]);
}
