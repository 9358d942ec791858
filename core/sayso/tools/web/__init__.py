"""The web, as the core sees it. A front end supplies the browser.

- `protocol`: the orders that a browser takes
- `page`: what it reports
- `addresses`: which addresses may open
- `risk`: which clicks are mere reading or filling in
- `secrecy`: blanks passwords and card numbers
- `items`: a page's repeated items as a table
- `listing`: a page in a few lines, for a model
- `tab`: one task's page, logged, and brought back after a restart
- `shop`: the demo shop
"""
