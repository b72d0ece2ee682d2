\name{infer}
\alias{infer}
\alias{inspect}
\title{Find responding genes, their drivers and a signed network}
\description{
\code{infer} analyses a time course of gene expression. \code{inspect} says how it would understand its
input, and fits nothing.
}
\usage{
infer(expression, samples = NULL, ..., time = NULL, series = NULL,
      replicate = NULL, batch = NULL, control = NULL, organism = NULL,
      prior = NULL, regulators = NULL, targets = NULL, gene_sets = NULL,
      decay_rates = NULL, assay = NULL, threads = NULL, progress = TRUE)

inspect(expression, samples = NULL, ...)
}
\arguments{
\item{expression}{Counts, or linear or log values: a matrix (perhaps sparse), a data frame, a
  \code{SummarizedExperiment} (so a \code{DESeqDataSet} or a \code{SingleCellExperiment}), a \code{DGEList},
  an \code{EList}, an \code{ExpressionSet}, or paths. \code{NA} is a missing value.}
\item{samples}{A sample sheet, as a data frame or a path. Its row names or one of its columns name the
  samples. By default it is the object's own, such as \code{colData}; without one, times come from the
  samples' names.}
\item{...}{Any other option of the command \command{chronoreg infer}, with underscores: \code{fdr = 0.05},
  \code{network = FALSE}, \code{seed = 2}, \code{scale = "log"}, \code{symbol_column = "name"}.
  \code{inspect} also takes the arguments of \code{infer} here.}
\item{time, series, replicate, batch}{Columns of the sample sheet, where their names do not make them plain.
  \code{series} may name several, such as genotype and treatment. A column with "pseudotime" in its name is
  taken as that.}
\item{control}{The series that the others are compared with, or \code{"none"} for each one's own start. By
  default a series with a name such as "mock".}
\item{organism}{\code{"human"} or \code{"mouse"}. The prior, the regulators and the symbols of Ensembl or
  Entrez ids, where you do not give them, are fetched on first use: see \code{\link{cache}}.}
\item{prior}{Known edges: a data frame with \code{regulator} and \code{target} and perhaps \code{sign} and
  \code{weight}, or with decoupleR's \code{source}, \code{target} and \code{mor}; a path; or a list of these.}
\item{regulators, targets}{The genes that edges may start from, and end at: ids or symbols, a named logical
  vector, or a path. By default every gene.}
\item{gene_sets}{A named list of genes, or the path of a GMT file, to test the patterns for.}
\item{decay_rates}{A table of \code{gene} with \code{decay_rate} or \code{half_life}.}
\item{assay}{The assay to use. By default \code{"counts"}, or else the first.}
\item{threads}{By default all cores. The result does not depend on it.}
\item{progress}{Whether long work shows its progress.}
}
\value{\code{infer} returns a \code{\link{chronoreg_fit}}, and \code{inspect} lines of text.}
\examples{
data <- generate(genes = 60, series = 2, times = 8, values = "counts")
inspect(data$expression, data$samples)

fit <- infer(data$expression, data$samples, regulators = data$regulators, threads = 2)
fit
head(responses(fit))
}
