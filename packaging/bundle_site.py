"""A bundle's `sitecustomize`. It keeps the bundle's Python to itself, wherever its folder lies."""

import os
import sys
from pathlib import Path

_CERTIFICATES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    f"{sys.prefix}/ssl/cacert.pem",
)

# The launcher starts Python with -I, which workers do not inherit.
os.environ.pop("PYTHONHOME", None)
os.environ.pop("PYTHONPATH", None)
os.environ["PYTHONNOUSERSITE"] = "1"

# These two places were fixed when the bundle was built.
os.environ.setdefault("PYTHONTZPATH", str(Path(sys.prefix, "share", "zoneinfo")))
if sys.platform == "linux":
    os.environ.setdefault("SSL_CERT_FILE", next(filter(os.path.exists, _CERTIFICATES)))
