quietly <- function(code) {
  suppressWarnings(suppressMessages(code, "chronoreg_note"), "chronoreg_warning")
}

made <- generate(genes = 100, regulators = 8, series = 2, times = 8, replicates = 2, values = "counts")
fit <- quietly(infer(made$expression, made$samples, regulators = made$regulators, prior = made$gold))

# Without a network, which is the slow part.
quick <- function(...) quietly(infer(..., network = FALSE))
plain <- quick(made$expression, made$samples)

expect_refusal <- function(code, words) {
  error <- testthat::expect_error(quietly(code), class = "chronoreg_error")
  testthat::expect_match(conditionMessage(error), words, fixed = TRUE)
}

write_tsv <- function(table, ...) {
  path <- tempfile(fileext = ".tsv")
  utils::write.table(table, path, sep = "\t", quote = FALSE, ...)
  path
}
