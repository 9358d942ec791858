"""Plans that the user can see and change, and jobs too long for one prompt.

`graph`, `outline` and `editing` read the log and load no model, so front ends may import them.
"""
