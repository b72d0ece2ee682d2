# A fit: its bytes, which saveRDS keeps, and the engine's own copy, which is made again when it is needed.

new_fit <- function(held) {
  session <- list2env(list(handle = held), parent = emptyenv())
  structure(list(bytes = checked(.Call(engine_encode, held)), session = session), class = "chronoreg_fit")
}

handle <- function(fit) {
  if (!inherits(fit, "chronoreg_fit")) {
    fail("`fit` is a ", class(fit)[1], "; give what infer() or read_result() returns")
  }
  session <- fit[["session"]]
  if (!.Call(engine_is_open, session$handle)) {
    session$handle <- checked(.Call(engine_decode, fit[["bytes"]]))
  }
  session$handle
}

read_result <- function(folder) {
  new_fit(checked(.Call(engine_load, as_path(folder, "folder"))))
}

write_result <- function(fit, folder, force = FALSE, report = TRUE) {
  if (!is_flag(force) || !is_flag(report)) {
    fail("`force` and `report` must be TRUE or FALSE")
  }
  checked(.Call(engine_save, handle(fit), as_path(folder, "folder"), force, report))
  invisible(folder)
}

facts <- function(fit) {
  run("describe", fit, parts = "facts.json")[[1]]
}

print.chronoreg_fit <- function(x, ...) {
  print(as_text(run("describe", x, parts = "summary.txt")[[1]]))
  invisible(x)
}

summary.chronoreg_fit <- function(object, ...) {
  parts <- run("describe", object)
  known <- parts[["facts.json"]]
  as_text(known$reading, parts[["summary.txt"]], if (length(known$notices)) "Notices:", known$notices)
}

fact_names <- c("verdict", "settings", "reading", "notices")

`$.chronoreg_fit` <- function(x, name) { # nolint: object_name_linter.
  if (name %in% fact_names) facts(x)[[name]] else result_table(x, name)
}

.DollarNames.chronoreg_fit <- function(x, pattern = "") { # nolint: object_name_linter.
  tables <- c(
    "responses", "fold_changes", "patterns", "enrichments", "drivers", "activities", "shortlist", "edges",
    "genes", "regulators", "credible_sets"
  )
  grep(pattern, c(tables, fact_names), value = TRUE)
}
