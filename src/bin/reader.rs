fn main() {
    reckoner::entry::reader_worker();
}
