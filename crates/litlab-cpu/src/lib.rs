//! The CPU engine of litlab: a wide interpreter behind a tile rasteriser.
