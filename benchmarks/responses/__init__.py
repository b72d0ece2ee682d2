"""Responses and drivers, beside limma, DESeq2 and decoupler."""
