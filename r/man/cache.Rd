\name{cache}
\alias{cache}
\title{The published files behind an organism}
\description{
\code{infer(organism = "human")} fetches CollecTRI, a list of regulators and maps of gene ids from their
publishers on first use. This lists, fetches or locates those files, as for a cluster without a network.

The environment variable \env{CHRONOREG_CACHE} names another folder, and \env{CHRONOREG_MIRROR} an address to
fetch from.
}
\usage{cache(action = "list", organism = NULL, force = FALSE)}
\arguments{
\item{action}{\code{"list"}, \code{"fetch"} or \code{"path"}.}
\item{organism}{\code{"human"} or \code{"mouse"}.}
\item{force}{Whether to fetch the files again, even if they are cached.}
}
\value{For \code{"list"}, a data frame with each file's state, terms, citation and checksum. Otherwise the folder.}
\examples{
cache("path")
cache("list", "human")[c("file", "state", "citation")]
}
