"""The release's promises, tested through the public surface alone.

A program written against docs/reference.md, sharing.md and publishing.md keeps working, and what
users stored opens whole. A case goes only with a break that CHANGELOG.md names.
"""
