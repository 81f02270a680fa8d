"""Families of subtraction games in two or three parameters, such as {a,2a,c}."""

OPTIONS = ("solve --given", "plot --given")
CERTIFICATES = ("regions", "conjecture")
