"""Counts, finds and samples the tours of a narrow graph by dynamic programming. It shares no logic with SAT or ASP.

docs/counting.md describes the method. Start with `census.py`.
"""
