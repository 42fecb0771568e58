//! The review's web page, in Chromium.

use std::os::unix::fs::MetadataExt;

use crate::{Home, Run};

const NAME: &str = "</script><img src=x onerror=alert(1)>";
/// Uses the page as a reader would, and leaves what it saw in place of it.
const READER: &str = r##"<script>{
const seen = [], $ = (selector) => document.querySelector(selector);
const look = () => seen.push(`${$("#board").ariaLabel.split(" ")[0]} ${$("#note").textContent}`);
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
press("ArrowRight"); look();
press("End"); look();
$("#moves > .blunder").click(); look();
$("#moves > .blunder ~ p button").click(); look();
$("#flip").click();
seen.push(`corner ${$("#board div").dataset.label}`, `images ${document.images.length}`, $("h1").textContent, $("#moves p").textContent);
seen.push(`fits ${document.documentElement.scrollWidth <= innerWidth}`);
document.documentElement.textContent = seen.join("\n");
}</script>"##;

#[test]
#[ignore = "needs Chromium"]
fn the_page_steps_by_keys_and_clicks_and_keeps_text_as_text() {
    let (home, game) =
        (Home::new(), format!("[White \"{NAME}\"] 1. e4 {{{NAME}}} e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"));
    home.run("annotate - --depth 6 --html page.html", &game);
    let page = home.read("page.html");
    assert!(!page.contains("http") && !page.contains("<img"));
    home.write("read.html", page + READER);

    let mut browser = home.command(
        "chromium",
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update \
         --disable-sync --user-data-dir=profile --window-size=360,700 --dump-dom read.html",
    );
    // It will not run for the superuser with its sandbox.
    browser.args((home.path("").metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    let as_text = NAME.replace('<', "&lt;").replace('>', "&gt;");
    Run::of(&mut browser, std::io::empty()).shows(&[
        "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR 1. e4",
        "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR 4. Qxf7#",
        "3... Nf6??",
        "mate",
        "A better line: 3... ",
        "corner 1\nimages 0\n",
        &as_text,
        &as_text,
        "fits true",
    ]);
}
