use entrograph_core::MaskScope;
use entrograph_io::describe;
use serde_json::json;

use super::*;

fn with_times(header: &str, times: &[&str]) -> String {
    let rows =
        times.iter().zip([5, 3, 8, 1, 9, 2]).map(|(time, value)| format!("{time};{value}\n"));
    format!("{header};x\n{}", rows.collect::<String>())
}

#[test]
fn dates_are_read_in_the_usual_spellings() {
    for (header, times) in [
        ("when", ["2020-02-28", "2020-02-29", "2020-03-01"]),
        ("when", ["2020/2/28", "2020/2/29", "2020/3/1"]),
        ("when", ["28.02.2020", "29.02.2020", "01.03.2020"]),
        ("when", ["28/02/2020", "29/02/2020", "01/03/2020"]),
        ("when", ["2/28/20", "2/29/20", "3/1/20"]),
        ("when", ["28-Feb-2020", "29-Feb-2020", "1-Mar-2020"]),
        ("when", ["Fri, February 28, 2020", "Sat, February 29, 2020", "Sun, March 1st, 2020"]),
        ("when", ["2020-02-28T01:00:00+01:00", "2020-02-29T00:00:00Z", "2020-02-29 19:00-0500"]),
        ("when", ["2/28/2020 12:00 AM", "2/29/2020 12:00 AM", "3/1/2020 12:00 AM"]),
        ("date", ["20200228", "20200229", "20200301"]),
        ("time", ["1582848000", "1582934400", "1583020800"]),
        ("date", ["43889", "43890", "43891"]),
        ("year", ["2020.1585", "2020.1612", "2020.1639"]),
        ("year;month;day", ["2020;2;28", "2020;2;29", "2020;3;1"]),
        ("year;doy", ["2020;59", "2020;60", "2020;61"]),
    ] {
        let table = table(with_times(header, &times));
        assert_eq!(labels(&table), ["2020-02-28", "2020-02-29", "2020-03-01"], "{times:?}");
        assert_eq!(table.data.names(), ["x"]);
        assert!((table.time.position(2) - (2020.0 + 60.0 / 366.0)).abs() < 1e-12);
    }
}

#[test]
fn calendar_months_are_even() {
    for (header, times) in [
        ("time", ["1950-12", "1951-01", "1951-02", "1951-03"]),
        ("time", ["1950-12-31", "1951-01-31", "1951-02-28", "1951-03-31"]),
        ("time", ["1950-12-16 12:00", "1951-01-16 12:00", "1951-02-15 00:00", "1951-03-16 12:00"]),
        ("time", ["Dec-50", "Jan-51", "Feb-51", "Mar-51"]),
        ("time", ["195012", "195101", "195102", "195103"]),
        ("time", ["1950.9166", "1951.0000", "1951.0834", "1951.1666"]),
        ("year", ["1950.96", "1951.04", "1951.13", "1951.21"]),
        ("YR;MON", ["1950;12", "1951;1", "1951;2", "1951;3"]),
        ("SEAS;YR", ["NDJ;1950", "DJF;1951", "JFM;1951", "FMA;1951"]),
        ("month;year", ["Dec;1950", "Jan;1951", "Feb;1951", "Mar;1951"]),
    ] {
        let table = table(with_times(header, &times));
        assert_eq!(labels(&table), ["1950-12", "1951-01", "1951-02", "1951-03"], "{times:?}");
        assert_eq!(table.time.step().unwrap(), "1 month");
    }
    assert_eq!(labels(&table("1950 1 0.5\n1950 2 0.1\n1950 3 0.7\n"))[2], "1950-03");
    assert_eq!(labels(&table("year,x\n1950,3\n1951,1\n")), ["1950", "1951"]);
}

#[test]
fn times_of_day_join_their_dates() {
    for header in ["date time x", "time x"] {
        let table = table(format!("{header}\n2020-01-01 23:30 5\n2020-01-02 00:00 3\n"));
        assert_eq!(labels(&table), ["2020-01-01T23:30:00", "2020-01-02T00:00:00"]);
        assert_column(&table, "x", &[5.0, 3.0]);
    }
    assert_column(
        &table(with_times("clock", &["23:59:59", "0:00:00", "0:00:01"])),
        "x",
        &[5.0, 3.0, 8.0],
    );
}

#[test]
fn fractions_of_seconds_are_kept() {
    let times =
        ["2020-01-01T23:59:59.996Z", "2020-01-02 00:00:00", "2020-01-02T01:00:00.004+01:00"];
    let table = table(with_times("time", &times));
    assert_eq!(
        labels(&table),
        ["2020-01-01T23:59:59.996", "2020-01-02T00:00:00.000", "2020-01-02T00:00:00.004"]
    );
}

#[test]
fn a_second_form_of_the_time_is_no_variable() {
    let row = |m: i32| {
        format!("{},{},{},{}\n", 1958 + m / 12, m % 12 + 1, 1958.0 + f64::from(m) / 12.0, m % 5)
    };
    let text = "year,month,decimal date,co2\n".to_owned() + &(0..24).map(row).collect::<String>();
    assert_eq!(table(text).data.names(), ["co2"]);
}

#[test]
fn an_open_day_order_is_asked_for() {
    let text = with_times("date", &["01/02/2024", "01/03/2024", "01/04/2024"]);
    assert_refused(&text, json!({}), &["line 2", "01/02/2024", "--day-order"]);
    assert_eq!(table_with(&text, json!({"day_order": "dmy"})).time.step().unwrap(), "1 month");
    assert_eq!(table_with(&text, json!({"day_order": "mdy"})).time.step().unwrap(), "1 day");
    assert_refused(with_times("date", &["13/01/2024", "01/14/2024"]), json!({}), &["line 3"]);
    assert_refused(
        with_times("date", &["2023-02-27", "2023-02-28", "2023-02-29"]),
        json!({}),
        &["line 4"],
    );
}

#[test]
fn rows_are_ordered_and_absent_steps_become_gaps() {
    let table =
        table(with_times("date", &["2020-01-05", "2020-01-04", "2020-01-02", "2020-01-01"]));
    assert_column(&table, "x", &[1.0, 8.0, GAP, 3.0, 5.0]);
    assert!(has_notice(&table, "newest") && has_notice(&table, "1 absent step"));
    assert_column(&super::table(with_times("time", &["2", "0", "1"])), "x", &[3.0, 8.0, 5.0]);
}

#[test]
fn repeated_and_missing_times_are_errors() {
    let text = with_times("date", &["2020-01-01", "2020-01-02", "2020-01-02"]);
    assert_refused(text, json!({}), &["2020-01-02", "line 3 and line 4"]);
    assert_refused(with_times("time", &["1", "", "3"]), json!({}), &["line 3", "no time"]);
}

#[test]
fn ages_run_backwards() {
    let text = with_times("Age (yr BP)", &["0", "10", "20", "30"]);
    let table = table(&text);
    assert_column(&table, "x", &[1.0, 8.0, 3.0, 5.0]);
    assert!(table.time.is_backwards());
    assert_eq!((table.time.position(0), table.time.unit()), (30.0, Some("yr BP")));
    for range in [json!({"from": "10", "to": "20"}), json!({"from": "20", "to": "10"})] {
        assert_eq!(labels(&table_with(&text, range)), ["20", "10"]);
    }
    assert_eq!(labels(&table_with(&text, json!({"to": "10"}))), ["10", "0"]);
    assert_column(&table_with(&text, json!({"resample": "20years"})), "x", &[4.5, 4.0]);
}

#[test]
fn rounded_times_are_even_but_jittered_ones_are_not() {
    let text = |time: &dyn Fn(i32) -> String| -> String {
        let rows = (0..2000).filter(|row| !(700..750).contains(row));
        "time,x\n".to_owned()
            + &rows.map(|row| format!("{},{}\n", time(row), row % 7)).collect::<String>()
    };
    assert_eq!(table(text(&|row| format!("{:.3}", f64::from(row) / 256.0))).data.len(), 2000);
    let jittered = text(&|row| format!("{:.3}", f64::from(row) + 0.2 * f64::from(row).sin()));
    assert_refused(jittered, json!({}), &["--resample"]);
}

#[test]
fn uneven_times_are_described_but_not_analysed() {
    let text = with_times("time_s", &["0.1", "0.93", "1.45", "2.62", "4.87"]);
    assert_refused(&text, json!({}), &["data.txt", "unevenly", "--resample", "--no-time"]);
    assert_column(&table_with(&text, json!({"resample": "1"})), "x", &[4.0, 8.0, 1.0, GAP, 9.0]);
    let by_beat = table_with(&text, json!({"no_time": true}));
    assert_eq!((by_beat.data.names().len(), by_beat.data.len()), (1, 5));
    assert_eq!(
        table_with(&text, json!({"no_time": true, "columns": ["time_s"]})).data.names(),
        ["time_s"]
    );
    let found =
        describe(&[Source::from_bytes("a", text)], &ReadParams::default(), Control::NONE).unwrap();
    assert_eq!((found.rows, found.time.unwrap().even), (5, false));
}

#[test]
fn a_description_counts_gaps_and_ties() {
    let text = "time,x\n2000-01,2\n2000-02,\n2000-04,2\n2000-05,5\n2000-06,NA\n";
    let found = describe(&[Source::from_bytes("a", text)], &ReadParams::default(), Control::NONE);
    let found = serde_json::to_value(found.unwrap()).unwrap();
    assert_eq!((&found["rows"], &found["time"]["absent"]), (&json!(6), &json!(1)));
    let expected = json!({"name": "x", "missing": 3, "gaps": 2, "mean": 3.0, "sd": 2f64.sqrt(), "min": 2.0, "max": 5.0, "ties": 1});
    assert_eq!(found["columns"][0], expected);
}

#[test]
fn ranges_and_bins_follow_the_calendar() {
    let text = with_times("date", &["2019-12-30", "2019-12-31", "2020-01-01", "2020-01-02"]);
    assert_column(&table_with(&text, json!({"to": "2019"})), "x", &[5.0, 3.0]);
    assert_column(
        &table_with(&text, json!({"from": "2019-12-31", "to": "2020-01-01"})),
        "x",
        &[3.0, 8.0],
    );
    let week = with_times("date", &["2019-12-30", "2020-01-01", "2020-01-03", "2020-01-05"]);
    assert_eq!(labels(&table_with(week, json!({"resample": "week"}))), ["2019-12-30"]);
    assert_refused(&text, json!({"from": "2021"}), &["time range"]);
    assert_refused(&text, json!({"from": "soon"}), &["from is soon"]);
    for width in ["0d", "-1d", "3", "1e-9s", "fortnight", ""] {
        assert_refused(&text, json!({"resample": width}), &["resample is"]);
    }
    let rows = table_with("5\n3\n8\n1\n9\n", json!({"from": "2", "to": "4"}));
    assert_eq!(labels(&rows), ["2", "3", "4"]);
}

#[test]
fn trials_keep_their_own_time() {
    let blocks = "run,t,x\na,0,5\na,1,3\na,2,8\nb,0,1\nb,2,9\n";
    let alternating = "run,t,x\n1,0,5\n2,0,1\n1,1,3\n1,2,8\n2,2,9\n";
    for text in [blocks, alternating] {
        let table = table_with(text, json!({"trial": "run"}));
        assert_column(&table, "x", &[5.0, 3.0, 8.0, 1.0, GAP, 9.0]);
        assert_eq!(table.data.trials().unwrap(), [0, 0, 0, 1, 1, 1]);
    }
    let untimed = table_with("run,T\na,5\na,3\nb,8\nb,1\n", json!({"trial": "run"}));
    assert_eq!(untimed.data.trials().unwrap(), [0, 0, 1, 1]);
}

#[test]
fn masks_and_seasons_leave_steps_out() {
    let text = "time,x,bad\n2000-01,5,false\n2000-02,3,TRUE\n2000-03,8,false\n";
    let masked = table_with(text, json!({"mask": "bad"})).data;
    assert_eq!(
        (masked.mask().unwrap(), masked.mask_scope()),
        (&[false, true, false][..], MaskScope::Vector)
    );
    let both = table_with(text, json!({"mask": "bad", "months": [1, 2]}));
    assert_eq!(
        (both.data.mask().unwrap(), both.data.mask_scope()),
        (&[false, false, true][..], MaskScope::Target)
    );
    assert_column(&both, "x", &[5.0, GAP, 8.0]);
    assert_refused(text, json!({"months": [13]}), &["months is 13"]);
    assert_refused("1\n2\n", json!({"months": [1]}), &["needs dates"]);
}

#[test]
fn only_ages_before_the_present_run_backwards() {
    let text = |header| with_times(header, &["1", "2", "3"]);
    for header in ["age_ka", "Age (Ma)", "Age (cal yr)", "yr b2k", "years ago"] {
        assert_column(&table(text(header)), "x", &[8.0, 3.0, 5.0]);
    }
    for header in ["age_days", "Age (months)", "age in weeks", "Age (cal yr AD)", "cal_year"] {
        let table = table(text(header));
        assert_column(&table, "x", &[5.0, 3.0, 8.0]);
        assert_eq!(table.data.names(), ["x"], "{header}");
    }
    for header in ["age", "Age (years)"] {
        assert_refused(text(header), json!({}), &[header, "--no-time", "BP"]);
        assert_column(&table_with(text(header), json!({"no_time": true})), "x", &[5.0, 3.0, 8.0]);
    }
    assert_column(&table("year,age,x\n2001,7,5\n2002,8,3\n"), "x", &[5.0, 3.0]);
}

#[test]
fn parts_of_the_date_are_no_variables() {
    let text = "date,year,month,dd,mm\n2020-01-31,2020,1,31,4\n2020-02-01,2020,2,1,2\n";
    assert_eq!(table(text).data.names(), ["mm"]);
    assert!(has_notice(&table(text), "'year', 'month', 'dd'"));
    assert_column(&table_with(text, json!({"columns": ["month"]})), "month", &[1.0, 2.0]);
}

#[test]
fn durations_are_measurements() {
    let nights = table("day,time_in_bed,b\n1,8,5\n2,6,3\n3,7,8\n");
    assert_eq!(nights.time.name(), "day");
    assert_column(&nights, "time_in_bed", &[8.0, 6.0, 7.0]);
    for options in [json!({}), json!({"no_time": true})] {
        let table = table_with(with_times("time_to_respond", &["8", "6", "7"]), options);
        assert_column(&table, "time_to_respond", &[8.0, 6.0, 7.0]);
    }
    let untimed = table_with(with_times("time_s", &["8", "6", "7"]), json!({"no_time": true}));
    assert!(has_notice(&untimed, "'time_s'; --columns"));
    assert!(has_notice(&table("1 5\n2 3\n3 8\n"), "from the first column"));
}

#[test]
fn local_days_keep_their_dates() {
    let days = ["2020-03-28 00:00+01:00", "2020-03-29 00:00+01:00", "2020-03-30 00:00+02:00"];
    assert_eq!(
        labels(&table(with_times("time", &days))),
        ["2020-03-28", "2020-03-29", "2020-03-30"]
    );
    let months = ["2020-03-01T00:00:00+01:00", "2020-04-01T00:00:00+02:00"];
    assert_eq!(labels(&table(with_times("time", &months))), ["2020-03", "2020-04"]);
    let in_utc =
        ["2020-03-26 23:00Z", "2020-03-27 23:00Z", "2020-03-28 23:00Z", "2020-03-29 22:00Z"];
    assert_eq!(table(with_times("time", &in_utc)).time.step().unwrap(), "1 day");
    let hours = ["2020-03-29 00:00+01:00", "2020-03-29 01:00+01:00", "2020-03-29 03:00+02:00"];
    assert_column(&table(with_times("time", &hours)), "x", &[5.0, 3.0, 8.0]);
}

#[test]
fn without_times_a_range_counts_rows() {
    let text = with_times("time_s", &["0.1", "0.93", "1.45"]);
    assert_refused(&text, json!({"no_time": true, "to": "1.5"}), &["whole row number"]);
    assert!(has_notice(&table_with(&text, json!({"no_time": true, "to": "2"})), "count rows"));
}

#[test]
fn row_numbers_beside_the_time_are_no_variable() {
    for name in ["", "Unnamed: 0"] {
        let text = format!("{name},time,x\n0,2020-01,5\n1,2020-02,3\n3,2020-04,8\n");
        assert_eq!(table(&text).data.names(), ["x"]);
        assert_eq!(table_with(&text, json!({"no_time": true})).data.names(), ["x"]);
    }
    assert_eq!(table("0,2020-01,5\n1,2020-02,3\n2,2020-03,8\n").data.names(), ["1", "2"]);
}

#[test]
fn german_months_are_read() {
    for march in ["Mrz 1950", "März 1950"] {
        let table = table(with_times("Monat", &[march, "Apr 1950", "Mai 1950", "Juni 1950"]));
        assert_eq!(labels(&table), ["1950-03", "1950-04", "1950-05", "1950-06"]);
    }
}
