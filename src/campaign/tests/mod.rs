mod fights;
mod lab;
mod store;
