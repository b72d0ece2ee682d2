"""Scans promoters with MOODS on one thread, and prints the CPU time of the scan alone.

It finds sites at p < 0.0001 on both strands, as its own script does. The hits are not even summed.
"""

import sys
import time
from pathlib import Path

import MOODS.scan
import MOODS.tools

P_VALUE, PSEUDOCOUNT, WINDOW = 1e-4, 0.01, 7


def main(motifs: Path, promoters: Path) -> None:
    """Reads JASPAR's format, and FASTA with a line a sequence."""
    background = MOODS.tools.flat_bg(4)
    matrices = []
    for record in motifs.read_text().split(">")[1:]:
        counts = [[float(cell) for cell in row[1:].strip(" []").split()] for row in record.splitlines()[1:5]]
        forward = MOODS.tools.log_odds(counts, background, PSEUDOCOUNT)
        matrices += [forward, MOODS.tools.reverse_complement(forward)]
    thresholds = [MOODS.tools.threshold_from_p(matrix, background, P_VALUE) for matrix in matrices]
    scanner = MOODS.scan.Scanner(WINDOW)
    scanner.set_motifs(matrices, background, thresholds)
    # One call for many promoters spares MOODS the cost of making Python lists for each.
    sequences = promoters.read_text().splitlines()[1::2]
    batches = ["N".join(sequences[first : first + 500]) for first in range(0, len(sequences), 500)]
    start = time.process_time()
    for batch in batches:
        scanner.scan(batch)
    print(time.process_time() - start)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
