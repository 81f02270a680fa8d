"""Exact objects: formulas, polynomials, affine forms and words with exponents."""
