"""On-device models: engines behind one protocol, the catalogue, downloads and encoders."""
