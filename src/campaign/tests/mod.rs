mod between_fights;
mod browser;
mod calculator;
mod conditions;
mod entries;
mod evening;
mod fights;
mod lab;
mod rulebooks;
mod store;
mod tabs;
mod two_tabs;
mod undo;

pub(crate) use browser::{Browser, Session};
