# Tests each gene of a count table for a response of the treated series against the control.
# Usage: Rscript peers.R METHOD EXPRESSION SAMPLES CONTROL OUTPUT. It prints the CPU time of the test.

voom_test <- function(counts, design, tested) {
  libraries <- edgeR::calcNormFactors(edgeR::DGEList(counts))
  fit <- limma::eBayes(limma::lmFit(limma::voom(libraries, design), design))
  limma::topTable(fit, coef = tested, number = Inf, sort.by = "none")$adj.P.Val
}

deseq_test <- function(counts, design, tested) {
  data <- DESeq2::DESeqDataSetFromMatrix(counts, data.frame(row.names = colnames(counts)), design)
  data <- DESeq2::DESeq(data, test = "LRT", reduced = design[, -tested], quiet = TRUE)
  DESeq2::results(data)$padj
}

arguments <- commandArgs(trailingOnly = TRUE)
method <- arguments[1]
samples <- read.delim(arguments[3])
counts <- as.matrix(read.delim(arguments[2], row.names = 1, check.names = FALSE)[samples$sample])
treated <- as.numeric(samples$series != arguments[4])
order_in_time <- as.integer(factor(samples$time))
course <- if (method == "DESeq2") {
  model.matrix(~ factor(order_in_time))[, -1]
} else {
  splines::ns(order_in_time, df = 3)
}
batches <- if (is.null(samples$batch)) NULL else model.matrix(~ factor(samples$batch))[, -1]
# Without a term for the series, a difference at the start would count as a response.
series <- if (method == "limma-voom, equal starts") NULL else treated
design <- cbind(1, batches, course, series, course * treated)
colnames(design) <- paste0("term", seq_len(ncol(design)))
tested <- tail(seq_len(ncol(design)), ncol(course))

invisible(loadNamespace(if (method == "DESeq2") "DESeq2" else "edgeR"))
test <- if (method == "DESeq2") deseq_test else voom_test
cost <- system.time(q_value <- suppressMessages(test(counts, design, tested)))
found <- data.frame(gene = rownames(counts), q_value)
write.table(found, arguments[5], sep = "\t", quote = FALSE, row.names = FALSE)
cat(cost[["user.self"]] + cost[["sys.self"]])
