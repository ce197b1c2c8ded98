//! Files that release 0.1 wrote. They are never regenerated.

use crate::{Desk, findings, frozen};

#[test]
fn a_version_1_capture_and_bundle_give_their_diagnosis() {
    let desk = Desk::new();
    let [capture, bundle] = ["capture", "bundle.tar.gz"].map(|name| desk.replay(&frozen(name)));
    let first = &capture["findings"][0];
    assert_eq!([&first["id"], &first["confidence"]], ["pause-without-ecn", "confirmed"]);
    assert_eq!(findings(&bundle), findings(&capture));
    for report in [capture, bundle] {
        assert!(report["inputs"].as_array().unwrap().iter().all(|input| input["status"] == "read"));
    }
}
