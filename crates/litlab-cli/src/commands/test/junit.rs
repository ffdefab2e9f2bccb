//! Test results as JUnit XML.

use litlab::Error;
use litlab::testing::Verdict;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::Record;

pub fn report(records: &[Record]) -> Result<String, Error> {
    let mut suite = TestSuite::new("pictures");
    suite.add_test_cases(records.iter().map(case));
    let mut report = Report::new("litlab");
    report.add_test_suite(suite);
    report.to_string().map_err(|cause| Error::usage(format!("cannot write JUnit XML: {cause}")))
}

fn case(record: &Record) -> TestCase {
    let mut status = match record.result.verdict {
        Verdict::Pass | Verdict::Blessed => TestCaseStatus::success(),
        Verdict::Fail | Verdict::Missing => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let details: Vec<String> = record.result.diagnostics.iter().map(ToString::to_string).collect();
    status.set_type(record.status()).set_message(record.explanation_with_help()).set_description(details.join("\n"));
    let mut case = TestCase::new(record.name(), status);
    case.set_classname("litlab").set_time(record.time);
    // A pass has no description.
    if record.passed() && !details.is_empty() {
        case.set_system_err(details.join("\n"));
    }
    case
}
