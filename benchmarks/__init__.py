"""Measurements that anyone can repeat. docs/benchmarks.md lists them."""
