# Fits the files given as ROLE=PATH from memory. Prints the CPU seconds, how many of the tables in the
# command's result folder it equals, and how many there are.

arguments <- commandArgs(trailingOnly = TRUE)
files <- as.list(stats::setNames(sub("^[a-z]+=", "", arguments[-1]), sub("=.*", "", arguments[-1])))
read <- function(file, ...) utils::read.delim(file, check.names = FALSE, quote = "", ...)
values <- as.matrix(read(files$expression, row.names = 1, na.strings = c("", "NA")))
samples <- read(files$samples)
prior <- if (!is.null(files$prior)) read(files$prior)
regulators <- readLines(files$regulators)

spent <- system.time({
  fit <- chronoreg::infer(values, samples, prior = prior, regulators = regulators, threads = 1)
  lapply(c("responses", "fold_changes", "edges", "genes"), chronoreg::result_table, fit = fit)
})

# Files hold ten digits.
is_equal <- function(file, fit) {
  ours <- chronoreg::result_table(fit, sub("\\.tsv$", "", basename(file)))
  theirs <- read(file, colClasses = vapply(ours, class, ""), na.strings = "")
  isTRUE(all.equal(ours, theirs, tolerance = 1e-9))
}
equal <- vapply(Sys.glob(file.path(arguments[1], "*.tsv")), is_equal, NA, fit)
cat(spent[["user.self"]] + spent[["sys.self"]], sum(equal), length(equal), "\n")
