"""One subtraction set, such as {1,3,4}, and sweeps of many."""

OPTIONS = ("move --certificate",)
CERTIFICATES = ("subtraction", "conjecture")
