//! `explain --svg`, and the pictures in the docs.

use crate::common::{file, json, quoted, run};
use roxmltree::{Document, Node};
use std::collections::BTreeSet;
use std::fs;

fn picture(arguments: &str) -> String {
    run(&format!("explain {arguments} --svg -")).out
}

fn elements<'a>(document: &'a Document, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |node| node.has_tag_name(name))
}

/// Each has its command as its title. With `PERFTWISE_REDRAW` set, they are drawn anew.
#[test]
fn the_pictures_in_the_docs_are_what_their_commands_draw() {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut shown = BTreeSet::new();
    for page in [".", "docs", "docs/guide"].into_iter().flat_map(entries) {
        let is_page = page.extension().is_some_and(|ending| ending == "md");
        let text = if is_page { fs::read_to_string(&page).unwrap() } else { continue };
        for line in text.lines().filter(|line| line.starts_with("![") && line.contains(".svg")) {
            let (path, command) =
                line.split_once("](").unwrap().1.split_once(" \"perftwise ").unwrap();
            let path = page.with_file_name(path);
            shown.insert(path.file_name().unwrap().to_owned());
            // A chart of `bench` is never the same twice.
            let Some(command) = command.strip_prefix("explain ") else { continue };
            let drawn = picture(command.strip_suffix("\")").unwrap());
            if std::env::var_os("PERFTWISE_REDRAW").is_some() {
                fs::write(&path, &drawn).unwrap();
            }
            assert!(
                fs::read_to_string(&path).unwrap() == drawn,
                "{} is out of date",
                path.display()
            );
        }
    }
    let kept =
        entries("docs/pictures").filter(|path| path.extension().is_some_and(|it| it == "svg"));
    assert_eq!(shown, kept.map(|path| path.file_name().unwrap().to_owned()).collect());
}

#[test]
fn every_page_is_one_whole_picture_with_all_its_words_and_pieces() {
    let topics = [
        "",
        "rules",
        "fen",
        "perft",
        "piece",
        "0x88",
        "bitboard -1",
        "magic rook d4 --find",
        "moves kiwipete",
        "move e5",
        "make e4",
        "zobrist",
        "lanes",
    ];
    for topic in topics {
        let (text, page) = (picture(topic), run(&format!("explain {topic} --json")).out);
        let document = Document::parse(&text).unwrap();
        let page: serde_json::Value = serde_json::from_str(&page).unwrap();
        let blocks = page["blocks"].as_array().unwrap();

        let words: Vec<&str> = elements(&document, "text").filter_map(|node| node.text()).collect();
        for prose in blocks.iter().filter_map(|it| it["text"].as_str().or(it["heading"].as_str())) {
            assert!(words.join(" ").contains(prose), "{topic}: {prose}");
        }
        let diagrams = blocks.iter().filter_map(|it| it["diagrams"].as_array()).flatten();
        let pieces: usize = diagrams.map(|it| it["pieces"].as_object().unwrap().len()).sum();
        assert_eq!(elements(&document, "use").count(), pieces, "{topic}");
        assert_eq!(text.matches("href=").count(), text.matches("href=\"#").count(), "{topic}");

        let number = |node: Node, name| node.attribute(name).unwrap().parse::<f32>().unwrap();
        let [width, height] = ["width", "height"].map(|name| number(document.root_element(), name));
        for node in elements(&document, "text") {
            let letters = node.text().unwrap_or_default().chars().count() as f32;
            let extent = if node.has_attribute("text-anchor") { 0.0 } else { 8.2 * letters };
            assert!(
                number(node, "y") < height && number(node, "x") + extent < width,
                "{topic}: {node:?}"
            );
        }
    }
}

#[test]
fn pieces_and_arrows_stand_on_their_squares() {
    let text = picture("move b1c3 '7k/8/8/8/8/8/8/KN6 w - -'");
    let document = Document::parse(&text).unwrap();
    let place =
        |node: Node| node.attributes().take(4).map(|it| it.value()).collect::<Vec<_>>().join(" ");
    let pieces: Vec<_> = elements(&document, "use").take(3).map(place).collect();
    assert_eq!(pieces, ["#king 0 700 #fff", "#knight 100 700 #fff", "#king 700 0 #2e2e2e"]);
    // c3 covers 200 to 300 across, and 500 to 600 down.
    let arrow = elements(&document, "polygon").next().unwrap().attribute("points").unwrap();
    let tip = arrow.split(' ').nth(3).unwrap().split_once(',').unwrap();
    assert!(tip.0.starts_with('2') && tip.1.starts_with('5'), "{arrow}");
}

#[test]
fn a_picture_goes_to_its_file_with_the_status_of_its_page() {
    let (folder, path) = file("move.svg", picture("fen"));
    assert_eq!(run(&format!("explain --svg {path} move e2e5")).status, 1);
    assert_eq!(fs::read_to_string(folder.path().join("move.svg")).unwrap(), picture("move e2e5"));
    assert_eq!(json("explain fen --svg -", 0)["svg"], picture("fen"));
    let nowhere = quoted(folder.path().join("no/such.svg").to_str().unwrap());
    assert!(
        json(&format!("explain fen --svg {nowhere}"), 2)["error"]
            .to_string()
            .contains("cannot write")
    );
}

#[test]
fn text_stays_text() {
    let words = "</text><script>a && b</script>\u{7}";
    let text = perftwise::workshop::teach::svg::draw(
        perftwise::workshop::teach::page::Page::default().text(words),
    );
    let document = Document::parse(&text).unwrap();
    assert_eq!(
        elements(&document, "text").next().unwrap().text(),
        Some("</text><script>a && b</script>\\u{7}")
    );
}
