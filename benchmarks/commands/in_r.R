# Prints the CPU seconds of each call on standard input. The arguments are NAME=VALUE, and become variables.

suppressPackageStartupMessages(library(chronoreg))
for (argument in commandArgs(trailingOnly = TRUE)) {
  assign(sub("=.*", "", argument), sub("^[^=]*=", "", argument))
}
read <- function(name, ...) utils::read.delim(file.path(folder, name), check.names = FALSE, ...)
inputs <- list(
  expression = as.matrix(read("expression.tsv", row.names = 1)),
  samples = read("samples.tsv"),
  regulators = readLines(file.path(folder, "regulators.txt"))
)
gold <- read("gold.tsv")
fit <- read_result(file.path(folder, "result"))

calls <- file("stdin")
for (call in readLines(calls)) {
  cost <- system.time(suppressMessages(suppressWarnings(eval(str2lang(call)))))
  cat(cost[["user.self"]] + cost[["sys.self"]], "\n")
}
close(calls)
