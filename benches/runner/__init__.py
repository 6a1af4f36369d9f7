"""Builds the benchmarks for objrt and its peers, runs them in turn, and reports."""
