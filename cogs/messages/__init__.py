"""A message as plain data, and the requests that send it to Discord."""
