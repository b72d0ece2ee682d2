\name{plot_drivers}
\alias{plot_drivers}
\alias{plot_patterns}
\alias{plot_changes}
\alias{plot_gene}
\title{Plot drivers, patterns and genes over time}
\description{
\code{plot_drivers} draws the activities of the best drivers, in the order of their onsets.
\code{plot_patterns} draws the shapes that responding genes share. \code{plot_changes} draws genes' fold
changes. \code{plot_gene} draws their measurements and the network's fit or, without a network, their fold changes.
Bands reach two standard deviations to either side. All need ggplot2.
}
\usage{
plot_drivers(fit, regulators = NULL, series = NULL, top = 9)
plot_patterns(fit, series = NULL)
plot_changes(fit, genes, series = NULL)
plot_gene(fit, genes, series = NULL)
}
\arguments{
\item{fit}{What \code{\link{infer}} or \code{\link{compare_series}} returns.}
\item{regulators}{The drivers to draw. By default the \code{top} selected ones or, if none is selected, the best.}
\item{series}{The series to draw; by default all.}
\item{top}{The most drivers to draw.}
\item{genes}{Ids or symbols.}
}
\value{A ggplot object.}
\examples{
data <- generate(genes = 300, regulators = 10, drivers = 2, series = 1, replicates = 3)
fit <- infer(data$expression, data$samples, prior = data$prior, threads = 2)
if (requireNamespace("ggplot2", quietly = TRUE)) {
  print(plot_drivers(fit, top = 4))
  print(plot_patterns(fit))
  print(plot_gene(fit, responses(fit)$gene[1:2]) + ggplot2::theme_classic())
}
}
