"""Measurements of the real program, on loopback. Run each as `python -m benchmarks.NAME`."""
