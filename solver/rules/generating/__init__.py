"""`generate` for any rules file that says how its clues follow from an answer. docs/setting.md has the convention.

A *draft* is an answer with all the clues that fit it. A *rival* is another answer that its clues allow.

generate   the entry: checks the `request`, and then runs the `search`, or for a picture `motifs`
search     draws `drafts`, has `repairs` rid them of `rivals`, and has `levels` bring them to the level, for an `effort`
clues      writes in the clues that fit an answer
parts      runs single `#program` parts of a setting
"""
