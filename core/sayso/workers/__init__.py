"""Process entry points, started by name, and the handles that front ends hold on them."""
