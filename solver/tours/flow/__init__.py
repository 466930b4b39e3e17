"""The engine for huge boards; docs/flow.md explains it."""
