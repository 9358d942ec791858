"""The front ends of Sayso: the window and the command line."""
