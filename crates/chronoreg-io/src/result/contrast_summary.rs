//! Responses and drivers in a few lines.

use std::io::{self, Write};

use chronoreg_core::contrast::{Contrast, shortlist};
use chronoreg_core::prepare::Dataset;
use chronoreg_core::response::{GeneResponse, Response, Test};
use chronoreg_core::{rounded, some_of, with_commas};

use super::contrast_tables::evidence;

/// The series that are told in full, those with most responding genes, and the genes that are named.
const SERIES: usize = 4;
const GENES: usize = 6;

/// Writes, for each series, how many genes respond, the largest changes, the drivers and what to perturb.
pub fn contrast_summary(
    data: &Dataset,
    contrasts: &[Contrast],
    fdr: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut by_size: Vec<&Contrast> = contrasts.iter().collect();
    by_size.sort_by_key(|contrast| std::cmp::Reverse(contrast.response.responders().count()));
    // Without drivers, a series has little to tell that the tables do not.
    let in_full = if contrasts.len() > SERIES && data.prior.is_empty() { 1 } else { SERIES };
    for contrast in by_size.iter().take(in_full) {
        genes(data, &contrast.response, "respond", fdr, out)?;
        drivers(data, contrast, out)?;
        let candidates = shortlist(contrast);
        if let Some(first) = candidates.iter().find(|c| c.is_selected()).or(candidates.first()) {
            let genes: Vec<&str> =
                first.genes.iter().take(GENES).map(|gene| data.course.genes()[gene.0].label()).collect();
            let name = &data.prior.regulators()[first.driver.regulator].name;
            writeln!(out, "  Perturb {name} next: that should blunt {}", some_of(&genes))?;
        }
    }
    if let Some(rest) = by_size.get(in_full..).filter(|rest| !rest.is_empty()) {
        writeln!(out, "\nThe other series: genes that respond, genes that change twofold, and drivers")?;
        let width = rest.iter().map(|contrast| contrast.response.series.chars().count()).max().unwrap_or(0);
        let brief = |contrast: &Contrast| {
            let names = shortlist(contrast).into_iter().filter(|c| c.is_selected()).take(3);
            let names = names.map(|c| {
                format!("{} {}", data.prior.regulators()[c.driver.regulator].name, c.driver.direction.way())
            });
            let (response, names) = (&contrast.response, names.collect::<Vec<_>>().join(", "));
            format!(
                "  {:<width$} {:>6} {:>7}  {names}",
                response.series,
                with_commas(response.responders().count()),
                with_commas(response.genes.iter().filter(|gene| gene.is_twofold()).count())
            )
        };
        rest.iter()
            .take(4 * SERIES)
            .try_for_each(|contrast| writeln!(out, "{}", brief(contrast).trim_end()))?;
        if rest.len() > 4 * SERIES {
            writeln!(out, "  and {} more series", rest.len() - 4 * SERIES)?;
        }
    }
    Ok(())
}

fn genes(data: &Dataset, response: &Response, verb: &str, fdr: f64, out: &mut dyn Write) -> io::Result<()> {
    let name = if response.series.is_empty() { "The series" } else { &response.series };
    let (mut responders, all): (Vec<&GeneResponse>, _) =
        (response.responders().collect(), response.genes.len());
    let up = responders.iter().filter(|gene| gene.log2_fold_change > 0.0).count();
    let rule = if response.test.is_valid() {
        format!("at a false discovery rate of {fdr}")
    } else {
        "twofold, untested".into()
    };
    writeln!(
        out,
        "\n{name} against {}: {} of {} genes {verb} {rule} ({} up, {} down)",
        response.control.as_deref().unwrap_or("its start"),
        with_commas(responders.len()),
        with_commas(all),
        with_commas(up),
        with_commas(responders.len() - up)
    )?;
    responders.sort_by(|a, b| b.log2_fold_change.total_cmp(&a.log2_fold_change));
    let (risen, fallen) = responders.split_at(up);
    for (title, genes) in
        [("Most up", risen.iter().collect::<Vec<_>>()), ("Most down", fallen.iter().rev().collect())]
    {
        let labels: Vec<&str> =
            genes.iter().take(GENES).map(|gene| data.course.genes()[gene.gene].label()).collect();
        if !labels.is_empty() {
            writeln!(out, "  {title:<10} {}", labels.join(", "))?;
        }
    }
    let unproven = response.genes.iter().filter(|gene| !gene.responds && gene.is_twofold()).count();
    if response.test == Test::Smoothness && unproven > 0 {
        writeln!(
            out,
            "  Twofold changes that cannot be told from drift without replicates: {} more",
            with_commas(unproven)
        )?;
    }
    let standing = response
        .genes
        .iter()
        .filter(|gene| gene.start.and_then(|start| start.q_value).is_some_and(|q| q <= fdr));
    match standing.count() {
        0 => Ok(()),
        count => {
            writeln!(out, "  Differences already at the start, which are no response: {}", with_commas(count))
        }
    }
}

fn drivers(data: &Dataset, contrast: &Contrast, out: &mut dyn Write) -> io::Result<()> {
    let candidates = shortlist(contrast);
    if candidates.is_empty() {
        return Ok(());
    }
    let name = |regulator: usize| data.prior.regulators()[regulator].name.as_str();
    let selected = contrast.drivers.iter().filter(|driver| driver.selected).count();
    match selected {
        0 => writeln!(
            out,
            "  Likeliest drivers of {} (none is selected)",
            with_commas(contrast.drivers.len())
        )?,
        _ => writeln!(
            out,
            "  Drivers: {selected} of {} regulators; the best groups",
            with_commas(contrast.drivers.len())
        )?,
    }
    let width = candidates.iter().map(|c| name(c.driver.regulator).chars().count()).max().unwrap_or(0);
    for candidate in &candidates {
        let driver = candidate.driver;
        let onset = format!(
            "{:<4} from {}",
            driver.direction.way(),
            data.course.design().describe_time(driver.timing.onset)
        );
        let q_value = driver.q_value.map_or(String::new(), |q| {
            if q < 0.001 { format!("q {q:<7.0e}") } else { format!("q {:<7}", rounded(q)) }
        });
        let rivals: Vec<&str> = candidate.rivals.iter().map(|rival| name(rival.regulator)).collect();
        writeln!(
            out,
            "    {:<width$}  {onset:<18} {q_value} {}",
            name(driver.regulator),
            evidence(data, &contrast.response, driver)
        )?;
        if !rivals.is_empty() {
            writeln!(out, "    {:<width$}  shares its targets with {}", "", some_of(&rivals))?;
        }
    }
    Ok(())
}

/// Writes which genes and regulators differ between two series, and from when.
pub fn comparison_summary(
    data: &Dataset,
    contrast: &Contrast,
    fdr: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let response = &contrast.response;
    genes(data, response, "differ", fdr, out)?;
    let since = response.times.windows(2).map(|pair| {
        let onsets = response.responders().map(|gene| gene.timing.onset);
        (pair[1], onsets.filter(|&onset| pair[0] < onset && onset <= pair[1]).count())
    });
    let since = since.filter(|entry| entry.1 > 0).map(|(time, count)| {
        format!("{} by {}", with_commas(count), data.course.design().describe_time(time))
    });
    let since: Vec<String> = since.collect();
    if !since.is_empty() {
        writeln!(out, "  From when  {}", since.join(", "))?;
    }
    drivers(data, contrast, out)
}
