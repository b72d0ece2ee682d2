\name{chronoreg-package}
\alias{chronoreg-package}
\alias{chronoreg}
\docType{package}
\title{Responses, drivers and regulatory networks from time courses}
\description{
\code{\link{infer}} analyses an experiment. \code{\link{responses}}, \code{\link{drivers}} and
\code{\link{edges}} then say which genes respond, which regulators drive that, and on which genes they act.
\code{vignette("chronoreg")} goes from counts to drivers.
}
\section{Conditions}{
Choices that were made for you are messages of the class \code{chronoreg_note}. What you should check is a
warning of the class \code{chronoreg_warning}. Bad input is an error of the class \code{chronoreg_error}.
Long work shows its progress, and can be interrupted.
}
\keyword{package}
