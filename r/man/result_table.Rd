\name{result_table}
\alias{result_table}
\alias{responses}
\alias{fold_changes}
\alias{patterns}
\alias{enrichments}
\alias{drivers}
\alias{activities}
\alias{shortlist}
\alias{edges}
\title{The tables of a fit}
\description{
Each has the columns of the result folder's file of that name.
\tabular{ll}{
\code{responses} \tab A gene in a series: whether it responds, by how much and when\cr
\code{fold_changes} \tab A gene in a series at a time\cr
\code{patterns} \tab A shape that responding genes share, at a time\cr
\code{enrichments} \tab A gene set or a regulon that a pattern is enriched for\cr
\code{drivers} \tab A regulator of the prior in a series, best first\cr
\code{activities} \tab A regulator's activity at a time\cr
\code{shortlist} \tab A regulator to perturb next\cr
\code{edges} \tab A scored edge, best first; the \code{selected} ones are the network
}
}
\usage{
responses(fit)
fold_changes(fit)
patterns(fit)
enrichments(fit)
drivers(fit)
activities(fit)
shortlist(fit)
edges(...)

result_table(fit, table, genes = NULL, top = NULL)
}
\arguments{
\item{fit}{What \code{\link{infer}} or \code{\link{compare_series}} returns.}
\item{...}{A fit. Anything else goes to the \code{edges} that this one masks, such as igraph's. If that
  package is attached later, write \code{fit$edges} or \code{chronoreg::edges(fit)}.}
\item{table}{One of the above; \code{"genes"}, \code{"regulators"} or \code{"credible_sets"}; or a table of
  \command{chronoreg tables}, such as \code{"equations"}.}
\item{genes, top}{For the tables of \command{chronoreg tables}: the targets to cover, or how many.}
}
\value{A data frame. An empty cell is \code{NA}.}
\examples{
data <- generate(genes = 300, regulators = 10, drivers = 2, series = 1, replicates = 3)
fit <- infer(data$expression, data$samples, prior = data$prior, threads = 2)
head(responses(fit))
head(drivers(fit)[c("regulator", "score", "q_value", "direction", "onset")])
head(edges(fit))
head(result_table(fit, "genes"))
}
