# `make` checks every proof in this folder. It needs Coq 8.16 with its standard library alone:
# on Debian, the package coq.
COQC ?= coqc
coq = $(COQC) -q -Q library Aggcheck

proofs := $(patsubst %_statement.v,%_proof.vo,$(wildcard *_statement.v))

all: $(proofs)
	@echo "Coq has checked $(words $(proofs)) proof(s)."

%.vo: %.v
	$(coq) $<

# The last line of a proof prints the axioms that it rests on.
$(proofs): %_proof.vo: %_statement.vo library/Refuting.vo
$(proofs:_proof.vo=_statement.vo): Semantics.vo

library/Sums.vo: Semantics.vo
library/Averages.vo library/Polynomials.vo: library/Sums.vo
library/ClosedForms.vo: library/Polynomials.vo
library/Weights.vo: library/ClosedForms.vo
library/Codes.vo: library/Averages.vo
library/Cells.vo: library/Codes.vo library/Polynomials.vo
library/Kinds.vo: library/Cells.vo
library/Series.vo: library/Cells.vo library/ClosedForms.vo
library/Lifting.vo: library/Kinds.vo library/ClosedForms.vo
library/Summing.vo: library/Kinds.vo library/Series.vo
library/Summands.vo: library/Lifting.vo library/Summing.vo
library/Constancy.vo: library/Summands.vo
library/Features.vo library/Cancelling.vo: library/Constancy.vo
library/Plans.vo: library/Features.vo library/Cancelling.vo
library/Balls.vo: library/Weights.vo
library/Proving.vo: library/Plans.vo library/Balls.vo
library/Refuting.vo: library/Proving.vo

.PHONY: all
.DELETE_ON_ERROR:
