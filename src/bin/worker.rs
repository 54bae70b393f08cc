fn main() {
    reckoner::entry::analysis_worker();
}
