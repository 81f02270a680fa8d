"""Lemmas of linear arithmetic, each with a proof that is data for the library's module Arithmetic."""
