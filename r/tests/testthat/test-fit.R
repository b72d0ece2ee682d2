best <- edges(fit)[1, ]

test_that("tables and folders are those of the command", {
  command <- Sys.getenv("CHRONOREG")
  skip_if(command == "", "CHRONOREG does not name the command")
  theirs <- tempfile()
  files <- c(
    write_tsv(made$expression), "--samples", write_tsv(made$samples, row.names = FALSE),
    "--prior", write_tsv(made$gold, row.names = FALSE),
    "--regulators", write_tsv(made$regulators, row.names = FALSE, col.names = FALSE)
  )
  expect_equal(system2(command, c("infer", files, "--no-report", "-o", theirs), FALSE, FALSE), 0)
  for (name in c("responses", "drivers", "activities", "edges", "genes")) {
    ours <- result_table(fit, name)
    file <- file.path(theirs, paste0(name, ".tsv"))
    expect_gt(nrow(ours), 0)
    expect_equal(ours, utils::read.delim(file, colClasses = vapply(ours, class, ""), na.strings = ""))
    expect_identical(result_table(read_result(theirs), name), ours)
  }
  sif <- c("--format=sif", "--top=9")
  exported <- system2(command, c("export", write_result(fit, tempfile()), sif), TRUE, FALSE)
  expect_equal(exported, strsplit(export_network(fit, "sif", top = 9), "\n")[[1]])
})

test_that("a fit survives saveRDS, and damage is an error", {
  file <- tempfile()
  saveRDS(fit, file)
  expect_identical(drivers(readRDS(file)), drivers(fit))
  damaged <- readRDS(file)
  damaged[["bytes"]] <- damaged[["bytes"]][1:100]
  expect_error(drivers(damaged), class = "chronoreg_error")
})

test_that("nothing replaces a result unasked", {
  folder <- write_result(fit, tempfile(), report = FALSE)
  expect_refusal(write_result(fit, folder), "`force = TRUE`")
  expect_error(report(fit, file.path(folder, "edges.tsv")), class = "chronoreg_error")
  expect_identical(edges(read_result(write_result(fit, folder, force = TRUE))), edges(fit))
})

test_that("a fit prints, and has its facts", {
  expect_output(print(fit), "respond")
  expect_output(print(summary(fit)), "Layout")
  expect_equal(fit$settings$method, "bayes")
  expect_identical(fit$drivers, drivers(fit))
  expect_match(report(fit, NULL), "<html", fixed = TRUE)
  expect_match(figure(fit, "drivers"), "<svg", fixed = TRUE)
  expect_output(print(methods_paragraph(fit)), "chronoreg")
  expect_equal(nrow(quietly(trace_genes(fit, best$target, min_score = 1))$trace), 0)
})

test_that("the network can be traced, run, checked and scored", {
  made <- generate(genes = 30)
  fit <- quietly(infer(made$expression, made$samples, regulators = made$regulators))
  best <- edges(fit)[1, ]
  expect_true(best$regulator %in% trace_genes(fit, best$target)$trace$regulator)
  expect_true(best$target %in% quietly(simulate(fit, knockout = best$regulator))$changes$gene)
  raised <- quietly(simulate(fit, set = stats::setNames(list("4x"), best$regulator)))
  expect_true(best$target %in% raised$changes$gene)
  expect_true(best$regulator %in% quietly(screen_knockouts(fit, best$target))[[1]])
  scores <- quietly(evaluate(fit, made$gold))
  expect_gt(scores[["aupr"]], 2 * scores[["chance"]])
  expect_equal(quietly(evaluate(transform(made$gold, score = 1), made$gold))[["aupr"]], 1)
  published <- quietly(infer(made$expression[1:12, ], made$samples, method = "sde"))
  checked <- quietly(validate(published, shuffles = 5, forecast = FALSE))
  expect_equal(nrow(checked$edges), sum(edges(published)$selected))
})

test_that("swapping two series turns their difference round", {
  series <- unique(made$samples$series)
  one <- fold_changes(quietly(compare_series(fit, series[1], series[2])))
  other <- fold_changes(quietly(compare_series(fit, series[2], series[1])))
  expect_lt(stats::cor(one$log2_fold_change, other$log2_fold_change), -0.99)
})

test_that("plots hold the fit's own figures", {
  skip_if_not_installed("ggplot2")
  driver <- drivers(fit)$regulator[1]
  line <- ggplot2::layer_data(plot_drivers(fit, driver), 2)
  expect_setequal(line$y, with(activities(fit), activity[regulator == driver]))
  expect_setequal(ggplot2::layer_data(plot_patterns(fit), 1)$y, patterns(fit)$mean)
  expect_equal(nrow(ggplot2::layer_data(plot_gene(fit, best$target), 3)), nrow(made$samples))
  changes <- with(fold_changes(plain), log2_fold_change[gene == best$target])
  expect_setequal(ggplot2::layer_data(plot_gene(plain, best$target), 2)$y, changes)
  expect_refusal(plot_drivers(fit, series = "none"), "no series none")
})

test_that("igraph takes a fit, and keeps its own edges()", {
  skip_if_not_installed("igraph")
  graph <- igraph::as.igraph(fit, top = 5)
  expect_equal(igraph::E(graph)$score, edges(fit)$score[1:5])
  attach(list(edges = igraph::edges), pos = length(search()), name = "masked", warn.conflicts = FALSE)
  on.exit(detach("masked"))
  expect_equal(igraph::E(igraph::make_empty_graph(2) + edges(1, 2, weight = 3))$weight, 3)
  base <- unlist(lapply(c("base", "stats", "utils", "graphics", "methods"), getNamespaceExports))
  expect_equal(intersect(getNamespaceExports("chronoreg"), c(base, getNamespaceExports("igraph"))), "edges")
})

test_that("a long fit can be interrupted, and R goes on", {
  skip_on_os("windows")
  large <- generate(genes = 3000)
  interrupt <- function(condition) tools::pskill(Sys.getpid(), tools::SIGINT)
  # The warning of an absent regulator comes just before the fit begins.
  outcome <- tryCatch(
    quietly(withCallingHandlers(infer(large$expression, large$samples, threads = 1, regulators = c(
      large$regulators, "absent"
    )), chronoreg_warning = interrupt)),
    interrupt = function(condition) "interrupted"
  )
  expect_identical(outcome, "interrupted")
  expect_identical(responses(quick(made$expression, made$samples)), responses(plain))
})
