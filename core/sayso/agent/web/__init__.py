"""Errands on the web.

A step is run again after each pause, so each part here works out its next move from the page as it
is and from the moves in the log.

- `aims`: what a request asks for, clause by clause
- `visit`: the page, and the only way to act on it
- `consent`: the approvals, disclosures and hand-overs that `visit` asks for
- `finding`: which control some words mean
- `following`: plain instructions, such as "click", "select" and "enter"
- `details`: the values that the user's words give for a form's fields
- `asking`: questions about a field, and their answers
- `forms`: filling in and submitting
- `persons`: the user's name, address and contacts in their words
- `wishes`: the things that a request to a shop is for
- `catalogue`: searching a site, and gathering its items over several pages
- `shopping`: from a wish to a basket
- `checkout`: from a basket to an order
- `reading`: answers from a page, and web search
- `downloading`: files from a page
- `values`: the stretches of a request that could be a field's new value
- `ways`: the moves that a page offers towards a goal
- `weighing`: what code makes of each of those
- `wayfinding`: from a goal, such as a setting to change, to the place where it is done
- `steering`: a capable model's own moves, where nothing else applies
"""

from sayso.agent.web.errand import browse

__all__ = ["browse"]
