//! What the pictures have in common.

use std::path::Path;

use anyhow::Context;
use gambol_engine::internal::printable;

use crate::input;

/// Text that is safe between tags and in attributes.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Writes a picture of these elements on white.
pub fn save(path: &Path, (width, height): (u32, u32), elements: &[String]) -> anyhow::Result<()> {
    let picture = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
         height=\"{height}\" font-family=\"DejaVu Sans, Segoe UI, sans-serif\" font-size=\"13\" fill=\"#222\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
        elements.join("\n")
    );
    gambol_formats::replace_file(path, picture).with_context(|| input::name(path))
}

pub fn rectangle((x, y): (f64, f64), (width, height): (f64, f64), style: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#)
}

pub fn text((x, y): (f64, f64), style: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escape(text))
}
