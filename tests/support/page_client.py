"""What a page says to its laptop, with no browser. It shares no code with either side."""

import base64
import http.client
import itertools
import json
import secrets
from urllib.parse import urlsplit

from nacl import bindings as sodium

from tests.support.program import PATIENCE

encrypt = sodium.crypto_aead_chacha20poly1305_ietf_encrypt
decrypt = sodium.crypto_aead_chacha20poly1305_ietf_decrypt


class Client:
    """Opens pages, each in a new browser unless it is given an earlier one's `key`."""

    def __init__(self, link):
        address = urlsplit(link)
        self.address = (address.hostname, address.port)
        self.code = address.path[1:]
        self.seated = []
        self.secret = base64.urlsafe_b64decode(address.fragment) or bytes(12)

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection(*self.address, timeout=60)
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection.getresponse()

    def open(self, key=None, **follow):
        return Page(self, key or secrets.token_bytes(32), {"code": self.code, **follow})

    def sit(self, name):
        page = self.open(name=name)
        assert page.wait_for("news", "turned-away")["kind"] == "news"
        self.seated.append(page)
        return page


class Page:
    """One sealed connection."""

    def __init__(self, client, key, follow):
        self.key = key
        self.told = []
        self.snapshot = None
        self.client = client
        self._laptop = bytes.fromhex(json.load(client.request("/api/hello", b""))["key"])
        shared = sodium.crypto_scalarmult(key, self._laptop)
        keys = encrypt(bytes(96), None, client.secret, shared)
        self._message_key, self._reply_key, self._event_key = keys[:32], keys[32:64], keys[64:96]
        self._messages = itertools.count()
        self._numbers = itertools.count(1)
        first = self.seal({"page": secrets.token_hex(4), **follow})
        self.opening = first[:32] + sodium.crypto_scalarmult_base(key) + first[32:]
        self.stream = client.request("/api/follow", self.opening)

    @property
    def connection(self):
        return self._laptop.hex()

    def close(self):
        self.stream.close()

    def seal(self, content):
        nonce = next(self._messages).to_bytes(12)
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        return self._laptop + nonce[4:] + encrypt(data, None, nonce, self._message_key)

    def sealed_order(self, do, number=None, **fields):
        ask = fields.get("ask", 0)
        command = {"do": do, **fields}
        order = {"number": number or next(self._numbers), "ask": ask, "ms": 0, "command": command}
        return self.seal({"ask": ask, "ms": 0, "orders": [order]})

    def send(self, sealed):
        """Why the laptop refused the order, "" if it did not, or else the request's status."""
        response = self.client.request("/api/report", sealed)
        if response.status != 200:
            return response.status
        reply = decrypt(response.read(), None, bytes(4) + sealed[32:40], self._reply_key)
        return "".join(json.loads(reply).values())

    def order(self, do, **fields):
        return self.send(self.sealed_order(do, **fields))

    def messages(self):
        for line in filter(bytes.strip, self.stream):
            sealed = base64.b64decode(line.removeprefix(b"data: "))
            nonce = len(self.told).to_bytes(12)
            self.told.append(json.loads(decrypt(sealed, None, nonce, self._event_key)))
            for change in self.told[-1].get("changes", ()):
                self.snapshot = with_change(self.snapshot, **change)
            yield self.told[-1]

    def wait_for(self, *kinds):
        """The next message of one of these kinds."""
        return next(message for message in self.messages() if message["kind"] in kinds)

    @property
    def refusal(self):
        return self.wait_for("turned-away")

    def until(self, wanted):
        """The snapshot, once it is as `wanted`. Meanwhile no seated page falls silent."""
        for _ in itertools.chain([None], itertools.islice(self.messages(), 4 * PATIENCE)):
            for page in self.client.seated:
                page.send(page.seal({"ask": 0, "ms": 0}))
            if self.snapshot and wanted(self.snapshot):
                return self.snapshot
        raise AssertionError(self.snapshot)

    def table(self, wanted):
        return self.until(lambda snapshot: wanted(snapshot["table"]))["table"]

    def game(self, wanted):
        return self.table(lambda table: table and table["game"] and wanted(table["game"]))["game"]

    def view(self, wanted):
        return self.game(lambda game: wanted(game["view"]))["view"]

    def play_to_the_end(self):
        """Make the first move on offer, in a game of cards. Returns the outcome."""
        ask = None

        def has_news(game):
            return game["outcome"] or (game["view"]["moves"] and game["view"]["ask"] != ask)

        while not (game := self.game(has_news))["outcome"]:
            ask = game["view"]["ask"]
            move = game["view"]["moves"][0]
            cards = (
                [card["id"] for card in move["cards"][: move["count"]["min"]]]
                if move["count"]
                else []
            )
            assert self.order("make-move", move=move["id"], ask=ask, cards=cards) == ""
        return game["outcome"]


def with_change(whole, path, value):
    """A copy of some JSON, with the part at a path replaced."""
    if not path:
        return value
    copy = whole.copy()
    copy[path[0]] = with_change(whole[path[0]], path[1:], value)
    return copy
