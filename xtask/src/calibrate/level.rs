//! How often a single test rejects.

use anyhow::Result;
use entrograph_causal::Draws;
use entrograph_core::{Control, Error, Lagged, Query};
use entrograph_models::Scenario;
use entrograph_plot::{Axis, Curve, LineChart};

use super::{Method, Study, percent, print_header};

const LEVEL: f64 = 0.05;

/// The p-values of one family, from the repeats that the test did not refuse.
struct PValues(Vec<f64>);

impl PValues {
    fn of(scenario: &Scenario, len: usize, method: Method, study: Study) -> Result<Self> {
        let outcomes = study.repeat(|seed| {
            let data = scenario.sample(len, seed.nth(len));
            let conditions = (2..data.names().len()).map(|column| Lagged::new(column, 0));
            let query = Query::pair(Lagged::new(0, 0), Lagged::new(1, 0)).given(conditions);
            match method.params(seed).bind(&data, 0)?.test(
                &query,
                Draws::deciding(LEVEL, None),
                Control::NONE,
            ) {
                // The textbook estimator refuses heavy ties.
                Err(Error::InvalidData(_)) => Ok(None),
                outcome => Ok(Some(outcome?.p_value)),
            }
        })?;
        Ok(Self(outcomes.into_iter().flatten().collect()))
    }

    fn rejected(&self, level: f64) -> f64 {
        self.0.iter().filter(|&&p| p <= level).count() as f64 / self.0.len().max(1) as f64
    }

    fn cell(&self) -> String {
        if self.0.is_empty() { "refuses".into() } else { percent(self.rejected(LEVEL)) }
    }
}

pub(super) fn false_alarms(study: Study) -> Result<LineChart> {
    let title = format!("False alarms at the 5% level, {} repeats", study.repeats);
    print_header(
        &title,
        &["Family", "X and Y", "Usual, T = 500", "T = 200", "T = 500", "T = 2,000"],
    );
    let (mut usual, mut default) = (Vec::new(), Vec::new());
    for scenario in Scenario::NULLS {
        let run = |len, method| PValues::of(scenario, len, method, study);
        let row = [
            run(500, Method::Usual)?,
            run(200, Method::Default)?,
            run(500, Method::Default)?,
            run(2000, Method::Default)?,
        ];
        println!(
            "| {} | {} | {} |",
            scenario.name,
            scenario.description,
            row.each_ref().map(PValues::cell).join(" | ")
        );
        let [of_usual, _, of_default, _] = row;
        usual.extend(Some(of_usual).filter(|p_values| !p_values.0.is_empty()));
        default.push(of_default);
    }
    let curve = |name: &str, families: &[PValues], place: f64| {
        let point = |level: f64| {
            let mut rates: Vec<f64> =
                families.iter().map(|family| family.rejected(level)).collect();
            rates.sort_by(f64::total_cmp);
            (level, entrograph_numerics::quantile(&rates, place))
        };
        Curve::new(name, [0.01, 0.02, 0.05, 0.1, 0.2, 0.5].map(point))
    };
    Ok(LineChart {
        title: "False alarms over the null families, T = 500".into(),
        x: Axis::log("significance level"),
        y: Axis::log("share of tests rejected"),
        curves: vec![
            curve("default, median family", &default, 0.5),
            curve("usual, median family", &usual, 0.5),
            curve("default, worst family", &default, 1.0),
            curve("usual, worst family", &usual, 1.0),
            Curve::new("exact", [(0.01, 0.01), (0.5, 0.5)]),
        ],
    })
}

pub(super) fn power(study: Study) -> Result<()> {
    let title = format!("Power at the 5% level, T = 500, {} repeats", study.repeats);
    print_header(&title, &["AR(1) pair, coupling 0.2, given both parents", "Usual", "Default"]);
    for scenario in Scenario::LINKS {
        let cell =
            |method| PValues::of(scenario, 500, method, study).map(|p_values| p_values.cell());
        println!(
            "| {} | {} | {} |",
            scenario.description,
            cell(Method::Usual)?,
            cell(Method::Default)?
        );
    }
    Ok(())
}
