"""What travels between the house and its clients. Internal: `docs/protocol.md` is the contract."""
