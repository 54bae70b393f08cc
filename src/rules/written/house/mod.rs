//! A house rule on a built-in system.

mod changing;
mod compiled_hooks;
mod described;
mod line_hooks;

mod system;
#[cfg(test)]
mod tests;
mod wording;

pub(super) use described::bases;

pub(crate) use system::HouseRuled;
