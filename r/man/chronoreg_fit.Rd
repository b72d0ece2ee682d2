\name{chronoreg_fit}
\alias{chronoreg_fit}
\alias{print.chronoreg_fit}
\alias{summary.chronoreg_fit}
\alias{$.chronoreg_fit}
\alias{read_result}
\alias{write_result}
\alias{report}
\alias{figure}
\alias{methods_paragraph}
\alias{export_network}
\alias{as.igraph.chronoreg_fit}
\title{Show, keep and pass on a fit}
\description{
A fit holds the data and all that was found. It survives \code{\link{saveRDS}}. A result folder is the same
for R, Python and the command line.

\code{fit$drivers} and the like are its \link[=result_table]{tables}. \code{fit$verdict} says how far the
network can be trusted, \code{fit$reading} how the input was understood, \code{fit$notices} what was decided
on the way, and \code{fit$settings} with which options.
}
\usage{
\method{print}{chronoreg_fit}(x, ...)
\method{summary}{chronoreg_fit}(object, ...)

report(fit, path = "report.html")
figure(fit, name, path = NULL, ...)
methods_paragraph(fit)
write_result(fit, folder, force = FALSE, report = TRUE)
read_result(folder)

export_network(fit, format, path = NULL, ...)
\method{as.igraph}{chronoreg_fit}(x, top = NULL, ...)
}
\arguments{
\item{fit, x, object}{What \code{\link{infer}} or \code{read_result} returns.}
\item{path}{The file to write, completely or not at all. With \code{NULL} the text is returned.}
\item{name}{A figure of the report, such as \code{"drivers"}, \code{"heatmap"} or \code{"network"}. It is SVG.}
\item{folder}{A result folder.}
\item{force}{Whether to replace an earlier result.}
\item{report}{Whether the folder gets the report, one HTML file that works offline.}
\item{format}{\code{"graphml"}, \code{"sif"}, \code{"sbml"}, \code{"dream"}, \code{"beeline"} or \code{"scenic"}.}
\item{top}{Take this many of the best edges, in place of the selected ones.}
\item{...}{For \code{export_network}, the options of \command{chronoreg export}, such as \code{top} and
  \code{symbols}. For \code{figure}, those of \command{chronoreg figure}, such as \code{series} and \code{width}.}
}
\value{
\code{read_result} returns a fit. \code{summary} returns text, with the reading and the notices, and
\code{methods_paragraph} a paragraph on this very run for a paper.
\code{igraph::as.igraph} returns a directed graph, with the columns of the edges and the genes as attributes.
Those that write return their path, invisibly.
}
\examples{
data <- generate(genes = 30)
fit <- infer(data$expression, data$samples, regulators = data$regulators, threads = 2)
summary(fit)
fit$verdict$support

folder <- write_result(fit, tempfile())
identical(edges(read_result(folder)), edges(fit))
report(fit, tempfile(fileext = ".html"))
figure(fit, "pca", tempfile(fileext = ".svg"))
methods_paragraph(fit)
cat(export_network(fit, "sif", top = 3))
if (requireNamespace("igraph", quietly = TRUE)) igraph::as.igraph(fit)
}
