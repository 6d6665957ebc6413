//! `judge --html`: what the page holds, and that contestants' text stays text.

use crate::common::{Desk, SAMPLE, fixture};

fn report() -> Desk {
    let desk = Desk::new();
    let markup = "<script>document.title='owned'</script>";
    desk.write("class/right.sh", "#!/bin/sh\necho NO; echo YES");
    desk.write("class/wrong.sh", "#!/bin/sh\necho NO; echo NO");
    desk.write(
        "class/<script>document.title='owned';\"<img src=x>.sh",
        format!("#!/bin/sh\necho \"{markup}\"; echo \"{markup}\" >&2"),
    );
    desk.copy(
        &fixture("misbehaving/does_not_compile.rs"),
        "class/broken.rs",
    );
    desk.run(&["judge", "class", "--data", SAMPLE, "--html", "report.html"])
        .exits(1);
    desk
}

fn assert_content(page: &str) {
    for fact in [
        "1 of 4 accepted",
        "case 2: expected YES, got NO",
        "<polyline",
        "mismatched types",
        "/ 1000 ms",
    ] {
        assert!(page.contains(fact), "{fact}");
    }
    // The name, the diff and the standard error.
    assert!(page.contains("&lt;script&gt;document.title='owned';"));
    assert!(page.contains("+ &lt;script&gt;document.title='owned'&lt;/script&gt;"));
    assert!(page.contains("<pre>&lt;script&gt;"));
    assert!(page.contains("<title>Tempter of the Bone: verdicts</title>"));
    for forbidden in [
        "<script", "<img", "<link", "http:", "https:", "url(", "@import",
    ] {
        assert!(!page.contains(forbidden), "{forbidden}");
    }
}

#[test]
fn the_page_is_complete_and_self_contained() {
    assert_content(&report().read("report.html"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_browser_sees_the_same() {
    assert_content(&report().browse("report.html"));
}
