"""Measures Oracle Desktop beside its rivals. See docs/benchmarks.md."""
