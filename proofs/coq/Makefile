# `make` checks every proof in this folder. It needs Coq 8.16 with its standard library alone:
# on Debian, the package coq.
COQC ?= coqc
coq = $(COQC) -q -Q library Aggcheck

names := $(sort $(patsubst %_statement.v,%,$(wildcard *_statement.v)))
proofs := $(names:=_proof.vo)
real_axioms := ClassicalDedekindReals.sig_(forall|not)_dec|Classical_Prop.classic
real_axioms := $(real_axioms)|FunctionalExtensionality.functional_extensionality_dep

# So that nobody need read a proof: it must prove its statement's claim, from no other axiom.
all: $(proofs)
	@echo 'Require $(names:=_statement) $(names:=_proof).' >library/Claims.v
	@echo 'Definition claims := (I$(foreach n,$(names),, $n_proof.proved : $n_statement.claim)).' >>library/Claims.v
	@echo 'Print Assumptions claims.' >>library/Claims.v
	$(coq) library/Claims.v >library/axioms.txt
	@! grep -vE '^( |Axioms:$$|Closed under the global context$$|($(real_axioms))( |$$))' library/axioms.txt
	@echo "Coq has checked $(words $(names)) proof(s), from the axioms of the reals alone."

%.vo: %.v
	$(coq) $<

$(proofs): %_proof.vo: %_statement.vo library/Refuting.vo
$(names:=_statement.vo): Semantics.vo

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
library/Trees.vo: library/Codes.vo library/Balls.vo
library/Refuting.vo: library/Proving.vo library/Trees.vo

.PHONY: all
.DELETE_ON_ERROR:
