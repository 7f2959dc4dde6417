"""The page's cipher in Chromium, against the RFCs' vectors and against PyNaCl."""

from random import Random

import pytest
from nacl import bindings as sodium

from tests.support.page_client import encrypt

CALL = """async ([name, calls]) => {
  const script = document.querySelector("script[type=module]").src;
  const cipher = await import(new URL("connection/cipher.js", script));
  const bytes = (each) => (Array.isArray(each) ? Uint8Array.from(each) : each);
  return calls.map((args) => cipher[name](...args.map(bytes))).map((out) => out && [...out]);
}"""
SUNSCREEN = (
    b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future,"
    b" sunscreen would be it."
)
hex = bytes.fromhex


@pytest.fixture
def cipher(laptop, phone):
    """Calls one of the module's functions with each of some lists of arguments."""
    page = phone(laptop("Ann", "host", "hearts", "--port", 0).wait_for("table")["link"]).page

    def call(name, *calls):
        lists = [[list(a) if isinstance(a, bytes) else a for a in args] for args in calls]
        return [out if out is None else bytes(out) for out in page.evaluate(CALL, [name, lists])]

    return call


def test_the_vectors_of_rfc_7748_and_rfc_8439(cipher):
    nine = b"\x09" + bytes(31)
    alice = hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")
    bob_public = hex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f")
    curve = {
        (
            hex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4"),
            hex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c"),
        ): "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        (
            hex("4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d"),
            hex("e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493"),
        ): "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        (nine, nine): "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
        (alice, nine): "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
        (alice, bob_public): "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    }
    assert [out.hex() for out in cipher("x25519", *curve)] == list(curve.values())

    (stream,) = cipher(
        "chacha20", (bytes(range(32)), 1, hex("000000000000004a00000000"), SUNSCREEN)
    )
    assert stream.hex() == (
        "6e2e359a2568f98041ba0728dd0d6981e97e7aec1d4360c20a27afccfd9fae0bf91b65c5524733ab8f593dab"
        "cd62b3571639d624e65152ab8f530c359f0861d807ca0dbf500d6a6156a38e088a22b65e52bc514d16ccf806"
        "818ce91ab77937365af90bbf74a35be6b40b8eedf2785e42874d"
    )

    key = hex("85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b")
    (tag,) = cipher("poly1305", (key, b"Cryptographic Forum Research Group"))
    assert tag.hex() == "a8061dc1305136c6c22b8baf0c0127a9"

    nonce = hex("070000004041424344454647")
    header = hex("50515253c0c1c2c3c4c5c6c7")
    (sealed,) = cipher("encrypt", (bytes(range(0x80, 0xA0)), nonce, SUNSCREEN, header))
    assert sealed[:16].hex() == "d31a8d34648e60db7b86afbc53ef7ec2"
    assert sealed[-16:].hex() == "1ae10b594f09e26a7e902ecbd0600691"


def test_it_agrees_with_pynacl_on_random_inputs_and_opens_nothing_altered(cipher):
    random = Random(0)
    pairs = [(random.randbytes(32), random.randbytes(32)) for _ in range(100)]
    assert cipher("x25519", *pairs) == [sodium.crypto_scalarmult(*pair) for pair in pairs]

    lengths = [*range(200), 1000, 20_000]
    cases = [(random.randbytes(32), random.randbytes(12), random.randbytes(n)) for n in lengths]
    sealed = [(key, nonce, encrypt(text, None, nonce, key)) for key, nonce, text in cases]
    assert cipher("encrypt", *cases) == [box for _, _, box in sealed]
    assert cipher("decrypt", *sealed) == [text for _, _, text in cases]

    altered = []
    for key, nonce, box in sealed:
        changed = bytearray(box)
        changed[random.randrange(len(box))] ^= 1 << random.randrange(8)
        altered += [(key, nonce, bytes(changed)), (key, nonce, box[:-1])]
    assert set(cipher("decrypt", *altered)) == {None}
