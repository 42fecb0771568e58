//! The review's web page, in Chromium.

use std::os::unix::fs::MetadataExt;

use crate::{Home, Run};

const NAME: &str = "</script><img src=x onerror=alert(1)>";
/// Uses the page as a reader would, and tells the page around it what it saw.
const READER: &str = r##"<script>(async () => {
const seen = [];
const $ = (selector) => document.querySelector(selector);
const look = () => seen.push(`${$("#board").ariaLabel.split(" ")[0]} ${$("#note").textContent}`);
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const travel = (go) => new Promise((arrive) => { addEventListener("hashchange", arrive, { once: true }); go(); });
const isInView = (id) => $(id).getBoundingClientRect().top >= 0 && $(id).getBoundingClientRect().bottom <= innerHeight;

press("ArrowRight"); look();
$("#note .variation").click(); look();
press("Escape"); press("End"); look();
$("#moves > .blunder").click(); look();
seen.push(`arrows ${$("#arrows").children.length}`, `in view ${["#board", "nav", "#note"].every(isInView)}`);
$("#note .better").click(); look();
await travel(() => history.back()); look();
$("#note .refutation").click(); look();
await travel(() => $("#to-players").click());
seen.push($("#players summary").textContent);
await travel(() => $("#players a[href^='#2']").click()); look();
seen.push($("#games").selectedOptions[0].textContent);
await travel(() => (location.hash = "3/0"));
seen.push(`graph ${$("#graph").checkVisibility()}`, `images ${document.images.length}`);
seen.push(`fits ${document.documentElement.scrollWidth <= innerWidth}`);
parent.postMessage(seen.join("\n"), "*");
})()</script>"##;

#[test]
#[ignore = "needs Chromium"]
fn every_line_can_be_stepped_through_on_a_phone_and_on_a_desktop() {
    let home = Home::new();
    let games = format!(
        "[Black \"{NAME}\"] 1. e4! {{[%clk 0:04:55] {NAME}}} (1. d4) 1... e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
        [White \"{NAME}\"] [Round \"7\"] [Date \"2020.01.02\"] 1. f3 e5 2. g4 Qh4# 0-1 [Event \"Empty\"] *"
    );
    home.run("annotate - --depth 6 --html page.html", &games);
    let page = home.read("page.html");
    assert!(!page.contains("http") && !page.contains("<img"));
    home.write("read.html", page + READER);

    for (width, height) in [(360, 640), (1280, 720)] {
        // A window cannot be as narrow as a phone, but a frame can.
        let listener = "<script>onmessage = ({ data }) => (document.documentElement.textContent = data)</script>";
        home.write("frame.html", format!("{listener}<iframe src=read.html width={width} height={height}></iframe>"));
        let mut browser = home.command(
            "chromium",
            "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
             --disable-component-update --disable-sync --user-data-dir=profile --virtual-time-budget=20000 --dump-dom frame.html",
        );
        // It will not run for the superuser with its sandbox.
        browser.args((home.path("").metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        let as_text = NAME.replace('<', "&lt;").replace('>', "&gt;");
        Run::of(&mut browser, std::io::empty()).shows(&[
            "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR 1. e4! ",
            "4:55 left",
            &as_text,
            "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR The game's variation instead of 1. e4!: 1. d4",
            "4. Qxf7# checkmate",
            "3... Nf6?? White mates in 1",
            "arrows 2\nin view true",
            "Better line instead of 3... Nf6??",
            "Back to the game",
            "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR 3... Nf6??",
            "Refutation of 3... Nf6??: 4. Qxf7#",
            &format!("{as_text}: 2 games"),
            "2. g4??",
            "round 7 · 2020.01.02",
            "graph false\nimages 0\nfits true",
        ]);
    }
}
