# What can be made of a fit. Further options go to the engine as they are, and it refuses unknown ones.

compare_series <- function(fit, first, second, fdr = NULL, ...) {
  as_output(run("compare", fit, list(first = first, second = second, fdr = fdr, ...)))
}

trace_genes <- function(fit, genes, depth = NULL, downstream = FALSE, min_score = NULL, compare = NULL) {
  options <- list(genes = genes, depth = depth, downstream = downstream, min_score = min_score)
  parts <- c("tree.txt", "trace.tsv", "comparison.txt", "p_value.json")
  as_output(run("trace", fit, options, list(compare = list_sources(compare, "compare")), parts))
}

simulate.chronoreg_fit <- function(object, nsim = 1, seed = NULL, ..., knockout = NULL, set = NULL) {
  if (!isTRUE(is.numeric(nsim) && nsim == 1)) {
    fail("`nsim` must be 1, as one run gives intervals; name the genes in `knockout` or `set`")
  }
  held <- if (is.null(names(set))) set else paste0(names(set), "=", vapply(set, cells, ""))
  options <- list(knockout = knockout, set = held, ...)
  as_output(run("simulate", object, options, parts = c("changes.tsv", "trajectories.tsv")))
}

screen_knockouts <- function(fit, genes = NULL, ...) {
  run("screen", fit, list(genes = genes, ...))[["screen.tsv"]]
}

validate <- function(fit, ...) {
  as_output(run("validate", fit, list(...)))
}

evaluate <- function(edges, gold, ..., regulators = NULL, targets = NULL) {
  if (is.character(edges) && isTRUE(dir.exists(edges))) {
    edges <- read_result(edges)
  }
  fit <- if (inherits(edges, "chronoreg_fit")) edges
  tables <- list(
    edges = if (is.null(fit)) table_sources(edges, "edges"), gold = table_sources(gold, "gold"),
    regulators = list_sources(regulators, "regulators"), targets = list_sources(targets, "targets")
  )
  scores <- run("evaluate", fit, list(...), tables, "scores.json")[[1]]
  vapply(scores, function(score) if (is.null(score)) NA_real_ else score, 0)
}

# Writes the one document of a workflow, or without a path returns it.
deliver <- function(fit, output, path) {
  if (is.null(path)) {
    return(output[[1]])
  }
  checked(.Call(engine_write, handle(fit), as_path(path, "path"), output[[1]]))
  invisible(path)
}

export_network <- function(fit, format, path = NULL, ...) {
  deliver(fit, run("export", fit, list(format = format, file_name = path, ...)), path)
}

figure <- function(fit, name, path = NULL, ...) {
  if (!is.null(path) && !grepl("\\.svg$", as_path(path, "path"), ignore.case = TRUE)) {
    fail("the figure is SVG; give a `path` that ends in .svg")
  }
  deliver(fit, run("figure", fit, list(name = name, ...)), path)
}

methods_paragraph <- function(fit) {
  as_text(run("methods", fit)[[1]])
}

report <- function(fit, path = "report.html") {
  deliver(fit, run("report", fit), path)
}
