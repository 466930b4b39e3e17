"""One package for each puzzle, with the same file names for the same jobs."""
