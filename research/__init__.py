"""The experiments behind the Findings tab. They are no part of the installed package.

Each job of `python -m research` writes its result into cache/studies/. `findings` then judges
every claim by those results, and writes the one file that the app shows.
"""
