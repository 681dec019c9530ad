"""One folder for each rule system, registered under the entry point group `demesne.systems`."""
