# The check that the pattern formats' targets share joins the support library, which they all link.

$(SUPPORT): $(call objects,tests/fuzz/round_trip.c)
