"""`generate` for any rules file that says how its clues follow from an answer. docs/setting.md has the convention."""
