import pytest

from client_protocol.links import Link, socket_address
from client_protocol.wire import read_message


@pytest.mark.parametrize(
    ("page", "socket"),
    [
        ("http://127.0.0.1:8642", "ws://127.0.0.1:8642/ws"),
        ("https://club.example/games/war/", "wss://club.example/games/war/ws"),
        ("https://club.example/games/war", "wss://club.example/games/war/ws"),
        ("http://[::1]:1/index.html?x=1", "ws://[::1]:1/ws"),
    ],
)
def test_the_socket_is_beside_the_page(page, socket):
    assert socket_address(page) == socket


def test_a_link_keeps_its_token_in_the_fragment_and_out_of_its_repr():
    link = Link("https://club.example/war/", "abc", "s3cret")
    assert str(link) == "https://club.example/war/#match=abc&token=s3cret"
    assert Link.parse(f" {link}\n") == link and "s3cret" not in repr(link)


def test_a_client_ignores_a_message_that_it_does_not_know():
    assert read_message('{"type": "weather", "id": 1}') is None
