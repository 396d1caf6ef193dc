"""A passkey in software, which answers as a browser would."""

import json
import secrets
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url as encoded
from webauthn.helpers import encode_cbor

_PRESENT_AND_VERIFIED, _WITH_KEY = 0x05, 0x40


class Authenticator:
    def __init__(self, origin, seed=None):
        self.origin, self.id, self.count = origin, seed or secrets.token_bytes(16), 0
        self.key = Ed25519PrivateKey.from_private_bytes(sha256(self.id).digest())

    def create(self, options):
        self.user = options["user"]["id"]
        key = encode_cbor({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        data = self._data(options["rp"]["id"], _WITH_KEY)
        data += bytes(16) + len(self.id).to_bytes(2) + self.id + key
        attestation = encode_cbor({"fmt": "none", "attStmt": {}, "authData": data})
        return self._answer(self._client("create", options), attestationObject=encoded(attestation))

    def get(self, options):
        client, data = self._client("get", options), self._data(options["rpId"])
        signature = encoded(self.key.sign(data + sha256(client).digest()))
        return self._answer(
            client, authenticatorData=encoded(data), signature=signature, userHandle=self.user
        )

    def _client(self, kind, options):
        told = {"type": f"webauthn.{kind}", "challenge": options["challenge"]}
        return json.dumps(told | {"origin": self.origin}).encode()

    def _data(self, site, flags=0):
        flags |= _PRESENT_AND_VERIFIED
        return sha256(site.encode()).digest() + bytes([flags]) + self.count.to_bytes(4)

    def _answer(self, client, **response):
        response["clientDataJSON"] = encoded(client)
        name = encoded(self.id)
        return {"id": name, "rawId": name, "type": "public-key", "response": response}
