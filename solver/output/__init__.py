"""Shows answers: as text, JSON, pictures and files."""
