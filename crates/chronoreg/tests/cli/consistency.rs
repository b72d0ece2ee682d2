//! Figures that must agree with each other, and with the user's data.

use std::fs;

use crate::bench::{Bench, number, rows};

const INFER: &str = "infer data/expression.tsv --samples data/samples.tsv --regulators data/regulators.txt \
                     -o fit --no-report";

#[test]
fn a_strong_induction_of_counts_is_shown_at_its_full_size() {
    let bench = Bench::new();
    bench.run("generate -o data --genes 60 --series 2 --values counts");
    let table = bench.read("data/expression.tsv");
    let counts: String = (0..26).map(|k| if k % 13 < 3 { "\t2" } else { "\t16000" }).collect();
    fs::write(bench.0.path().join("data/expression.tsv"), format!("{table}induced{counts}\n")).unwrap();
    bench.run(INFER);
    let curves = bench.run("tables fit curves induced");
    let (curves, model) =
        (rows(&curves), chronoreg_io::result::load(&bench.0.path().join("fit")).unwrap().model);
    let normalised = model.data.course.row(model.data.course.position("induced").unwrap());
    assert!(
        curves
            .iter()
            .zip(normalised)
            .all(|(row, value)| (number(row["observed"]) / value - 1.0).abs() < 1e-6)
    );
    assert!((number(curves[12]["observed"]) / number(curves[0]["observed"])).log2() > 11.5);
    assert!((0.3..3.0).contains(&(number(curves[12]["fitted"]) / 16000.0)), "{:?}", curves[12]);
}

#[test]
fn r_squared_is_that_of_the_curve_and_the_half_life_that_of_the_equation() {
    for design in ["--values counts --replicates 2 --batches 2", "--stimulus periodic --series 2 --times 25"]
    {
        let bench = Bench::new();
        bench.run(&format!("generate -o data --genes 30 {design}"));
        bench.run(INFER);
        let tables =
            [bench.read("fit/genes.tsv"), bench.run("tables fit curves"), bench.run("tables fit equations")];
        let [genes, curves, equations] = tables.each_ref().map(|table| rows(table));
        for equation in &equations {
            let gene = genes.iter().find(|row| row["gene"] == equation["gene"]).unwrap();
            let own = curves.iter().filter(|row| row["gene"] == gene["gene"]);
            let points: Vec<[f64; 2]> = own.map(|row| [row["observed"], row["fitted"]].map(number)).collect();
            let mean = points.iter().map(|point| point[0]).sum::<f64>() / points.len() as f64;
            let squares =
                |guess: &dyn Fn(f64) -> f64| points.iter().map(|p| (p[0] - guess(p[1])).powi(2)).sum::<f64>();
            let explained = (1.0 - squares(&|fitted| fitted) / squares(&|_| mean)).max(0.0);
            assert!((number(gene["r_squared"]) - explained).abs() < 1e-6, "{gene:?}");
            let rate = number(equation["equation"].split(' ').nth(2).unwrap());
            assert!((rate * number(gene["half_life"]) / 2f64.ln() - 1.0).abs() < 0.01, "{gene:?}");
        }
    }
}

#[test]
fn a_simulation_starts_from_the_levels_without_their_batch_offset() {
    let bench = Bench::new();
    // Batch B reads 4 higher. The two series are alike, but their first samples are in different batches.
    let (mut sheet, mut table) =
        ("sample\tseries\ttime\tbatch\n".to_owned(), ["gene", "\nG", "\nH"].map(String::from));
    for (series, first) in [("one", "A"), ("two", "B")] {
        for (time, batch) in
            [(0, first)].into_iter().chain((1..8).flat_map(|time| [(time, "A"), (time, "B")]))
        {
            let (name, offset) = (format!("{series}{time}{batch}"), if batch == "B" { 4.0 } else { 0.0 });
            sheet += &format!("{name}\t{series}\t{time}\t{batch}\n");
            let levels =
                [0.0, 1.0].map(|phase| (8.0 + offset + (0.7 * f64::from(time) - phase).sin()).to_string());
            table
                .iter_mut()
                .zip([&name, &levels[0], &levels[1]])
                .for_each(|(row, cell)| *row += &format!("\t{cell}"));
        }
    }
    fs::write(bench.0.path().join("batches.tsv"), table.concat()).unwrap();
    fs::write(bench.0.path().join("batches_samples.tsv"), sheet).unwrap();
    bench.infer("batches", "--scale log");
    let [one, two] = ["one", "two"].map(|series| {
        number(rows(&bench.run(&format!("simulate out --series {series} --genes G")))[0]["unperturbed"])
    });
    assert!((one - two).abs() < 0.1, "{one} and {two}");
}

#[test]
fn effects_lie_in_their_intervals_and_go_with_the_changes() {
    let bench = Bench::new();
    bench.run("generate -o data --genes 60 --series 8 --stimulated 0.15");
    bench.run(INFER);
    for start in ["--steady-state", "--series S1"] {
        let screen = bench.run(&format!("simulate fit --screen {start}"));
        let best = &rows(&screen)[0];
        let changes = bench.run(&format!("simulate fit --knockout {} {start}", best["regulator"]));
        let changes = rows(&changes);
        assert_eq!(changes[1]["gene"], best["strongest"]);
        for row in &changes {
            let [lower, upper, effect, expected, change] =
                ["effect_lower", "effect_upper", "effect", "expected_effect", "change"]
                    .map(|name| number(row[name]));
            assert!((lower..=upper).contains(&effect) && (lower..=upper).contains(&expected), "{row:?}");
            assert_eq!(effect.partial_cmp(&0.0), change.partial_cmp(&0.0), "{row:?}");
        }
    }
}
