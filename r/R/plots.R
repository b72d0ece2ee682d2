# Figures, as ggplot objects that can be changed and saved like any other.

utils::globalVariables(".data")

in_series <- function(table, series) {
  unknown <- setdiff(series, table$series)
  if (length(unknown)) {
    fail("there is no series ", unknown[1], " here; there are: ", toString(unique(table$series)))
  }
  table$series[is.na(table$series)] <- ""
  table$series <- factor(table$series, unique(table$series))
  if (is.null(series)) table else table[table$series %in% series, ]
}

# A panel for each level of `panel`, with a line a series and, given `sd`, a band of two on either side.
courses <- function(table, fit, y, scales = "fixed") {
  need("ggplot2")
  unit <- if (inherits(fit, "chronoreg_fit")) facts(fit)$time_unit
  band <- ggplot2::aes(ymin = .data$y - 2 * .data$sd, ymax = .data$y + 2 * .data$sd, fill = .data$series)
  ggplot2::ggplot(table, ggplot2::aes(.data$time, .data$y, colour = .data$series)) +
    list(if ("sd" %in% names(table)) ggplot2::geom_ribbon(band, alpha = 0.15, colour = NA, na.rm = TRUE)) +
    ggplot2::geom_line(na.rm = TRUE) +
    ggplot2::facet_wrap("panel", scales = scales) +
    ggplot2::labs(x = paste0("time", sprintf(" (%s)", unit)), y = y) +
    ggplot2::theme_bw() +
    ggplot2::theme(legend.position = if (any(table$series != "")) "right" else "none")
}

zero_line <- function() ggplot2::geom_hline(yintercept = 0, colour = "grey50")

plot_drivers <- function(fit, regulators = NULL, series = NULL, top = 9) {
  ranked <- in_series(drivers(fit), series)
  ranked <- ranked[order(!ranked$selected, -ranked$score), ]
  ranked <- ranked[!duplicated(ranked$regulator), ]
  unknown <- setdiff(regulators, ranked$regulator)
  if (length(unknown) || !nrow(ranked)) {
    fail("there is no such driver: ", toString(unknown), "; drivers() lists them")
  }
  if (is.null(regulators)) {
    best <- utils::head(ranked[ranked$selected | !any(ranked$selected), ], top)
    regulators <- best$regulator[order(best$onset)]
  }
  table <- in_series(activities(fit), series)
  table <- table[table$regulator %in% regulators, ]
  table$panel <- factor(table$regulator, unique(regulators))
  table$y <- table$activity
  courses(table, fit, "activity", "free_y") +
    zero_line() +
    ggplot2::labs(caption = if (!any(ranked$selected)) "No driver is selected.")
}

plot_patterns <- function(fit, series = NULL) {
  table <- in_series(patterns(fit), series)
  if (!nrow(table)) {
    fail("too few genes respond to make a pattern")
  }
  titles <- sprintf("%s %d: %d genes", table$series, table$pattern, table$n_genes)
  table$panel <- factor(titles, unique(titles))
  table$y <- table$mean
  courses(table, fit, "mean log2 fold change") + zero_line()
}

plot_changes <- function(fit, genes, series = NULL) {
  table <- in_series(fold_changes(fit), series)
  labels <- if (is.null(table$symbol)) table$gene else table$symbol
  rows <- lapply(cells(genes), function(gene) which(table$gene == gene | labels == gene))
  if (!length(rows) || any(lengths(rows) == 0)) {
    fail("there is no tested gene ", toString(genes[lengths(rows) == 0]), "; responses() lists them")
  }
  rows <- unique(unlist(rows))
  table <- table[rows, ]
  first <- !duplicated(table$gene)
  table$panel <- factor(table$gene, table$gene[first], make.unique(labels[rows][first]))
  table$y <- table$log2_fold_change
  courses(table, fit, "log2 fold change") + zero_line()
}

plot_gene <- function(fit, genes, series = NULL) {
  if (inherits(fit, "chronoreg_output") || facts(fit)$verdict$support == "untested") {
    return(plot_changes(fit, genes, series))
  }
  found <- run("curves", fit, list(genes = genes))[["curves.json"]]
  titles <- make.unique(vapply(found, function(gene) gene$label, ""))
  gather <- function(columns) {
    each_gene <- function(gene, title) {
      lapply(gene$curves, function(curve) {
        table <- as.data.frame(lapply(columns(curve), as.double))
        cbind(table, series = rep(curve$series, nrow(table)), panel = factor(rep(title, nrow(table)), titles))
      })
    }
    in_series(do.call(rbind, unlist(Map(each_gene, found, titles), recursive = FALSE)), series)
  }
  fitted <- gather(function(curve) {
    list(time = curve$times, y = curve$fitted, sd = if (length(curve$sd)) curve$sd else 0 * curve$fitted)
  })
  measured <- gather(function(curve) {
    list(time = vapply(curve$observed, `[`, 0, 1), y = vapply(curve$observed, `[`, 0, 2))
  })
  courses(fitted, fit, facts(fit)$level, "free_y") + ggplot2::geom_point(data = measured, size = 1)
}
