//! Reads Unity projects into litlab scenes.
