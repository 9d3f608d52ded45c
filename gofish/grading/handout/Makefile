# README.md explains these. Each works on all the C and C++ in this folder.
GOFISH ?= gofish

.PHONY: check quick smells

check:
	$(GOFISH) parity --candidate . $(ARGS)

quick:
	$(GOFISH) parity --candidate . --quick $(ARGS)

smells:
	$(GOFISH) smells .
