//! A house rule on a built-in system.

mod compiled_hooks;
mod described;
mod line_hooks;

mod system;
#[cfg(test)]
mod tests;
mod wording;

pub(in crate::rules) use described::bases;

pub(crate) use system::HouseRuled;
