//! The links between the pages. `.ci/docs` runs the commands that they show.

#[test]
fn every_link_in_the_docs_leads_to_a_file() {
    let folders = [".", "docs", "docs/guide", "perft-suites"]
        .into_iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut links = 0;
    for page in folders
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
    {
        for rest in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = rest.split([')', '#', ' ']).next().unwrap();
            assert!(
                target.is_empty() || page.with_file_name(target).exists(),
                "{} links to {target}",
                page.display()
            );
            links += 1;
        }
    }
    assert!(links > 30);
}
