use std::{fs, io};

use entrograph_io::{Cell, CsvWriter, OutputFile};

use super::*;

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    let output = OutputFile::new(&path, &[]).unwrap();
    assert!(!path.exists());
    output.write("old").unwrap();
    let failed =
        output.write_with(|file| file.write_all(&[0; 100_000]).and(Err(io::Error::other("no"))));
    assert!(failed.is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn inputs_and_impossible_paths_are_refused_up_front() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link] = ["in.csv", "link.csv"].map(|name| folder.path().join(name));
    fs::write(&input, "1\n").unwrap();
    fs::hard_link(&input, &link).unwrap();
    let refusal = |name| {
        OutputFile::new(folder.path().join(name), &[input.as_path().into()])
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("./in.csv").contains("is an input"));
    assert!(refusal("link.csv").contains("is an input"));
    assert!(refusal(".").contains("folder"));
    assert!(refusal("absent/out.csv").contains("does not exist"));
}

#[test]
fn csv_keeps_names_as_text_and_numbers_exact() {
    let mut bytes = Vec::new();
    let mut csv = CsvWriter::new(&mut bytes);
    csv.row(["=A1", "@b;+c", "d,\"e\""]).unwrap();
    csv.row([Cell::Number(0.1 + 0.2), Cell::Number(-1e-300), Cell::Number(GAP)]).unwrap();
    csv.finish().unwrap();
    assert_eq!(
        str::from_utf8(&bytes).unwrap(),
        "'=A1,'@b;'+c,\"d,\"\"e\"\"\"\n0.30000000000000004,-1e-300,\n"
    );
}
