"""The held-out conversations, by kind.

A score on them is honest only for someone who tuned without reading them or their transcripts.
"""

from benchmarks.evaluation.held_out import american, british

KINDS = {kind: [*talks, *american.KINDS[kind]] for kind, talks in british.KINDS.items()}
