"""Self-service sites that are assembled by seed, and the errands that people run on them.

- `plans`: what the library in assets/practice/sites says that a site may offer
- `layout`: one site, with its own labels, menus and addresses
- `errands`: exercises on a site, and on the demo shop
- `server`: serves one site at a time on loopback, and keeps its ledger
"""
