//! Lets the variants of a shader share the work of the preprocessor.

use std::sync::Mutex;

use litlab_syntax::preprocess::{Forced, Preprocessed, Preprocessor, Recordings};

use crate::code::PassCode;
use crate::includes::ShaderIncludes;
use crate::lock;

/// What runs have recorded for [`Pass::translations_sharing`](crate::Pass::translations_sharing): one set for each
/// thread that uses it at a time. It keeps their sources alive, so drop it with the shader.
#[derive(Default)]
pub struct SharedRuns(Mutex<Vec<Recordings>>);

/// How the preprocessor is run.
#[derive(Clone, Copy)]
pub(crate) enum Run<'a> {
    Alone,
    Shared(&'a SharedRuns),
    Watched(&'a Forced),
}

impl Run<'_> {
    pub fn start<'a>(self, code: &PassCode, resolver: &'a ShaderIncludes) -> Preprocessor<'a> {
        match self {
            Self::Alone => code.preprocessor(resolver, None),
            Self::Shared(runs) => {
                let recordings = lock(&runs.0).pop();
                code.preprocessor(resolver, Some(recordings.unwrap_or_default()))
            }
            Self::Watched(forced) => code.preprocessor(resolver, None).watched(Some(forced)),
        }
    }

    pub fn finish(self, preprocessor: Preprocessor) -> Preprocessed {
        let Self::Shared(runs) = self else { return preprocessor.finish() };
        let (preprocessed, recordings) = preprocessor.finish_replaying();
        lock(&runs.0).push(recordings);
        preprocessed
    }
}
