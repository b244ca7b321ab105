"""HTTP routes and the table socket. Internal: `docs/protocol.md` is the contract."""
