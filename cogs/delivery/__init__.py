"""Works through the outbox: boards, stories and notices."""
