"""The screen, on Textual. It shows any sheet, and knows no puzzle."""
