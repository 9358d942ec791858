from tests.agent.conftest import chat, engine, files, folder, new_chat, sayso  # noqa: F401
