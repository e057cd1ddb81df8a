"""The box's own certificate. A browser gives its camera only to an HTTPS page, and will take this after a warning."""

import datetime
import ipaddress
import os
import ssl
import subprocess
import sys
from collections.abc import Collection
from pathlib import Path

YEAR_SECONDS = 365 * 24 * 3600
LIFE_DAYS = 820
"""iOS allows 825. It is replaced each year, so it is good for a box whose calendar is up to 15 months behind."""


def load_certificate(context: ssl.SSLContext, path: Path, names: Collection[str], now: float) -> None:
    """Use the one in the file, since each new one brings the phone's warning back, unless it no longer fits.

    `names` are host names and IP addresses. Raises OSError if a new one cannot be made or stored.
    """
    start = int(now // YEAR_SECONDS * YEAR_SECONDS)
    label = f"From {start}, for {' '.join(sorted(names))}\n".encode()
    try:
        if path.read_bytes().startswith(label):
            context.load_cert_chain(path)
            return
    except OSError:  # missing or damaged
        pass
    # In a process of its own, or the library would stay in the daemon's memory.
    command = [sys.executable, "-P", "-m", __name__, str(start), *names]
    made = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if made.returncode:
        raise OSError(made.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(label + made.stdout)
    context.load_cert_chain(path)


def _key_and_certificate(names: Collection[str], start: int) -> bytes:
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    def general(name: str) -> x509.GeneralName:
        try:
            return x509.IPAddress(ipaddress.ip_address(name))
        except ValueError:
            return x509.DNSName(name)

    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Stakelight")])
    first_day = datetime.datetime.fromtimestamp(start, datetime.UTC) - datetime.timedelta(days=2)
    last_day = first_day + datetime.timedelta(days=LIFE_DAYS)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number(), first_day, last_day)
        .add_extension(x509.SubjectAlternativeName([general(name) for name in names if name.isascii()]), False)
        .add_extension(x509.ExtendedKeyUsage([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)  # it can vouch for no other site
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)


if __name__ == "__main__":
    sys.stdout.buffer.write(_key_and_certificate(sys.argv[2:], int(sys.argv[1])))
