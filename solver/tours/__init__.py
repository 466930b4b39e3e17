"""Finds tours (Hamiltonian cycles) of a graph. It knows no board, and shares no reasoning with the ASP encodings."""
