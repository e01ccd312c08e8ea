"""Games played through faults, and the checks made afterwards. See docs/reliability.md."""
