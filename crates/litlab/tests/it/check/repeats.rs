//! A function that is called again is judged by what it is given, and by what it reads, at that time.

use super::{BASE, expect, pass};

const FUNCTIONS: &str = "static float kept;
    struct Pair { float a, b; };
    float get() { return kept; }
    float get_later() { return get(); }
    void keep(float x) { kept = x; }
    float same(float x) { return x; }
    float first(Pair pair) { return pair.a; }";

#[track_caller]
fn is_cosine(statements: &str, value: &str, expected: bool) {
    let start = "float cosine = dot(normalize(i.normal), _WorldSpaceLightPos0.xyz), x = 0; Pair pair = (Pair)1;";
    let frag = format!("fixed4 frag(v2f i) : SV_Target {{ {start} {statements} return x + pow({value}, _Gloss); }}");
    expect(&pass(BASE, &format!("{FUNCTIONS}\n{frag}")), if expected { &["warning[negative-pow]"] } else { &[] });
}

#[test]
fn a_call_follows_its_arguments() {
    is_cosine("x = same(_Gloss);", "same(cosine)", true);
    is_cosine("x = same(cosine);", "same(cosine)", true);
    is_cosine("x = same(cosine);", "same(_Gloss)", false);
    is_cosine("pair.a = 1; x = first(pair); pair.a = cosine;", "first(pair)", true);
}

#[test]
fn a_call_follows_the_globals_that_it_reads() {
    is_cosine("x = get_later(); kept = cosine;", "get_later()", true);
    is_cosine("keep(cosine); x = get(); keep(1);", "get()", false);
    is_cosine("keep(cosine); kept = 1; keep(cosine);", "get()", true);
    is_cosine("if (_Gloss > 1) kept = cosine; else x = get();", "get()", true);
}

#[test]
fn a_branch_writes_for_itself_until_it_ends() {
    is_cosine("if (_Gloss > 1) pair.a = cosine; else x = pow(pair.a, _Gloss);", "pair.b", false);
    is_cosine("pair.a = cosine; if (_Gloss > 1) { if (_Gloss > 2) pair.b = 1; }", "pair.a", true);
    is_cosine("pair.a = cosine; if (_Gloss > 1) { if (_Gloss > 2) pair.a = 1; }", "pair.a", false);
}
