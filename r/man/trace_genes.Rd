\name{trace_genes}
\alias{trace_genes}
\alias{simulate.chronoreg_fit}
\alias{screen_knockouts}
\title{Follow the network, and run it forward}
\description{
\code{trace_genes} follows genes to their regulators or their targets. \code{simulate} runs the fitted
equations with genes knocked out or held at a level. \code{screen_knockouts} knocks out each regulator in turn.
}
\usage{
trace_genes(fit, genes, depth = NULL, downstream = FALSE, min_score = NULL,
            compare = NULL)
\method{simulate}{chronoreg_fit}(object, nsim = 1, seed = NULL, ..., knockout = NULL, set = NULL)
screen_knockouts(fit, genes = NULL, ...)
}
\arguments{
\item{fit, object}{What \code{\link{infer}} returns.}
\item{genes}{Ids or symbols. A screen ranks knockouts by their effect on these; by default on all.}
\item{depth}{The layers to follow: by default two upstream, or one downstream.}
\item{downstream}{Whether to follow targets, not regulators.}
\item{min_score}{Follow the edges with at least this score, in place of the selected ones.}
\item{compare}{A list of genes, such as ChIP targets, to test those found against.}
\item{nsim, seed}{The generic's. One run gives intervals, and draws no random number.}
\item{knockout}{Genes to knock out.}
\item{set}{Genes to hold at a value in the table's units, or at a multiple: \code{list(E2F1 = 7.5, MYC = "4x")}.}
\item{...}{The options of \command{chronoreg simulate}, such as \code{series}, \code{steady_state},
  \code{from}, \code{until} and \code{genes}; also \code{threads} and \code{progress}.}
}
\value{
\code{trace_genes} returns a list of the \code{tree} as text and the edges in \code{trace}; with
\code{compare}, also a \code{p_value}. \code{simulate} returns a list of \code{changes} and
\code{trajectories}. \code{screen_knockouts} returns a data frame.
}
\examples{
data <- generate(genes = 30)
fit <- infer(data$expression, data$samples, regulators = data$regulators, threads = 2)
best <- edges(fit)[1, ]
trace_genes(fit, best$target)
simulate(fit, knockout = best$regulator, threads = 2)
head(screen_knockouts(fit, best$target, threads = 2))
}
