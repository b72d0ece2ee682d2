# R's objects as the engine's tables. What a table means is the engine's business.

# Bytes that are valid UTF-8 are taken as that even in the C locale, which many clusters run in.
utf8 <- function(text) {
  text <- as.character(text)
  other <- Encoding(text) == "latin1" | !validUTF8(text)
  text[other] <- iconv(enc2utf8(text[other]), "UTF-8", "UTF-8", sub = "byte")
  text
}

# Values as they would stand in a file: a factor's labels, 100000 and not 1e+05, and nothing for NA.
cells <- function(values) {
  text <- if (inherits(values, "difftime")) {
    sprintf("%.15g h", as.double(values, units = "hours"))
  } else if (is.numeric(values)) {
    sprintf("%.15g", as.double(values))
  } else {
    utf8(values)
  }
  text[is.na(values)] <- ""
  text
}

as_path <- function(path, name) {
  if (!is.character(path) || length(path) != 1 || is.na(path) || !nzchar(path)) {
    fail("`", name, "` must be the path of one file or folder")
  }
  utf8(path.expand(path))
}

# The columns of `texts` stand at `places` in the header, and those of `values` fill the rest.
matrix_source <- function(name, header, texts, values, places = seq_along(texts)) {
  list(
    name = name, header = cells(header), texts = unname(lapply(texts, cells)), places = places,
    values = as.double(values)
  )
}

# A data frame's columns that hold one value a row, after its row names unless they only count rows.
plain_columns <- function(frame) {
  labels <- attr(frame, "row.names")
  columns <- Filter(function(column) is.atomic(column) && NCOL(column) == 1, as.list(frame))
  has_text <- !all(vapply(columns, is.numeric, NA))
  # Sorting or filtering leaves old row numbers behind; but beside numbers alone, they are Entrez ids.
  is_numbered <- .row_names_info(frame) <= 0 || (is.integer(labels) && has_text)
  if (is_numbered) columns else c(stats::setNames(list(as.character(labels)), ""), columns)
}

columns_source <- function(name, columns, as_text = FALSE) {
  # A column of NA alone is logical.
  is_number <- function(column) !as_text && (is.numeric(column) || (is.logical(column) && all(is.na(column))))
  numeric <- vapply(columns, is_number, NA, USE.NAMES = FALSE)
  values <- unlist(lapply(columns[numeric], as.double), use.names = FALSE)
  matrix_source(name, names(columns), columns[!numeric], values, which(!numeric))
}

as_data_frame <- function(table, name) {
  if (!is.data.frame(table) && !is.matrix(table) && !inherits(table, "DataFrame")) {
    fail("`", name, "` is a ", class(table)[1], "; give a data frame or a path")
  }
  # Only the generic of BiocGenerics has a method for a DataFrame that is sure to be found.
  as.data.frame(table, optional = isS4(table), stringsAsFactors = FALSE)
}

# A table of edges or the like.
table_source <- function(table, name) {
  if (is.character(table) && is.null(dim(table))) {
    return(as_path(table, name))
  }
  columns_source(name, plain_columns(as_data_frame(table, name)))
}

# No table, one, or several. Those in memory are called by their names, or else are numbered.
table_sources <- function(tables, name) {
  if (!is.null(dim(tables))) {
    return(list(table_source(tables, name)))
  }
  titles <- if (length(tables) > 1) paste(name, seq_along(tables)) else rep(name, length(tables))
  titles[nzchar(names(tables))] <- utf8(names(tables))[nzchar(names(tables))]
  unname(Map(table_source, as.list(tables), titles))
}

is_file_name <- function(given) {
  is.character(given) && length(given) == 1 &&
    (isTRUE(utils::file_test("-f", given)) || grepl("/|\\.(txt|tsv|csv|gz|xlsx)$", given))
}

# A file, a table, names, or a named mask.
list_sources <- function(genes, name) {
  if (is.null(genes) || !is.null(dim(genes)) || is_file_name(genes)) {
    return(table_sources(genes, name))
  }
  if (is.list(genes)) {
    genes <- unlist(lapply(genes, cells))
  } else if (is.logical(genes)) {
    genes <- names(which(genes))
  }
  if (!length(genes)) {
    fail("`", name, "` lists no gene; give names, or a logical vector that has names")
  }
  # The header keeps a first gene called TF from being taken for one.
  list(matrix_source(name, "gene", list(genes), double()))
}

# A GMT file, or a named list of vectors of genes.
gene_set_sources <- function(sets) {
  if (!is.list(sets) || is.data.frame(sets)) {
    return(table_sources(sets, "gene_sets"))
  }
  if (is.null(names(sets))) {
    fail("`gene_sets` must be a named list of genes, or the path of a GMT file")
  }
  members <- list(rep(names(sets), lengths(sets)), unlist(lapply(sets, cells)))
  list(matrix_source("gene_sets", c("set", "gene"), members, double()))
}
