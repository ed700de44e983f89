use serde_json::json;

use super::*;

fn joined(files: [(&str, &str); 2], options: Value) -> Result<Table> {
    read(&files.map(|(name, text)| Source::from_bytes(name, text)), &params(options), Control::NONE)
}

#[test]
fn files_are_joined_on_time() {
    let east = Source::from_bytes("e.dat", "1950.0000 5\n1950.0833 3\n1950.1667 8\n").named("EPAC");
    let west =
        Source::from_bytes("w.csv", "date,a,b\n1950-02-01,1,2\n1950-03-01,4,0\n1950-04-01,2,7\n");
    let table = read(&[east, west.named("W")], &ReadParams::default(), Control::NONE).unwrap();
    assert_eq!(table.data.names(), ["EPAC", "W.a", "W.b"]);
    assert_column(&table, "EPAC", &[5.0, 3.0, 8.0, GAP]);
    assert_column(&table, "W.a", &[GAP, 1.0, 4.0, 2.0]);
    assert!(has_notice(&table, "1950-02 to 1950-03"));
}

#[test]
fn files_without_time_are_joined_by_row() {
    let table = joined([("a.txt", "x\n1\n2\n"), ("b.txt", "x\n5\n3\n4\n")], json!({})).unwrap();
    assert_eq!(table.data.names(), ["a.x", "b.x"]);
    assert_column(&table, "a.x", &[1.0, 2.0, GAP]);
}

#[test]
fn different_grids_need_resampling() {
    let monthly = ("m.csv", "time,m\n2020-01,1\n2020-02,2\n");
    let daily = ("d.csv", "time,d\n2020-01-30,1\n2020-01-31,2\n2020-02-01,6\n");
    let noon = ("n.csv", "time,n\n2020-01-30 12:00,1\n2020-01-31 12:00,2\n");
    let every_other = ("o.csv", "time,o\n2020-01-30,1\n2020-02-01,2\n");
    for files in [[monthly, daily], [daily, noon], [daily, every_other], [daily, ("r", "1\n2\n")]] {
        assert!(joined(files, json!({})).unwrap_err().to_string().contains("--resample"));
    }
    let twice = ("d.csv", "time,d\n2020-01-05,1\n2020-01-20,2\n2020-02-04,6\n2020-02-19,8\n");
    let table = joined([monthly, twice], json!({"resample": "month"})).unwrap();
    assert_column(&table, "d", &[1.5, 7.0]);
}

#[test]
fn consecutive_files_are_joined_end_to_end() {
    let early = ("a.csv", "time,x,y\n2019-11,1,0\n2019-12,2,0\n");
    let late = ("b.csv", "time,y,x\n2020-01,1,4\n2020-02,1,9\n");
    let table = joined([late, early], json!({})).unwrap();
    assert_eq!(table.data.names(), ["y", "x"]);
    assert_column(&table, "x", &[1.0, 2.0, 4.0, 9.0]);
    let winter = joined([early, late], json!({"resample": "year", "months": [12, 1, 2]}));
    assert_column(&winter.unwrap(), "x", &[5.0]);
    let overlapping = ("c.csv", "time,x,y\n2019-12,1,0\n2020-01,2,0\n");
    assert_eq!(joined([early, overlapping], json!({})).unwrap().data.names().len(), 4);
    let faulty = ("d.csv", "time,x,y\n2020-01,1,4\n2020-02,1,9o\n2020-03,1,2\n");
    assert!(joined([early, faulty], json!({})).unwrap_err().to_string().contains("d.csv: line 3"));
}

#[test]
fn arguments_name_their_sources() {
    let named = Source::from("EPAC=data/east.dat");
    assert_eq!((named.name(), named.to_string().as_str()), (Some("EPAC"), "data/east.dat"));
    assert_eq!(Source::from("runs/k=3.csv").name(), None);
    assert_eq!(Source::from("-").path(), None);
    let error = read(&["absent.csv".into()], &ReadParams::default(), Control::NONE).unwrap_err();
    assert!(error.to_string().starts_with("absent.csv: cannot be read"));
    assert!(read(&[], &ReadParams::default(), Control::NONE).is_err());
}
