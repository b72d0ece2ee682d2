sheet <- data.frame(made$samples[-1], row.names = made$samples$sample)

expect_plain <- function(...) testthat::expect_equal(responses(quick(...)), responses(plain))

test_that("matrices, data frames and paths agree", {
  expect_plain(as.data.frame(made$expression), sheet[rev(rownames(sheet)), ])
  expect_plain(data.frame(gene = factor(rownames(made$expression)), made$expression, row.names = NULL), sheet)
  expect_plain(t(made$expression), sheet)
  expect_plain(write_tsv(made$expression), write_tsv(made$samples, row.names = FALSE))
})

test_that("a sheet that names no sample is taken in order, and says so", {
  told <- tryCatch(inspect(made$expression, made$samples[-1]), chronoreg_note = conditionMessage)
  expect_match(told, "in the order")
  expect_plain(made$expression, made$samples[-1])
})

test_that("Bioconductor's classes bring their own sheet", {
  for (package in c("SummarizedExperiment", "edgeR", "Biobase")) skip_if_not_installed(package)
  assays <- list(logs = log1p(made$expression), counts = made$expression)
  se <- SummarizedExperiment::SummarizedExperiment(assays, colData = sheet)
  expect_plain(se)
  expect_match(quietly(inspect(se, assay = "logs")), "Scale +log")
  expect_refusal(infer(se, assay = "tpm"), "the assays are: logs, counts")
  expect_plain(edgeR::DGEList(made$expression, samples = sheet))
  expect_plain(Biobase::ExpressionSet(made$expression, Biobase::AnnotatedDataFrame(sheet)))

  SummarizedExperiment::rowData(se)$Symbol <- paste0("s", rownames(se))
  expect_equal(responses(quick(se))$symbol, paste0("s", responses(plain)$gene))
})

test_that("single cells in a sparse assay give the changes of their samples", {
  skip_if_not_installed("SingleCellExperiment")
  set.seed(1)
  origin <- rep(seq_len(nrow(sheet)), each = 24)
  counts <- matrix(stats::rpois(100 * length(origin), made$expression[, origin] / 24), 100)
  rownames(counts) <- rownames(made$expression)
  sce <- SingleCellExperiment::SingleCellExperiment(
    list(counts = Matrix::Matrix(counts, sparse = TRUE)),
    colData = data.frame(sheet[origin, ], row.names = NULL),
    rowData = data.frame(symbol = tolower(rownames(counts)))
  )
  found <- fold_changes(quick(sce))
  expect_equal(found$symbol, tolower(found$gene))
  both <- merge(found, fold_changes(plain), by = c("gene", "series", "time"))
  expect_gt(stats::cor(both$log2_fold_change.x, both$log2_fold_change.y), 0.9)
})

test_that("columns can be named, and factors keep their labels", {
  renamed <- data.frame(
    when = factor(sheet$time, rev(unique(sheet$time))), what = factor(sheet$series), dish = sheet$replicate,
    row.names = rownames(sheet)
  )
  expect_plain(made$expression, renamed, time = "when", series = "what", replicate = "dish")
  expect_refusal(infer(made$expression, renamed, time = "hours"), "`time`")
})

test_that("NA is a missing value, as in a file", {
  gaps <- made$expression
  gaps[c(3, 150, 1000)] <- NA
  expect_equal(responses(quick(gaps, sheet)), responses(quick(write_tsv(gaps), sheet)))
  expect_false(identical(responses(quick(gaps, sheet)), responses(plain)))
})

test_that("ids stay as they are", {
  named <- made$expression
  rownames(named)[1:2] <- c("100000", iconv("G\u00e9ne", "UTF-8", "latin1"))
  listed <- quietly(infer(named, sheet, regulators = list(1e5, "G\u00e9ne"), method = "sde"))
  expect_setequal(listed$regulators$regulator, c("100000", "G\u00e9ne"))
})

test_that("a prior may be decoupleR's, or several", {
  ours <- drivers(quick(made$expression, sheet, prior = made$gold))
  net <- with(made$gold, data.frame(source = regulator, target, mor = ifelse(sign %in% c("-", -1), -1, 1)))
  expect_equal(drivers(quick(made$expression, sheet, prior = net[order(net$target), ])), ours)
  halves <- list(first = net[1:40, ], second = net[-(1:40), ])
  expect_setequal(drivers(quick(made$expression, sheet, prior = halves))$regulator, ours$regulator)
})

test_that("gene sets may be a list", {
  first <- with(responses(plain), gene[series == series[1] & pattern %in% 1])
  found <- enrichments(quick(made$expression, sheet, gene_sets = list(alike = first)))
  expect_true("alike" %in% found$name)
})

test_that("bad input is an error in R's own names", {
  expect_refusal(infer(made$expression, sheet, fdr = 2), "`fdr`")
  expect_refusal(infer(made$expression, sheet, fdr = NA), "`fdr` cannot be NA")
  expect_refusal(infer(made$expression, sheet, fdr = list()), "`fdr` is a list")
  expect_refusal(infer(made$expression, sheet, frd = 0.1), "no option \"frd\"")
  expect_refusal(infer(made$expression, sheet, threads = 0), "`threads`")
  expect_refusal(infer(made$expression, sheet, 0.1), "by its name")
  expect_refusal(infer(unname(made$expression), sheet), "no row names")
  expect_refusal(infer(sum), "`expression` is a function")
  expect_refusal(infer(data.frame()), "expression")
  expect_refusal(infer(NA_character_), "must be the path")
  expect_refusal(infer(made$expression, sheet, regulators = character()), "`regulators` lists no gene")
  expect_refusal(drivers(made), "`fit` is a list")
})

test_that("an organism comes from the cache, and a failed fetch says what to do", {
  folder <- tempfile()
  dir.create(folder)
  before <- Sys.getenv(c("CHRONOREG_CACHE", "CHRONOREG_MIRROR"))
  on.exit(do.call(Sys.setenv, as.list(before)))
  # This mirror is no address, so nothing is contacted.
  Sys.setenv(CHRONOREG_CACHE = folder, CHRONOREG_MIRROR = "no address")
  expect_refusal(cache("fetch", "human"), "`cache()`")
  net <- with(made$gold, data.frame(source = regulator, target, weight = 1))
  utils::write.csv(net, file.path(folder, "CollecTRI_regulons.csv"), row.names = FALSE)
  writeLines(made$regulators, file.path(folder, "TF_names_v_1.01.txt"))
  expect_equal(cache("path"), folder)
  expect_equal(cache("list", "human")$state, c("cached", "cached", "missing", "missing"))
  found <- drivers(quick(made$expression, sheet, organism = "human"))
  expect_setequal(found$regulator, drivers(fit)$regulator)
})
