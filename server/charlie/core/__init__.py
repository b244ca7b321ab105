"""What all games share: money, errors, the game contract and the table session. No I/O."""
