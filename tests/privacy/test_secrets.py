import pytest

from sayso.privacy.secrets import without_secrets


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        ("Use {} for now", "sk-proj-" + "a1B2c3D4e5F6g7H8"),
        ("id {}", "AKIA" + "Q3EXAMPLE7KEY2ZX"),
        ("{}", "-----BEGIN RSA PRIVATE KEY-----\nMIIB\nabc\n-----END RSA PRIVATE KEY-----"),
        ("Authorization: Bearer {}", "abc.123-def456"),
        ("DB_PASSWORD={}\nPORT=1", "plum-otter"),
        ("password: {}", "swordfish"),
        ('{{"api_key": "{}", "n": 1}}', "two words"),
        (r'"{{\"password\": \"{}\"}}"', "hunter2"),
        ("My password for the portal is {}.", "Tr0ub4dor!x"),
        ("the PIN is {}", "4471"),
        ("postgres://app:{}@db/app", "p@ss:w0rd"),
        ("mysql -u root -p{} shop", "S3cret99"),
        ("value {} end", "wJalrXUt9FEMI/K7MDENG/bPxRf1CYzq"),
    ],
)
def test_a_secret_goes_and_its_surroundings_stay(form, secret):
    assert without_secrets(form.format(secret)) == form.format("[SECRET]")


@pytest.mark.parametrize(
    "text",
    [
        "The password is wrong, and the token expired.",
        'password = os.environ["DB_PASSWORD"]',
        "def login(user, password: str, token=None):",
        "API_KEY=${API_KEY}",
        "self.secret = config.secret_value",
        "max_tokens=512",
        "AbstractSingletonProxyFactoryBean and Base64Utf8StreamDecoder",
        "/usr/lib/python3/dist/packages/x86/lib64",
    ],
)
def test_talk_of_secrets_is_left_alone(text):
    assert without_secrets(text) == text


def test_other_mentions_go_too():
    assert without_secrets("password: hunter2. Is hunter2 good?").count("[SECRET]") == 2
    assert without_secrets("Try hunter2", known=["hunter2"]) == "Try [SECRET]"
