"""Plans a job once, runs it under limits, and checks its answers."""
