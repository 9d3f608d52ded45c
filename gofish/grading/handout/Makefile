# README.md explains these. Each works on all the C and C++ in this folder.
GOFISH ?= gofish

.PHONY: check quick debug smells mark

check:
	$(GOFISH) parity --candidate . --strict $(ARGS)

quick:
	$(GOFISH) parity --candidate . --quick $(ARGS)

debug:
	$(GOFISH) parity --candidate . --debug $(ARGS)

smells:
	$(GOFISH) smells .

mark:
	$(GOFISH) mark .
