\name{validate}
\alias{validate}
\alias{evaluate}
\alias{generate}
\title{Check a network}
\description{
\code{validate} refits to reshuffled time, and forecasts held-out samples. \code{evaluate} scores any tool's
edges against known ones. \code{generate} simulates an experiment on a known random network.
}
\usage{
validate(fit, ...)
evaluate(edges, gold, ..., regulators = NULL, targets = NULL)
generate(...)
}
\arguments{
\item{fit}{What \code{\link{infer}} returns.}
\item{edges}{A fit, a result folder, or a table of scored edges.}
\item{gold}{The known edges, as a data frame or a path.}
\item{regulators, targets}{The candidates; by default those of the fit, or of both tables.}
\item{...}{The options of the command of that name, with underscores. \code{validate} has \code{shuffles},
  \code{seed}, \code{hold_out} and \code{forecast}; \code{evaluate} has \code{pairs} and \code{top};
  \code{generate} has \code{genes}, \code{times}, \code{series}, \code{replicates}, \code{values},
  \code{seed} and more.}
}
\value{
\code{validate} returns a list of a \code{summary} and the tables \code{edges}, \code{fits} and
\code{forecasts}. \code{evaluate} returns named numbers, such as \code{aupr} and \code{chance}.
\code{generate} returns a list of \code{expression}, \code{samples}, \code{regulators} and the true edges in
\code{gold}; with \code{drivers = 3} or the like, also a \code{prior} and the true \code{gold_drivers}.
}
\examples{
data <- generate(genes = 20)
fit <- infer(data$expression, data$samples, regulators = data$regulators, threads = 2)
evaluate(fit, data$gold)[c("aupr", "chance")]
validate(fit, shuffles = 5, forecast = FALSE, threads = 2)
}
