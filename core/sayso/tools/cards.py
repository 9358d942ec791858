"""Tells a payment card's number from other long numbers."""


def passes_luhn(number: str) -> bool:
    """Spaces and dashes between the digits do not count."""
    digits = [int(each) for each in reversed(number) if each.isdecimal()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0
