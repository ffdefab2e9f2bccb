//! The live window of litlab.
