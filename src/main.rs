use reckoner::entry::{later, page};

fn main() {
    page(|| Box::pin(async { Some(later()) }));
}
