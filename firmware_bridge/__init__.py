"""The LED link: wire format, client and firmware."""
