//! Writes the guides as pages of the site, with their pictures: `guides DOCS SITE`.

use std::error::Error;
use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, html};

const TEMPLATE: &str = include_str!("page.html");

/// Each guide's file name without its ending, and its title.
const GUIDES: [(&str, &str); 2] = [("guide", "Run a game"), ("build-a-game", "Build a game")];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [docs, site] = &arguments[..] else { return Err("usage: guides DOCS SITE".into()) };
    for (name, title) in GUIDES {
        write_guide(name, title, Path::new(docs), Path::new(site)).map_err(|error| format!("{name}.md: {error}"))?;
    }
    Ok(())
}

fn write_guide(name: &str, title: &str, docs: &Path, site: &Path) -> Result<(), Box<dyn Error>> {
    let markdown = fs::read_to_string(docs.join(format!("{name}.md")))?;
    let mut events: Vec<Event> = Parser::new_ext(&markdown, Options::ENABLE_TABLES).collect();
    fs::create_dir_all(site.join("pictures"))?;
    for event in &mut events {
        match event {
            Event::Start(Tag::Link { dest_url, .. }) => *dest_url = page_for(dest_url)?.into(),
            Event::Start(Tag::Image { dest_url, .. }) => {
                fs::copy(docs.join(&**dest_url), site.join(&**dest_url))
                    .map_err(|error| format!("{dest_url}: {error}"))?;
            }
            _ => {}
        }
    }
    let mut body = String::new();
    html::push_html(&mut body, events.into_iter());
    // A keyboard can scroll a wide rulebook only if it can take the focus.
    let body = body.replace("<pre>", "<pre tabindex=\"0\">");
    let page = TEMPLATE.replace("{title}", title).replace("{tabs}", &tabs(name)).replace("{body}", &body);
    Ok(fs::write(site.join(format!("{name}.html")), page)?)
}

/// The site has no other page of the docs, so a link to one would lead nowhere.
fn page_for(link: &str) -> Result<String, String> {
    let name = link.strip_suffix(".md").filter(|name| GUIDES.iter().any(|(guide, _)| guide == name));
    name.map(|name| format!("{name}.html")).ok_or_else(|| format!("a guide can link only to a guide, not to {link}"))
}

fn tabs(open: &str) -> String {
    let tab = |(name, title)| {
        let current = if name == open { " aria-current=\"page\"" } else { "" };
        format!("<a href=\"{name}.html\"{current}>{title}</a>")
    };
    GUIDES.map(tab).concat()
}

#[cfg(test)]
mod tests {
    use super::page_for;

    #[test]
    fn a_link_to_a_page_that_the_site_lacks_stops_the_build() {
        assert_eq!(page_for("build-a-game.md").unwrap(), "build-a-game.html");
        assert!(page_for("rulebooks.md").unwrap_err().contains("rulebooks.md"));
    }
}
