\name{compare_series}
\alias{compare_series}
\title{What differs between two series}
\description{
Finds the genes and the regulators that differ between any two series, and from when. A change is up where
\code{first} is the higher. A difference that is already there at time 0 is reported apart.
}
\usage{compare_series(fit, first, second, fdr = NULL, ...)}
\arguments{
\item{fit}{What \code{\link{infer}} returns.}
\item{first, second}{Names of series.}
\item{fdr}{The false discovery rate; by default the fit's.}
\item{...}{\code{threads} and \code{progress}.}
}
\value{A list of a \code{summary} and tables like the fit's. \code{\link{responses}}, \code{\link{drivers}},
\code{\link{plot_drivers}} and their kin take it.}
\examples{
data <- generate(genes = 60, series = 2, times = 8)
fit <- infer(data$expression, data$samples, network = FALSE, threads = 2)
series <- unique(data$samples$series)
difference <- compare_series(fit, series[1], series[2], threads = 2)
difference
head(responses(difference))
}
