"""Speed and memory, each measured with its answers checked. `docs/performance.md` has the figures."""
