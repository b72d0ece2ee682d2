# Where data come from: priors from sequence or from their publishers, and simulated experiments.

scan_motifs <- function(motifs, genome = NULL, annotation = NULL, promoters = NULL, regions = NULL, ...) {
  files <- Filter(Negate(is.null), mget(c("motifs", "genome", "annotation", "promoters", "regions")))
  tables <- Map(function(file, name) list(as_path(file, name)), files, names(files))
  run("scan", NULL, list(...), tables)[["prior.tsv"]]
}

cache <- function(action = "list", organism = NULL, force = FALSE) {
  part <- run("cache", NULL, list(action = action, organism = organism, force = force))[[1]]
  if (is.character(part)) sub("\n$", "", part) else part
}

generate <- function(...) {
  files <- run("generate", NULL, list(...))
  files <- files[names(files) != "summary.txt"]
  read <- function(text, name) {
    if (!endsWith(name, ".tsv")) {
      return(strsplit(text, "\n")[[1]])
    }
    table <- utils::read.delim(text = text, check.names = FALSE, na.strings = c("", "NA"))
    if (name == "expression.tsv") `rownames<-`(as.matrix(table[-1]), table[[1]]) else table
  }
  stats::setNames(Map(read, files, names(files)), sub("\\.[a-z]+$", "", names(files)))
}
