//! Type checking of Cg/HLSL by FXC's rules, and its lowering to litlab's IR.
