"""The real shield, with its models loaded once for the whole run."""

from functools import cache


@cache
def _parts():
    from sayso.privacy.detector import Detector
    from sayso.privacy.loading import load_reader, shipped
    from sayso.privacy.policy import Policy
    from sayso.privacy.tagger import Tagger

    return Detector(load_reader(), shipped(Tagger(), "tagger")), shipped(Policy(), "policy")


def real_shield(store=None):
    from sayso.privacy.shield import Shield

    return Shield(*_parts(), store)
