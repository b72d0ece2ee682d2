# The tables of a fit, or of a comparison.

result_table <- function(fit, table, genes = NULL, top = NULL) {
  if (!inherits(fit, "chronoreg_output")) {
    return(run("tables", fit, list(table = table, genes = genes, top = top))[[1]])
  }
  if (!table %in% names(fit)) {
    fail("this has no table ", table, "; it has: ", toString(names(fit)))
  }
  fit[[table]]
}

responses <- function(fit) result_table(fit, "responses")

fold_changes <- function(fit) result_table(fit, "fold_changes")

patterns <- function(fit) result_table(fit, "patterns")

enrichments <- function(fit) result_table(fit, "enrichments")

drivers <- function(fit) result_table(fit, "drivers")

activities <- function(fit) result_table(fit, "activities")

shortlist <- function(fit) result_table(fit, "shortlist")

# igraph and graph have an `edges` too. Anything but a fit goes to the one that this masks.
edges <- function(...) {
  if (...length() > 0 && inherits(..1, c("chronoreg_fit", "chronoreg_output"))) {
    return(result_table(..., table = "edges"))
  }
  others <- lapply(search(), function(place) get0("edges", as.environment(place), "function", FALSE))
  masked <- Find(function(other) !is.null(other) && !identical(other, edges), others)
  if (is.null(masked)) {
    fail("give edges() what infer() or read_result() returns")
  }
  masked(...)
}

as.igraph.chronoreg_fit <- function(x, top = NULL, ...) { # nolint: object_name_linter.
  kept <- edges(x)
  kept <- if (is.null(top)) kept[kept$selected, ] else utils::head(kept, top)
  genes <- result_table(x, "genes")
  igraph::graph_from_data_frame(kept, vertices = genes[genes$gene %in% c(kept$regulator, kept$target), ])
}
