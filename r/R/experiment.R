# An expression table and a sample sheet, from whatever holds them.

# The `assay` that was asked for among those `known`, or else the `usual` one or the first.
pick <- function(assay, known, usual) {
  chosen <- if (is.null(assay)) c(intersect(usual, known), list(1))[[1]] else assay
  if (length(chosen) != 1 || !(chosen %in% known || chosen %in% seq_along(known))) {
    fail("`assay` is ", toString(chosen), ", but the assays are: ", toString(known))
  }
  chosen
}

# The `values`, and any tables of the `samples` and the `genes`, of one of Bioconductor's classes.
unpack <- function(x, assay) {
  if (isS4(x) && methods::is(x, "SummarizedExperiment")) {
    assays <- SummarizedExperiment::assays(x)
    known <- if (is.null(names(assays))) seq_along(assays) else names(assays)
    chosen <- pick(assay, known, "counts")
    values <- assays[[chosen]]
    # Cells on disk would not fit in memory as a dense matrix.
    if (isS4(values) && methods::is(x, "SingleCellExperiment")) values <- methods::as(values, "CsparseMatrix")
    samples <- SummarizedExperiment::colData(x)
    list(values = values, samples = samples, genes = SummarizedExperiment::rowData(x))
  } else if (isS4(x) && methods::is(x, "eSet")) {
    values <- Biobase::assayDataElement(x, pick(assay, Biobase::assayDataElementNames(x), "exprs"))
    list(values = values, samples = Biobase::pData(x), genes = Biobase::fData(x))
  } else if (!is.null(assay)) {
    fail("`assay` is for a SummarizedExperiment or an ExpressionSet")
  } else if (inherits(x, "DGEList")) {
    list(values = x$counts, samples = x$samples, genes = x$genes)
  } else if (inherits(x, "EList")) {
    list(values = x$E, samples = x$targets, genes = x$genes)
  }
}

# The column of symbols among the genes' annotations, if there is one.
symbols_of <- function(genes, column) {
  known <- colnames(genes)
  if (is.null(column)) {
    usual <- "^(gene|hgnc|mgi)?[._ ]?symbols?$|^(external_)?gene[._ ]?names?$"
    column <- utils::head(grep(usual, known, ignore.case = TRUE, value = TRUE), 1)
  } else if (!isTRUE(column %in% known)) {
    fail("`symbol_column` is ", toString(column), ", but the genes have the columns: ", toString(known))
  }
  stats::setNames(lapply(column, function(name) genes[[name]]), column)
}

values_source <- function(values, symbols) {
  if (is.null(rownames(values))) {
    fail("`expression` has no row names; name its genes and its samples")
  }
  if (isS4(values) && methods::is(values, "sparseMatrix")) {
    values <- methods::as(methods::as(methods::as(values, "dMatrix"), "generalMatrix"), "CsparseMatrix")
    return(list(
      name = "expression", genes = cells(rownames(values)), symbols = cells(unlist(symbols)),
      cells = cells(colnames(values)), starts = values@p, rows = values@i, values = values@x
    ))
  }
  values <- as.matrix(values)
  if (!is.numeric(values)) {
    fail("`expression` is a ", typeof(values), " matrix; give numbers, with the genes as row names")
  }
  header <- c("", names(symbols), colnames(values))
  matrix_source("expression", header, c(list(rownames(values)), symbols), values)
}

# A sheet passes as text. `samples` are the table's column names, and `own` says that it came with them.
sheet_source <- function(sheet, samples, own) {
  if (is.character(sheet) && is.null(dim(sheet))) {
    return(as_path(sheet, "samples"))
  }
  frame <- as_data_frame(sheet, "samples")
  columns <- plain_columns(frame)
  could_name <- function(column) {
    all(cells(column) %in% samples) || (!is.numeric(column) && !anyDuplicated(column))
  }
  if (own || (nrow(frame) == length(samples) && !any(vapply(columns, could_name, NA)))) {
    if (!own) note("`samples` names no sample, so its rows are taken in the order of the columns")
    columns <- c(stats::setNames(list(samples), ""), columns[nzchar(names(columns))])
  }
  if (!"sample" %in% tolower(names(columns))) {
    names(columns)[!nzchar(names(columns))] <- "sample"
  }
  columns_source(if (own) "the samples' data" else "samples", columns, as_text = TRUE)
}

# The tables `expression` and `samples`, and the options as they then stand.
experiment <- function(x, samples, assay, options) {
  parts <- unpack(x, assay)
  own <- is.null(samples) && NCOL(parts$samples) > 0 && !is.null(parts$samples)
  if (!is.null(parts)) {
    x <- parts$values
    options$orientation <- "genes-in-rows"
    samples <- if (own) parts$samples else samples
  }
  if (is.character(x) && is.null(dim(x))) {
    sources <- table_sources(unname(x), "expression")
  } else if (is.data.frame(x) || inherits(x, "DataFrame")) {
    sources <- list(table_source(x, "expression"))
  } else if (length(dim(x)) == 2) {
    colnames(x) <- colnames(x, do.NULL = FALSE, prefix = "column")
    symbols <- symbols_of(parts$genes, options[["symbol_column"]])
    options$symbol_column <- if (length(symbols)) names(symbols)
    sources <- list(values_source(x, symbols))
  } else {
    fail(
      "`expression` is a ", class(x)[1], "; give a matrix, a data frame, a SummarizedExperiment, a DGEList, ",
      "an ExpressionSet or a path"
    )
  }
  sheet <- if (!is.null(samples)) list(sheet_source(samples, cells(colnames(x)), own))
  list(tables = list(expression = sources, samples = sheet), options = options)
}
