//! The manual's links lead somewhere.

use super::*;

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let mut links = 0;
    for page in files_in(&repository("docs"), "md")
        .into_iter()
        .chain(["README.md", "CONTRIBUTING.md"].map(repository))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            links += 1;
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target =
                std::fs::read_to_string(target).unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let slug = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['`', ','], "")
            };
            let has_heading =
                target.lines().any(|line| line.starts_with('#') && slug(line) == anchor);
            assert!(anchor.is_empty() || has_heading, "{page:?}: {link}");
        }
    }
    assert!(links > 0);
}
