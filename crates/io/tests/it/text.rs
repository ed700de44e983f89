use std::fmt::Write;

use entrograph_core::Error;
use serde_json::json;

use super::*;

#[test]
fn every_layout_gives_the_same_table() {
    let layouts = [
        "x,y\n1.5,-2\n0.25,40\n3,5\n",
        "\u{feff}x,y\r\n1.5,-2\r\n0.25,40\r\n3,5",
        "x,y\r1.5,-2\r0.25,40\r3,5\r",
        "x,y\r\r\n1.5,-2\r\r\n0.25,40\r\r\n3,5\r\r\n",
        "sep=;\nx;y\n1,5;-2\n0,25;40\n3;5\n;\n;\n",
        "x\ty\n1,5\t\u{2212}2\n0,25\t40\n3\t5\n",
        "   x     y\n 1.5    -2\n\n0.25    40\n   3 \t   5\n",
        "x y\n1,5 -2\n0,25 40\n3 5\n",
        "\"x\",\"y\"\n\"1,5\",\"-2\"\n\"0,25\",\"40\"\n\"3\",\"5\"\n",
        "x, y,\n1.5, -2,\n0.25, 40,\n3, 5,\n",
        ",x,,y\n,1.5,,-2\n,0.25,,40\n,3,,5\n",
        "Survey of 2020, part \"A\nExported,2024-01-05\n\nx,y\n1.5,-2\n# checked\n0.25,40\n3,5\n\nSource: NOAA, 2020\n",
        "x,y\n(m),(kg)\n1.5,-2\nx,y\n0.25,40\n3,5\nTotal,43\n",
        "x,y\n-,-\n1.5,-2\n0.25,40\n3,5\n",
        "Group,\nx,y\n1.5,-2\n0.25,40\n3,5\n",
        "# x y\n1.5D0 -2e0\n2.5e-01 4.0E+01\n3. +5\n",
        "```\n| x | y |\n|---|---|\n| 1.5 | -2 |\n| 0.25 | 40 |\n| 3 | 5 |\n```\n",
        ",x,y\n0,1.5,-2\n1,0.25,40\n2,3,5\n",
        "\"x\" \"y\"\n\"1\" 1.5 -2\n\"2\" 0.25 40\n\"3\" 3 5\n",
        "x,note,y\n1.5,\"two\nlines, \"\"quoted\"\"\",-2\n0.25,5\" pipe,40\n3,,5\n",
    ];
    for layout in layouts {
        let table =
            try_read(layout, json!({})).unwrap_or_else(|error| panic!("{layout:?}: {error}"));
        assert_eq!(table.data, super::table(layouts[0]).data, "{layout:?}");
        assert_column(&table, "x", &[1.5, 0.25, 3.0]);
        assert_column(&table, "y", &[-2.0, 40.0, 5.0]);
    }
}

#[test]
fn utf16_and_stray_bytes_are_read() {
    let wide: Vec<u8> = "\u{feff}é\n1\n2\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_column(&table(wide), "é", &[1.0, 2.0]);
    assert_column(&table(b"T \xb0C,p\n5,1\n2,3\n"), "p", &[1.0, 3.0]);
}

#[test]
fn columns_without_names_are_numbered() {
    assert_column(&table("3 1\n1 4\n5 9\n"), "2", &[1.0, 4.0, 9.0]);
    assert_column(&table("0,1\n1,1\n0,2\n"), "2", &[1.0, 1.0, 2.0]);
    assert_column(&table("0,1,2\n0.5,0.1,0.2\n0.3,0.7,0.9\n"), "0", &[0.5, 0.3]);
    assert_column(&table("date,500,850\n2020-01,1,2\n2020-02,3,4\n"), "850", &[2.0, 4.0]);
}

#[test]
fn one_column_may_have_decimal_commas() {
    assert_column(&table("heart rate\n1,5\n2,25\n3\n"), "heart rate", &[1.5, 2.25, 3.0]);
    assert_column(&table("1,5\n2,05\n"), "1", &[1.5, 2.05]);
    assert_column(&table_with("1,5\n2,25\n", json!({"decimal": "comma"})), "1", &[1.5, 2.25]);
}

#[test]
fn thousands_are_read_only_where_they_are_plain() {
    assert_column(&table("a;b\n1,44;2.245\n0,5;950\n2,1;1.022\n"), "b", &[2245.0, 950.0, 1022.0]);
    assert_column(&table("a,b\n1.44,\"2,245\"\n0.5,950\n"), "b", &[2245.0, 950.0]);
    assert_column(&table("a;b\n1.234,5;1\n2;0\n"), "a", &[1234.5, 2.0]);
    let open = "a\tb\n1,234\t5\n900\t2\n";
    assert_refused(open, json!({}), &["1,234", "--decimal"]);
    assert_column(&table_with(open, json!({"decimal": "point"})), "a", &[1234.0, 900.0]);
    assert_refused("a;b\n1,5;1\n2.125;0\n3,5;2\n", json!({}), &["line 3", "2.125"]);
}

#[test]
fn missing_cells_are_gaps() {
    let text = "x,y\n,1\nNA,3\nnan,2\n#N/A,1\nM,2\n-1,4\n7,3\n";
    let table = table_with(text, json!({"missing": ["M", "-1.0"]}));
    assert_column(&table, "x", &[GAP, GAP, GAP, GAP, GAP, GAP, 7.0]);
    assert_column(&super::table("x\n\"\"\n1\n\n3\n4\n\n\n"), "x", &[GAP, 1.0, GAP, 3.0, 4.0]);
    assert_column(&super::table("x,y\n1,2\n,\n3,1\n2,2\n"), "y", &[2.0, GAP, 1.0, 2.0]);
    assert_column(&super::table("x\n1\n\n2\n\n3\n"), "x", &[1.0, 2.0, 3.0]);
}

#[test]
fn a_bad_cell_is_an_error_with_its_line() {
    for (text, line) in [
        ("x,y\n1,2\n3,4o\n5,6\n", "line 3"),
        ("x,y\nabout 1,2\n3,4\n5,6\n", "line 2"),
        ("x,y\n1,2\n3,4\n5,inf\n", "line 4"),
        ("x,y\n1,2\n#DIV/0!,4\n5,6\n", "line 3"),
        ("x,y\n1-,2-\n3,4\n5,6\n", "line 2"),
        ("x\n1\nabc\n2\n3\n4\n", "line 3"),
        ("x\nabout 3.14\n2\n3\n", "line 2"),
        ("x\n３．１４\n2\n3\n", "line 2"),
        ("x\n1\n2\n3x\n", "line 4"),
        ("x,y\n(1.5),1\n(2.5),3\n(0.5),2\n4,1\n2,2\n", "line 2"),
        ("x y\n1 2\n3\n5 6\n7 1\n", "line 3"),
        ("x,y\n1,2\n5,6\n7,1\n3,4,5\n", "line 5"),
    ] {
        assert_refused(text, json!({}), &["data.txt", line]);
    }
    let table = table_with("x,y\n1,2\n3,4o\n2,6\n", json!({"columns": ["x"]}));
    assert_column(&table, "x", &[1.0, 3.0, 2.0]);
}

#[test]
fn too_few_names_are_refused() {
    assert_refused("x,y\n1,5,2,25\n3,1,0,5\n", json!({}), &["2 names", "4 cells"]);
    assert_refused("x,y\n7,5,2\n3,1,0\n", json!({}), &["2 names", "3 cells"]);
}

#[test]
fn a_lone_row_is_a_series() {
    assert_column(&table("3,1,4,1\n"), "1", &[3.0, 1.0, 4.0, 1.0]);
}

#[test]
fn files_without_data_are_refused() {
    assert_refused("", json!({}), &["no data"]);
    assert_refused("x,y\n", json!({}), &["no rows of numbers"]);
    assert_refused([0; 64], json!({}), &["not text"]);
    assert_refused([0x1f, 0x8b, 8], json!({}), &["compressed"]);
}

#[test]
fn text_columns_are_set_aside_and_repeated_names_numbered() {
    let table = table("site,a,a\nP,1,2\nQ,3,1\n");
    assert_eq!(table.data.names(), ["a", "a_2"]);
    assert!(has_notice(&table, "'site'"));
    let usgs = "# notes\nagency\tsite_no\tdatetime\tflow\n5s\t15s\t20d\t14n\n\
                USGS\t0938\t2000-01-01\t12\nUSGS\t0938\t2000-01-02\t11\n";
    assert_eq!(super::table(usgs).data.names(), ["flow"]);
}

#[test]
fn columns_are_chosen_by_name_or_position() {
    let text = "time,rain,site,snow\n1,2,A,3\n2,4,B,5\n";
    assert_eq!(table_with(text, json!({"columns": ["snow", "1"]})).data.names(), ["snow", "rain"]);
    assert_refused(text, json!({"columns": ["rian"]}), &["Did you mean 'rain'"]);
    assert_refused(text, json!({"columns": ["site"]}), &["line 2", "'A'"]);
    assert_refused(text, json!({"columns": ["rain", "1"]}), &["twice"]);
}

#[test]
fn marks_never_count_as_measurements() {
    let marked = table("x,y\n1.5,0\n-99.99,4000\n2.5,-999\n-9999,20\n");
    assert_column(&marked, "x", &[1.5, GAP, 2.5, GAP]);
    assert_column(&marked, "y", &[0.0, 4000.0, GAP, 20.0]);
    assert!(has_notice(&marked, "-99.99"));
    assert_column(&table("# missing value: 99.9\nx\n80\n99.9\n20\n"), "x", &[80.0, GAP, 20.0]);
    assert_column(
        &table_with("x\n1\n-999\n2\n", json!({"keep_marks": true})),
        "x",
        &[1.0, -999.0, 2.0],
    );
}

#[test]
fn measurements_that_resemble_marks_stay() {
    let table = table("eeg,pressure,symbol\n-99,999.9,0\n-80,990,9\n60,960,1\n-99,980,0\n");
    assert!(table.data.iter().all(|series| series.values().iter().all(|value| !value.is_nan())));
}

fn year_row(year: i32, months: usize, mark: &str) -> String {
    let cell = |month| {
        if month < months { format!(" {}", month as f64 * 3.0 - 20.0) } else { format!(" {mark}") }
    };
    format!("{year}{}\n", (0..12).map(cell).collect::<String>())
}

#[test]
fn year_by_month_tables_unfold() {
    let rows =
        |mark| year_row(1950, 12, mark) + &year_row(1951, 12, mark) + &year_row(1952, 2, mark);
    let expected: Vec<_> = (0..26).map(|month| f64::from(month % 12) * 3.0 - 20.0).collect();
    for text in [
        // The mark lies among the values, so only its own line can tell.
        format!("1950 1952\n{}  -9.90\nIndex from 2 stations\nhttp://example.org\n", rows("-9.9")),
        rows("-999.9").replace(" -999.9 -", " -999.9-"),
        format!("# t2m [Celsius]\n{}", rows("-999.9000")),
        format!("Year Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec\n{}", rows("")),
        format!("year,1,2,3,4,5,6,7,8,9,10,11,12\n{}", rows("***").replace(' ', ",")),
    ] {
        let table = table(&text);
        assert_column(&table, "data", &expected);
        assert_eq!(table.time.label(25), "1952-02");
    }
}

#[test]
fn thirteen_channels_are_no_year_table() {
    let text = year_row(1800, 12, "") + &year_row(1200, 12, "") + &year_row(2100, 12, "");
    assert_eq!(table(text).data.names().len(), 13);
}

#[test]
fn long_files_are_cut_between_rows() {
    let rows = 250_000;
    for note in ["plain", "\"two\r\nlines\""] {
        let mut text = "x,note,y\r\n".to_owned();
        (0..rows).for_each(|row| write!(text, "{},{note},{}.5\r\n", row % 977, row % 31).unwrap());
        assert!(text.len() > 1 << 22 || note == "plain");
        let expected: Vec<_> = (0..rows).map(|row| f64::from(row % 977)).collect();
        assert!(table(&text).data.series(0).values() == expected);
        let line = text.lines().count() + 1;
        assert_refused(text + "1,a,2x\r\n", json!({}), &[&format!("line {line},")]);
    }
}

#[test]
fn reading_can_be_cancelled() {
    let control = Control::watched();
    control.cancel();
    let result = read(&[Source::from_bytes("a", "1\n2\n")], &ReadParams::default(), &control);
    assert_eq!(result, Err(Error::Cancelled));
}

fn rows(row: impl Fn(i32) -> String) -> String {
    (0..30).map(|i| row(i * 3 % 7) + "\n").collect()
}

#[test]
fn a_header_of_numbers_is_known_by_the_rows_below_it() {
    for (header, rows) in [
        ("0", rows(|i| format!("10{i}.25"))),
        ("0", rows(|i| format!("{i}.0"))),
        ("0,1", rows(|i| format!("10{i}.25,{i}.5"))),
        ("0,1,2", rows(|i| format!("50{i},60{i},70{i}"))),
        ("0,1,2,3,4,5", rows(|i| format!("{i},1,{i},2,{i},{i}"))),
        ("1990,1991,1992", rows(|i| format!("{i},2{i},-{i}"))),
        ("10384,10147", rows(|i| format!("{i}.5,2{i}.25"))),
        ("400.5,410.5,420.5", rows(|i| format!("0.{i}1,0.2{i},0.{i}3"))),
        ("site,1990,1991,1992", rows(|i| format!("A,{i},2{i},-{i}"))),
        (",17,4", rows(|i| format!("A,10{i},20{i}"))),
    ] {
        let table = table(format!("{header}\n{rows}"));
        assert_eq!(table.data.len(), 30, "{header}");
        assert!(header.ends_with(&table.data.names().join(",")), "{header}");
        assert!(has_notice(&table, "--header no"));
    }
    assert_column(&table(",0\n0,5\n1,3\n2,8\n"), "0", &[5.0, 3.0, 8.0]);
    assert_column(&table(",0,1\n7,0,1\n8,1,1\n9,0,0\n"), "1", &[1.0, 1.0, 0.0]);
}

#[test]
fn a_first_row_like_the_others_is_values() {
    for (first, rows) in [
        ("0", rows(|i| i.to_string())),
        ("0", rows(|i| (f64::from(i) / 2.0).to_string())),
        ("0,1", (1..31).map(|i| format!("{i},{}\n", i * 5 % 17)).collect()),
        ("1,1,1", rows(|i| format!("10{i}.5,20{i}.25,30{i}.5"))),
        ("2,4,6", rows(|i| format!("{i},{},{i}", 7 - i))),
        ("-999,50", rows(|i| format!("{i},{i}"))),
    ] {
        assert_eq!(table(format!("{first}\n{rows}")).data.len(), 31, "{first}");
    }
    assert_column(&table("a,b,c\n0,1,2\n0.5,0.1,0.2\n"), "c", &[2.0, 0.2]);
}

#[test]
fn a_first_line_that_may_be_either_is_asked_about() {
    for (first, rows) in [
        ("0", rows(|i| format!("{i}.25"))),
        ("0", rows(|i| format!("80{i}"))),
        ("0,1,2", rows(|i| format!("{i},{},{i}", 6 - i))),
        ("2,5", rows(|i| format!("{i}.0,{i}.5"))),
        ("2020", rows(|i| format!("{i}"))),
        ("10384,10147", rows(|i| format!("{i},2{i}"))),
        ("1990,1991,1992", rows(|i| format!("{i}001,{i}500,{i}003"))),
    ] {
        let text = format!("{first}\n{rows}");
        assert_refused(&text, json!({}), &["--header yes"]);
        assert_eq!(table_with(&text, json!({"header": "no"})).data.len(), 31);
        let named = table_with(&text, json!({"header": "yes"}));
        assert_eq!((named.data.len(), named.data.names().join(",")), (30, first.to_owned()));
    }
}

#[test]
fn later_rows_overrule_the_first_few() {
    let late =
        |head: &str, row: &str, last: &str| format!("{head}{}{}", row.repeat(15), last.repeat(60));
    let first = |text: String| table(text).data.series(0).values()[0];
    assert_eq!(first(late("a;b\n", "1.234;5\n", "2,5;7\n")), 1234.0);
    assert_eq!(first(late("", "1,5\n", "2,05\n")), 1.5);
    let truths = table(late("x,wet\n", "1,\n", "2,True\n"));
    assert!(has_notice(&truths, "true and false"));
    let day =
        |day: u8| format!("2020-03-{day:02}T00:00{},1\n", if day < 30 { "Z" } else { "+01:00" });
    let days = table(format!("time,x\n{}", (1..=31).map(day).collect::<String>()));
    assert_eq!(days.time.label(30), "2020-03-31");
}

#[test]
fn true_and_false_are_numbers_when_chosen() {
    let text = "wet,a,b\nTrue,1,5\nFALSE,4,3\n,2,8\n";
    assert_eq!(table(text).data.names(), ["a", "b"]);
    let chosen = table_with(text, json!({"columns": ["wet", "2"]}));
    assert_eq!(chosen.data.names(), ["wet", "b"]);
    assert_column(&chosen, "wet", &[1.0, 0.0, GAP]);
    assert_column(&table("y\nTrue\nFalse\n"), "y", &[1.0, 0.0]);
}

#[test]
fn rows_that_start_with_a_hash_keep_their_place() {
    let text = |line| format!("x,y,z\n4,5,6\n{line}\n2,3,1\n3,0,4\n");
    for line in ["#N/A,1,2", "#n/a,1,2"] {
        assert_column(&table(text(line)), "y", &[5.0, 1.0, 3.0, 0.0]);
    }
    for line in ["#NULL!,1,2", "#WERT!,1,2", "#####,1,2"] {
        assert_refused(text(line), json!({}), &["line 3"]);
    }
    assert_column(&table(text("#7,1,2")), "y", &[5.0, GAP, 3.0, 0.0]);
    assert_column(&table(text("# checked, twice, today")), "y", &[5.0, 3.0, 0.0]);
    assert_column(&table("id,y\nA,5\n#B,1\nC,3\n"), "y", &[5.0, 1.0, 3.0]);
}

#[test]
fn points_that_may_separate_thousands_are_asked_about() {
    let text = "Nr;RR\n1;1.017\n2;986\n3;1.014\n4;950\n";
    assert_refused(text, json!({}), &["1.017", "--decimal"]);
    let grouped = table_with(text, json!({"decimal": "comma"}));
    assert_column(&grouped, "RR", &[1017.0, 986.0, 1014.0, 950.0]);
    assert_refused(format!("RR\n{}1.020\n", "986\n950\n".repeat(3000)), json!({}), &["1.020"]);
    for cells in ["1.017\n2.986", "1.017\n-999", "99.125\n100", "1.5\n986", "1.017\n0.125\n986"] {
        assert!(try_read(format!("x\n{cells}\n"), json!({})).is_ok(), "{cells}");
    }
}

#[test]
fn a_comma_in_the_only_name_is_asked_about() {
    let late = format!("RR,s\n{}1,013\n", "0,814\n0,811\n".repeat(30));
    for text in ["RR, s\n0,814\n0,811\n", &late] {
        assert_refused(text, json!({}), &["one number or two", "--decimal"]);
        assert_eq!(table_with(text, json!({"decimal": "comma"})).data.series(0).values()[0], 0.814);
        assert_eq!(table_with(text, json!({"decimal": "point"})).data.names(), ["RR", "s"]);
    }
    assert_column(&table("x, y\n1, 5\n0, 3\n"), "y", &[5.0, 3.0]);
}

#[test]
fn replacement_characters_are_explained() {
    assert_refused(b"a;b\n1\xa0017,0;1\n986,0;2\n990,0;1\n", json!({}), &["as UTF-8"]);
    let named = b"Qualit\xe4t,b\n1,2\n0,1\n";
    assert_refused(named, json!({"columns": ["Qualität"]}), &["as UTF-8"]);
    assert_refused(b"\xe4,b\nN,2\nV,1\n", json!({"columns": ["ä"]}), &["as UTF-8"]);
    assert!(has_notice(&table(named), "as UTF-8"));
    assert!(!has_notice(&table(format!("x,y\n1,2\n0,1\na{}\n", "é".repeat(200))), "UTF-8"));
}

#[test]
fn german_and_french_truths_are_read() {
    for (yes, no) in [("WAHR", "FALSCH"), ("VRAI", "FAUX")] {
        let text = format!("x;bad\n1,5;{no}\n2,5;{yes}\n");
        assert_column(&table_with(&text, json!({"columns": ["bad"]})), "bad", &[0.0, 1.0]);
        assert_eq!(table_with(&text, json!({"mask": "bad"})).data.mask().unwrap(), [false, true]);
    }
}

#[test]
fn words_below_a_value_are_no_header() {
    assert_refused("x,y\n0.1,err\nerr,bad\n1.5,2.5\n3.1,0.2\n", json!({}), &["line 3"]);
    assert_column(&table("site,Oslo\nheight,94\nx,y\n1.5,2.5\n3.1,0.2\n"), "x", &[1.5, 3.1]);
}
