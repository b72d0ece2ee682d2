# Calls of the engine, and what the user sees meanwhile: progress, messages, warnings and errors.

fail <- function(...) {
  stop(errorCondition(paste0(...), class = "chronoreg_error"))
}

note <- function(...) {
  condition <- simpleMessage(paste0(..., "\n"))
  message(structure(condition, class = c("chronoreg_note", class(condition))))
}

# The engine returns its errors, so that they can be raised here with a class.
checked <- function(value) {
  if (inherits(value, "failure")) fail(unclass(value)) else value
}

need <- function(package) {
  if (!requireNamespace(package, quietly = TRUE)) {
    fail("this needs the package ", package, "; please install it")
  }
}

is_flag <- function(value) isTRUE(value) || isFALSE(value)

as_option <- function(value, name) {
  if (is.factor(value) || is.character(value)) {
    value <- utf8(value)
  } else if (!is.numeric(value) && !is.logical(value)) {
    fail("`", name, "` is a ", class(value)[1], "; give a number, a word, or TRUE or FALSE")
  }
  if (anyNA(value) || any(is.infinite(value))) {
    fail("`", name, "` cannot be NA or infinite; leave it out for its default")
  }
  as.vector(value)
}

# What is asked of a workflow. `NULL` leaves an option at its default. Each of `tables` is a list of sources.
request <- function(options = list(), tables = list(), parts = character()) {
  options <- Filter(Negate(is.null), options)
  given <- as.character(names(options))
  if (length(given) < length(options) || !all(nzchar(given))) {
    fail("give each further option by its name")
  }
  if (anyDuplicated(given)) {
    fail("`", given[anyDuplicated(given)], "` is given twice")
  }
  sources <- as.list(unlist(unname(tables), recursive = FALSE))
  names(sources) <- rep(names(tables), lengths(tables))
  list(options = Map(as_option, options, given), tables = sources, parts = parts)
}

# One line that is redrawn in a console; in a script, lines that grow rarer.
progress_display <- function(shown) {
  now <- function() proc.time()[["elapsed"]]
  first_wait <- if (interactive()) 0.5 else 2
  current <- ""
  began <- due <- width <- 0
  clear <- function() {
    if (width > 0) cat("\r", strrep(" ", width), "\r", sep = "", file = stderr())
    width <<- 0
  }
  show <- function(task, done, total) {
    # This is where R notices an interrupt, or a time limit.
    Sys.sleep(0)
    if (task != current) {
      current <<- task
      began <<- now()
      due <<- first_wait
    }
    spent <- now() - began
    if (shown && done > 0 && spent >= due) {
      line <- sprintf("%s: %.0f%%, about %.0f s left", task, 100 * done / total, spent * (total / done - 1))
      if (interactive()) {
        width <<- max(width, nchar(line))
        cat("\r", formatC(line, width = -width), sep = "", file = stderr())
      } else {
        due <<- spent + min(spent, 60)
        cat(line, "\n", sep = "", file = stderr())
      }
    }
  }
  list(show = show, clear = clear)
}

# Gives `work` the threads and the callbacks of one call.
attended <- function(work, threads, progress) {
  if (!is.null(threads) && !(is.numeric(threads) && isTRUE(threads == round(threads)))) {
    fail("`threads` must be a whole number, or NULL for all cores")
  }
  if (!is_flag(progress)) {
    fail("`progress` must be TRUE or FALSE")
  }
  display <- progress_display(progress)
  on.exit(display$clear())
  notice <- function(text, is_note) {
    display$clear()
    if (is_note) note(text) else warning(warningCondition(text, class = "chronoreg_warning"))
  }
  checked(work(list(threads = as.double(threads), notice = notice, progress = display$show)))
}

# Runs a workflow. Its parts (by default all) come under their file names, and tables as data frames.
run <- function(workflow, fit, options = list(), tables = list(), parts = character()) {
  threads <- options[["threads"]]
  progress <- if (is.null(options[["progress"]])) TRUE else options[["progress"]]
  options[c("threads", "progress")] <- NULL
  asked <- request(options, tables, parts)
  held <- if (!is.null(fit)) handle(fit)
  output <- attended(function(session) .Call(engine_call, workflow, held, asked, session), threads, progress)
  is_table <- endsWith(as.character(names(output)), ".tsv") & vapply(output, is.list, NA)
  output[is_table] <- lapply(output[is_table], as_frame)
  output
}

as_frame <- function(columns) {
  list2DF(lapply(columns, function(column) if (is.list(column)) column$words[column$codes] else column))
}

# A workflow's parts under plain names, which prints as its summary or its first table.
as_output <- function(parts) {
  parts <- parts[!endsWith(names(parts), ".svg")]
  is_text <- endsWith(names(parts), ".txt")
  parts[is_text] <- lapply(parts[is_text], as_text)
  structure(parts, names = sub("\\.[a-z]+$", "", names(parts)), class = "chronoreg_output")
}

as_text <- function(...) {
  structure(trimws(paste(c(...), collapse = "\n"), "right"), class = "chronoreg_text")
}

print.chronoreg_text <- function(x, ...) {
  writeLines(unclass(x))
  invisible(x)
}

print.chronoreg_output <- function(x, ...) {
  tables <- Filter(is.data.frame, unclass(x))
  texts <- Filter(is.character, unclass(x))
  if (length(texts)) {
    print(as_text(unlist(texts)))
  } else {
    print(utils::head(Find(nrow, tables, nomatch = tables[[1]]), 10), ...)
  }
  cat("Tables: ", toString(paste0("$", names(tables))), "\n", sep = "")
  invisible(x)
}
