//! Compile, render, check and debug Unity ShaderLab shaders without Unity.
