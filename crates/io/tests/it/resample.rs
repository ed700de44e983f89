use serde_json::json;

use super::*;

/// January 2000 to April 2003. Each value is the number of its row, from 0.
fn monthly() -> String {
    let rows = (0..40).map(|row| format!("{}-{:02},{row}\n", 2000 + row / 12, row % 12 + 1));
    format!("time,x\n{}", String::from_iter(rows))
}

#[test]
fn yearly_bins_average_the_chosen_months() {
    let means =
        |months: &[u8]| table_with(monthly(), json!({"resample": "year", "months": months}));
    let winters = means(&[1, 2, 12]);
    assert_column(&winters, "x", &[12.0, 24.0, 36.0]);
    assert_eq!(labels(&winters), ["2001", "2002", "2003"]);
    assert!(winters.data.mask().is_none());
    assert_column(&means(&[6, 7, 8]), "x", &[6.0, 18.0, 30.0]);
    assert_column(&means(&[1, 7]), "x", &[3.0, 15.0, 27.0]);
    assert_column(&means(&[10, 11, 12, 1, 2, 3, 4, 5, 6, 7, 8, 9]), "x", &[14.5, 26.5]);
}

#[test]
fn days_are_averaged_over_a_season() {
    let months = [("2000-11", 30, 500), ("2000-12", 31, 1), ("2001-01", 31, 3), ("2001-02", 9, 70)];
    let days = months.iter().flat_map(|&(month, days, value)| {
        (1..=days).map(move |day| format!("{month}-{day:02} 12:00,{value}\n"))
    });
    let text = format!("time,x\n{}", String::from_iter(days));
    assert_column(&table_with(&text, json!({"resample": "year", "months": [12, 1]})), "x", &[2.0]);
    assert_column(&table_with(&text, json!({"resample": "month"})), "x", &[500.0, 1.0, 3.0]);
    assert_refused(&text, json!({"resample": "90d", "months": [1]}), &["--resample year"]);
    assert_refused(&text, json!({"resample": "year"}), &["no whole bin"]);
}

#[test]
fn shorter_bins_start_with_the_season() {
    let seasons = table_with(monthly(), json!({"resample": "3months", "months": [12, 1, 2]}));
    assert_eq!(seasons.data.series(0).values()[..4], [3.0, 6.0, 9.0, 12.0]);
    assert_eq!(seasons.data.mask().unwrap()[..4], [true, true, true, false]);
    assert_eq!(seasons.time.label(3), "2000-12");
    assert_refused(monthly(), json!({"resample": "3months", "months": [1, 2]}), &["mix"]);
    assert_refused(monthly(), json!({"resample": "year", "months": [12, 1, 6]}), &["consecutive"]);
    let quarters = "time,x\n2000-Q1,1\n2000-Q2,5\n2000-Q3,2\n";
    assert_refused(quarters, json!({"resample": "year", "months": [1]}), &["longer than a month"]);
}

#[test]
fn bins_that_are_cut_short_are_left_out() {
    let padded = monthly() + &String::from_iter((5..=12).map(|m| format!("2003-{m:02},NA\n")));
    for text in [monthly(), padded] {
        let years = table_with(text, json!({"resample": "year", "from": "2000-02"}));
        assert_column(&years, "x", &[17.5, 29.5]);
        assert!(has_notice(&years, "in part: '2000', '2003'"));
    }
    let ages = "age BP,x\n1,9\n2,1\n3,3\n4,5\n5,7\n6,9\n";
    assert_column(&table_with(ages, json!({"resample": "2"})), "x", &[6.0, 2.0]);
}

#[test]
fn mostly_empty_bins_are_reported() {
    let bins = |width| table_with("time,x\n0,5\n1,3\n2,8\n", json!({"resample": width}));
    assert!(has_notice(&bins("0.25"), "6 of 9 bins are empty"));
    assert!(bins("1").notices.is_empty());
}
