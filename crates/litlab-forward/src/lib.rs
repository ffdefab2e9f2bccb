//! Unity's forward rendering rules, which turn a litlab scene into a frame.
