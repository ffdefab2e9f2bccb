//! Damaged programs never panic, and whatever passes the checks makes valid IR.

use litlab_ir::{Builder, Program, StageKind};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::check;

/// With a space between all tokens.
const SAMPLE: &str = "struct E { } ; struct S { float2 a [ 2 ] ; int b ; E e ; float m ( ) { return b ++ ; } } ;
    Texture2D t ; SamplerState s ; sampler2D old ; float4x4 m ; int n ; bool flag ; uint3 u ;
    static const float k [ 2 ] = { 1 , 2 } ; static S g ;
    float3 f ( inout S x , out half2 y , float z = 1 ) { y = x . a [ n ] ; if ( flag ) return z ; x . b += u . x ; return u ; }
    float4 main ( float2 uv : TEXCOORD0 , float face : VFACE ) : SV_Target {
        S x = ( S ) 0 ; float4 c = t . Sample ( s , uv ) * tex2D ( old , uv ) ; float3x3 r = ( float3x3 ) m ;
        for ( int i = 0 ; i < n ; i ++ ) { if ( c [ i ] > k [ i ] ) continue ; c . xyz += f ( x , uv ) ; if ( flag ) break ; }
        switch ( n ) { case 1 : c [ n ] = x . m ( ) ; break ; default : return mul ( m , c ) ; }
        do { r [ n ] = flag ? uv . x : g . b ; clip ( face ) ; } while ( n -- > 0 ) ;
        return lerp ( c , r [ 1 ] . x , dot ( u , n ) % 2 ) ; }";

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_changed_token_gives_an_error_or_valid_ir(at: Index, from: Index, change in 0..4, marks: bool) {
        let mut tokens: Vec<_> = SAMPLE.split_whitespace().collect();
        let at = at.index(tokens.len());
        let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
        let alike: Vec<_> = tokens.iter().copied().filter(|token| is_word(token) == is_word(tokens[at])).collect();
        match change {
            0 => drop(tokens.remove(at)),
            1 => tokens.insert(at, tokens[from.index(tokens.len())]),
            _ => tokens[at] = alike[from.index(alike.len())],
        }
        let checked = check(&tokens.join(" "));
        if checked.diagnostics.is_empty() && checked.entry(StageKind::Fragment).is_empty() {
            match checked.lower(StageKind::Fragment, marks) {
                Ok(stage) => drop(Program::link(Builder::new(StageKind::Vertex).finish(), stage).unwrap()),
                Err(errors) => prop_assert_eq!(errors[0].code.name(), "unsupported"),
            }
        }
    }
}

#[test]
fn the_sample_itself_is_valid() {
    assert_eq!(check(SAMPLE).fragment_program(true).fragment().textures.len(), 2);
}
