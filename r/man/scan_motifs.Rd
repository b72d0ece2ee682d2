\name{scan_motifs}
\alias{scan_motifs}
\title{Make a prior from a genome and motifs}
\description{
Gives each motif's factor edges to the promoters for which the motif has the highest summed affinity. All
arguments but the last are paths, and any file may be gzipped.
}
\usage{
scan_motifs(motifs, genome = NULL, annotation = NULL, promoters = NULL,
            regions = NULL, ...)
}
\arguments{
\item{motifs}{Motifs in JASPAR or MEME format.}
\item{genome, annotation}{FASTA, and GFF3 or GTF.}
\item{promoters}{In place of the genome, FASTA whose records are named after their genes.}
\item{regions}{A BED file of the only regions to scan, such as open chromatin.}
\item{...}{\code{upstream} (1000) and \code{downstream} (100), the bases of a promoter; \code{top} (300), the
  most promoters that a factor keeps; \code{keep_unmatched}, for factors that are not in the annotation;
  \code{threads} and \code{progress}.}
}
\value{A data frame of \code{regulator}, \code{target}, \code{weight} and \code{motif}, for
\code{\link{infer}}'s \code{prior}.}
\examples{
motifs <- tempfile()
writeLines(c(">M1 tf", "A [0 0 9 0 0 9]", "C [0 0 0 9 0 0]", "G [0 9 0 0 0 0]", "T [9 0 0 0 9 0]"), motifs)
promoters <- tempfile()
writeLines(c(">tf", "ACGTACGGTTCA", ">a", "GGTGACTACC", ">b", "CCCATAGGGA"), promoters)
scan_motifs(motifs, promoters = promoters, threads = 1)
}
