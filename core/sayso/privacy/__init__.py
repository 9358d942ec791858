"""The shield and the gate. Import the module that you need: most of them load torch."""
