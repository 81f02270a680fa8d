"""Games on several piles, given by rules."""

OPTIONS = ("solve --given", "move --certificate")
CERTIFICATES = ("piles", "trees", "values", "splitting", "parameters", "members")
