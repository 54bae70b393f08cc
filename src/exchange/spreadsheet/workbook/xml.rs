//! Reads an XML file from start to end, an element at a time, so that a large worksheet is never held as a tree.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Unreadable;

pub(super) struct Xml<'a> {
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    depth: usize,
}

/// The start of an element.
pub(super) struct Tag<'a> {
    start: BytesStart<'a>,
    depth: usize,
}

pub(super) enum Content<'a> {
    Tag(Tag<'a>),
    Text(Cow<'a, str>),
}

impl<'a> Xml<'a> {
    /// The file, and its outermost element.
    pub(super) fn open(text: &'a str) -> Result<(Self, Tag<'a>), Unreadable> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().check_end_names = false;
        let mut xml = Xml { reader, depth: 0 };
        loop {
            if let Some(Content::Tag(root)) = xml.advance()? {
                return Ok((xml, root));
            }
        }
    }

    /// The next tag or text at any depth within `parent`, or `None` at its end.
    pub(super) fn content_in(&mut self, parent: &Tag) -> Result<Option<Content<'a>>, Unreadable> {
        while self.depth >= parent.depth {
            if let Some(content) = self.advance()? {
                return Ok(Some(content));
            }
        }
        Ok(None)
    }

    /// As `content_in`, passing over text.
    pub(super) fn tag_in(&mut self, parent: &Tag) -> Result<Option<Tag<'a>>, Unreadable> {
        while let Some(content) = self.content_in(parent)? {
            if let Content::Tag(tag) = content {
                return Ok(Some(tag));
            }
        }
        Ok(None)
    }

    pub(super) fn text_in(&mut self, parent: &Tag) -> Result<String, Unreadable> {
        let mut whole = String::new();
        while let Some(content) = self.content_in(parent)? {
            if let Content::Text(text) = content {
                whole += &text;
            }
        }
        Ok(whole)
    }

    pub(super) fn skip(&mut self, element: &Tag) -> Result<(), Unreadable> {
        while self.content_in(element)?.is_some() {}
        Ok(())
    }

    /// Reads one piece of the file. An end tag or a comment is `None`.
    fn advance(&mut self) -> Result<Option<Content<'a>>, Unreadable> {
        Ok(match self.reader.read_event().map_err(|_| Unreadable::Damaged)? {
            Event::Start(start) => {
                self.depth += 1;
                Some(Content::Tag(Tag { start, depth: self.depth }))
            }
            Event::End(_) => {
                self.depth = self.depth.checked_sub(1).ok_or(Unreadable::Damaged)?;
                None
            }
            Event::Text(text) => Some(Content::Text(text.into_inner())),
            Event::CData(text) => Some(Content::Text(text.into_inner())),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", name.into_inner());
                let text = unescape(&reference).map_err(|_| Unreadable::Damaged)?;
                Some(Content::Text(text.into_owned().into()))
            }
            Event::Eof => return Err(Unreadable::Damaged),
            _ => None,
        })
    }
}

impl Tag<'_> {
    /// Without its prefix, which a program is free to choose.
    pub(super) fn name(&self) -> &str {
        self.start.local_name().into_inner()
    }

    /// The value of each attribute that has this name after its prefix.
    pub(super) fn attributes(&self, name: &str) -> Vec<String> {
        let mut all = self.start.attributes();
        let named = all.with_checks(false).flatten().filter(|each| each.key.local_name().into_inner() == name);
        named.filter_map(|each| Some(each.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())).collect()
    }

    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        self.attributes(name).into_iter().next()
    }

    pub(super) fn number(&self, name: &str) -> Option<usize> {
        self.attribute(name)?.trim().parse().ok()
    }
}
