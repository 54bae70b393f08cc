mod fights;
mod store;
