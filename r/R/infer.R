# From an experiment to a fit.

infer <- function(expression, samples = NULL, ..., time = NULL, series = NULL, replicate = NULL, batch = NULL,
                  control = NULL, organism = NULL, prior = NULL, regulators = NULL, targets = NULL,
                  gene_sets = NULL, decay_rates = NULL, assay = NULL, threads = NULL, progress = TRUE) {
  given <- mget(setdiff(names(formals(infer)), c("expression", "...")))
  asked <- do.call(request, input(expression, given, list(...)))
  new_fit(attended(function(session) .Call(engine_infer, asked, session), threads, progress))
}

inspect <- function(expression, samples = NULL, ...) {
  options <- list(...)
  is_own <- names(options) %in% names(formals(infer))
  asked <- input(expression, c(list(samples = samples), options[is_own]), options[!is_own])
  as_text(run("inspect", NULL, asked$options, asked$tables, "reading.txt")[[1]])
}

# The options and the tables of a request. `given` are the named arguments of `infer`.
input <- function(expression, given, options) {
  engine_names <- c(
    time = "time_column", series = "series_by", replicate = "replicate_column", batch = "batch_column",
    control = "control", organism = "organism"
  )
  stated <- Filter(Negate(is.null), given[intersect(names(engine_names), names(given))])
  options <- c(options, stats::setNames(Map(as_option, stated, names(stated)), engine_names[names(stated)]))
  asked <- experiment(expression, given[["samples"]], given[["assay"]], options)
  asked$tables <- c(asked$tables, list(
    prior = table_sources(given[["prior"]], "prior"),
    regulators = list_sources(given[["regulators"]], "regulators"),
    targets = list_sources(given[["targets"]], "targets"),
    gene_sets = gene_set_sources(given[["gene_sets"]]),
    decay_rates = table_sources(given[["decay_rates"]], "decay_rates")
  ))
  asked
}
