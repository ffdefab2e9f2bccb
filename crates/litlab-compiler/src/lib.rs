//! Shaders, passes and variants for litlab, with its include library and built-in shaders.
